// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-file.h"
#include "ns3/cran-units.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/traffic-control-helper.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_uplink, CleanSimulator)

/// Collects the reports of a network's uplink slots.
std::shared_ptr<std::vector<SlotReport>>
RecordUplink(Ptr<RadioNetwork> network)
{
    auto slots = std::make_shared<std::vector<SlotReport>>();
    Connect<const SlotReport&>(network, "Slot", [slots](const SlotReport& slot) {
        if (slot.direction == Direction::UPLINK)
        {
            slots->push_back(slot);
        }
    });
    return slots;
}

BOOST_AUTO_TEST_CASE(OneLinkHasTheRateOfItsQuantiserInItsShareOfTheSlots)
{
    SetCranDefault("RadioNetwork::Uplink", "radio");
    for (const double share : {0.2, 0.5, 1.0})
    {
        NetworkRig rig(1, 1);
        rig.Fix({Complex(0, 0.3)});
        rig.helper.SetNetworkAttribute("UplinkShare", DoubleValue(share));
        rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(2));
        const auto network = rig.Install();
        const auto slots = RecordUplink(network);
        rig.traffic.Add({}, rig.ues, rig.addresses, Direction::UPLINK);
        rig.traffic.Add({TrafficKind::UDP, 1e6}, rig.ues, rig.addresses);
        RunFor(Seconds(1));
        // It receives 9 and its noise, and adds a third of that.
        const double sinr = 9 / (1 + 10 / 3.0);
        BOOST_TEST(slots->back().ues.at(0).sinr == sinr, boost::test_tools::tolerance(1e-12));
        BOOST_TEST(8.0 * double(rig.traffic.GetTotals(0).receivedBytes) ==
                       share * 20e6 * ShannonRate(sinr) * 1200 / 1228,
                   boost::test_tools::tolerance(0.004));
        const PacketCounts down = network->GetCentral()->GetCounts();
        BOOST_TEST((IsBalanced(down) && down.dropped == (share == 1 ? down.tx : 0)));
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(PowerControlAndOtherClustersEnterTheSinr)
{
    SetCranDefault("RadioNetwork::Uplink", "radio");
    SetCranDefault("UeScheduler::MaxUes", "2");
    for (const auto& [exponent, clusters] : {std::pair(0.0, 1U), {0.5, 1U}, {1.0, 1U}, {1.0, 2U}})
    {
        NetworkRig rig(clusters, 2);
        rig.Fix(clusters == 1 ? std::vector<Complex>{0.1, 0.4}
                              : std::vector<Complex>{0.3, 0.1, 0.2, 0.4});
        rig.helper.SetNetworkAttribute("PowerControl", DoubleValue(exponent));
        rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(INF));
        std::vector<CranHelper::ApSpec> specs{{rig.aps.Get(0), 0}, {rig.aps.Get(clusters - 1), 1}};
        specs.resize(clusters);
        rig.addresses = InstallInternet(rig.helper.Install(rig.central.Get(0), specs, rig.ues));
        const auto slots = RecordUplink(rig.helper.GetNetwork());
        rig.traffic.Add({}, rig.ues, rig.addresses, Direction::UPLINK);
        RunFor(MilliSeconds(5));
        const double strong = 16 * std::pow(16, -exponent);
        const std::vector<UeReport>& ues = slots->back().ues;
        BOOST_TEST(ues.at(0).sinr == (clusters == 1 ? 1 / (1 + strong) : 9 / 2.0),
                   boost::test_tools::tolerance(1e-12));
        BOOST_TEST(ues.at(1).sinr == (clusters == 1 ? strong / 2 : 16 / 5.0),
                   boost::test_tools::tolerance(1e-12));
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(ALateApIsLeftOutAndTheFronthaulAddsItsLatency)
{
    NetworkRig rig(2, 1);
    rig.Fix({0.3, 0.4});
    rig.helper.SetNetworkAttribute("Uplink", StringValue("radio"));
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(MicroSeconds(300)));
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(INF));
    const auto network = rig.Install();
    network->GetAp(1)->GetFronthaul()->SetAttribute("Latency", TimeValue(MicroSeconds(301)));
    const auto slots = RecordUplink(network);
    Time delay;
    Connect<Ptr<const Packet>, uint32_t, Time>(
        network->GetCentral(),
        "Rx",
        [&delay](Ptr<const Packet>, uint32_t, const Time& taken) { delay = taken; });
    RunFor(MicroSeconds(100));
    network->GetUe(0)->Send(Create<Packet>(100), network->GetCentral()->GetAddress(), 1);
    Simulator::Run();
    const UeReport& report = slots->at(0).ues.at(0);
    BOOST_TEST((std::abs(report.predictedSinr - 25) < 1e-9 && std::abs(report.sinr - 9) < 1e-9));
    // It waits for an uplink slot, whose grant goes out and whose samples come back.
    BOOST_TEST(delay == MicroSeconds(400 + 300 + 500 + 300));
    BOOST_TEST(network->GetAp(1)->GetFronthaul()->CountLate() == 1U);
}

