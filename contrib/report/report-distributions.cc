// SPDX-License-Identifier: MIT

#include "report-statistics.h"
#include "report-view.h"

#include "ns3/cran-file.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-text.h"

#include <filesystem>

namespace ns3::cran
{

namespace
{

constexpr std::size_t MOST_DISTRIBUTIONS = 8; ///< settings that get plots of them

constexpr int SETTING_LOOK = 6; ///< the first that the common controllers do not have

/// The details.csv of some folders, for the runs at the first points.
class RunDetails
{
  public:
    struct Entries
    {
        std::vector<double> indices;
        std::vector<double> values;
    };

    explicit RunDetails(const ComparisonView& view)
        : m_runs(view.folders.size())
    {
        for (std::size_t p = 0; p < std::min(view.table.points.size(), MOST_DISTRIBUTIONS); ++p)
        {
            for (const std::vector<RunRow>& runs : view.table.points[p].runs)
            {
                for (const RunRow& run : runs)
                {
                    m_runs[run.source][run.name];
                }
            }
        }
        for (std::size_t n = 0; n < view.folders.size(); ++n)
        {
            if (const std::string path = view.folders[n] + "/details.csv";
                std::filesystem::exists(path))
            {
                Read(path, m_runs[n]);
            }
        }
    }

    const Entries& Get(const RunRow& run, const std::string& quantity)
    {
        return m_runs[run.source][run.name][quantity];
    }

    std::vector<double> Gather(const std::vector<RunRow>& runs, const std::string& quantity)
    {
        std::vector<double> values;
        for (const RunRow& run : runs)
        {
            const std::vector<double>& own = Get(run, quantity).values;
            values.insert(values.end(), own.begin(), own.end());
        }
        return values;
    }

  private:
    using ByRun = std::map<std::string, std::map<std::string, Entries>, std::less<>>;

    static void Read(const std::string& path, ByRun& runs)
    {
        const std::string text = ReadFile(path);
        TableReader reader(path, text, {{"name", "quantity", "index", "value"}});
        const std::array<std::size_t, 4> columns{reader.GetColumn("name"),
                                                 reader.GetColumn("quantity"),
                                                 reader.GetColumn("index"),
                                                 reader.GetColumn("value")};
        while (reader.Next())
        {
            if (const auto run = runs.find(reader.GetText(columns[0])); run != runs.end())
            {
                Entries& entries = run->second[std::string(reader.GetText(columns[1]))];
                entries.indices.push_back(reader.GetNumber(columns[2]));
                entries.values.push_back(reader.GetNumber(columns[3]));
            }
        }
    }

