// SPDX-License-Identifier: MIT

#include "a2g-site-tilts.h"

#include "ns3/cran-parallel.h"

#include <algorithm>
#include <set>

namespace ns3::cran
{

namespace
{

double
ScoreAround(const A2gOutcome& outcome, double percentile)
{
    return outcome.GetPeakUtilisation() >= 1 ? -outcome.GetPeakUtilisation()
                                             : outcome.GetMeanAround(percentile);
}

} // namespace

A2gVerdict
ChooseSiteTilts(const A2gScene& choosing,
                const A2gScene& checking,
                bool refine,
                int threads,
                A2gPlan& plan)
{
    const int sectors = plan.CountSectors();
    const auto evaluate = [&](const A2gScene& scene, const std::vector<double>& tilts) {
        return A2gEvaluator(plan.system, scene, sectors, tilts).Evaluate(plan.config.loadMbps);
    };
    const auto check = [&](const std::vector<double>& tilts) {
        return A2gVerdict::Of(evaluate(checking, tilts), plan.percentile);
    };
    std::vector<double> tilts(std::size_t(choosing.sites) * sectors);
    for (std::size_t n = 0; n < tilts.size(); ++n)
    {
        tilts[n] = plan.config.tiltsDeg[n % sectors];
    }
    const A2gVerdict common = check(tilts);
    if (!refine)
    {
        return common;
    }

    double best = ScoreAround(evaluate(choosing, tilts), plan.percentile);
    for (const double step : {20.0, 10.0, 5.0})
    {
        const A2gEvaluator current(plan.system, choosing, sectors, tilts);
        for (const int sector :
             std::set<int>(current.GetServingSectors().begin(), current.GetServingSectors().end()))
        {
            std::array<std::vector<double>, 2> moves{tilts, tilts};
            moves[0][sector] = std::max(0.0, tilts[sector] - step);
            moves[1][sector] = std::min(MAX_TILT_DEG, tilts[sector] + step);
            std::array<double, 2> scores{};
            ParallelFor(2, threads, [&](int n, int) {
                scores.at(n) = ScoreAround(evaluate(choosing, moves.at(n)), plan.percentile);
            });
            plan.searchCalls += 2;
            const int better = scores[1] > scores[0] ? 1 : 0;
            if (scores.at(better) > best)
            {
                best = scores.at(better);
                tilts = moves.at(better);
            }
        }
    }
    const A2gVerdict own = check(tilts);
    if (own.GetScore() <= common.GetScore())
    {
        return common;
    }
    plan.siteTiltsDeg = tilts;
    return own;
}

} // namespace ns3::cran
