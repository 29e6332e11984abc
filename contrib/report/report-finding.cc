// SPDX-License-Identifier: MIT

#include "report-view.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

namespace
{

/// The best series at a point, and how far the next is behind it.
struct Lead
{
    std::size_t best;
    std::size_t next;
    Estimate gap; ///< in percent of the next, unless that is zero
    bool relative;

    bool IsClear() const
    {
        return gap.mean > 0 && (gap.count == 1 || gap.mean > gap.halfWidth);
    }
};

/// @return whether two names like "wmmse + mr" have the same controller or the same combiner
bool
SharePart(const std::string& one, const std::string& other)
{
    const std::vector<std::string> a = Split(one, '+');
    const std::vector<std::string> b = Split(other, '+');
    return a.size() > 1 && b.size() > 1 && (a[0] == b[0] || a.back() == b.back());
}

std::optional<Lead>
FindLead(const RunTable& table, const RunTable::Point& point, const Metric& metric)
{
    const double sign = metric.higherIsBetter ? 1 : -1;
    std::vector<std::pair<double, std::size_t>> ranking;
    for (std::size_t c = 0; c < point.runs.size(); ++c)
    {
        if (const Estimate estimate = EstimateColumn(point.runs[c], metric.column);
            estimate.count > 0)
        {
            ranking.emplace_back(-sign * estimate.mean, c);
        }
    }
    std::sort(ranking.begin(), ranking.end());
    // A series that differs from the best only in the other direction is no rival.
    while (ranking.size() > 1 && ranking[1].first == ranking[0].first &&
           SharePart(table.controllers[ranking[0].second], table.controllers[ranking[1].second]))
    {
        ranking.erase(ranking.begin() + 1);
    }
    if (ranking.size() < 2)
    {
        return std::nullopt;
    }
    const std::size_t best = ranking[0].second;
    const std::size_t next = ranking[1].second;
    const auto pairs = PairRuns(point.runs[best], point.runs[next], metric.column);
    if (pairs.empty())
    {
        return std::nullopt;
    }
    double base = 0;
    for (const auto& pair : pairs)
    {
        base += pair.second / double(pairs.size());
    }
    const Estimate gap = EstimateDifference(point.runs[best], point.runs[next], metric.column);
    const double scale = base > 0 ? 100 / base : 1;
    return Lead{best, next, {sign * scale * gap.mean, scale * gap.halfWidth, gap.count}, base > 0};
}

std::string
SpellValue(const std::vector<RunRow>& runs, const Metric& metric)
{
    return Concat(EstimateColumn(runs, metric.column).ToText(metric.decimals),
                  *metric.unit != 0 ? " " : "",
                  metric.unit);
}

std::string
DescribeOnePoint(const RunTable& table,
                 const Lead& lead,
                 const Metric& metric,
                 const std::string& quantity)
{
    const std::string& best = table.controllers[lead.best];
    const std::string& next = table.controllers[lead.next];
    const std::string most = Concat(metric.higherIsBetter ? "the highest " : "the lowest ",
                                    quantity,
                                    ", ",
                                    SpellValue(table.points[0].runs[lead.best], metric));
    if (!lead.IsClear())
    {
        return Concat(best,
                      " has ",
                      most,
                      ", but ",
                      lead.gap.count,
                      " paired runs do not tell it from ",
                      next);
    }
    return Concat(best,
                  " has ",
                  most,
                  ", which is ",
                  lead.relative ? lead.gap.ToText(1) + "%" : lead.gap.ToText(metric.decimals),
                  metric.higherIsBetter ? " above " : " below ",
                  next,
                  table.controllers.size() > 2 ? ", the next best," : "",
                  lead.gap.count == 1 ? " in a single run"
                                      : Concat(" over ", lead.gap.count, " paired runs"));
}

std::string
DescribeLeads(const RunTable& table,
              const std::vector<Lead>& leads,
              const Metric& metric,
              const std::string& quantity)
{
    std::vector<std::pair<int, std::size_t>> wins;
    for (std::size_t c = 0; c < table.controllers.size(); ++c)
    {
        wins.emplace_back(
            -int(std::count_if(leads.begin(),
                               leads.end(),
                               [c](const Lead& lead) { return lead.best == c && lead.IsClear(); })),
            c);
    }
    std::sort(wins.begin(), wins.end());
    const auto all = int(table.points.size());
    if (wins[0].first == 0)
    {
        return Concat("These runs show no clear leader in ",
                      quantity,
                      " at any of the ",
                      all,
                      " settings");
    }
    std::vector<double> gaps;
    bool single = false;
    for (const Lead& lead : leads)
    {
        single = single || lead.gap.count == 1;
        if (lead.best == wins[0].second && lead.IsClear() && lead.relative)
        {
            gaps.push_back(lead.gap.mean);
        }
    }
    std::sort(gaps.begin(), gaps.end());
    std::string text = Concat(single ? "In single runs, " : "",
                              table.controllers[wins[0].second],
                              " has the ",
                              metric.higherIsBetter ? "highest " : "lowest ",
                              quantity,
                              " at ",
                              -wins[0].first == all ? "all " : Concat(-wins[0].first, " of "),
                              all,
                              " settings");
    if (int(gaps.size()) == -wins[0].first)
    {
        text += Concat(", by ",
                       FormatFixed(gaps[0], 1),
                       "%",
                       gaps.size() > 1 ? Concat(" to ", FormatFixed(gaps.back(), 1), "%") : "",
                       table.controllers.size() > 2 ? " over the next best" : "");
    }
    int rest = int(leads.size()) + wins[0].first;
    for (std::size_t n = 1; n < wins.size() && wins[n].first < 0; ++n)
    {
        text += Concat("; ", table.controllers[wins[n].second], " at ", -wins[n].first);
        rest += wins[n].first;
    }
    text +=
        int(leads.size()) < all ? Concat("; at ", all - int(leads.size()), " no runs pair") : "";
    return text + (rest > 0 ? Concat("; at ", rest, " the best two cannot be told apart") : "");
}

/// For runs that have nothing to be compared with.
std::string
DescribeAlone(const ComparisonView& view,
              const Metric& metric,
              const std::string& quantity,
              std::size_t axis)
{
    const RunTable& table = view.table;
    const auto hasValue = [&metric](const RunTable::Point* point, std::size_t c) {
        return EstimateColumn(point->runs[c], metric.column).count > 0;
    };
    const std::vector<const RunTable::Point*> slice =
        table.swept.empty() ? std::vector{table.points.data()} : view.ListSlices(axis).at(0).points;
    std::vector<std::string> parts;
    for (std::size_t c = 0; c < table.controllers.size(); ++c)
    {
        std::vector<const RunTable::Point*> points;
        std::copy_if(slice.begin(),
                     slice.end(),
                     std::back_inserter(points),
                     [&](const auto* point) { return hasValue(point, c); });
        if (!points.empty())
        {
            parts.push_back(
                Concat("under ",
                       table.controllers[c],
                       points.size() > 1 ? " goes from " : " is ",
                       SpellValue(points[0]->runs[c], metric),
                       table.swept.empty() ? "" : " at " + view.DescribePoint(*points[0]),
                       points.size() > 1 ? Concat(" to ",
                                                  SpellValue(points.back()->runs[c], metric),
                                                  " at ",
                                                  points.back()->at[axis])
                                         : ""));
        }
    }
    return Concat("The ",
                  quantity,
                  " ",
                  parts.empty() ? "has no value in the first sweep" : Join(parts, "; "));
}

/// Names the series for which a caveat holds anywhere, each with its worst mean.
void
Warn(const ComparisonView& view,
     const Caveat& caveat,
     const std::string& before,
     const std::string& after,
     ReportPage& page)
{
    std::vector<std::string> parts;
    for (std::size_t c = 0; c < view.table.controllers.size(); ++c)
    {
        double worst = 0;
        for (const RunTable::Point& point : view.table.points)
        {
            worst = std::fmax(worst, EstimateColumn(point.runs[c], caveat.column).mean);
        }
        if (worst > caveat.limit)
        {
            parts.push_back(Concat(FormatFixed(100 * worst, worst < 0.01 ? 2 : 0),
                                   "% under ",
                                   view.table.controllers[c]));
        }
    }
    if (!parts.empty())
    {
        page.AddWarning(view.Head(Concat(before,
                                         view.table.points.size() > 1 ? "up to " : "",
                                         Join(parts, ", "),
                                         after)));
    }
}

} // namespace

