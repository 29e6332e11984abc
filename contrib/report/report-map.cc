// SPDX-License-Identifier: MIT

#include "report-map.h"

#include "report-statistics.h"

#include "ns3/cran-file.h"
#include "ns3/cran-table-reader.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

namespace ns3::cran
{

namespace
{

/// @return some of the points, without regard to their order, and within half a turn of a longitude
std::vector<std::array<double, 3>>
ThinPoints(const std::vector<std::array<double, 3>>& points, double middle)
{
    constexpr std::size_t MOST_POINTS = 4000;
    std::vector<std::array<double, 3>> kept;
    for (std::size_t n = 0; n < points.size(); ++n)
    {
        if (n * 2654435761U % 4294967291U % (points.size() / MOST_POINTS + 1) == 0 &&
            !std::isnan(points[n][2]))
        {
            kept.push_back(
                {middle + std::remainder(points[n][0] - middle, 360), points[n][1], points[n][2]});
        }
    }
    return kept;
}

/// Higher ground is darker, and ground without a height is white.
Plot::Series
ShadeRelief(const std::string& path)
{
    const auto grid = ReadColumns(path, {"longitude_deg", "latitude_deg", "height_m"});
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const double height : grid[2])
    {
        low = std::fmin(low, height);
        high = std::fmax(high, height);
    }
    Plot::Series relief{"", Plot::RELIEF, {}};
    for (std::size_t n = 0; n < grid[0].size(); ++n)
    {
        relief.points.push_back(
            {grid[0][n],
             grid[1][n],
             std::isnan(grid[2][n])
                 ? 255
                 : std::rint(238 - 130 * (grid[2][n] - low) / std::max(500.0, high - low))});
    }
    return relief;
}

} // namespace

Plot
DrawMap(const std::string& folder,
        const std::vector<std::array<double, 3>>& points,
        const std::vector<std::array<double, 3>>& outages)
{
    constexpr int RED = 1;
    constexpr int BLACK_TRIANGLE = 29;
    Plot map{"", "Longitude (degrees east)", "Latitude (degrees north)"};
    std::vector<std::array<double, 3>> sites;
    if (std::filesystem::exists(folder + "/sites.csv"))
    {
        const auto places = ReadColumns(folder + "/sites.csv", {"longitude_deg", "latitude_deg"});
        for (std::size_t n = 0; n < places[0].size(); ++n)
        {
            sites.push_back({places[0][n], places[1][n], 0});
        }
    }
    // Longitudes run on past 180 degrees, so that a track across that meridian stays in one piece.
    double middle = (points.empty() ? outages : points).at(0)[0];
    if (std::filesystem::exists(folder + "/terrain.csv"))
    {
        const auto& relief = map.series.emplace_back(ShadeRelief(folder + "/terrain.csv")).points;
        middle = relief.empty() ? middle : (relief[0][0] + relief.back()[0]) / 2;
    }
    map.series.push_back({"", Plot::SHADED, ThinPoints(points, middle)});
    map.series.push_back({"outage", Plot::DOTS, ThinPoints(outages, middle), RED});
    map.series.push_back({"sites", Plot::POINTS, ThinPoints(sites, middle), BLACK_TRIANGLE});
    std::vector<double> latitudes;
    for (const Plot::Series& series : map.series)
    {
        for (const auto& point : series.points)
        {
            latitudes.push_back(point[1]);
        }
    }
    map.aspect = 1 / std::max(0.1, std::cos(EstimateMean(latitudes).mean * M_PI / 180));
    return map;
}

Plot
DrawHorizons(const std::string& folder)
{
    constexpr std::size_t MOST_SITES = 5;
    Plot plot{"The horizons of the first sites",
              "Azimuth (degrees clockwise from north)",
              "Horizon (degrees)"};
    const std::string path = folder + "/horizons.csv";
    if (!std::filesystem::exists(path) || !std::filesystem::exists(folder + "/sites.csv"))
    {
        return plot;
    }
    const std::string siteText = ReadFile(folder + "/sites.csv");
    TableReader sites(folder + "/sites.csv", siteText, {{"name"}});
    std::map<std::string, std::size_t, std::less<>> drawn;
    while (drawn.size() < MOST_SITES && sites.Next())
    {
        if (const std::string name(sites.GetText(sites.GetColumn("name")));
            drawn.emplace(name, drawn.size()).second)
        {
            plot.series.push_back({name, Plot::LINE, {}});
        }
    }
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{"name", "azimuth_deg", "horizon_deg"}});
    const std::array<std::size_t, 3> columns{table.GetColumn("name"),
                                             table.GetColumn("azimuth_deg"),
                                             table.GetColumn("horizon_deg")};
    while (table.Next())
    {
        if (const auto site = drawn.find(table.GetText(columns[0]));
            site != drawn.end() && plot.series[site->second].points.size() < 360)
        {
            plot.series[site->second].points.push_back(
                {table.GetNumber(columns[1]), table.GetNumber(columns[2]), 0});
        }
    }
    return plot;
}

} // namespace ns3::cran
