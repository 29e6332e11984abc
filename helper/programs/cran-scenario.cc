// SPDX-License-Identifier: MIT

#include "cran-scenario.h"

#include "cran-run-tally.h"
#include "cran-scenario-flows.h"
#include "cran-scenario-placement.h"

#include "ns3/boolean.h"
#include "ns3/cran-channel-recorder.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/cran-helper.h"
#include "ns3/cran-local-scattering-channel-model.h"
#include "ns3/cran-packet-transport.h"
#include "ns3/cran-random.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-switch-helper.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/tcp-l4-protocol.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

constexpr int64_t PLACEMENT_STREAM = 0;
constexpr int64_t CROSS_TRAFFIC_STREAM = 1;

constexpr int64_t NETWORK_STREAMS = 100000;

void
ConfigureLinks(const Scenario& scenario, const RadioNetwork& network)
{
    if (scenario.capacities.size() != 1 && scenario.capacities.size() != scenario.aps)
    {
        throw Error("there are ",
                    scenario.capacities.size(),
                    " link capacities for ",
                    scenario.aps,
                    " APs");
    }
    for (uint32_t ap = 0; ap < scenario.aps; ++ap)
    {
        const Ptr<FronthaulLink> link = network.GetAp(ap)->GetFronthaul();
        DataRateValue rate;
        link->GetAttribute("DataRate", rate);
        if (rate.Get().GetBitRate() == 0)
        {
            link->SetAttribute("Capacity",
                               DoubleValue(scenario.capacities[ap % scenario.capacities.size()]));
        }
    }
    // Failures may overlap, so a link is up only while none of them holds.
    const auto holding = std::make_shared<std::vector<int>>(scenario.aps);
    void (*change)(std::shared_ptr<std::vector<int>>, Ptr<FronthaulLink>, uint32_t, int) =
        [](std::shared_ptr<std::vector<int>> counts,
           Ptr<FronthaulLink> link,
           uint32_t ap,
           int step) { link->SetUp((counts->at(ap) += step) == 0); };
    for (const Scenario::Failure& failure : scenario.failures)
    {
        const Ptr<FronthaulLink> link = network.GetAp(failure.ap)->GetFronthaul();
        Simulator::Schedule(failure.start.IsZero() ? Time() : scenario.warmUp + failure.start,
                            change,
                            holding,
                            link,
                            failure.ap,
                            1);
        Simulator::Schedule(scenario.warmUp + failure.end, change, holding, link, failure.ap, -1);
    }
}

/// Builds the switch and its cross traffic. @return the trunk's load
double
InstallEthernet(const Scenario& scenario, const RadioNetwork& network, const NodeContainer& aps)
{
    constexpr uint32_t BURST_BYTES = 64000;
    const Time slot = network.GetSlotDuration();
    double demand = 0;
    for (uint32_t ap = 0; ap < network.CountAps(); ++ap)
    {
        FronthaulLink& link = *network.GetAp(ap)->GetFronthaul();
        const uint32_t antennas = network.GetAp(ap)->CountAntennas();
        Impose(link, "Transport", TypeIdValue(PacketTransport::GetTypeId()), "--fronthaul");
        link.Start(network.GetFronthaulSymbolRate(), antennas);
        demand += CreateObject<PacketTransport>()->CountWireBits(link.GetBitsPerPort() * antennas *
                                                                 network.GetFronthaulSymbolRate() *
                                                                 slot.GetSeconds()) /
                  slot.GetSeconds();
    }
    if (!(demand < 1e13))
    {
        throw Error("--fronthaul=ethernet needs a finite capacity, of under 10 Tbit/s in all");
    }
    const double rate = scenario.trunkRate > 0 ? scenario.trunkRate : std::max(10e9, 4 * demand);
    const Ptr<Node> central = network.GetCentral()->GetNode();
    const SwitchedFronthaul fronthaul =
        InstallSwitchedFronthaul(central, aps, DataRate(std::llround(rate)), slot * 4);
    if (scenario.crossLoad > 0)
    {
        const uint32_t payload = ETHERNET_MTU_BYTES - GetIpHeaderBytes(false) - UDP_HEADER_BYTES;
        const uint32_t bytes = BURST_BYTES / payload * payload;
        const double payloadShare =
            double(payload) / (ETHERNET_MTU_BYTES + ETHERNET_OVERHEAD_BYTES);
        const TrafficSpec bursts{TrafficKind::FTP,
                                 std::max(1.0, scenario.crossLoad * rate * payloadShare),
                                 payload,
                                 bytes,
                                 Time(),
                                 scenario.warmUp + scenario.traffic.stop};
        Traffic traffic(central, CROSS_TRAFFIC_STREAM);
        traffic.Add(bursts, fronthaul.host, fronthaul.hostAddress);
        if (scenario.use.Combines())
        {
            traffic.AddUplink(bursts, fronthaul.host, fronthaul.centralAddress);
        }
    }
    return demand / rate + scenario.crossLoad;
}

void
NoteUnusedBy(const Scenario& scenario)
{
    scenario.use.NoteUnused();
    if (scenario.traffic.kind != TrafficKind::TCP)
    {
        NoteUnused(TcpL4Protocol::GetTypeId(), "the traffic is not TCP");
    }
    if (!scenario.use.packets.downlink)
    {
        NoteUnused(scenario.controller.GetTypeId(), "there is no downlink traffic");
    }
    if (const TypeId scheduler = UeScheduler::Find(scenario.scheduler);
        scheduler.GetGroupName() == "Cran" && scheduler != ProportionalFairScheduler::GetTypeId())
    {
        NoteUnused(RadioNetwork::GetTypeId(),
                   {"AveragingTime"},
                   "this scheduler looks at no average rate");
    }
    if (scenario.speedMps == 0)
    {
        NoteUnused(LocalScatteringChannelModel::GetTypeId(),
                   {"Frequency", "UpdatePeriod"},
                   "nothing moves");
    }
}