void
AddFinding(const ComparisonView& view, const Metric& metric, std::size_t axis, ReportPage& page)
{
    const RunTable& table = view.table;
    std::vector<Lead> leads;
    for (const RunTable::Point& point : table.points)
    {
        if (const auto lead = FindLead(table, point, metric))
        {
            leads.push_back(*lead);
        }
    }
    const std::string quantity =
        Concat(view.prefix.empty() || !metric.byDirection ? "" : "uplink ", metric.name);
    const std::string text = leads.empty() ? DescribeAlone(view, metric, quantity, axis)
                             : table.points.size() == 1
                                 ? DescribeOnePoint(table, leads[0], metric, quantity)
                                 : DescribeLeads(table, leads, metric, quantity);
    page.AddFinding(Concat(view.common.empty() ? "" : view.common + ": ", text, "."));
    const auto lacks = [](const RunTable::Point& point) {
        return std::any_of(point.runs.begin(), point.runs.end(), [](const auto& runs) {
            return runs.empty();
        });
    };
    if (std::any_of(table.points.begin(), table.points.end(), lacks))
    {
        page.AddWarning(view.Head("Not every controller has runs at every setting, and only those "
                                  "that do are compared there."));
    }
    Warn(view, STARVING, "Some UEs get nothing: ", ". The delays say nothing of them.", page);
    Warn(view,
         PACKETS_MISSING,
         "The delays leave out the packets that were dropped or never arrived: ",
         ".",
         page);
    if (metric.column == std::string("goodput_mbps"))
    {
        Warn(view,
             LOAD_LIMITED,
             "Some runs delivered all that was offered: ",
             ". They do not show what a controller can carry.",
             page);
    }
}

} // namespace ns3::cran
