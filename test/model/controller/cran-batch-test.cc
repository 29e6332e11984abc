// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-classic-controllers.h"
#include "ns3/cran-learned-controllers.h"
#include "ns3/cran-one-ring.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_batch, CleanSimulator)

BOOST_AUTO_TEST_CASE(UnrolledGivesABatchTheAnswersThatItGivesEach)
{
    const auto controller = CreateObject<UnrolledController>();
    KeyedRandom random{1};
    for (const auto& [streams, ues] : {std::pair(1, 1), {6, 6}, {6, 2}, {3, 8}, {17, 9}})
    {
        std::vector<Problem> batch;
        while (batch.size() < 29)
        {
            batch.push_back(DrawUnequalProblem(streams, ues, random));
        }
        batch.push_back(DrawUnequalProblem(2, 2, random));
        const std::vector<Solution> solutions = controller->SolveChecked(batch);
        for (std::size_t n = 0; n < batch.size(); ++n)
        {
            const ComplexMatrix alone = controller->Solve(batch[n]).beams;
            BOOST_TEST((solutions[n].beams - alone).norm() <= 2e-3 * alone.norm());
        }
    }
}

BOOST_AUTO_TEST_CASE(AnyBatchGetsFeasibleAnswers)
{
    const auto controller = CreateObject<UnrolledController>();
    KeyedRandom random{2};
    for (int trial = 0; trial < 60; ++trial)
    {
        const int streams = random.Integer(1, 9);
        const int ues = random.Integer(1, 9);
        std::vector<Problem> batch;
        while (batch.size() < 16)
        {
            batch.push_back(DrawHostileProblem(streams, ues, random));
        }
        BOOST_CHECK_NO_THROW(controller->SolveChecked(batch));
    }
}

BOOST_AUTO_TEST_CASE(ASubclassWithItsOwnSolveMeetsEverySubband)
{
    struct Counting : UnrolledController
    {
        Solution Solve(const Problem& problem) override
        {
            subbands.push_back(problem.subband);
            return UnrolledController::Solve(problem);
        }

        std::vector<uint32_t> subbands;
    };

    SetCranDefault("ChannelModel::Subbands", "20");
    SetCranDefault("RadioNetwork::Bundle", "3");
    NetworkRig rig(2, 2);
    const Ptr<CentralProcessor> processor = rig.Install()->GetCluster(0);
    const auto controller = CreateObject<Counting>();
    processor->Setup(processor->GetScheduler(), controller);
    rig.traffic.Add({}, rig.ues, rig.addresses);
    RunFor(MilliSeconds(2));
    controller->subbands.resize(7);
    BOOST_TEST(controller->subbands == std::vector<uint32_t>({1, 4, 7, 10, 13, 16, 18}));
}

BOOST_AUTO_TEST_CASE(WmmseStartsEachSubbandFromItsOwnLastAnswer)
{
    KeyedRandom random{3};
    std::vector<Problem> batch;
    for (uint32_t subband = 0; subband < 3; ++subband)
    {
        batch.push_back(MakeProblem(OneRing().Drop(6, 6, random), 100, 10));
        batch.back().ues = {0, 1, 2, 3, 4, 5};
        batch.back().subband = subband;
    }
    const auto controller = CreateObject<WmmseController>();
    const std::vector<Solution> cold = controller->SolveChecked(batch);
    // Other UEs in between do not make it forget.
    std::vector<Problem> others = batch;
    for (Problem& other : others)
    {
        other.ues[5] = 6;
    }
    controller->SolveChecked(others);
    const std::vector<Solution> warm = controller->SolveChecked(batch);
    for (std::size_t n = 0; n < batch.size(); ++n)
    {
        BOOST_TEST((warm[n].beams == WarmWmmse(batch[n], cold[n]).beams));
    }
}

/// @return the weighted sum rate when each error's variance adds to the noise
double
RateUnderErrors(const Problem& problem, const Solution& solution)
{
    Problem noisier = problem;
    const RealVector radiated = solution.beams.rowwise().squaredNorm() + solution.omega;
    for (int k = 0; k < problem.Ues(); ++k)
    {
        noisier.channel.col(k) /= std::sqrt(1 + problem.errorVariance.col(k).dot(radiated));
    }
    return WeightedSumRate(noisier, solution);
}

BOOST_AUTO_TEST_CASE(WmmseFindsALocalOptimumUnderErrors)
{
    KeyedRandom random{4};
    double gain = 0;
    for (int trial = 0; trial < 20; ++trial)
    {
        Problem problem = MakeProblem(OneRing().Drop(5, trial % 2 == 0 ? 4 : 20, random), 1000, 8);
        const Solution blind = SolveWmmse(problem);
        problem.errorVariance = 0.05 * problem.channel.cwiseAbs2();
        const Solution aware = SolveWmmse(problem, {20000, 1e-10, 0});
        const double rate = RateUnderErrors(problem, aware);
        gain += rate / RateUnderErrors(problem, blind) / 20;
        for (int nudge = 0; nudge < 20; ++nudge)
        {
            const ComplexMatrix near = aware.beams.unaryExpr(
                [&random](Complex v) { return v * (1.0 + 1e-3 * random.Gaussian()); });
            BOOST_TEST(RateUnderErrors(problem, ScaleToLimits(problem, near)) < rate * (1 + 1e-6));
        }
    }
    BOOST_TEST(gain > 1.03);
}

BOOST_AUTO_TEST_SUITE_END()
