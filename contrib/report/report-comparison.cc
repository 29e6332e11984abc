// SPDX-License-Identifier: MIT

#include "report-folders.h"
#include "report-statistics.h"
#include "report-view.h"

#include "ns3/cran-error.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace ns3::cran
{

namespace
{

/// Draws a metric's means and intervals against a swept setting, or against a column that follows
/// from it.
Plot
DrawSweep(const ComparisonView& view,
          std::size_t axis,
          const ComparisonView::Slice& slice,
          const Metric& metric,
          const char* against = nullptr)
{
    Plot plot{view.DescribePoint(*slice.points[0], axis),
              against != nullptr ? "Load of the trunk" : slice.label,
              metric.GetLabel()};
    plot.fromZero = true;
    // What has no place on a scale, as an infinite capacity, becomes a name.
    const bool named = slice.places.empty() && against == nullptr;
    for (std::size_t n = 0; named && n < slice.points.size(); ++n)
    {
        plot.categories.push_back(slice.points[n]->at[axis]);
    }
    for (std::size_t c = 0; c < view.table.controllers.size(); ++c)
    {
        Plot::Series& series = plot.series.emplace_back(
            Plot::Series{view.table.controllers[c], Plot::JOINED_INTERVALS, {}, view.looks[c]});
        for (std::size_t n = 0; n < slice.points.size(); ++n)
        {
            const std::vector<RunRow>& runs = slice.points[n]->runs[c];
            const Estimate estimate = EstimateColumn(runs, metric.column);
            const double place = against != nullptr ? EstimateColumn(runs, against).mean
                                 : named            ? double(n)
                                                    : slice.places[n];
            series.points.push_back({place, estimate.mean, estimate.halfWidth});
        }
    }
    plot.ChooseScales(true, true);
    return plot;
}

Plot
DrawControllers(const ComparisonView& view, const Metric& metric)
{
    Plot plot{"", "", metric.GetLabel(), {}, "", view.table.controllers};
    plot.fromZero = true;
    for (std::size_t c = 0; c < view.table.controllers.size(); ++c)
    {
        const Estimate estimate = EstimateColumn(view.table.points[0].runs[c], metric.column);
        plot.series.push_back(
            {"", Plot::INTERVALS, {{double(c), estimate.mean, estimate.halfWidth}}, view.looks[c]});
    }
    plot.ChooseScales(false, true);
    return plot;
}

void
AddSweep(const ComparisonView& view, std::size_t axis, const Metric& main, ReportPage& page)
{
    constexpr std::size_t MOST_SLICES = 8;
    const std::string& column = view.table.swept[axis];
    const std::vector<ComparisonView::Slice> slices = view.ListSlices(axis);
    const std::vector<Metric> metrics = view.ListShown();
    page.AddHeading(view.Head(LabelSetting(column) + ": means and 95% intervals"));
    for (std::size_t n = 0; n < std::min(slices.size(), MOST_SLICES); ++n)
    {
        if (n > 0)
        {
            page.BeginFold(view.DescribePoint(*slices[n].points[0], axis));
        }
        for (const Metric& metric : metrics)
        {
            const std::string name = view.Name(Concat(metric.column, "-by-", column, "-", n + 1));
            const Plot plot = DrawSweep(view, axis, slices[n], metric);
            n == 0 && metric.column == main.column ? page.AddMainPlot(name, plot)
                                                   : page.AddPlot(name, plot);
        }
        if (column == "trunkRate" || column == "crossLoad")
        {
            page.AddPlot(view.Name(Concat("goodput_mbps-by-trunk-load-", axis + 1, "-", n + 1)),
                         DrawSweep(view, axis, slices[n], metrics[0], "trunk_load"));
        }
        if (n > 0)
        {
            page.EndFold();
        }
    }
    if (slices.size() > MOST_SLICES)
    {
        page.AddParagraph(
            Concat("These are the first ", MOST_SLICES, " of ", slices.size(), " such sweeps."));
    }
}

void
AddTimeline(const ComparisonView& view, ReportPage& page)
{
    constexpr int BINS = 100;
    Plot plot{view.DescribePoint(view.table.points[0]),
              "Time (s)",
              "Sum rate of busy slots (bit/s/Hz)"};
    plot.fromZero = true;
    for (std::size_t c = 0; c < view.table.controllers.size(); ++c)
    {
        const std::vector<RunRow>& runs = view.table.points[0].runs[c];
        const std::string path =
            runs.empty() ? ""
                         : Concat(view.folders[runs[0].source],
                                  "/runs/",
                                  std::filesystem::path(runs[0].name).filename().string(),
                                  "/slots.csv");
        if (!std::filesystem::exists(path))
        {
            continue;
        }
        const auto columns =
            ReadColumns(path,
                        {"time_s", "rate"},
                        {"direction", view.prefix.empty() ? "downlink" : "uplink"});
        const std::vector<double>& times = columns[0];
        Plot::Series& series = plot.series.emplace_back(
            Plot::Series{view.table.controllers[c], Plot::LINE, {}, view.looks[c]});
        for (std::size_t row = 0; row < times.size();)
        {
            const double start = times[row];
            double sum = 0;
            double slots = 0;
            do
            {
                slots += row == 0 || times[row] != times[row - 1] ? 1 : 0;
                sum += columns[1][row];
            } while (++row < times.size() && times[row] - start <= times.back() / BINS);
            series.points.push_back({start, sum / slots, 0});
        }
    }
    if (plot.HasPoints())
    {
        page.AddHeading(view.Head("Timeline"));
        page.AddParagraph("The first run of each controller, from its traces.");
        page.AddPlot(view.Name("timeline"), plot);
    }
}

/// @return the one that was asked for; else the goodput, or the delay where every run carried its
/// load
Metric
ChooseMetric(const ComparisonView& view, const std::string& asked)
{
    if (!asked.empty())
    {
        return FindMetric(asked);
    }
    for (const RunTable::Point& point : view.table.points)
    {
        for (const std::vector<RunRow>& runs : point.runs)
        {
            if (!runs.empty() && !(EstimateColumn(runs, LOAD_LIMITED.column).mean > 0.5))
            {
                return FindMetric("goodput_mbps");
            }
        }
    }
    return FindMetric("delay_p50_ms");
}

void
ReportDirection(const ComparisonView& view, const std::string& asked, ReportPage& page)
{
    const Metric main = ChooseMetric(view, asked);
    // The longest sweep comes first.
    std::vector<std::pair<std::ptrdiff_t, std::size_t>> axes;
    for (std::size_t axis = 0; axis < view.table.swept.size(); ++axis)
    {
        if (const auto length = std::ptrdiff_t(view.ListSlices(axis).at(0).points.size());
            length > 1 || view.table.swept[axis] != "direction")
        {
            axes.emplace_back(-length, axis);
        }
    }
    std::sort(axes.begin(), axes.end());
    const std::vector<Metric> shown = view.ListShown();
    const bool drawn = std::any_of(shown.begin(), shown.end(), [&main](const Metric& metric) {
        return metric.column == main.column;
    });
    if (drawn)
    {
        AddFinding(view, main, axes.empty() ? 0 : axes[0].second, page);
    }
    else if (main.byDirection || view.prefix == view.table.prefixes[0])
    {
        page.AddFinding(
            view.Head(Concat("The ", main.name, " is zero or has no value in every run.")));
    }
    for (const auto& [length, axis] : axes)
    {
        AddSweep(view, axis, main, page);
    }
    if (axes.empty())
    {
        page.AddHeading(view.Head("Means and 95% intervals"));
        for (const Metric& metric : shown)
        {
            const Plot plot = DrawControllers(view, metric);
            const std::string name =
                view.Name(metric.column == shown[0].column ? "goodput" : metric.column);
            metric.column == main.column ? page.AddMainPlot(name, plot) : page.AddPlot(name, plot);
        }
    }
    AddMeansAndDifferences(view, page);
    AddDistributions(view, page);
    AddTimeline(view, page);
}

} // namespace

void
ReportComparison(const std::vector<std::string>& folders,
                 const std::string& metric,
                 ReportPage& page)
{
    RunTable table = ReadComparisons(folders);
    if (metric.rfind("uplink_", 0) == 0)
    {
        if (table.prefixes.back().empty())
        {
            throw Error("--metric is ", metric, ", but no run has uplink traffic");
        }
        std::reverse(table.prefixes.begin(), table.prefixes.end());
    }
    for (const std::string& prefix : table.prefixes)
    {
        ReportDirection(ComparisonView(table, prefix, folders), metric, page);
    }
}

} // namespace ns3::cran
