// SPDX-License-Identifier: MIT

#ifndef A2G_SITE_SELECTION_H
#define A2G_SITE_SELECTION_H

#include "a2g-planner.h"

namespace ns3::cran
{

/// @ingroup cran
/// What to choose from a request's sites, which are the candidates.
struct SiteGoal
{
    double targetMbps{
        0};             ///< if not 0: the fewest sites that give the request's percentile this much
    int mostSites{0};   ///< with a target, at most so many; without one, the best so many
    double airborne{1}; ///< the aircraft that are in the air at a time
    double rateMbps{1}; ///< offered to each
    bool turns{true};   ///< whether each site gets an azimuth of its own
};

/// @ingroup cran
struct SiteSelection
{
    A2gPlan plan;
    std::vector<int> chosen; ///< the candidates' numbers, in the plan's order
    std::vector<A2gVerdict>
        curve; ///< on the second sample, of the best 1, 2, ... sites that were found
};

/**
 * Chooses sites, and for each its azimuth and, unless the request fixes them, its tilts. It
 * searches on one half of the aircraft, and verifies on the other. Throws if the goal cannot be
 * met.
 */
SiteSelection SelectSites(const A2gRequest& request, const SiteGoal& goal);

} // namespace ns3::cran

#endif // A2G_SITE_SELECTION_H
