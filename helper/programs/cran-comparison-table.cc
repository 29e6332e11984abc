// SPDX-License-Identifier: MIT

#include "cran-comparison-table.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <set>

namespace ns3::cran
{

namespace
{

/// @return the goodput as a percentage of the baseline's, over the runs that both have
double
PairedPercent(const std::vector<RunRow>& runs, const std::vector<RunRow>& baseline)
{
    double own = 0;
    double other = 0;
    for (const auto& pair : PairRuns(runs, baseline, "goodput_mbps"))
    {
        own += pair.first;
        other += pair.second;
    }
    return 100 * own / other;
}

void
PrintDirection(const RunTable& table,
               const std::string& heading,
               const std::string& first,
               std::ostream& out)
{
    const auto cell = [](double value, int decimals) {
        return std::isfinite(value) ? FormatFixed(value, decimals) : "-";
    };
    std::vector<std::vector<std::string>> rows{{heading}};
    rows[0].insert(rows[0].end(), table.swept.begin(), table.swept.end());
    rows[0].insert(rows[0].end(),
                   {"runs",
                    "goodput Mbit/s",
                    "% of first",
                    "sum rate",
                    "Jain",
                    "p50 ms",
                    "p99 ms",
                    "dropped %",
                    "UE p5 Mbit/s",
                    "starved %",
                    "CPU s"});
    std::set<std::string> legend;

    const std::size_t base = std::find(table.controllers.begin(), table.controllers.end(), first) -
                             table.controllers.begin();
    const std::vector<RunRow> none;
    for (const RunTable::Point& point : table.points)
    {
        const std::vector<RunRow>& baseline = base < point.runs.size() ? point.runs[base] : none;
        for (std::size_t c = 0; c < table.controllers.size(); ++c)
        {
            const std::vector<RunRow>& runs = point.runs[c];
            if (runs.empty())
            {
                continue;
            }
            const auto mean = [&runs](const char* column) {
                return EstimateColumn(runs, column).mean;
            };
            std::vector<std::string>& row = rows.emplace_back(1, table.controllers[c]);
            row.insert(row.end(), point.at.begin(), point.at.end());
            const auto mark = [&](const Caveat& caveat) {
                if (!caveat.Holds(runs))
                {
                    return " ";
                }
                legend.insert(Concat(caveat.mark, " ", caveat.meaning, "\n"));
                return caveat.mark;
            };
            row.insert(row.end(),
                       {std::to_string(runs.size()),
                        cell(mean("goodput_mbps"), 2) + mark(LOAD_LIMITED),
                        cell(PairedPercent(runs, baseline), 1),
                        cell(mean("sum_rate"), 3),
                        cell(mean("jain"), 3),
                        cell(mean("delay_p50_ms"), 2) + mark(STARVING),
                        cell(mean("delay_p99_ms"), 2) + mark(PACKETS_MISSING),
                        cell(100 * mean("dropped_fraction"), 2),
                        cell(mean("ue_p5_mbps"), 2),
                        cell(100 * mean("starved_share"), 1) + mark(STARVING),
                        cell(mean("cpu_s"), 3)});
        }
    }
    std::vector<std::size_t> widths(rows[0].size());
    for (const auto& row : rows)
    {
        for (std::size_t n = 0; n < row.size(); ++n)
        {
            widths[n] = std::max(widths[n], row[n].size());
        }
    }
    for (const auto& row : rows)
    {
        for (std::size_t n = 0; n < row.size(); ++n)
        {
            out << (n == 0 ? std::left : std::right) << std::setw(int(widths[n]) + (n == 0 ? 0 : 2))
                << row[n];
        }
        out << '\n';
    }
    out << Join({legend.begin(), legend.end()}, "");
}

} // namespace

void
PrintComparison(const RunTable& table,
                const std::string& controller,
                const std::string& combiner,
                std::ostream& out)
{
    for (const std::string& prefix : table.prefixes)
    {
        const RunTable own = table.Strip(prefix);
        PrintDirection(own,
                       prefix.empty() ? "controller" : "uplink",
                       own.GetName(controller, combiner),
                       out);
    }
    double late = 0;
    for (const RunTable::Point& point : table.points)
    {
        for (const std::vector<RunRow>& runs : point.runs)
        {
            late = std::fmax(late, EstimateColumn(runs, "late_fraction").mean);
        }
    }
    if (late > 0)
    {
        out << "Up to " << FormatFixed(100 * late, 2)
            << "% of the fronthaul's blocks came too late; see --timingAdvance and the "
               "fronthaul's load\n";
    }
}

} // namespace ns3::cran
