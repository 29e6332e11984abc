// SPDX-License-Identifier: MIT

#include "report-map.h"
#include "report-page.h"
#include "report-statistics.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace ns3::cran
{

namespace
{

Plot::Series
Zip(const std::string& label,
    Plot::Style style,
    const std::vector<double>& x,
    const std::vector<double>& y,
    const std::vector<double>& z = {})
{
    Plot::Series series{label, style, {}};
    for (std::size_t n = 0; n < x.size(); ++n)
    {
        series.points.push_back({x[n], y[n], z.empty() ? 0 : z[n]});
    }
    return series;
}

void
AddPlanFigures(const nlohmann::json& plan, ReportPage& page)
{
    const auto number = [&plan](const char* key) {
        return plan.contains(key) && plan[key].is_number() ? plan[key].get<double>() : NAN;
    };
    const auto text = [&](const char* key, double scale, int decimals) {
        return std::isnan(number(key)) ? "–" : FormatFixed(scale * number(key), decimals);
    };
    const auto tilts = plan.at("tilts_deg").get<std::vector<double>>();
    std::vector<std::string> tiltTexts(tilts.size());
    std::transform(tilts.begin(), tilts.end(), tiltTexts.begin(), FormatNumber);
    const auto interval =
        plan.contains("packet_level_interval_mbps") && plan["packet_level_interval_mbps"].is_array()
            ? plan["packet_level_interval_mbps"].get<std::array<double, 2>>()
            : std::array<double, 2>{NAN, NAN};
    const std::string range =
        std::isnan(interval[0])
            ? ""
            : Concat(" (", FormatFixed(interval[0], 1), " to ", FormatFixed(interval[1], 1), ")");
    page.AddFinding(
        Concat(plan.contains("sites") ? Concat("The plan's ", plan["sites"].size(), " sites")
                                      : Concat("Tilts of ",
                                               Join(tiltTexts, ", "),
                                               "° at sites ",
                                               text("isd_m", 1e-3, 1),
                                               " km apart"),
               " give ",
               text("verified_mbps", 1, 1),
               " Mbit/s at percentile ",
               text("percentile", 1, 0),
               number("unserved_share") > 0 ? Concat(", and leave ",
                                                     text("unserved_share", 100, 1),
                                                     "% of the aircraft without coverage")
                                            : "",
               std::isnan(number("packet_level_mbps"))
                   ? "."
                   : Concat("; in packets, ", text("packet_level_mbps", 1, 1), range, " Mbit/s.")));
    page.AddHeading("Plan");
    page.AddTable("The plan",
                  {{"Sectors",
                    "ISD (km)",
                    "Tilts (degrees above the horizon)",
                    "Load per sector (Mbit/s)",
                    "Busiest sector (% of time)",
                    "Percentile"},
                   {text("sectors", 1, 0),
                    text("isd_m", 1e-3, 1),
                    Join(tiltTexts, ", "),
                    text("load_mbps", 1, 2),
                    text("peak_utilisation", 100, 1),
                    text("percentile", 1, 0)}});
    ReportPage::Rows rows{{"Source", "Throughput at that percentile (Mbit/s)"}};
    Plot figures{"Predicted against packet-level throughput",
                 "",
                 "User throughput (Mbit/s)",
                 {{"", Plot::POINTS, {}}}};
    figures.fromZero = true;
    for (const auto& [label, key] : {std::pair("surrogate", "predicted_mbps"),
                                     {"evaluator", "verified_mbps"},
                                     {"same aircraft", "same_aircraft_mbps"},
                                     {"in packets", "packet_level_mbps"}})
    {
        rows.push_back({label, text(key, 1, 2)});
        figures.series[0].points.push_back({double(figures.categories.size()), number(key), 0});
        figures.categories.emplace_back(label);
    }
    rows.back()[1] += range;
    figures.series.push_back({"", Plot::LINE, {{3, interval[0], 0}, {3, interval[1], 0}}, 0});
    page.AddTable("Throughput", rows);
    if (!plan.contains("sites"))
    {
        page.AddPlot("throughput", figures);
    }

    const auto each = plan.value("site_tilts_deg", tilts);
    Plot tiltPlot{"Tilts",
                  each.size() > tilts.size() ? "Sector, site by site" : "Sector",
                  "Tilt (degrees above the horizon)",
                  {{"", Plot::POINTS, {}}}};
    tiltPlot.fromZero = true;
    for (std::size_t n = 0; n < each.size(); ++n)
    {
        tiltPlot.series[0].points.push_back({double(n), each[n], 0});
        if (each.size() <= 12)
        {
            tiltPlot.categories.push_back(std::to_string(n));
        }
    }
    page.AddPlot("tilts", tiltPlot);
}

void
AddSelection(const std::string& folder, ReportPage& page)
{
    auto curve = ReadColumns(folder + "/selection.csv", {"sites", "throughput_mbps", "coverage"});
    Plot throughput{"The best sites that were found, on the second sample",
                    "Sites",
                    "User throughput (Mbit/s)",
                    {Zip("", Plot::MARKED_LINE, curve[0], curve[1])}};
    throughput.fromZero = true;
    for (double& share : curve[2])
    {
        share *= 100;
    }
    page.AddHeading("The number of sites");
    page.AddMainPlot("throughput-by-sites", throughput);
    page.AddPlot("coverage-by-sites",
                 {"Coverage",
                  "Sites",
                  "Aircraft in coverage (%)",
                  {Zip("", Plot::MARKED_LINE, curve[0], curve[2])}});
}

/// @return the map of a plan for real sites
Plot
DrawRealCoverage(const std::string& folder)
{
    const auto columns =
        ReadColumns(folder + "/coverage.csv", {"longitude_deg", "latitude_deg", "throughput_mbps"});
    std::array<std::vector<std::array<double, 3>>, 2> points;
    for (std::size_t n = 0; n < columns[0].size(); ++n)
    {
        points.at(columns[2][n] > 0 ? 0 : 1)
            .push_back({columns[0][n], columns[1][n], columns[2][n]});
    }
    Plot map = DrawMap(folder, points[0], points[1]);
    map.title = "Coverage where aircraft fly";
    map.zLabel = "User throughput (Mbit/s)";
    return map;
}

void
AddSiteTable(const std::string& folder, ReportPage& page)
{
    std::vector<std::pair<std::string, std::string>> columns{{"name", "Site"},
                                                             {"latitude_deg", "Latitude"},
                                                             {"longitude_deg", "Longitude"},
                                                             {"elevation_m", "Elevation (m)"}};
    for (int sector = 0; sector < 12; ++sector)
    {
        columns.emplace_back(Concat("sector", sector, "_azimuth_deg"), Concat("Azimuth ", sector));
        columns.emplace_back(Concat("sector", sector, "_tilt_deg"), Concat("Tilt ", sector));
    }
    page.AddTable("Sites",
                  ReadRows(folder + "/sites.csv", columns),
                  {"Azimuths are in degrees clockwise from north, and tilts above the horizon."});
}

} // namespace

void
ReportPlan(const std::string& folder, ReportPage& page)
{
    try
    {
        AddPlanFigures(nlohmann::json::parse(ReadFile(folder + "/plan.json")), page);
    }
    catch (const nlohmann::json::exception& error)
    {
        throw Error("cannot use ", folder, "/plan.json: ", error.what());
    }
    const auto has = [&folder](const char* file) { return std::filesystem::exists(folder + file); };
    if (has("/sites.csv"))
    {
        AddSiteTable(folder, page);
        page.AddPlot("horizons", DrawHorizons(folder));
    }
    if (has("/selection.csv"))
    {
        AddSelection(folder, page);
    }
    if (has("/coverage.csv"))
    {
        const auto points = ReadColumns(folder + "/coverage.csv",
                                        {"east_km", "north_km", "throughput_mbps", "sinr_db"});
        Plot map{"Coverage at altitude",
                 "East of the first site (km)",
                 "North of the first site (km)",
                 {Zip("", Plot::SHADED, points[0], points[1], points[2])},
                 "User throughput (Mbit/s)"};
        map.aspect = 1;
        page.AddHeading("Coverage, by the evaluator");
        page.AddMainPlot("coverage", has("/sites.csv") ? DrawRealCoverage(folder) : map);
        page.AddPlot("sinr",
                     {"SINR distribution",
                      "Mean SINR of an aircraft (dB)",
                      "Aircraft at or below (%)",
                      {MakeCdf("", points[3])}});
    }
    if (has("/loads.csv"))
    {
        const auto loads =
            ReadColumns(folder + "/loads.csv", {"load_mbps", "p5_mbps", "p50_mbps", "p95_mbps"});
        page.AddPlot("loads",
                     {"Throughput against load",
                      "Load per sector (Mbit/s)",
                      "User throughput (Mbit/s)",
                      {Zip("median", Plot::MARKED_LINE, loads[0], loads[2]),
                       Zip("5th percentile", Plot::MARKED_LINE, loads[0], loads[1]),
                       Zip("95th percentile", Plot::MARKED_LINE, loads[0], loads[3])}});
    }
    if (has("/surrogate-errors.csv"))
    {
        auto errors =
            ReadColumns(folder + "/surrogate-errors.csv", {"throughput_mbps", "error_mbps"});
        page.AddHeading("Surrogate error on unseen configurations");
        page.AddPlot("surrogate-scatter",
                     {"Error against throughput",
                      "Throughput in the data (Mbit/s)",
                      "Prediction minus data (Mbit/s)",
                      {Zip("", Plot::DOTS, errors[0], errors[1])}});
        for (double& error : errors[1])
        {
            error = std::max(std::abs(error), 0.01);
        }
        Plot sizes{"Size of the error",
                   "Absolute error (Mbit/s)",
                   "Configurations at or below (%)",
                   {MakeCdf("", errors[1])}};
        sizes.logX = true;
        page.AddPlot("surrogate-error", sizes);
    }
    if (has("/aircraft.csv"))
    {
        const auto aircraft =
            ReadColumns(folder + "/aircraft.csv", {"evaluator_mbps", "packet_level_mbps"});
        page.AddHeading("In packets");
        page.AddParagraph(
            "An aircraft that was sent few files has a noisy mean, which widens the "
            "packet-level distribution here. The plan's figure is corrected for that.");
        page.AddPlot("packet-level",
                     {"The same aircraft",
                      "User throughput (Mbit/s)",
                      "Aircraft at or below (%)",
                      {MakeCdf("evaluator", aircraft[0]), MakeCdf("in packets", aircraft[1])}});
    }
}

} // namespace ns3::cran