    std::vector<ByRun> m_runs;
};

/// @return the rate of each UE with traffic; one that never had a slot has none
std::vector<double>
GatherRates(RunDetails& details, const std::vector<RunRow>& runs, const std::string& prefix)
{
    std::vector<double> all;
    for (const RunRow& run : runs)
    {
        std::vector<double> rates = details.Get(run, "ue_" + prefix + "rate").values;
        const std::size_t ues = details.Get(run, "ue_" + prefix + "goodput_mbps").values.size();
        rates.resize(rates.empty() ? 0 : std::max(rates.size(), ues));
        all.insert(all.end(), rates.begin(), rates.end());
    }
    return all;
}

/// The wall-clock times of a series' decisions, in microseconds.
struct DecisionTimes
{
    double count{0};
    std::vector<double> percentiles; ///< the 5th, the 50th and the 95th
};

DecisionTimes
GatherTimes(RunDetails& details, const std::vector<RunRow>& runs)
{
    DecisionTimes times;
    std::vector<double> values;
    std::vector<double> weights;
    for (const RunRow& run : runs)
    {
        const RunDetails::Entries& mean = details.Get(run, "controller_us");
        const RunDetails::Entries& spread = details.Get(run, "controller_percentile_us");
        const std::vector<double>& own = spread.values.empty() ? mean.values : spread.values;
        const double count = mean.indices.empty() ? 0 : mean.indices[0];
        values.insert(values.end(), own.begin(), own.end());
        weights.resize(values.size(), count / double(own.size()));
        times.count += count;
    }
    times.percentiles = FindWeightedPercentiles(values, weights, {5, 50, 95});
    return times;
}

void
AddTimes(const ComparisonView& view,
         std::size_t p,
         RunDetails& details,
         ReportPage::Rows& rows,
         ReportPage& page)
{
    const RunTable::Point& point = view.table.points[p];
    Plot plot{"The median and the middle 90% of n decisions. " + view.DescribePoint(point),
              "Controller time for one decision (µs)",
              FindMetric("sum_rate").GetLabel()};
    plot.logX = plot.fromZero = true;
    for (std::size_t c = 0; c < point.runs.size(); ++c)
    {
        const auto [count, at] = GatherTimes(details, point.runs[c]);
        const Estimate rate = EstimateColumn(point.runs[c], "sum_rate");
        if (count > 0)
        {
            const std::string& name = view.table.controllers[c];
            plot.series.push_back({Concat(name, ", n = ", FormatFixed(count, 0)),
                                   Plot::INTERVALS,
                                   {{at[1], rate.mean, rate.halfWidth}},
                                   view.looks[c]});
            plot.series.push_back(
                {"", Plot::LINE, {{at[0], rate.mean, 0}, {at[2], rate.mean, 0}}, view.looks[c]});
            rows.push_back({name,
                            view.DescribePoint(point),
                            FormatFixed(count, 0),
                            FormatFixed(at[0], 1),
                            FormatFixed(at[1], 1),
                            FormatFixed(at[2], 1)});
        }
    }
    page.AddPlot(Concat("rate-by-time-", p + 1), plot);
}

struct DistributionKind
{
    const char* name;
    const char* label;
    const char* counted;
    std::string quantity; ///< empty for the rates
};

Plot
DrawDistribution(const DistributionKind& kind,
                 const ComparisonView& view,
                 const RunTable::Point& point,
                 RunDetails& details)
{
    Plot plot{view.DescribePoint(point), kind.label, Concat(kind.counted, " at or below (%)")};
    for (std::size_t c = 0; c < point.runs.size(); ++c)
    {
        plot.series.push_back(MakeCdf(view.table.controllers[c],
                                      kind.quantity.empty()
                                          ? GatherRates(details, point.runs[c], view.prefix)
                                          : details.Gather(point.runs[c], kind.quantity)));
        plot.series.back().look = view.looks[c];
    }
    plot.ChooseScales(kind.quantity.find("_ms") != std::string::npos, false);
    return plot;
}

} // namespace

void
AddDistributions(const ComparisonView& view, ReportPage& page)
{
    const std::vector<DistributionKind> kinds{
        {"rate", "Mean rate of a UE in its slots (bit/s/Hz)", "UEs", ""},
        {"ue", "Goodput of a UE (Mbit/s)", "UEs", "ue_" + view.prefix + "goodput_mbps"},
        {"delay", "Packet delay (ms)", "Packets", view.prefix + "delay_percentile_ms"},
        {"file", "Transfer time of a file (ms)", "Files", view.prefix + "file_percentile_ms"}};
    RunDetails details(view);
    const std::vector<RunTable::Point>& points = view.table.points;
    if (!DrawDistribution(kinds[1], view, points[0], details).HasPoints())
    {
        return;
    }
    const std::size_t shown = std::min(points.size(), MOST_DISTRIBUTIONS);
    const std::string first =
        shown < points.size()
            ? Concat(" These are the first ", shown, " of ", points.size(), " settings.")
            : "";
    page.AddHeading(view.Head("Distributions"));
    page.AddParagraph("Every run counts equally in a distribution." + first);
    for (std::size_t k = 0; k < kinds.size() && shown > 1; ++k)
    {
        Plot together{view.table.controllers[0], kinds[k].label, ""};
        for (std::size_t p = 0; p < shown; ++p)
        {
            const Plot own = DrawDistribution(kinds[k], view, points[p], details);
            together.yLabel = together.title + ": " + own.yLabel;
            together.logX = together.logX || own.logX;
            together.series.push_back(
                {own.title, Plot::LINE, own.series[0].points, SETTING_LOOK + int(p)});
        }
        page.AddPlot(view.Name(Concat(kinds[k].name, "-distribution-by-setting")), together);
    }
    ReportPage::Rows times{{"Controller",
                            "Setting",
                            "Decisions",
                            "5th percentile (µs)",
                            "Median (µs)",
                            "95th percentile (µs)"}};
    for (std::size_t p = 0; p < shown; ++p)
    {
        if (p > 0)
        {
            page.BeginFold(view.DescribePoint(points[p]));
        }
        for (const DistributionKind& kind : kinds)
        {
            page.AddPlot(view.Name(Concat(kind.name, "-distribution-", p + 1)),
                         DrawDistribution(kind, view, points[p], details));
        }
        if (view.prefix.empty())
        {
            AddTimes(view, p, details, times, page);
        }
        if (p > 0)
        {
            page.EndFold();
        }
    }
    if (times.size() > 1)
    {
        page.AddTable("Controller time",
                      times,
                      {"Wall-clock time on the machine that ran the campaign. A run's first "
                       "decision finds the caches cold, so a few decisions say little." +
                       first});
    }
}

} // namespace ns3::cran
