// SPDX-License-Identifier: MIT

#include "report-view.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace ns3::cran
{

namespace
{

/// @return values like 500us and 2ms as numbers in the last one's unit; none if they are no such
std::vector<double>
ReadQuantities(const std::vector<std::string>& texts, std::string& unit)
{
    static const std::map<char, double> PREFIXES{{'n', 1e-9},
                                                 {'u', 1e-6},
                                                 {'m', 1e-3},
                                                 {'k', 1e3},
                                                 {'M', 1e6},
                                                 {'G', 1e9}};
    std::vector<double> values;
    std::set<std::string> bases;
    double scale = 1;
    for (const std::string& text : texts)
    {
        const std::size_t split =
            ParseNumber(text) ? text.size()
                              : std::min(text.find_first_not_of("+-.0123456789"), text.size());
        const double value = ParseNumber(text.substr(0, split)).value_or(NAN);
        if (!std::isfinite(value))
        {
            return {};
        }
        if (split < text.size())
        {
            unit = text.substr(split);
            if (const std::size_t at = unit.find("b/s"); at != std::string::npos)
            {
                unit.replace(at, 3, "bps");
            }
            const bool prefixed = unit.size() > 1 && unit != "m/s" && PREFIXES.count(unit[0]) > 0;
            scale = prefixed ? PREFIXES.at(unit[0]) : 1;
            bases.insert(unit.substr(prefixed ? 1 : 0));
        }
        values.push_back(value * (split < text.size() ? scale : 1));
    }
    for (double& value : values)
    {
        value /= scale;
    }
    return bases.size() > 1 ? std::vector<double>() : values;
}

std::vector<std::string>
ListValues(const RunTable& table, std::size_t axis)
{
    std::vector<std::string> values;
    std::set<std::string> seen;
    for (const RunTable::Point& point : table.points)
    {
        if (seen.insert(point.at[axis]).second)
        {
            values.push_back(point.at[axis]);
        }
    }
    return values;
}

/// @return the swept setting that best stands in for controllers: one of names, or the shortest of
/// several
std::optional<std::size_t>
ChooseSeriesAxis(const RunTable& table)
{
    constexpr std::size_t MOST_SERIES = 8;
    std::optional<std::size_t> best;
    std::size_t bestRank = SIZE_MAX;
    for (std::size_t axis = 0; axis < table.swept.size(); ++axis)
    {
        const std::vector<std::string> values = ListValues(table, axis);
        std::string unit;
        const bool named = ReadQuantities(values, unit).empty() && !ParseNumber(values[0]);
        const std::size_t rank = values.size() + (named ? 0 : MOST_SERIES);
        if (values.size() > 1 && values.size() <= MOST_SERIES &&
            (named || table.swept.size() > 1) && rank <= bestRank)
        {
            best = axis;
            bestRank = rank;
        }
    }
    return best;
}

std::string
ShortenColumn(const std::string& column)
{
    const std::size_t last = column.rfind("::");
    const std::size_t split =
        last == std::string::npos || last == 0 ? std::string::npos : column.rfind("::", last - 1);
    return split == std::string::npos ? column : column.substr(split + 2);
}

RunTable
TurnIntoSeries(const RunTable& table, std::size_t axis)
{
    const std::vector<std::string> values = ListValues(table, axis);
    RunTable turned = table;
    turned.controllers.clear();
    turned.points.clear();
    turned.swept.erase(turned.swept.begin() + std::ptrdiff_t(axis));
    for (const std::string& value : values)
    {
        turned.controllers.push_back(table.swept[axis] == "folder"
                                         ? value
                                         : Concat(ShortenColumn(table.swept[axis]), "=", value));
    }
    std::map<std::vector<std::string>, std::size_t> places;
    for (const RunTable::Point& point : table.points)
    {
        std::vector<std::string> at = point.at;
        at.erase(at.begin() + std::ptrdiff_t(axis));
        const auto [place, added] = places.emplace(at, places.size());
        if (added)
        {
            turned.points.push_back({at, std::vector<std::vector<RunRow>>(values.size())});
        }
        turned.points[place->second]
            .runs[std::find(values.begin(), values.end(), point.at[axis]) - values.begin()] =
            point.runs[0];
    }
    return turned;
}

} // namespace

std::string
LabelSetting(const std::string& column)
{
    static const std::map<std::string, std::string> LABELS{
        {"csiErrorDb", "CSI error (dB)"},
        {"csiPeriod", "CSI period"},
        {"csiDelay", "CSI delay"},
        {"antennas", "Antennas of an AP"},
        {"capacityPerAntenna", "Capacity for each antenna (bit/symbol)"},
        {"pilots", "Pilots"},
        {"subbands", "Sub-bands"}};
    const std::size_t rank = RankSetting(column);
    if (rank < ListUsualSettings().size())
    {
        return ListUsualSettings()[rank].label;
    }
    return LABELS.count(column) > 0 ? LABELS.at(column) : ShortenColumn(column);
}

ComparisonView::ComparisonView(const RunTable& all,
                               std::string directionPrefix,
                               std::vector<std::string> sources)
    : table(all.Strip(directionPrefix)),
      prefix(std::move(directionPrefix)),
      folders(std::move(sources))
{
    if (const auto axis = ChooseSeriesAxis(table); axis && table.controllers.size() == 1)
    {
        common = table.controllers[0];
        table = TurnIntoSeries(table, *axis);
    }
    looks = ChooseLooks(table.controllers);
}

std::string
ComparisonView::Head(const std::string& heading) const
{
    return prefix.empty() ? heading : "Uplink: " + heading;
}

std::string
ComparisonView::Name(const std::string& figure) const
{
    return (prefix.empty() ? "" : "uplink-") + figure;
}

std::string
ComparisonView::DescribePoint(const RunTable::Point& point, std::size_t except) const
{
    std::vector<std::string> parts;
    for (std::size_t n = 0; n < point.at.size(); ++n)
    {
        if (n != except)
        {
            parts.push_back(Concat(LabelSetting(table.swept[n]), " = ", point.at[n]));
        }
    }
    return Join(parts, ", ");
}

std::vector<Metric>
ComparisonView::ListShown() const
{
    std::vector<Metric> shown;
    for (const Metric& metric : ListMetrics())
    {
        const std::string column = metric.column;
        bool any = column == "goodput_mbps";
        for (const RunTable::Point& point : table.points)
        {
            for (const std::vector<RunRow>& runs : point.runs)
            {
                // A percentile of zero is a finding, and no errors are none.
                any = any || std::any_of(runs.begin(), runs.end(), [&](const RunRow& run) {
                          return run[column] > 0 || (metric.higherIsBetter && run[column] == 0);
                      });
            }
        }
        if (any && (metric.byDirection || prefix == table.prefixes[0]))
        {
            shown.push_back(metric);
        }
    }
    return shown;
}

std::vector<ComparisonView::Slice>
ComparisonView::ListSlices(std::size_t axis) const
{
    std::vector<Slice> slices;
    std::map<std::vector<std::string>, std::size_t> places;
    for (const RunTable::Point& point : table.points)
    {
        std::vector<std::string> others = point.at;
        others[axis].clear();
        const std::size_t place = places.emplace(others, places.size()).first->second;
        slices.resize(places.size());
        slices[place].points.push_back(&point);
    }
    for (Slice& slice : slices)
    {
        std::vector<std::string> texts;
        texts.reserve(slice.points.size());
        for (const RunTable::Point* point : slice.points)
        {
            texts.push_back(point->at[axis]);
        }
        std::string unit;
        const std::vector<double> values = ReadQuantities(texts, unit);
        slice.label = LabelSetting(table.swept[axis]) +
                      (values.empty() || unit.empty() ? "" : " (" + unit + ")");
        if (std::all_of(texts.begin(),
                        texts.end(),
                        [](const std::string& text) { return ParseNumber(text).has_value(); }) &&
            values.empty())
        {
            std::sort(slice.points.begin(),
                      slice.points.end(),
                      [axis](const auto* a, const auto* b) {
                          return *ParseNumber(a->at[axis]) < *ParseNumber(b->at[axis]);
                      });
        }
        std::vector<std::size_t> order(values.size());
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&values](auto a, auto b) {
            return values[a] < values[b];
        });
        const std::vector<const RunTable::Point*> points = slice.points;
        for (std::size_t n = 0; n < order.size(); ++n)
        {
            slice.points[n] = points[order[n]];
            slice.places.push_back(values[order[n]]);
        }
    }
    return slices;
}

} // namespace ns3::cran
