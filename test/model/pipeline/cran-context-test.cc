// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_context, CleanSimulator)

/// Keeps what it is asked and told.
struct RecordingController : BeamformingController
{
    std::vector<Problem> problems;
    std::vector<SlotReport> outcomes;

    Solution Solve(const Problem& problem) override
    {
        problems.push_back(problem);
        return ScaleToLimits(problem, problem.channel);
    }

    void HearOutcome(const SlotReport& outcome) override
    {
        outcomes.push_back(outcome);
    }
};

struct RecordingScheduler : UeScheduler
{
    mutable std::vector<std::pair<Time, ComplexMatrix>> seen;

    double GetWeight(const Candidate& candidate) const override
    {
        seen.emplace_back(candidate.headOfLineDelay, candidate.GetChannel());
        return 1;
    }
};

BOOST_AUTO_TEST_CASE(AControllerAndASchedulerKnowTheirContext)
{
    NetworkRig rig(2, 2);
    rig.Fix({0, 0.02, 0, 0.04, 0, 0.1, 0, 0.1});
    rig.helper.SetApAttribute("Antennas", UintegerValue(2));
    rig.helper.SetCsiAttribute("ErrorDb", DoubleValue(-40));
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(MilliSeconds(1)));
    const auto network = rig.Install();
    const auto controller = CreateObject<RecordingController>();
    const auto scheduler = CreateObject<RecordingScheduler>();
    network->GetCluster(0)->Setup(scheduler, controller);
    for (const auto& [micros, bytes] : {std::pair(100, 1500), {200, 1400}})
    {
        RunFor(MicroSeconds(micros));
        network->GetCentral()->Send(Create<Packet>(bytes), network->GetUe(1)->GetAddress(), 1);
    }
    Simulator::Run();
    BOOST_TEST_REQUIRE(controller->problems.size() >= 2U);
    const Problem& first = controller->problems[0];
    BOOST_TEST(
        (first.aps == std::vector<uint32_t>{0, 0, 1, 1} && first.ues == std::vector<uint32_t>{1}));
    BOOST_TEST(first.meanGain.isApprox(Eigen::Vector4d(0.001, 0.001, 0.01, 0.01)));
    BOOST_TEST(first.errorVariance.isApprox(1e-4 * first.meanGain));
    BOOST_TEST((std::abs(first.timeSeconds - 0.0015) < 1e-12 && first.backlogBytes[0] == 2900 &&
                std::abs(first.delaySeconds[0] - 4e-4) < 1e-12));
    BOOST_TEST((scheduler->seen[0].first == MicroSeconds(400) &&
                scheduler->seen[0].second == first.channel));
    // The first slot took the first packet and part of the second.
    const UeReport& outcome = controller->outcomes.at(0).ues.at(0);
    BOOST_TEST(
        (outcome.bytes > 1500 && controller->problems[1].backlogBytes[0] == 2900 - outcome.bytes));
    BOOST_TEST(scheduler->seen[1].first == MicroSeconds(700));
    BOOST_TEST((controller->outcomes.size() == controller->problems.size() &&
                controller->outcomes[0].start == MicroSeconds(1500)));
}

BOOST_AUTO_TEST_CASE(AMaskAndAPowerLimitByApAreAppliedAndChecked)
{
    Problem problem = MakeProblem((ComplexMatrix(3, 2) << 3, 0, 0, 1, 1, 1).finished(), 5, INF);
    problem.aps = {0, 0, 1};
    problem.powerByAp = true;
    const Solution shared = ScaleToLimits(problem, problem.channel);
    BOOST_TEST((shared.beams.isApprox(problem.channel) && FindViolation(problem, shared).empty()));
    problem.powerByAp = false;
    BOOST_TEST(Contains(FindViolation(problem, shared), "stream 0 breaks its power limit"));
    problem.powerByAp = true;
    problem.serves = (Mask(3, 2) << false, true, true, true, true, true).finished();
    BOOST_TEST(Contains(FindViolation(problem, shared), "may not serve"));
    const Solution masked = ScaleToLimits(problem, problem.channel);
    BOOST_TEST((masked.beams(0, 0) == Complex() &&
                std::abs(masked.beams.row(2).squaredNorm() - 5) < 1e-9));
}

BOOST_AUTO_TEST_SUITE_END()