uint64_t
GetPlacementKey()
{
    StreamKey key;
    key.Assign(PLACEMENT_STREAM);
    return key.Get();
}

NetDeviceContainer
InstallRadio(const Scenario& scenario,
             CranHelper& helper,
             Ptr<Node> central,
             const NodeContainer& aps,
             const NodeContainer& ues)
{
    const Ptr<ChannelModel> channel = CreateChannel(scenario);
    const std::vector<CranHelper::ApSpec> specs =
        PlaceScenario(scenario, GetPlacementKey(), *channel, aps, ues);

    helper.SetController(scenario.controller);
    helper.SetCombiner(scenario.combiner);
    helper.SetAssociation(scenario.association);
    helper.SetScheduler(scenario.scheduler);
    helper.SetLinkAdaptation(scenario.linkAdaptation);
    helper.SetCsiModel(scenario.csi);
    helper.SetChannelModel(channel);
    helper.SetApAttribute("TxPowerDbm", DoubleValue(scenario.powerDb));
    if (scenario.powerOfUes)
    {
        helper.SetUeAttribute("TxPowerDbm", DoubleValue(scenario.powerDb));
    }
    return helper.Install(central, specs, ues);
}

} // namespace

Ptr<ChannelModel>
CreateChannel(const Scenario& scenario)
{
    if (!scenario.channels)
    {
        const auto model = CreateDerived<ChannelModel>(ChannelModel::Find(scenario.channel));
        model->SetGains(scenario.gains);
        return model;
    }
    const auto replay =
        scenario.physicalFile
            ? CreateObjectWithAttributes<FileChannelModel>("Normalised", BooleanValue(false))
            : CreateObject<FileChannelModel>();
    replay->SetChannels(scenario.channels);
    replay->SetOrigin(scenario.warmUp);
    return replay;
}

Ptr<RadioNetwork>
BuildRadio(const Scenario& scenario)
{
    const NodeContainer central(1);
    const NodeContainer aps(scenario.aps);
    const NodeContainer ues(scenario.ues);
    CranHelper helper;
    InstallRadio(scenario, helper, central.Get(0), aps, ues);
    helper.AssignStreams(NETWORK_STREAMS);
    return helper.GetNetwork();
}

void
TryStart(const Scenario& scenario)
{
    const Ptr<RadioNetwork> network = BuildRadio(scenario);
    ConfigureLinks(scenario, *network);
    if (scenario.ethernet)
    {
        NodeContainer aps;
        for (uint32_t ap = 0; ap < network->CountAps(); ++ap)
        {
            aps.Add(network->GetAp(ap)->GetNode());
        }
        InstallEthernet(scenario, *network, aps);
    }
    network->Start();
    Simulator::Destroy();
}

ScenarioResult
RunScenario(const Scenario& scenario)
{
    const NodeContainer central(1);
    const NodeContainer aps(scenario.aps);
    const NodeContainer ues(scenario.ues);
    CranHelper helper;
    const NetDeviceContainer devices = InstallRadio(scenario, helper, central.Get(0), aps, ues);
    ConfigureLinks(scenario, *helper.GetNetwork());
    ScenarioResult result;
    if (scenario.ethernet)
    {
        result.trunkLoad = InstallEthernet(scenario, *helper.GetNetwork(), aps);
    }
    const std::vector<Address> addresses = InstallInternet(devices, scenario.ipv6);
    helper.AssignStreams(NETWORK_STREAMS);
    if (!scenario.traceFolder.empty())
    {
        helper.EnableTraces(scenario.traceFolder);
    }
    if (!scenario.pcapFolder.empty())
    {
        helper.EnablePcap(scenario.pcapFolder);
    }
    if (!scenario.channelsFile.empty())
    {
        RecordChannels(helper.GetNetwork(), scenario.channelsFile, scenario.warmUp);
    }
    NoteUnusedBy(scenario);

    KeyedRandom picker{GetPlacementKey(), 2};
    result.activeUes = picker.Shuffled(int(scenario.ues));
    result.activeUes.resize(scenario.activeUes > 0 ? std::min(scenario.activeUes, scenario.ues)
                                                   : scenario.ues);
    std::sort(result.activeUes.begin(), result.activeUes.end());
    ScenarioFlows flows(scenario, *helper.GetNetwork(), ues, addresses, result.activeUes);

    // A slot that ends exactly as a period does belongs to it.
    const double start = GetCpuSeconds();
    if (scenario.warmUp.IsStrictlyPositive())
    {
        Simulator::Stop(scenario.warmUp + TimeStep(1));
        Simulator::Run();
    }
    flows.Begin(result);
    RunTally tally(helper.GetNetwork(), result);
    Simulator::Stop(scenario.warmUp + scenario.traffic.stop + TimeStep(1) - Simulator::Now());
    Simulator::Run();
    result.cpuSeconds = GetCpuSeconds() - start;
    result.service = helper.GetNetwork()->GetService();
    tally.Finish(scenario.traffic.stop);
    flows.Finish();
    Simulator::Destroy();
    return result;
}

} // namespace ns3::cran
