// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-placement.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_association, CleanSimulator)

BOOST_AUTO_TEST_CASE(PilotsAndApsFollowTheTextbooksRules)
{
    const RealMatrix gains = (RealMatrix(3, 4) << 9, 2, 8, 1, 1, 7, 3, 6, 2, 3, 4, 0).finished();
    const auto association = CreateObject<UserCentricAssociation>();
    const std::vector<int> pilots = association->AssignPilots(gains, 2);
    BOOST_TEST(pilots == (std::vector<int>{0, 1, 1, 0}));
    BOOST_TEST((association->Choose(gains, pilots).cast<int>() ==
                (Eigen::MatrixXi(3, 4) << 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0).finished()));
    // A UE's strongest AP serves it, though it has a stronger one on the same pilot.
    BOOST_TEST((association->Choose(gains, {0, 0, 0, 0}).cast<int>() ==
                (Eigen::MatrixXi(3, 4) << 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0).finished()));
    association->SetAttribute("GainShare", DoubleValue(0.81));
    BOOST_TEST((association->Choose(gains, {}).cast<int>() ==
                (Eigen::MatrixXi(3, 4) << 1, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 0).finished()));
}

BOOST_AUTO_TEST_CASE(AClusterFollowsItsUeAndLeavesAFailedAp)
{
    NetworkRig rig(2, 2);
    PlaceNodes(rig.aps, {{0, 0, 10}, {200, 0, 10}}, 0);
    Place(rig.ues.Get(0), {10, 5, 1.5}, {180, 0, 0});
    Place(rig.ues.Get(1), {190, 5, 1.5}, {-180, 0, 0});
    rig.helper.SetChannelModel("path-loss");
    rig.helper.SetAssociation("user-centric");
    rig.helper.SetCsiAttribute("Pilots", UintegerValue(1));
    const auto network = rig.Install();
    rig.traffic.Add({TrafficKind::UDP, 1e6, 500, 1, Time(), Seconds(2)}, rig.ues, rig.addresses);
    Eigen::Vector2i servedByFirst(-1, -1);
    Connect<const Problem&, const Solution&>(
        network->GetCluster(0),
        "Decision",
        [&](const Problem& problem, const Solution& solution) {
            for (int k = 0; k < problem.Ues(); ++k)
            {
                servedByFirst[problem.ues[k]] = solution.beams(0, k) == Complex() ? 0 : 1;
                BOOST_TEST_REQUIRE((problem.serves(0, k) || servedByFirst[problem.ues[k]] == 0));
            }
        });
    RunFor(MilliSeconds(200));
    BOOST_TEST((servedByFirst == Eigen::Vector2i(1, 0)));
    RunFor(MilliSeconds(800));
    BOOST_TEST((servedByFirst == Eigen::Vector2i(0, 1)));
    network->GetAp(0)->GetFronthaul()->SetUp(false);
    BOOST_TEST(
        (network->GetService().serves.row(1).all() && !network->GetService().serves.row(0).any()));
    network->GetUe(0)->SetActive(false);
    BOOST_TEST(network->GetService().pilots == (std::vector<int>{-1, 0}));
    RunFor(MilliSeconds(10));
}

BOOST_AUTO_TEST_CASE(AControllerThatCannotHonourAMaskIsRefusedByName)
{
    NetworkRig rig(6, 6);
    rig.helper.SetController("unrolled");
    rig.helper.SetAssociation("user-centric");
    CHECK_REFUSED(rig.Install()->Start(), "ns3::cran::UnrolledController cannot honour the mask");
}

BOOST_AUTO_TEST_CASE(TheTextbooksSystemHasItsMedianRates)
{
    // Over 13 drops, the book's code gives medians of 6.9 and 7.8 bit/s/Hz, with a spread of 0.3.
    ByDirection<std::vector<double>> rates;
    for (int drop = 1; drop <= 12; ++drop)
    {
        RngSeedManager::SetRun(drop);
        NetworkRig rig(100, 40);
        rig.helper.UseCellFree();
        const auto network = rig.Install();
        for (const Direction direction : DIRECTIONS)
        {
            rig.traffic.Add({TrafficKind::FULL_BUFFER}, rig.ues, rig.addresses, direction);
            rates[direction].resize(rates[direction].size() + 40);
        }
        Connect<const SlotReport&>(network, "Slot", [&rates](const SlotReport& slot) {
            for (const UeReport& ue : slot.ues)
            {
                rates[slot.direction].end()[int(ue.ue) - 40] += ShannonRate(ue.sinr) / 4;
            }
        });
        RunFor(MicroSeconds(4100));
        Simulator::Destroy();
    }
    RngSeedManager::SetRun(1);
    for (const auto& [direction, median] :
         {std::pair(Direction::DOWNLINK, 6.9), {Direction::UPLINK, 7.8}})
    {
        std::sort(rates[direction].begin(), rates[direction].end());
        BOOST_TEST(std::abs(rates[direction][240] - median) < 0.3, rates[direction][240]);
    }
}

BOOST_AUTO_TEST_SUITE_END()
