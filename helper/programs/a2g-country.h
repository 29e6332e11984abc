// SPDX-License-Identifier: MIT

#ifndef A2G_COUNTRY_H
#define A2G_COUNTRY_H

#include "a2g-options.h"

namespace ns3::cran
{

/// The terrain of a program's sites, if it has any.
class Country
{
  public:
    Country() = default;

    /// What becomes of a site without an elevation where the terrain has no height either.
    enum Groundless
    {
        REFUSED,
        LEFT_OUT,
        AT_SEA_LEVEL
    };

    /**
     * Stands sites on a terrain, finds their horizons, and prints what the terrain lacks.
     * @param path of the terrain
     * @param system with the masts and the Earth
     * @param sites whose heights of NaN are filled in
     * @param groundless what becomes of the others
     */
    Country(const std::string& path,
            const A2gSystem& system,
            NamedSites& sites,
            Groundless groundless);

    /// Gives a plan or a request the terrain.
    template <typename Holder>
    void GiveTo(Holder& holder) const
    {
        holder.terrain = m_path;
        holder.horizons = m_horizons;
    }

    /// Writes horizons.csv for all its sites, terrain-gaps.csv, and terrain.csv for a map of some
    /// places.
    void Write(const std::vector<GeoPoint>& places, const std::string& folder) const;

  private:
    void WriteRelief(const std::vector<GeoPoint>& places, const std::string& folder) const;

    std::string m_path;
    std::optional<Terrain> m_terrain;
    std::vector<std::string> m_names;
    std::shared_ptr<const std::vector<Horizon>> m_horizons;
    TerrainSurvey m_gaps;
};

} // namespace ns3::cran

#endif // A2G_COUNTRY_H
