// SPDX-License-Identifier: MIT

#ifndef REPORT_MAP_H
#define REPORT_MAP_H

#include "ns3/cran-plot.h"

namespace ns3::cran
{

/**
 * @param folder whose sites.csv and terrain.csv are drawn, if it has them
 * @param points longitude, latitude and a value; a few thousand are drawn
 * @param outages longitude and latitude
 * @return a map in true proportions, without its title and the label of its values
 */
Plot DrawMap(const std::string& folder,
             const std::vector<std::array<double, 3>>& points,
             const std::vector<std::array<double, 3>>& outages);

/// @return the horizons of a folder's first sites; without points if it has none
Plot DrawHorizons(const std::string& folder);

} // namespace ns3::cran

#endif // REPORT_MAP_H
