// SPDX-License-Identifier: MIT

#include "cran-run-table.h"

#include "cran-run-columns.h"
#include "cran-table-reader.h"

#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace ns3::cran
{

namespace
{

struct LooseRun
{
    RunRow row;
    std::string controller;
    std::string combiner;
    std::vector<std::string> settings;
};

std::vector<std::string>
ListNumericColumns()
{
    std::vector<std::string> names{"run",
                                   "cpu_s",
                                   "trunk_load",
                                   "load_limited",
                                   "uplink_load_limited"};
    for (const Metric& metric : ListMetrics())
    {
        names.emplace_back(metric.column);
        names.push_back(Concat("uplink_", metric.column));
    }
    return names;
}

void
ReadLooseRuns(const RunSource& source,
              std::size_t index,
              const std::vector<std::string>& settings,
              std::vector<LooseRun>& runs)
{
    TableReader reader(source.name, source.text, {{"controller", "run", "goodput_mbps"}});
    const auto columns = std::make_shared<RunRow::Columns>();
    std::vector<std::pair<std::size_t, bool>> numbers; // a position, and whether it must be filled
    for (const std::string& name : ListNumericColumns())
    {
        if (const auto position = reader.FindColumn(name))
        {
            (*columns)[name] = numbers.size();
            numbers.emplace_back(*position, name == "run" || name == "goodput_mbps");
        }
    }
    std::map<std::string, std::optional<std::size_t>> positions;
    const auto getText = [&](const std::string& column, const std::string& otherwise = "") {
        const auto& position =
            (positions.count(column) > 0 ? positions[column]
                                         : positions[column] = reader.FindColumn(column));
        return position ? std::string(reader.GetText(*position)) : otherwise;
    };
    const std::size_t before = runs.size();
    while (reader.Next())
    {
        if (const std::string label = ToLower(reader.GetText(0));
            (label == "total" || label == "grand total") && getText("name").empty())
        {
            continue;
        }
        const std::string direction = ToLower(getText("direction", "downlink"));
        if (direction != "downlink" && direction != "uplink" && direction != "both")
        {
            throw reader.Refuse("the direction is ",
                                Quote(getText("direction")),
                                "; use downlink, uplink or both, and remove rows that are no runs, "
                                "such as sums and means");
        }
        LooseRun& run = runs.emplace_back(LooseRun{{getText("name"), index, direction, columns, {}},
                                                   getText("controller"),
                                                   getText("combiner"),
                                                   {}});
        for (const auto& [position, needed] : numbers)
        {
            run.row.values.push_back(needed ? reader.GetNumber(position)
                                            : reader.FindNumber(position).value_or(NAN));
        }
        for (const std::string& column : settings)
        {
            const auto own = source.settings.find(column);
            const std::string text =
                column == "direction"
                    ? direction
                    : getText(column, own == source.settings.end() ? "" : own->second);
            // The other usual settings are numbers; the rest may be words.
            const auto position =
                RankSetting(column) < ListUsualSettings().size() ? positions[column] : std::nullopt;
            const std::optional<double> number =
                position && column != "direction" ? reader.FindNumber(*position) : ParseCell(text);
            run.settings.push_back(number ? FormatNumber(*number) : text);
        }
    }
    if (runs.size() == before)
    {
        throw Error(source.name, " has no runs");
    }
}

void
NameSeries(const std::vector<LooseRun>& runs, RunTable& table)
{
    std::set<std::string> directions;
    std::set<std::string> controllers;
    std::set<std::string> combiners;
    for (const LooseRun& run : runs)
    {
        directions.insert(run.row.direction);
        // A campaign without a downlink repeats the combiner as the controller.
        if (run.controller != run.combiner)
        {
            controllers.insert(run.controller);
        }
        if (!run.combiner.empty() && combiners.insert(run.combiner).second && combiners.size() == 1)
        {
            table.firstCombiner = run.combiner;
        }
    }
    const bool downlink = directions != std::set<std::string>{"uplink"};
    if (downlink)
    {
        table.prefixes.emplace_back("");
    }
    if (directions.count("uplink") + directions.count("both") > 0)
    {
        table.prefixes.emplace_back("uplink_");
    }
    table.firstCombiner = combiners.empty() ? "pipe" : table.firstCombiner;
    table.byController = downlink || controllers.size() > 1;
    table.byCombiner = !table.byController || combiners.size() > 1;
}

void
GroupRuns(std::vector<LooseRun>& runs,
          const std::vector<std::size_t>& swept,
          const std::vector<RunSource>& sources,
          RunTable& table)
{
    constexpr std::size_t MOST_SERIES = 100;
    std::map<std::string, std::size_t> series;
    for (LooseRun& run : runs)
    {
        run.controller = table.GetName(run.controller, run.combiner);
        if (series.emplace(run.controller, series.size()).second)
        {
            table.controllers.push_back(run.controller);
        }
        if (series.size() > MOST_SERIES)
        {
            throw Error(sources[run.row.source].name,
                        " has more than the limit of ",
                        MOST_SERIES,
                        " controllers");
        }
    }
    std::map<std::vector<std::string>, std::size_t> points;
    std::map<std::tuple<std::size_t, std::size_t, double>, std::size_t> seen;
    for (LooseRun& run : runs)
    {
        std::vector<std::string> at(swept.size());
        std::transform(swept.begin(), swept.end(), at.begin(), [&run](std::size_t n) {
            return run.settings[n];
        });
        const auto [point, added] = points.emplace(at, points.size());
        if (added)
        {
            table.points.push_back({at, std::vector<std::vector<RunRow>>(series.size())});
        }
        std::vector<RunRow>& own = table.points[point->second].runs[series[run.controller]];
        const auto [place, fresh] =
            seen.emplace(std::tuple(point->second, series[run.controller], run.row["run"]),
                         own.size());
        if (fresh)
        {
            own.push_back(std::move(run.row));
            continue;
        }
        const RunRow& other = own[place->second];
        const auto differs = [&](const char* column) {
            return std::abs(other[column] - run.row[column]) > 0;
        };
        if (other.source == run.row.source || differs("goodput_mbps") ||
            differs("uplink_goodput_mbps") || differs("sum_rate"))
        {
            throw Error(sources[run.row.source].name,
                        " has run ",
                        run.row["run"],
                        " of ",
                        run.controller,
                        " twice at the same settings; keep each campaign in its own folder, with "
                        "its manifest.json");
        }
    }
}

} // namespace

const Caveat LOAD_LIMITED{
    "*",
    "load_limited",
    0,
    "limited by the offered load in some runs, so this is not what the controller can carry"};
const Caveat STARVING{"!",
                      "starved_share",
                      0,
                      "some UEs starve: they got nothing, so the delays say nothing of them"};
const Caveat PACKETS_MISSING{
    "?",
    "missing_fraction",
    0.05,
    "over 5% of the packets were dropped or never arrived, and the delays leave them out"};

bool
Caveat::Holds(const std::vector<RunRow>& runs) const
{
    return EstimateColumn(runs, column).mean > limit;
}

double
RunRow::operator[](const std::string& column) const
{
    const auto found = columns->find(column);
    return found == columns->end() ? NAN : values[found->second];
}

Estimate
EstimateColumn(const std::vector<RunRow>& runs, const std::string& column)
{
    std::vector<double> values(runs.size());
    std::transform(runs.begin(), runs.end(), values.begin(), [&column](const RunRow& run) {
        return run[column];
    });
    return EstimateMean(values);
}

std::vector<std::pair<double, double>>
PairRuns(const std::vector<RunRow>& runs,
         const std::vector<RunRow>& baseline,
         const std::string& column)
{
    std::map<double, double> base;
    for (const RunRow& run : baseline)
    {
        base[run["run"]] = run[column];
    }
    std::vector<std::pair<double, double>> pairs;
    for (const RunRow& run : runs)
    {
        if (const auto other = base.find(run["run"]);
            other != base.end() && !std::isnan(run[column] + other->second))
        {
            pairs.emplace_back(run[column], other->second);
        }
    }
    return pairs;
}

Estimate
EstimateDifference(const std::vector<RunRow>& runs,
                   const std::vector<RunRow>& baseline,
                   const std::string& column)
{
    std::vector<double> differences;
    for (const auto& [own, other] : PairRuns(runs, baseline, column))
    {
        differences.push_back(own - other);
    }
    return EstimateMean(differences);
}

RunTable
RunTable::Strip(const std::string& prefix) const
{
    RunTable table = *this;
    if (!prefix.empty() && !std::exchange(table.byCombiner, true))
    {
        for (std::string& name : table.controllers)
        {
            name = table.GetName(name, "");
        }
    }
    std::map<std::size_t, std::shared_ptr<RunRow::Columns>> stripped;
    const auto strip = [&](RunRow& run) {
        auto& columns = stripped[run.source];
        if (!columns)
        {
            columns = std::make_shared<RunRow::Columns>(*run.columns);
            for (auto& [column, place] : *columns)
            {
                place = run.columns->count(prefix + column) > 0 ? run.columns->at(prefix + column)
                                                                : place;
            }
        }
        run.columns = columns;
    };
    const std::string other = prefix.empty() ? "uplink" : "downlink";
    for (Point& point : table.points)
    {
        for (std::vector<RunRow>& runs : point.runs)
        {
            runs.erase(
                std::remove_if(runs.begin(),
                               runs.end(),
                               [&other](const RunRow& run) { return run.direction == other; }),
                runs.end());
            std::for_each(runs.begin(), runs.end(), strip);
        }
    }
    const auto isEmpty = [](const Point& point) {
        return std::all_of(point.runs.begin(), point.runs.end(), [](const auto& runs) {
            return runs.empty();
        });
    };
    table.points.erase(std::remove_if(table.points.begin(), table.points.end(), isEmpty),
                       table.points.end());
    return table;
}

std::string
RunTable::GetName(const std::string& controller, const std::string& combiner) const
{
    return Concat(byController ? controller : "",
                  byController && byCombiner ? " + " : "",
                  byCombiner ? (combiner.empty() ? firstCombiner : combiner) : "");
}

std::map<std::string, std::string>
AssumeSettings()
{
    std::map<std::string, std::string> settings;
    for (const UsualSetting& setting : ListUsualSettings())
    {
        settings[setting.column];
    }
    return settings;
}

RunTable
JoinRunTables(const std::vector<RunSource>& sources)
{
    std::set<std::string> named;
    for (const RunSource& source : sources)
    {
        for (const auto& [column, value] : source.settings)
        {
            named.insert(column);
        }
    }
    std::vector<std::string> settings(named.begin(), named.end());
    std::stable_sort(settings.begin(), settings.end(), [](const auto& a, const auto& b) {
        return RankSetting(a) < RankSetting(b);
    });
    std::vector<LooseRun> runs;
    for (std::size_t n = 0; n < sources.size(); ++n)
    {
        ReadLooseRuns(sources[n], n, settings, runs);
    }
    RunTable table;
    NameSeries(runs, table);
    std::vector<std::size_t> swept;
    for (std::size_t n = 0; n < settings.size(); ++n)
    {
        if (std::any_of(runs.begin(), runs.end(), [&](const LooseRun& run) {
                return run.settings[n] != runs[0].settings[n];
            }))
        {
            swept.push_back(n);
            table.swept.push_back(settings[n]);
        }
    }
    GroupRuns(runs, swept, sources, table);
    return table;
}

} // namespace ns3::cran
