// SPDX-License-Identifier: MIT

#include "cran-run-counts.h"

#include "ns3/cran-campaign.h"
#include "ns3/cran-estimate.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-run-columns.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-text.h"
#include "ns3/rng-seed-manager.h"

#include <algorithm>
#include <filesystem>

namespace ns3::cran
{

namespace
{

/// @return a run's value of a metric; nothing if the run has failed or lacks that direction
std::optional<double>
ReadMetric(const std::string& runFolder, const std::string& metric)
{
    const std::string path = runFolder + "/runs.csv";
    if (!std::filesystem::exists(path))
    {
        return std::nullopt;
    }
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{"direction"}});
    table.Next();
    const std::string_view direction = table.GetText(table.GetColumn("direction"));
    if (direction == "downlink" && metric.rfind("uplink_", 0) == 0)
    {
        return std::nullopt;
    }
    const auto own = direction == "uplink" ? table.FindColumn("uplink_" + metric) : std::nullopt;
    return table.FindNumber(own.value_or(table.GetColumn(metric))).value_or(NAN);
}

} // namespace

RunCounts::RunCounts(const Options& options, const Sweep& sweep)
    : m_sweep(sweep),
      m_firstRun(RngSeedManager::GetRun())
{
    if (ToLower(options.Get("runs")) != "auto")
    {
        m_least = m_most = options.Has("runs") || !options.Has("channels")
                               ? options.GetWhole("runs", 1, MAX_RUNS)
                               : 1;
        return;
    }
    // From fewer, the interval is too often narrow by chance.
    constexpr std::size_t FIRST_RUNS = 10;
    m_most = options.GetWhole("maxRuns", 2, MAX_RUNS);
    m_least = std::min(FIRST_RUNS, m_most);
    if (m_metric = options.Get("metric"); !m_metric.empty())
    {
        FindMetric(m_metric);
    }
    m_precisionText = options.Get("precision");
    const std::string& text = m_precisionText;
    m_relative = text.back() == '%';
    if (!m_relative && !ParseNumber(text) &&
        (m_metric.empty() || m_metric.find("_mbps") != std::string::npos))
    {
        m_precision = ReadRate("--precision", text, 1, 1e15) / 1e6;
        return;
    }
    m_precision =
        ReadNumber("--precision", text.substr(0, text.size() - (m_relative ? 1 : 0)), 1e-9, 1e9);
}

void
RunCounts::RequireRoom() const
{
    if (m_sweep.CountSeries() * m_sweep.CountPoints() * m_least > MAX_RUNS)
    {
        throw Error("the lists and --runs make more than the limit of ",
                    MAX_RUNS,
                    " runs; split the campaign");
    }
}

std::size_t
RunCounts::GetNumber(std::size_t series, std::size_t point, std::size_t run) const
{
    return (series * m_sweep.CountPoints() + point) * MAX_RUNS + run;
}

RunCounts::Place
RunCounts::Locate(std::size_t number) const
{
    const std::size_t points = m_sweep.CountPoints();
    return {number / MAX_RUNS / points, number / MAX_RUNS % points, m_firstRun + number % MAX_RUNS};
}

std::string
RunCounts::GetName(std::size_t number) const
{
    const auto [series, point, rngRun] = Locate(number);
    return Concat(m_sweep.GetName(series, point), "-run", rngRun);
}

void
RunCounts::FindStored(const std::string& folder)
{
    std::map<std::string, std::size_t> counts;
    for (const std::string& name : ListRunFolders(folder))
    {
        const std::size_t split = std::min(name.rfind("-run"), name.size());
        const uint64_t run =
            std::strtoull(name.c_str() + std::min(split + 4, name.size()), nullptr, 10) -
            m_firstRun;
        if (std::size_t& count = counts[name.substr(0, split)];
            run < MAX_RUNS && std::isdigit(static_cast<unsigned char>(name.back())) != 0)
        {
            count = std::max<std::size_t>(count, run + 1);
        }
    }
    m_stored.assign(m_sweep.CountPoints(), 0);
    for (std::size_t point = 0; point < m_stored.size() && !counts.empty(); ++point)
    {
        for (std::size_t series = 0; series < m_sweep.CountSeries(); ++series)
        {
            m_stored[point] = std::max(m_stored[point], counts[m_sweep.GetName(series, point)]);
        }
    }
}

