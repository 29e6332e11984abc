// SPDX-License-Identifier: MIT

#include "report-view.h"

#include "ns3/cran-error.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

std::vector<std::string>
MakeHeader(const ComparisonView& view, const std::string& first, const std::string& count)
{
    std::vector<std::string> row{first};
    std::transform(view.table.swept.begin(),
                   view.table.swept.end(),
                   std::back_inserter(row),
                   LabelSetting);
    row.push_back(count);
    for (const Metric& metric : view.ListShown())
    {
        row.push_back(metric.GetLabel());
    }
    return row;
}

std::vector<std::string>
StartRow(const std::string& first, const RunTable::Point& point, std::size_t count)
{
    std::vector<std::string> row{first};
    row.insert(row.end(), point.at.begin(), point.at.end());
    row.push_back(std::to_string(count));
    return row;
}

void
AddMeans(const ComparisonView& view, const std::vector<Metric>& metrics, ReportPage& page)
{
    ReportPage::Rows rows{MakeHeader(view, "Controller", "Runs")};
    std::vector<std::string> notes{"The mean over the runs ± half of its 95% confidence interval "
                                   "(Student's t). One run has no interval."};
    for (const RunTable::Point& point : view.table.points)
    {
        for (std::size_t c = 0; c < point.runs.size(); ++c)
        {
            std::string name = view.table.controllers[c];
            for (const Caveat& caveat : {LOAD_LIMITED, STARVING, PACKETS_MISSING})
            {
                const std::string note = Concat(caveat.mark, " ", caveat.meaning);
                name += caveat.Holds(point.runs[c]) ? Concat(" ", caveat.mark) : "";
                if (caveat.Holds(point.runs[c]) &&
                    std::count(notes.begin(), notes.end(), note) == 0)
                {
                    notes.push_back(note);
                }
            }
            auto& row = rows.emplace_back(StartRow(name, point, point.runs[c].size()));
            for (const Metric& metric : metrics)
            {
                row.push_back(EstimateColumn(point.runs[c], metric.column).ToText(metric.decimals));
            }
        }
    }
    page.AddTable(view.Head("Means"), rows, notes);
}

} // namespace

void
AddMeansAndDifferences(const ComparisonView& view, ReportPage& page)
{
    const std::vector<Metric> metrics = view.ListShown();
    AddMeans(view, metrics, page);
    ReportPage::Rows rows{MakeHeader(view, "Difference", "Pairs")};
    const std::vector<std::string>& names = view.table.controllers;
    for (const RunTable::Point& point : view.table.points)
    {
        for (std::size_t base = 0; base < (names.size() <= 4 ? names.size() : 1); ++base)
        {
            for (std::size_t c = base + 1; c < names.size(); ++c)
            {
                auto& row = rows.emplace_back(
                    StartRow(names[c] + " − " + names[base],
                             point,
                             PairRuns(point.runs[c], point.runs[base], "run").size()));
                for (const Metric& metric : metrics)
                {
                    row.push_back(EstimateDifference(point.runs[c], point.runs[base], metric.column)
                                      .ToText(metric.decimals));
                }
            }
        }
    }
    if (rows.size() > 1)
    {
        page.AddTable(
            view.Head("Paired differences"),
            rows,
            {"Runs with the same number met the same drops, so their differences vary far less "
             "than their means. "
             "A difference whose interval excludes zero is significant at 5%, taken alone."});
    }
}

} // namespace ns3::cran
