// SPDX-License-Identifier: MIT

#ifndef A2G_EVEN_DROP_H
#define A2G_EVEN_DROP_H

#include "a2g-plan.h"

#include "ns3/a2g-hex-grid.h"
#include "ns3/cran-random.h"

namespace ns3::cran
{

struct DroppedAircraft
{
    int site;
    HexGrid::Point offset; ///< from that site, which serves it
    int part;              ///< of a site's area; no two at one site have the same
    double evaluatorMbps;
};

/// Deals the aircraft of each part out among their sites anew.
void ShuffleSites(std::vector<DroppedAircraft>& aircraft, KeyedRandom& random);

/**
 * Places a few aircraft over a plan's grid so that they load it as evenly spread traffic does. Ten
 * at random would leave some sectors far busier than others. So each sector gets its share of them,
 * one from each part of its area in the order of their SINR.
 */
std::vector<DroppedAircraft> DropEvenly(const A2gPlan& plan, int count, KeyedRandom& random);

} // namespace ns3::cran

#endif // A2G_EVEN_DROP_H