BOOST_AUTO_TEST_CASE(FlowMonitorAndTheTracesSeeEveryUplinkPacket)
{
    const TestFolder folder;
    NetworkRig rig(2, 2);
    rig.helper.SetNetworkAttribute("Uplink", StringValue("radio"));
    rig.helper.SetUeAttribute("UplinkQueuePackets", UintegerValue(50));
    rig.helper.SetLinkAdaptation("nr", "MaxRetransmissions", UintegerValue(0));
    const auto network = rig.Install();
    rig.helper.EnableTraces(folder / "out");
    FlowMonitorHelper monitor;
    monitor.Install(NodeContainer(rig.central, rig.ues));
    rig.traffic.Add({TrafficKind::UDP, 60e6, 1200, 1, MilliSeconds(1), MilliSeconds(300)},
                    rig.ues,
                    rig.addresses,
                    Direction::UPLINK);
    RunFor(MilliSeconds(300));
    const PacketCounts counts = network->GetCentral()->GetCounts(Direction::UPLINK);
    BOOST_TEST((IsBalanced(counts) && counts.rx > 0 && counts.pending > 0));
    uint64_t received = 0;
    uint64_t dropped = 0;
    for (const auto& [id, flow] : monitor.GetMonitor()->GetFlowStats())
    {
        received += flow.rxPackets;
        dropped += std::accumulate(flow.packetsDropped.begin(), flow.packetsDropped.end(), 0U);
    }
    BOOST_TEST((received == counts.rx && dropped == counts.dropped));
    Simulator::Destroy();
    BOOST_TEST(ReadColumn(folder / "out/packets.csv", "uid").size() ==
               counts.tx + counts.rx + counts.dropped);
    const std::string packets = ReadFile(folder / "out/packets.csv");
    BOOST_TEST((Contains(packets, "queue-full") && Contains(packets, "block-error")));
    BOOST_TEST((Contains(ReadFile(folder / "out/slots.csv"), ",uplink,") &&
                Contains(ReadFile(folder / "out/fronthaul.csv"), "delivered,uplink\n")));
}

BOOST_AUTO_TEST_CASE(ItCarriesAcknowledgementsOverAnyFronthaul)
{
    SetCranDefault("RadioNetwork::Uplink", "radio");
    SetCranDefault("RadioNetwork::UplinkShare", "0.2");
    Scenario scenario = MakeScenario("wmmse", 0.3);
    scenario.ues = 2;
    scenario.traffic.kind = TrafficKind::TCP;
    scenario.warmUp = MilliSeconds(300);
    for (const bool ethernet : {false, true})
    {
        scenario.ethernet = ethernet;
        const ScenarioResult result = RunScenario(scenario);
        BOOST_TEST(SumOf(result.goodputMbps) > 0.9 * 0.8 * 20 * result.sumRate);
        BOOST_TEST((result.uplink.packets.rx > result.packets.rx / 3 &&
                    result.uplink.busyFraction > 0.19 && result.lateBlocks == 0));
    }
}

BOOST_AUTO_TEST_CASE(AQueueDiscHoldsAUesBacklog)
{
    NetworkRig rig(2, 1);
    rig.helper.SetNetworkAttribute("Uplink", StringValue("radio"));
    const auto network = rig.Install();
    const Ptr<QueueDisc> disc = TrafficControlHelper::Default().Install(network->GetUe(0)).Get(0);
    const auto slots = RecordUplink(network);
    rig.traffic.Add({TrafficKind::UDP, 200e6}, rig.ues, rig.addresses, Direction::UPLINK);
    RunFor(MilliSeconds(200));
    double bits = 0;
    for (const SlotReport& slot : *slots)
    {
        bits += 1e4 * ShannonRate(slot.ues.at(0).sinr);
    }
    BOOST_TEST((disc->GetNPackets() > 100 &&
                network->GetUe(0)->GetBacklogBytes(Direction::UPLINK) < 40000));
    BOOST_TEST(8.0 * double(rig.traffic.GetTotals(0).receivedBytes) > 0.93 * bits);
}

BOOST_AUTO_TEST_SUITE_END()
