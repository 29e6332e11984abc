// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-long-run.h"
#include "ns3/a2g-site-selection.h"
#include "ns3/cran-statistics.h"

#include <bitset>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(a2g_selection)

A2gRequest
MakeCandidates(int count)
{
    const GroundFrame frame({47, 8});
    KeyedRandom random{3};
    A2gRequest request;
    request.percentile = 20;
    for (int n = 0; n < count; ++n)
    {
        request.sites.push_back(frame.PlaceAt(200e3 * random.InDisc()));
    }
    for (int n = 0; n < 400; ++n)
    {
        const double along = (n - 200) * 1e3;
        request.aircraft.push_back(frame.PlaceAt({along, (n / 2 % 2 == 0 ? 0.5 : -0.3) * along}));
        request.aircraft.back().heightMetres = 10e3;
    }
    return request;
}

BOOST_AUTO_TEST_CASE(TheChoiceIsAsGoodAsAnExhaustiveOne)
{
    A2gRequest request = MakeCandidates(12);
    request.tiltsDeg = {15, 15, 15};
    const SiteGoal goal{0, 3, 20, 1, false};
    const A2gPlan plan = SelectSites(request, goal).plan;
    const A2gScene second = request.MakeHalfScene(1);
    double best = 0;
    for (unsigned set = 0; set < 1U << 12; ++set)
    {
        std::vector<int> chosen;
        for (int n = 0; n < 12 && std::bitset<12>(set).count() == 3; ++n)
        {
            chosen.resize(chosen.size() + (set >> n & 1), n);
        }
        if (!chosen.empty())
        {
            best = std::max(best,
                            A2gEvaluator(plan.system, second.Select(chosen), 3, request.tiltsDeg)
                                .Evaluate(20.0 / 9)
                                .GetPercentile(20));
        }
    }
    BOOST_TEST(*plan.verifiedMbps == best, boost::test_tools::tolerance(0.02));
}

BOOST_AUTO_TEST_CASE(ATargetTakesTheFewestSitesAndThePlanHoldsTheirSettings)
{
    const A2gRequest request = MakeCandidates(20);
    const SiteSelection selection = SelectSites(request, {200, 0, 20, 1});
    const std::size_t count = selection.chosen.size();
    BOOST_TEST_REQUIRE((count > 1 && selection.curve.size() == count));
    BOOST_TEST((selection.curve[count - 1].throughputMbps >= 200 &&
                selection.curve[count - 2].throughputMbps < 200));
    const A2gPlan plan = A2gPlan::FromJson("p", selection.plan.ToJson());
    A2gScene scene = A2gScene::Real(plan.system, plan.sites, request.MakeHalfScene(1).places);
    scene.bearingsDeg = plan.siteBearingsDeg;
    BOOST_TEST(A2gEvaluator(plan.system, scene, 3, plan.siteTiltsDeg)
                       .Evaluate(plan.config.loadMbps)
                       .GetPercentile(20) == *plan.verifiedMbps,
               boost::test_tools::tolerance(1e-3));
    CHECK_REFUSED(SelectSites(request, {1000, 0, 20, 1}), "even with every candidate");
    CHECK_REFUSED(SelectSites(request, {200, 1, 20, 1}), "no choice reaches");
    CHECK_REFUSED(SelectSites(request, {0, 21, 20, 1}), "20 candidates");
}

BOOST_AUTO_TEST_CASE(AFewNoisyFilesGiveTheLongRunsTailAndItsIntervalCoversIt)
{
    constexpr int AIRCRAFT = 570;
    constexpr int TRIALS = 40;
    KeyedRandom random{8};
    std::vector<double> truth(AIRCRAFT);
    std::vector<double> predicted(AIRCRAFT);
    for (int n = 0; n < AIRCRAFT; ++n)
    {
        // The evaluator is 20% off, and wrong about each aircraft besides.
        predicted[n] = random.Uniform(200, 400);
        truth[n] = 0.8 * predicted[n] * random.Uniform(0.85, 1.15);
    }
    const double wanted = Percentile(truth, 5);
    double mean = 0;
    int covered = 0;
    for (int trial = 0; trial < TRIALS; ++trial)
    {
        std::vector<LongRunEstimator::Block> blocks(8, LongRunEstimator::Block(AIRCRAFT));
        for (int n = 0; n < 8 * AIRCRAFT; ++n)
        {
            blocks[n % 8][n / 8] = {1,
                                    4 / truth[n / 8] *
                                        (0.6 - 0.4 * std::log(1 - random.Uniform()))};
        }
        const auto [mbps, interval] =
            LongRunEstimator(4, predicted, 5).Estimate(blocks, std::vector<bool>(AIRCRAFT));
        mean += mbps / TRIALS;
        covered += interval[0] <= wanted && wanted <= interval[1] ? 1 : 0;
    }
    BOOST_TEST(mean == wanted, boost::test_tools::tolerance(0.015));
    BOOST_TEST(covered >= 34);
}

BOOST_AUTO_TEST_SUITE_END()
