// SPDX-License-Identifier: MIT

#ifndef A2G_AIRSPACE_H
#define A2G_AIRSPACE_H

#include "a2g-system.h"

#include "ns3/a2g-geodesy.h"
#include "ns3/a2g-track-file.h"

namespace ns3::cran
{

// Real flights and sites, as the planner and the simulation need them.

/// @return where a flight is at a time within it: on the shortest way between its two nearest
/// points
GeoPoint FindPlace(const Flight& flight, double unixSeconds);

/// @return so many places, evenly spread over all the time that is flown
std::vector<GeoPoint> SampleFlights(const std::vector<Flight>& flights, int count);

/// @return how many aircraft are in the air, itself included, as the average aircraft finds it
double CountMeanAirborne(const std::vector<Flight>& flights);

/// @return so many places at the system's altitude, evenly spread over the area that the sites
/// cover
std::vector<GeoPoint> SampleAroundSites(const A2gSystem& system,
                                        const std::vector<GeoPoint>& sites,
                                        int count);

/// @return the sites of a hexagonal grid whose cells the flights cross, and their neighbours
std::vector<GeoPoint> LayGridOverFlights(const std::vector<Flight>& flights,
                                         double isdMetres,
                                         int sectors);

} // namespace ns3::cran

#endif // A2G_AIRSPACE_H
