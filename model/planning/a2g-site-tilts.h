// SPDX-License-Identifier: MIT

#ifndef A2G_SITE_TILTS_H
#define A2G_SITE_TILTS_H

#include "a2g-plan.h"
#include "a2g-study.h"

namespace ns3::cran
{

/**
 * Gives each sector of real sites a tilt of its own, by coordinate search from the plan's common
 * tilts. So many parameters could fit the sample of aircraft, so they are kept only if they also
 * win on a second sample.
 * @param choosing the sample that the search sees
 * @param checking the second sample
 * @param refine whether to search at all
 * @param threads to use
 * @param plan gains its site tilts and the calls made
 * @return the verdict on the second sample
 */
A2gVerdict ChooseSiteTilts(const A2gScene& choosing,
                           const A2gScene& checking,
                           bool refine,
                           int threads,
                           A2gPlan& plan);

} // namespace ns3::cran

#endif // A2G_SITE_TILTS_H
