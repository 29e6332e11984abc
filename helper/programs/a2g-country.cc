// SPDX-License-Identifier: MIT

#include "a2g-country.h"

#include "ns3/cran-error.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace ns3::cran
{

namespace
{

/// Prints a sentence that ends in the first few of some names, if there are any.
void
PrintNamed(const std::string& sentence, std::vector<std::string> names)
{
    constexpr std::size_t MOST_NAMED = 12;
    if (const std::size_t count = names.size(); count > 0)
    {
        names.resize(std::min(count, MOST_NAMED));
        std::cout << "Terrain: " << sentence << " (" << count << "): " << Join(names, ", ")
                  << (count > MOST_NAMED ? " and others" : "") << std::endl;
    }
}

/// @return the names, the commonest first, each with its count if asked
std::vector<std::string>
RankGaps(const std::map<std::string, std::size_t>& gaps, bool counts)
{
    std::vector<std::pair<std::string, std::size_t>> ranked(gaps.begin(), gaps.end());
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
        return a.second > b.second;
    });
    std::vector<std::string> names;
    names.reserve(ranked.size());
    for (const auto& [name, count] : ranked)
    {
        names.push_back(counts ? Concat(name, " (", count, " samples)") : name);
    }
    return names;
}

} // namespace

Country::Country(const std::string& path,
                 const A2gSystem& system,
                 NamedSites& sites,
                 Groundless groundless)
    : m_path(std::filesystem::absolute(path).lexically_normal()),
      m_terrain(path)
{
    const std::vector<double> ground = m_terrain->FindHeights(sites.places);
    std::vector<std::string> lacking;
    std::vector<std::string> outside;
    std::vector<std::string> buried;
    NamedSites kept;
    for (std::size_t n = 0; n < ground.size(); ++n)
    {
        GeoPoint place = sites.places[n];
        const bool lacks = std::isnan(place.heightMetres) && std::isnan(ground[n]);
        place.heightMetres = std::isnan(place.heightMetres)
                                 ? (lacks ? 0 : std::rint(10 * ground[n]) / 10)
                                 : place.heightMetres;
        if (std::isnan(ground[n]) || place.heightMetres + system.mastMetres < ground[n])
        {
            (lacks ? lacking : (std::isnan(ground[n]) ? outside : buried))
                .push_back(sites.names[n]);
        }
        if (!lacks || groundless == AT_SEA_LEVEL)
        {
            kept.places.push_back(place);
            kept.names.push_back(sites.names[n]);
        }
    }
    if (!lacking.empty() && (groundless == REFUSED || kept.places.empty()))
    {
        throw Error("the site ",
                    Quote(lacking[0]),
                    " has no elevation, and ",
                    path,
                    " has a void or no tile there; give its elevation, or add its tile");
    }
    sites = kept;
    m_names = kept.names;
    m_gaps = SurveySites(*m_terrain, system, sites.places);
    m_horizons = std::make_shared<std::vector<Horizon>>(std::move(m_gaps.horizons));
    const auto hasCrests = [](const Horizon& horizon) {
        return std::any_of(horizon.rays.begin(), horizon.rays.end(), [](const auto& ray) {
            return !ray.empty();
        });
    };
    if (lacking.size() + outside.size() == ground.size() &&
        std::none_of(m_horizons->begin(), m_horizons->end(), hasCrests))
    {
        throw Error(path,
                    " would have no effect here: it has no ground within ",
                    Terrain::REACH_METRES / 1000,
                    " km of any site. The first is at ",
                    sites.places[0].latitudeDeg,
                    ", ",
                    sites.places[0].longitudeDeg,
                    ", and these tiles are missing: ",
                    Join(RankGaps(m_gaps.missing, false), ", "));
    }
    PrintNamed(Concat("sites without an elevation on a void or outside it, which ",
                      groundless == LEFT_OUT ? "are left out" : "stand at sea level"),
               lacking);
    PrintNamed("sites on a void or outside it, which keep their elevation", outside);
    PrintNamed("sites whose elevation puts their antenna below its ground", buried);
    PrintNamed("files with voids, which hide nothing", RankGaps(m_gaps.voids, true));
    PrintNamed(
        "tiles that could raise a horizon but are missing in whole or in part, and hide nothing",
        RankGaps(m_gaps.missing, false));
}

void
Country::Write(const std::vector<GeoPoint>& places, const std::string& folder) const
{
    if (!m_terrain)
    {
        return;
    }
    TableWriter horizons(folder + "/horizons.csv",
                         "name,azimuth_deg,horizon_deg",
                         Existing::REPLACE);
    for (std::size_t site = 0; site < m_names.size(); ++site)
    {
        for (int bearing = 0; bearing < 360; ++bearing)
        {
            horizons.Row(m_names[site],
                         bearing,
                         Rounded((*m_horizons)[site].GetAngleDeg(bearing), 3));
        }
    }
    horizons.Close();
    TableWriter gaps(folder + "/terrain-gaps.csv", "kind,name,samples", Existing::REPLACE);
    for (const auto& [kind, counts] :
         {std::pair("void", m_gaps.voids), {"missing", m_gaps.missing}})
    {
        for (const auto& [name, count] : counts)
        {
            gaps.Row(kind, name, count);
        }
    }
    gaps.Close();
    WriteRelief(places, folder);
}

void
Country::WriteRelief(const std::vector<GeoPoint>& places, const std::string& folder) const
{
    constexpr int SIDE = 160;
    constexpr double MARGIN_DEG = 0.1;
    Complex low(HUGE_VAL, HUGE_VAL);
    Complex high = -low;
    for (const GeoPoint& place : places)
    {
        const double east = places[0].longitudeDeg +
                            std::remainder(place.longitudeDeg - places[0].longitudeDeg, 360);
        low = {std::min(low.real(), east - MARGIN_DEG),
               std::min(low.imag(), std::max(-90.0, place.latitudeDeg - MARGIN_DEG))};
        high = {std::max(high.real(), east + MARGIN_DEG),
                std::max(high.imag(), std::min(90.0, place.latitudeDeg + MARGIN_DEG))};
    }
    std::vector<GeoPoint> grid;
    for (int row = 0; row < SIDE; ++row)
    {
        for (int column = 0; column < SIDE; ++column)
        {
            grid.push_back({low.imag() + (high - low).imag() * row / (SIDE - 1),
                            low.real() + (high - low).real() * column / (SIDE - 1)});
        }
    }
    const std::vector<double> heights = m_terrain->FindHeights(grid);
    TableWriter table(folder + "/terrain.csv",
                      "latitude_deg,longitude_deg,height_m",
                      Existing::REPLACE);
    for (std::size_t n = 0; n < grid.size(); ++n)
    {
        table.Row(Rounded(grid[n].latitudeDeg, 6),
                  Rounded(grid[n].longitudeDeg, 6),
                  std::rint(heights[n]));
    }
    table.Close();
}

} // namespace ns3::cran
