// SPDX-License-Identifier: MIT

#include "report-map.h"
#include "report-page.h"
#include "report-statistics.h"

#include "ns3/cran-file.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-text.h"

#include <cmath>
#include <filesystem>
#include <map>

namespace ns3::cran
{

namespace
{

/// What the page shows of a flight's rate.
struct RateColumn
{
    std::string name;
    std::string label;
};

void
AddFlightTable(const std::string& path, const RateColumn& rate, ReportPage& page)
{
    page.AddTable("Flights",
                  ReadRows(path,
                           {{"flight", "Flight"},
                            {"airborne_s", "Airborne (s)"},
                            {"goodput_mbps", "Goodput (Mbit/s)"},
                            {"achievable_mbps", "Achievable (Mbit/s)"},
                            {"median_sinr_db", "Median SINR (dB)"},
                            {"handovers", "Handovers"},
                            {"outage_s", "Outage (s)"}}));
    const auto flights = ReadColumns(path, {"airborne_s", "outage_s", rate.name});
    std::array<double, 3> sums{};
    for (std::size_t n = 0; n < flights[0].size(); ++n)
    {
        sums = {sums[0] + flights[0][n],
                sums[1] + flights[1][n],
                sums[2] + flights[0][n] * flights[2][n]};
    }
    page.AddFinding(Concat("Over ",
                           flights[0].size(),
                           flights[0].size() == 1 ? " flight" : " flights",
                           " an aircraft ",
                           rate.name == "goodput_mbps" ? "gets " : "could get ",
                           FormatFixed(sums[2] / sums[0], 1),
                           " Mbit/s on average, and is in outage for ",
                           FormatFixed(100 * sums[1] / sums[0], 1),
                           "% of its time."));
}

void
AddTimelines(const std::string& folder, const RateColumn& rate, ReportPage& page)
{
    constexpr std::size_t MOST_FLIGHTS = 4;
    const std::string path = folder + "/timeline.csv";
    const auto rows = ReadColumns(path,
                                  {"time_s",
                                   "latitude_deg",
                                   "longitude_deg",
                                   rate.name,
                                   "sinr_db",
                                   "outage_s",
                                   "interval_s"});
    if (rows[0].empty())
    {
        return;
    }
    std::vector<std::array<double, 3>> rates;
    std::vector<std::array<double, 3>> sinrs;
    std::vector<std::array<double, 3>> outages;
    for (std::size_t n = 0; n < rows[0].size(); ++n)
    {
        if (rows[5][n] > rows[6][n] / 2)
        {
            outages.push_back({rows[2][n], rows[1][n], 0});
            continue;
        }
        rates.push_back({rows[2][n], rows[1][n], rows[3][n]});
        sinrs.push_back({rows[2][n], rows[1][n], rows[4][n]});
    }
    Plot goodput{"The first flights", "Time since the first departure (s)", rate.label};
    Plot sinr{goodput.title, goodput.xLabel, "Mean SINR (dB)"};
    goodput.fromZero = true;
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{"flight"}});
    const std::size_t column = table.GetColumn("flight");
    std::map<std::string, std::size_t, std::less<>> drawn;
    for (std::size_t n = 0; table.Next(); ++n)
    {
        if (drawn.size() < MOST_FLIGHTS &&
            drawn.emplace(table.GetText(column), drawn.size()).second)
        {
            goodput.series.push_back({std::string(table.GetText(column)), Plot::LINE, {}});
            sinr.series.push_back({std::string(table.GetText(column)), Plot::LINE, {}});
        }
        if (const auto flight = drawn.find(table.GetText(column)); flight != drawn.end())
        {
            goodput.series[flight->second].points.push_back({rows[0].at(n), rows[3][n], 0});
            sinr.series[flight->second].points.push_back({rows[0][n], rows[4][n], 0});
        }
    }
    page.AddHeading("Along the tracks");
    Plot map = DrawMap(folder, rates, outages);
    map.title = "Tracks by throughput";
    map.zLabel = rate.label;
    page.AddMainPlot("map", map);
    map = DrawMap(folder, sinrs, outages);
    map.title = "Tracks by SINR";
    map.zLabel = sinr.yLabel;
    page.AddPlot("sinr-map", map);
    page.AddPlot("goodput-distribution",
                 {"All flights", rate.label, "Intervals at or below (%)", {MakeCdf("", rows[3])}});
    page.AddPlot("horizons", DrawHorizons(folder));
    page.AddPlot("goodput-timeline", goodput);
    page.AddPlot("sinr-timeline", sinr);
}

} // namespace

void
ReportFlights(const std::string& folder, ReportPage& page)
{
    const RateColumn rate = HasColumn(folder + "/flights.csv", "achievable_mbps")
                                ? RateColumn{"achievable_mbps", "Achievable rate (Mbit/s)"}
                                : RateColumn{"goodput_mbps", "Goodput (Mbit/s)"};
    if (std::filesystem::exists(folder + "/timeline.csv"))
    {
        AddTimelines(folder, rate, page);
    }
    AddFlightTable(folder + "/flights.csv", rate, page);
}

} // namespace ns3::cran
