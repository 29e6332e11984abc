// SPDX-License-Identifier: MIT

#ifndef A2G_SCENE_H
#define A2G_SCENE_H

#include "a2g-system.h"

#include "ns3/a2g-geodesy.h"
#include "ns3/a2g-hex-grid.h"
#include "ns3/a2g-horizon.h"

namespace ns3::cran
{

/// @ingroup cran
/// Where aircraft are, as each site sees them.
struct A2gScene
{
    int sites{0};
    int points{0};
    std::vector<Sightline> lines; ///< by site, then point

    /// Whether the points lie in one cell of an endless grid and stand for those of every cell.
    bool folded{false};
    std::vector<Sightline> farLines; ///< of a folded scene: a sample of the sites beyond the rings
    double farWeight{0};             ///< the sites that each of those stands for

    std::vector<GeoPoint> places{}; ///< of a real scene: its points
    bool terrain{false};
    std::vector<double> bearingsDeg{}; ///< if not empty, of each site's sector 0

    /// The endless hexagonal grid, with aircraft at the given points of its central cell.
    static A2gScene Folded(const A2gSystem& system,
                           double isdMetres,
                           const std::vector<HexGrid::Point>& aircraft);

    /// Real places; the sites' heights are those of the ground. Horizons are none, or one for each
    /// site.
    static A2gScene Real(const A2gSystem& system,
                         const std::vector<GeoPoint>& sites,
                         const std::vector<GeoPoint>& aircraft,
                         const std::vector<Horizon>& horizons = {});

    /// @return the real scene of some of its sites
    A2gScene Select(const std::vector<int>& chosen) const;
};

} // namespace ns3::cran

#endif // A2G_SCENE_H
