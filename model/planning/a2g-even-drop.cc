// SPDX-License-Identifier: MIT

#include "a2g-even-drop.h"

#include "a2g-study.h"

#include <algorithm>
#include <map>

namespace ns3::cran
{

void
ShuffleSites(std::vector<DroppedAircraft>& aircraft, KeyedRandom& random)
{
    std::map<int, std::vector<int*>> parts;
    for (DroppedAircraft& one : aircraft)
    {
        std::vector<int*>& sites = parts[one.part];
        sites.push_back(&one.site);
        std::swap(one.site, *sites[random.Integer(0, int(sites.size()) - 1)]);
    }
}

std::vector<DroppedAircraft>
DropEvenly(const A2gPlan& plan, int count, KeyedRandom& random)
{
    const int sectors = plan.CountSectors();
    const HexGrid grid(plan.config.isdMetres, int(plan.system.rings));
    const std::vector<HexGrid::Point> points = grid.SampleCell(8 * A2gStudy::POINTS);
    const A2gEvaluator evaluator(plan.system,
                                 A2gScene::Folded(plan.system, plan.config.isdMetres, points),
                                 sectors,
                                 plan.config.tiltsDeg);
    const A2gOutcome outcome = evaluator.Evaluate(plan.config.loadMbps);
    const std::vector<double>& sinrDb = outcome.sinrDb;
    std::vector<std::vector<std::size_t>> served(sectors);
    for (std::size_t p = 0; p < points.size(); ++p)
    {
        served[evaluator.GetServingSectors()[p] % sectors].push_back(p);
    }
    std::vector<DroppedAircraft> places;
    std::size_t passed = 0;
    for (std::vector<std::size_t>& own : served)
    {
        std::stable_sort(own.begin(), own.end(), [&sinrDb](std::size_t a, std::size_t b) {
            return sinrDb[a] < sinrDb[b];
        });
        passed += own.size();
        const auto firstPart = int(places.size());
        const int total = int(std::lround(double(count) * double(passed) / double(points.size()))) -
                          int(places.size());
        const std::vector<int> order = random.Shuffled(grid.CountSites());
        const std::vector<int> offsets = random.Shuffled(grid.CountSites());
        for (int n = 0; n < grid.CountSites(); ++n)
        {
            const int aircraft = (total + n) / grid.CountSites();
            // The sites take different places within each part, and each is high in one part and
            // low in the next.
            const double within = (offsets[n] + random.Uniform()) / grid.CountSites();
            for (int k = 0; k < aircraft; ++k)
            {
                const double share = total < grid.CountSites()
                                         ? (grid.CountSites() - n - random.Uniform()) / total
                                         : (k + (k % 2 == 0 ? within : 1 - within)) / aircraft;
                const std::size_t p =
                    own[std::min(own.size() - 1, std::size_t(share * double(own.size())))];
                places.push_back(
                    {order[n],
                     points[p] - grid.GetSite(evaluator.GetServingSectors()[p] / sectors),
                     firstPart + k,
                     outcome.throughputMbps[p]});
            }
        }
    }
    return places;
}

} // namespace ns3::cran
