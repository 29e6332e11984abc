// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_timing, CleanSimulator)

BOOST_AUTO_TEST_CASE(TheReturnPathHasItsRateDelayAndQueue)
{
    NetworkRig rig(1, 1);
    rig.helper.SetUeAttribute("UplinkRate", StringValue("1Mbps"));
    rig.helper.SetUeAttribute("UplinkDelay", StringValue("7ms"));
    rig.helper.SetUeAttribute("UplinkQueuePackets", UintegerValue(3));
    const auto network = rig.Install();
    std::vector<int64_t> arrivals;
    std::vector<std::string> drops;
    Connect<Ptr<const Packet>>(network->GetCentral(), "Sniffer", [&arrivals](Ptr<const Packet>) {
        arrivals.push_back(Simulator::Now().GetMicroSeconds());
    });
    Connect<Ptr<const Packet>, uint32_t, DropReason>(
        network->GetUe(0),
        "Drop",
        [&drops](Ptr<const Packet>, uint32_t, DropReason reason) {
            drops.emplace_back(ToString(reason));
        });
    for (const uint32_t bytes : {125, 1501, 250, 125, 125})
    {
        network->GetUe(0)->Send(Create<Packet>(bytes), network->GetCentral()->GetAddress(), 1);
    }
    Simulator::Run();
    BOOST_TEST(arrivals == (std::vector<int64_t>{8000, 10000, 11000}));
    BOOST_TEST(drops == (std::vector<std::string>{"too-big", "queue-full"}));
}

BOOST_AUTO_TEST_CASE(HarqWaitsForItsFeedbackAndGivesUpInTheEnd)
{
    NetworkRig rig(1, 1);
    rig.Fix({1});
    rig.helper.SetLinkAdaptation("shannon",
                                 "FeedbackDelay",
                                 StringValue("3ms"),
                                 "MaxRetransmissions",
                                 UintegerValue(2));
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(Seconds(0)));
    rig.helper.SetFronthaulAttribute("Latency", TimeValue(MicroSeconds(1)));
    const auto network = rig.Install();
    std::vector<int64_t> starts;
    Connect<const SlotReport&>(network, "Slot", [&starts](const SlotReport& report) {
        BOOST_TEST(report.ues.at(0).attempt == starts.size());
        starts.push_back(report.start.GetMicroSeconds());
    });
    network->GetCentral()->Send(Create<Packet>(100), network->GetUe(0)->GetAddress(), 1);
    Simulator::Run();
    BOOST_TEST(starts == (std::vector<int64_t>{0, 3500, 7000}));
    BOOST_TEST(network->GetCentral()->GetCounts().dropped == 1U);
}

BOOST_AUTO_TEST_CASE(JitterIsUniformAndTheDefaultAdvanceCoversIt)
{
    SetCranDefault("FronthaulLink::Latency", "100us");
    SetCranDefault("FronthaulLink::Jitter", "400us");
    SetCranDefault("RadioNetwork::Bandwidth", "1e6");
    const Scenario scenario = MakeScenario("mrt", 1);
    BOOST_TEST(RunScenario(scenario).lateBlocks == 0U);
    SetCranDefault("RadioNetwork::TimingAdvance", "400us");
    BOOST_TEST(double(RunScenario(scenario).lateBlocks) == 6 * 2000 / 4.0,
               boost::test_tools::tolerance(0.05));
}

BOOST_AUTO_TEST_CASE(TheQueueWeightedSchedulerWeighsByBacklog)
{
    NetworkRig rig(1, 2);
    rig.Fix({0.1, 0.1});
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(INF));
    rig.helper.SetScheduler("queue-weighted", "MaxUes", UintegerValue(1));
    const auto network = rig.Install();
    std::vector<double> weights;
    std::vector<uint32_t> order;
    Connect<const SlotReport&>(network, "Slot", [&](const SlotReport& report) {
        weights.push_back(report.ues.at(0).weight);
        order.push_back(report.ues.at(0).ue);
    });
    // A slot carries about 1250 bytes.
    for (const uint32_t ue : {0, 0, 1, 1, 1})
    {
        network->GetCentral()->Send(Create<Packet>(1000), network->GetUe(ue)->GetAddress(), 1);
    }
    Simulator::Run();
    BOOST_TEST(order == (std::vector<uint32_t>{1, 0, 1, 0, 1}));
    BOOST_TEST(weights == (std::vector<double>{3000, 2000, 1750, 750, 500}),
               boost::test_tools::tolerance(0.005) << boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
