// SPDX-License-Identifier: MIT

#include "network-rig.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_handover, CleanSimulator)

BOOST_AUTO_TEST_CASE(MotionlessUesStayInTheirClusters)
{
    const TestFolder folder;
    Scenario scenario = MakeScenario("mrt", 0.7);
    scenario.channel = "tr38901";
    scenario.aps = scenario.ues = scenario.clusters = 12;
    scenario.radiusMetres = 300;
    scenario.traffic = {TrafficKind::UDP, 1e5, 1200, 1, Time(), Seconds(0.7)};
    scenario.traceFolder = folder / "out";
    BOOST_TEST(RunScenario(scenario).packets.rx > 0U);
    BOOST_TEST(ReadColumn(folder / "out/handovers.csv", "ue").empty());
}

BOOST_AUTO_TEST_CASE(ClustersAndUesFollowTheDropsOfAFile)
{
    // Each UE hears one pair of rows, and in each drop another pair.
    Scenario scenario = MakeScenario("mrt", 0.04);
    scenario.channels = std::make_shared<ChannelSet>(
        ChannelSet{4, 2, 0, {0, 1, 2}, {1, 0, 1, 0, 0,  1, 0, 1,  0, 1,  0,  1,
                                        1, 0, 1, 0, -1, 0, 0, -1, 0, -1, -1, 0}});
    scenario.aps = 4;
    scenario.ues = scenario.clusters = 2;
    scenario.capacities = {HUGE_VAL};
    scenario.controller.Set("Latency", TimeValue(MilliSeconds(2)));
    for (const uint64_t run : {1, 2, 3})
    {
        RngSeedManager::SetRun(run);
        BOOST_TEST(RunScenario(scenario).sumRate == 2 * std::log2(401),
                   boost::test_tools::tolerance(1e-9));
    }
}

BOOST_AUTO_TEST_CASE(AnApWithoutCapacityServesNobody)
{
    Scenario scenario = MakeScenario("mrt", 0.02);
    scenario.channels = std::make_shared<ChannelSet>(ChannelSet{2, 1, 0, {0}, {1, 0.1}});
    scenario.aps = scenario.clusters = 2;
    scenario.ues = 1;
    scenario.capacities = {0, HUGE_VAL};
    BOOST_TEST(RunScenario(scenario).sumRate == 1.0, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(TwoClocksLetAnIdleSimulationEnd)
{
    NetworkRig rig(2, 1);
    rig.helper.SetChannelModel("tr38901");
    rig.addresses = InstallInternet(rig.helper.Install(rig.central.Get(0),
                                                       {{rig.aps.Get(0), 0}, {rig.aps.Get(1), 1}},
                                                       rig.ues));
    rig.traffic.Add({TrafficKind::UDP, 1e5}, rig.ues, rig.addresses);
    Simulator::Run();
    BOOST_TEST((Simulator::Now() < Seconds(1.3) && rig.traffic.GetTotals(0).receivedBytes > 0));
}

/// Two clusters 100 m apart, and a UE with a full buffer.
struct RoamingRig : NetworkRig
{
    std::vector<double> handovers;
    std::vector<double> slots;

    RoamingRig()
        : NetworkRig(2, 1)
    {
        Place(aps.Get(0), {0, 0, 0});
        Place(aps.Get(1), {100, 0, 0});
        Place(ues.Get(0), {40, 0, 0});
        helper.SetChannelModel("path-loss", "Rays", UintegerValue(0));
        helper.SetNetworkAttribute("Bandwidth", DoubleValue(1e5));
        addresses = InstallInternet(
            helper.Install(central.Get(0), {{aps.Get(0), 0}, {aps.Get(1), 1}}, ues));
        traffic.Add({TrafficKind::FULL_BUFFER, 0, 1200, 1, Time(), Seconds(9)}, ues, addresses);
        Connect<uint32_t, uint32_t, uint32_t>(helper.GetNetwork()->GetHandoverManager(),
                                              "Handover",
                                              [this](uint32_t, uint32_t, uint32_t) {
                                                  handovers.push_back(
                                                      Simulator::Now().GetSeconds());
                                              });
        Connect<const SlotReport&>(helper.GetNetwork(), "Slot", [this](const SlotReport& report) {
            slots.push_back(report.start.GetSeconds());
        });
    }

    /// Stays for a while where the second AP is so much stronger, at exponent 3.
    void Stay(double advantageDb, double seconds) const
    {
        ues.Get(0)->GetObject<MobilityModel>()->SetPosition(
            {100 / (1 + std::pow(10, -advantageDb / 30)), 0, 0});
        RunFor(Seconds(seconds));
    }
};

BOOST_AUTO_TEST_CASE(HandoverWaitsForItsHysteresisAndTriggerTimeAndThenInterrupts)
{
    RoamingRig rig;
    rig.Stay(-5, 0.1);
    rig.Stay(1.9, 1);
    // Two measurements, 200 ms apart, are too few.
    rig.Stay(5, 0.4);
    rig.Stay(1.9, 0.2);
    BOOST_TEST(rig.handovers.empty());
    rig.Stay(2.1, 1);
    rig.Stay(-1.9, 1);
    BOOST_TEST(rig.handovers == std::vector{2.2},
               boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());
    const auto gap = std::adjacent_find(rig.slots.begin(), rig.slots.end(), [](double a, double b) {
        return b - a > 6e-4;
    });
    BOOST_TEST_REQUIRE((gap != rig.slots.end()));
    BOOST_TEST((std::abs(gap[0] - 2.2) < 6e-4 && std::abs(gap[1] - 2.25) < 1e-9));
}

BOOST_AUTO_TEST_CASE(AUeLeavesALostApAtTheNextMeasurement)
{
    RoamingRig rig;
    rig.Stay(-9, 0.1);
    rig.helper.GetNetwork()->GetAp(0)->GetFronthaul()->SetUp(false);
    rig.Stay(-9, 1);
    BOOST_TEST(rig.handovers == std::vector{0.2},
               boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
