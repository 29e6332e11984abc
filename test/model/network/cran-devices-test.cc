// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/flow-monitor-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/traffic-control-helper.h"
#include "ns3/traffic-control-layer.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_devices, CleanSimulator)

struct TcpFigures
{
    double mbps{0};
    double delayMs{0}; ///< the worse flow's mean
};

TcpFigures
RunBulkTcp(const std::string& queueDisc)
{
    NetworkRig rig(2, 2);
    rig.helper.SetNetworkAttribute("Bandwidth", DoubleValue(5e6));
    const auto network = rig.Install();
    TrafficControlHelper control =
        queueDisc == "mq" ? TrafficControlHelper::Default(3) : TrafficControlHelper();
    if (queueDisc == "root")
    {
        control.SetRootQueueDisc("ns3::FqCoDelQueueDisc");
    }
    if (!queueDisc.empty())
    {
        control.Install(network->GetCentral());
    }
    rig.traffic.Add({TrafficKind::TCP, 0, 1200, 1, Time(), Seconds(4)}, rig.ues, rig.addresses);
    FlowMonitorHelper monitor;
    monitor.Install(NodeContainer(rig.central, rig.ues));
    RunFor(Seconds(4));
    TcpFigures figures{2e-6 * double(rig.traffic.GetTotals(0).receivedBytes +
                                     rig.traffic.GetTotals(1).receivedBytes)};
    for (const auto& [id, flow] : monitor.GetMonitor()->GetFlowStats())
    {
        figures.delayMs =
            std::max(figures.delayMs, 1e3 * flow.delaySum.GetSeconds() / flow.rxPackets);
    }
    BOOST_TEST(IsBalanced(network->GetCentral()->GetCounts()));
    Simulator::Destroy();
    return figures;
}

BOOST_AUTO_TEST_CASE(FqCoDelCutsTheDelayAndKeepsTheGoodput)
{
    const TcpFigures plain = RunBulkTcp("");
    BOOST_TEST(plain.delayMs > 100);
    for (const char* queueDisc : {"root", "mq"})
    {
        const TcpFigures managed = RunBulkTcp(queueDisc);
        BOOST_TEST((managed.delayMs < 40 && managed.mbps > 0.9 * plain.mbps),
                   queueDisc << ": " << managed.delayMs << " ms, " << managed.mbps / plain.mbps);
    }
}

BOOST_AUTO_TEST_CASE(AUeThatGetsNothingDoesNotHoldUpASharedDisc)
{
    NetworkRig rig(1, 2);
    rig.Fix({1, 0});
    const auto network = rig.Install();
    TrafficControlHelper control;
    control.SetRootQueueDisc("ns3::FifoQueueDisc");
    control.Install(network->GetCentral());
    rig.traffic.Add({TrafficKind::UDP, 9.6e6}, rig.ues, rig.addresses);
    RunFor(Seconds(1.1));
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes == 1200000U);
}

BOOST_AUTO_TEST_CASE(AnOverloadedUeDoesNotPaceASharedDisc)
{
    NetworkRig rig(2, 2);
    rig.Fix({1, 0, 0, 0.1});
    const auto network = rig.Install();
    TrafficControlHelper control;
    control.SetRootQueueDisc("ns3::FqCoDelQueueDisc");
    control.Install(network->GetCentral());
    rig.traffic.Add({TrafficKind::UDP, 80e6}, rig.ues, rig.addresses);
    RunFor(Seconds(1));
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes > 9800000U);
}

BOOST_AUTO_TEST_CASE(Ns3sOwnAddressHelperAndItsQueueDiscsWorkBothWays)
{
    NetworkRig rig(2, 2);
    const NetDeviceContainer devices = rig.helper.Install(rig.central.Get(0), rig.aps, rig.ues);
    InternetStackHelper().Install(NodeContainer(rig.central, rig.ues));
    const Ipv4InterfaceContainer interfaces =
        Ipv4AddressHelper("10.1.0.0", "255.255.0.0").Assign(devices);
    BOOST_TEST(rig.central.Get(0)->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(
        devices.Get(0)));
    Traffic uplink(rig.ues.Get(1));
    rig.traffic.Add({TrafficKind::UDP, 0.96e6}, rig.ues.Get(0), interfaces.GetAddress(1));
    uplink.Add({TrafficKind::UDP, 100e6}, rig.central.Get(0), interfaces.GetAddress(0));
    RunFor(Seconds(1));
    BOOST_TEST(8e-6 * double(uplink.GetTotals(0).receivedBytes) == 50.0 * 1200 / 1228,
               boost::test_tools::tolerance(0.005));
    RunFor(Seconds(0.1));
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes == 120000U);
}

