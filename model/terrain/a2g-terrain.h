// SPDX-License-Identifier: MIT

#ifndef A2G_TERRAIN_H
#define A2G_TERRAIN_H

#include "ns3/a2g-geodesy.h"
#include "ns3/a2g-horizon.h"

#include <map>
#include <memory>
#include <string>

namespace ns3::cran
{

class Raster;

/// @ingroup cran
/// The horizons of some sites, and what the terrain lacked for them.
struct TerrainSurvey
{
    std::vector<Horizon> horizons;
    // Samples that had no height. Such ground hides nothing.
    std::map<std::string, std::size_t> voids;   ///< by file
    std::map<std::string, std::size_t> missing; ///< outside every file, by SRTM tile, like N42E001
};

/// @ingroup cran
/// Heights from SRTM tiles, GeoTIFF or any other raster, through GDAL. Where rasters overlap, the
/// finest counts.
class Terrain
{
  public:
    static constexpr double REACH_METRES = 200e3; ///< of a horizon

    /// @param path a raster, a zip archive, or a folder of them
    explicit Terrain(const std::string& path);

    /// @return the bilinear height at each place; NaN where there is none
    std::vector<double> FindHeights(const std::vector<GeoPoint>& places) const;

    /// @param antennas the sites, at the height of their antennas @param earth as radio waves meet
    /// it @param threads to use
    TerrainSurvey Survey(const std::vector<GeoPoint>& antennas,
                         const RadioEarth& earth,
                         int threads) const;

  private:
    std::shared_ptr<const std::vector<Raster>> m_rasters;
};

} // namespace ns3::cran

#endif // A2G_TERRAIN_H