double
RunCounts::FindExcess(const std::string& folder, std::size_t point, const std::string& metric) const
{
    std::vector<double> first;
    double widest = 0;
    for (std::size_t series = 0; series < m_sweep.CountSeries(); ++series)
    {
        std::vector<double> values;
        for (std::size_t run = 0; run < m_counts[point]; ++run)
        {
            const auto value =
                ReadMetric(GetRunFolder(folder, GetName(GetNumber(series, point, run))), metric);
            if (!value)
            {
                return NAN;
            }
            values.push_back(*value - (series > 0 ? first[run] : 0));
        }
        first = series == 0 ? values : first;
        // A controller alone has no differences, so its mean is what must be precise.
        if (series > 0 || m_sweep.CountSeries() == 1)
        {
            const double half = EstimateMean(values).halfWidth;
            widest = half <= widest || std::isnan(widest) ? widest : half;
        }
    }
    return widest == 0 ? 0
                       : widest / (m_precision *
                                   (m_relative ? std::abs(EstimateMean(first).mean) / 100 : 1));
}

void
RunCounts::Judge(const std::string& folder, std::size_t point)
{
    double excess = FindExcess(folder, point, m_metric.empty() ? "goodput_mbps" : m_metric);
    if (m_metric.empty())
    {
        // Where there is an uplink, its goodput must be precise too.
        excess = std::max(excess, FindExcess(folder, point, "uplink_goodput_mbps"));
    }
    const std::size_t most = std::min(m_most, MAX_RUNS / (m_sweep.CountSeries() * m_counts.size()));
    std::size_t& count = m_counts[point];
    if (excess > 1 && count < most)
    {
        // The interval narrows with the root of the runs. One from few runs is itself rough.
        count =
            std::min(most,
                     std::size_t(std::ceil(double(count) * std::clamp(excess * excess, 1.1, 2.0))));
    }
    else if (count < m_stored[point])
    {
        count = m_stored[point];
    }
    else
    {
        m_settled[point] = true;
        m_imprecise += excess <= 1 ? 0 : 1;
    }
}

std::vector<std::size_t>
RunCounts::List(const std::string& folder)
{
    if (m_counts.empty())
    {
        FindStored(folder);
        for (const std::size_t stored : m_stored)
        {
            m_counts.push_back(m_precision > 0 ? m_least : std::max(m_least, stored));
        }
        m_settled.assign(m_counts.size(), m_precision == 0);
    }
    else
    {
        for (std::size_t point = 0; point < m_counts.size(); ++point)
        {
            if (!m_settled[point])
            {
                Judge(folder, point);
            }
        }
    }
    std::vector<std::size_t> numbers;
    for (std::size_t series = 0; series < m_sweep.CountSeries(); ++series)
    {
        for (std::size_t point = 0; point < m_counts.size(); ++point)
        {
            for (std::size_t run = 0; run < m_counts[point]; ++run)
            {
                numbers.push_back(GetNumber(series, point, run));
            }
        }
    }
    return numbers;
}

std::string
RunCounts::Describe() const
{
    if (m_precision == 0)
    {
        return "";
    }
    const std::string goal =
        Concat(m_sweep.CountSeries() > 1 ? "The paired differences of " : "The means of ",
               m_metric.empty() ? "goodput_mbps" : m_metric,
               " are ",
               m_imprecise > 0 ? "NOT " : "",
               "within ±",
               m_precisionText,
               m_relative ? " of the first row's mean" : "",
               ", at 95% confidence");
    return goal + (m_imprecise > 0
                       ? Concat(", at ",
                                m_imprecise,
                                " of ",
                                m_counts.size(),
                                " points: they met --maxRuns, a failed run, or no values.\n")
                       : ".\n");
}

} // namespace ns3::cran