BOOST_AUTO_TEST_CASE(LinksGoDownAndSaySo)
{
    NetworkRig rig(2, 1);
    rig.helper.Install(rig.central.Get(0), {{rig.aps.Get(0), 0}, {rig.aps.Get(1), 1}}, rig.ues);
    const auto network = rig.helper.GetNetwork();
    std::string changes;
    for (std::size_t n = 0; n < 2; ++n)
    {
        NetDevice* device = PeekPointer(network->GetDevice(n));
        device->AddLinkChangeCallback(Callback<void>([&changes, device, n] {
            changes += Concat(n == 0 ? " central" : " ue", device->IsLinkUp() ? "+" : "-");
        }));
    }
    RunFor(MilliSeconds(10));
    network->GetUe(0)->SetActive(false);
    network->GetUe(0)->SetActive(true);
    for (const bool up : {false, true})
    {
        network->GetAp(0)->GetFronthaul()->SetUp(up);
        network->GetAp(1)->GetFronthaul()->SetUp(up);
        RunFor(MilliSeconds(200));
    }
    BOOST_TEST(changes == " ue- ue+ central- ue- central+ ue+");
}

BOOST_AUTO_TEST_CASE(UesReachOneAnotherInEachOfTwoNetworks)
{
    for (const bool ipv6 : {false, true})
    {
        std::array<NetworkRig, 2> rigs{NetworkRig(2, 2), NetworkRig(2, 2)};
        std::vector<Traffic> flows;
        for (NetworkRig& rig : rigs)
        {
            rig.Install(ipv6);
            flows.emplace_back(rig.ues.Get(1))
                .Add({TrafficKind::UDP, 0.96e6}, rig.ues.Get(0), rig.addresses[1]);
        }
        Simulator::Run();
        BOOST_TEST(rigs[0].addresses[0] != rigs[1].addresses[0]);
        for (std::size_t n = 0; n < rigs.size(); ++n)
        {
            BOOST_TEST((flows[n].GetTotals(0).receivedBytes == 120000 &&
                        rigs.at(n).helper.GetNetwork()->GetCentral()->GetCounts().tx == 100));
        }
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(AWildcardSetsEveryQueue)
{
    NetworkRig rig(1, 1);
    const auto network = rig.Install();
    PointToPointHelper().Install(CreateObject<Node>(), rig.central.Get(0));
    Config::Set("/NodeList/*/DeviceList/*/TxQueue/MaxSize", StringValue("250B"));
    for (std::size_t n = 0; n < 2; ++n)
    {
        int taken = 0;
        while (network->GetDevice(n)->Send(Create<Packet>(100),
                                           network->GetDevice(1 - n)->GetAddress(),
                                           1))
        {
            ++taken;
        }
        BOOST_TEST(taken == 2);
    }
}

BOOST_AUTO_TEST_CASE(HandoverGoesOnInASecondRun)
{
    NetworkRig rig(2, 1);
    Place(rig.aps.Get(0), {0, 0, 0});
    Place(rig.aps.Get(1), {1000, 0, 0});
    Place(rig.ues.Get(0), {10, 0, 0});
    rig.addresses = InstallInternet(rig.helper.Install(rig.central.Get(0),
                                                       {{rig.aps.Get(0), 0}, {rig.aps.Get(1), 1}},
                                                       rig.ues));
    Simulator::Run();
    rig.ues.Get(0)->GetObject<MobilityModel>()->SetPosition({990, 0, 0});
    rig.traffic.Add({TrafficKind::UDP, 0.96e6, 1200, 1, Seconds(1), Seconds(2)},
                    rig.ues,
                    rig.addresses);
    RunFor(Seconds(3));
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes == 120000U);
}

BOOST_AUTO_TEST_CASE(ANodeTakesSeveralFlowsAsApplications)
{
    NetworkRig rig(1, 1);
    rig.Fix({1});
    rig.Install();
    for (const TrafficSpec& spec : {TrafficSpec{TrafficKind::UDP, 0.96e6},
                                    {TrafficKind::UDP, 1.92e6},
                                    {TrafficKind::FTP, 4e6, 1200, 20000},
                                    {TrafficKind::TCP, 1e6},
                                    {TrafficKind::TCP, 2e6}})
    {
        rig.traffic.Add(spec, rig.ues, rig.addresses);
    }
    RunFor(Seconds(2));
    BOOST_TEST(
        (rig.central.Get(0)->GetNApplications() == 5 && rig.ues.Get(0)->GetNApplications() == 5));
    for (std::size_t flow = 0; flow < 5; ++flow)
    {
        const FlowTotals totals = rig.traffic.GetTotals(flow);
        BOOST_TEST((totals.sentBytes > 0 && totals.receivedBytes == totals.sentBytes &&
                    totals.filesDone == totals.filesStarted),
                   flow);
    }
    BOOST_TEST(
        (rig.traffic.GetTotals(1).sentBytes == 240000 && rig.traffic.GetTotals(2).filesDone > 10));
}

BOOST_AUTO_TEST_SUITE_END()
