// SPDX-License-Identifier: MIT

#ifndef A2G_FLIGHT_BUILDER_H
#define A2G_FLIGHT_BUILDER_H

#include "a2g-track-file.h"

namespace ns3::cran
{

constexpr const char* CONFLICTING_ROWS = "another place at the same time";

constexpr const char* JUMPING_ROWS = "impossible jump";

/// A row of a track file that has a time.
struct TrackReport
{
    TrackPoint point;
    bool onGround;
    bool dated; ///< whether the time is that of the position itself, and not only of the row
    bool late;  ///< whether the row is later than its position
    bool told;  ///< whether the file says if it is on the ground
};

/// Sorts and cleans one aircraft's reports, and adds its flights and what was skipped to a set.
void AddFlights(const std::string& aircraft,
                std::vector<TrackReport>& reports,
                double maxGapSeconds,
                TrackSet& set);

} // namespace ns3::cran

#endif // A2G_FLIGHT_BUILDER_H
