// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/config.h"
#include "ns3/cran-scenario.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/lte-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/point-to-point-epc-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::cran
{

namespace
{

constexpr uint32_t BASELINE_UES = 6;

/// Sends 10 Mbit/s to each sink, with the same sources and sinks as the module's runs.
Measurement
RunBaseline(Ptr<Node> host,
            const NodeContainer& sinks,
            const std::vector<Address>& addresses,
            Time start,
            Time duration)
{
    Traffic traffic(host);
    traffic.Add({TrafficKind::UDP, 10e6, 1200, 1, start, start + duration}, sinks, addresses);
    Simulator::Stop(start);
    Simulator::Run();
    Simulator::Stop(duration);
    const double before = GetCpuSeconds();
    Simulator::Run();
    Measurement measurement{GetCpuSeconds() - before};
    for (uint32_t n = 0; n < sinks.GetN(); ++n)
    {
        measurement.count += double(traffic.GetTotals(n).receivedBytes) / 1200;
    }
    return measurement;
}

PointToPointHelper
MakeFastLink()
{
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", StringValue("1Gbps"));
    link.SetChannelAttribute("Delay", StringValue("1ms"));
    return link;
}

} // namespace

double
MeasureFloorSeconds()
{
    const Measurement floor = MeasureInChild(5, [] {
        const NodeContainer host(1);
        const NodeContainer sinks(BASELINE_UES);
        InternetStackHelper().Install(NodeContainer(host, sinks));
        Ipv4AddressHelper subnets("10.1.0.0", "255.255.255.0");
        std::vector<Address> addresses(1);
        for (uint32_t n = 0; n < sinks.GetN(); ++n, subnets.NewNetwork())
        {
            addresses.emplace_back(
                subnets.Assign(MakeFastLink().Install(host.Get(0), sinks.Get(n))).GetAddress(1));
        }
        return RunBaseline(host.Get(0), sinks, addresses, Time(), Seconds(10));
    });
    return floor.seconds / floor.count;
}

Measurement
MeasureLte()
{
    return MeasureInChild(2, [] {
        Config::SetDefault("ns3::LteEnbNetDevice::DlBandwidth", UintegerValue(100));
        Config::SetDefault("ns3::LteRlcUm::MaxTxBufferSize", UintegerValue(2000000));
        const auto lte = CreateObject<LteHelper>();
        const auto core = CreateObject<PointToPointEpcHelper>();
        lte->SetEpcHelper(core);
        const NodeContainer host(1);
        const NodeContainer cell(1);
        const NodeContainer ues(BASELINE_UES);
        InternetStackHelper().Install(NodeContainer(host, ues));
        Ipv4AddressHelper("1.0.0.0", "255.0.0.0")
            .Assign(MakeFastLink().Install(core->GetPgwNode(), host.Get(0)));
        Ipv4StaticRoutingHelper()
            .GetStaticRouting(host.Get(0)->GetObject<Ipv4>())
            ->AddNetworkRouteTo("7.0.0.0", "255.0.0.0", 1);
        MobilityHelper mobility;
        mobility.SetPositionAllocator("ns3::UniformDiscPositionAllocator",
                                      "rho",
                                      StringValue("100"));
        mobility.Install(NodeContainer(cell, ues));
        const NetDeviceContainer cellDevice = lte->InstallEnbDevice(cell);
        const NetDeviceContainer ueDevices = lte->InstallUeDevice(ues);
        const Ipv4InterfaceContainer interfaces = core->AssignUeIpv4Address(ueDevices);
        lte->Attach(ueDevices, cellDevice.Get(0));
        std::vector<Address> addresses(1);
        for (uint32_t n = 0; n < ues.GetN(); ++n)
        {
            addresses.emplace_back(interfaces.GetAddress(n));
        }
        return RunBaseline(host.Get(0), ues, addresses, MilliSeconds(200), Seconds(2));
    });
}

} // namespace ns3::cran
