// SPDX-License-Identifier: MIT

#ifndef A2G_MAP_FILES_H
#define A2G_MAP_FILES_H

#include "ns3/a2g-plan.h"
#include "ns3/a2g-track-file.h"

namespace ns3::cran
{

/// Writes a plan's real sites as sites.csv and sites.geojson.
void WriteSites(const A2gPlan& plan, const std::string& folder);

/// Writes tracks.geojson, with any figures for each flight.
void WriteTracks(const std::vector<Flight>& flights,
                 const std::vector<std::map<std::string, double>>& figures,
                 const std::string& folder);

} // namespace ns3::cran

#endif // A2G_MAP_FILES_H
