// SPDX-License-Identifier: MIT

#ifndef A2G_OPTIONS_H
#define A2G_OPTIONS_H

#include "ns3/a2g-scenario-helper.h"
#include "ns3/a2g-site-file.h"
#include "ns3/cran-options.h"

namespace ns3::cran
{

// The options that a2g-plan and a2g-fly share.

void AddA2gOptions(Options& options);

/// Sets the scheduler and any cooperation.
void ApplyRadioOptions(const Options& options, int sectors, A2gScenarioHelper& helper);

/// @return --tilts; empty if it was not given
std::vector<double> ReadTilts(const Options& options);

/// @return --isd in metres
double ReadIsd(const Options& options);

/// @return the flights of --tracks, after printing what was read and skipped
TrackSet LoadTracks(const Options& options);

/// Sites with their names. One that is to stand on the terrain's ground has the height NaN.
struct NamedSites
{
    std::vector<GeoPoint> places;
    std::vector<std::string> names;
};

/// @return sites that are named by their numbers. On a terrain, one at sea level stands on its
/// ground.
NamedSites NumberSites(std::vector<GeoPoint> places, bool onTerrain);

/// @return the sites of an option's file, after printing what was read and skipped
NamedSites LoadSites(const Options& options, const std::string& option, bool onTerrain);

} // namespace ns3::cran

#endif // A2G_OPTIONS_H
