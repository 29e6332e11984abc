// SPDX-License-Identifier: MIT

#include "a2g-data-set.h"

#include "ns3/cran-parallel.h"
#include "ns3/cran-random.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <map>

namespace ns3::cran
{

namespace
{

constexpr int LOADS_PER_GEOMETRY = 6;
constexpr std::size_t MAX_DATA_ROWS = 5000000;

std::vector<std::string>
DataColumns(int sectors)
{
    std::vector<std::string> columns{"isd_m"};
    for (int s = 1; s <= sectors; ++s)
    {
        columns.push_back(Concat("tilt", s, "_deg"));
    }
    columns.insert(columns.end(), {"load_mbps", "throughput_mbps"});
    return columns;
}

/// @return one geometry's rows, without their throughput. Held-out ones are uniform on the ranges.
std::vector<A2gDataSet::Row>
DrawGeometry(const A2gStudy& study, int index, bool heldOut, double topLoadMbps)
{
    KeyedRandom random{uint64_t(index), uint64_t(heldOut)};
    // Optima often lie at the ends of the ranges, so training draws sometimes land on them.
    const double margin = heldOut ? 0 : 0.03;
    const auto draw = [&] { return std::clamp(random.Uniform(-margin, 1 + margin), 0.0, 1.0); };
    A2gConfig config;
    const double along = draw();
    const double ratio = MAX_ISD_METRES / MIN_ISD_METRES;
    config.isdMetres = study.HasFixedScene()
                           ? 0
                           : MIN_ISD_METRES * (heldOut || index % 2 == 0 ? 1 + (ratio - 1) * along
                                                                         : std::pow(ratio, along));
    for (int s = 0; s < study.CountSectors(); ++s)
    {
        config.tiltsDeg.push_back(MAX_TILT_DEG * draw());
    }
    std::vector<A2gDataSet::Row> rows;
    for (int n = 0; n < (heldOut ? 1 : LOADS_PER_GEOMETRY); ++n)
    {
        const double lowest = MIN_LOAD_MBPS / MAX_LOAD_MBPS;
        config.loadMbps =
            topLoadMbps * (heldOut ? lowest + (1 - lowest) * draw()
                                   : std::pow((n + draw()) / LOADS_PER_GEOMETRY, 1.5));
        rows.push_back({config, 0, heldOut});
    }
    return rows;
}

void
JudgeGeometry(const A2gStudy& study,
              const A2gDataSet::Row* rows,
              std::size_t count,
              double* throughputs)
{
    std::vector<double> loads(count);
    std::transform(rows, rows + count, loads.begin(), [](const auto& row) {
        return row.config.loadMbps;
    });
    for (const A2gVerdict& verdict : study.Judge(rows->config, loads))
    {
        *throughputs++ = verdict.throughputMbps;
    }
}

/// Holds out a tenth of the geometries, so that no held-out row has a twin at another load.
void
HoldOut(std::vector<A2gDataSet::Row>& rows)
{
    std::map<std::pair<double, std::vector<double>>, uint64_t> geometries;
    for (const auto& row : rows)
    {
        geometries.emplace(std::pair(row.config.isdMetres, row.config.tiltsDeg), 0);
    }
    std::vector<std::pair<uint64_t, uint64_t*>> shuffled;
    shuffled.reserve(geometries.size());
    KeyedRandom random{0};
    for (auto& entry : geometries)
    {
        shuffled.emplace_back(random.Next(), &entry.second);
    }
    std::sort(shuffled.begin(), shuffled.end());
    for (std::size_t n = 0; n < shuffled.size(); ++n)
    {
        *shuffled[n].second = n;
    }
    for (auto& row : rows)
    {
        row.heldOut = geometries.at({row.config.isdMetres, row.config.tiltsDeg}) % 10 == 1;
    }
}

} // namespace

A2gDataSet
A2gDataSet::Generate(const A2gStudy& study,
                     int geometries,
                     double topLoadMbps,
                     int threads,
                     const WorkShare& share,
                     const Progress& progress)
{
    A2gDataSet set;
    std::vector<std::size_t> starts{0};
    for (int n = 0; n < geometries + std::max(100, geometries / 5); ++n)
    {
        const auto rows = DrawGeometry(study, n, n >= geometries, topLoadMbps);
        set.rows.insert(set.rows.end(), rows.begin(), rows.end());
        starts.push_back(set.rows.size());
    }
    const int count = int(starts.size()) - 1;
    const int pieces = std::clamp(count / 2000, 10, 100);
    for (int piece = 0; piece < pieces; ++piece)
    {
        const int first = int(int64_t{count} * piece / pieces);
        const int end = int(int64_t{count} * (piece + 1) / pieces);
        const std::string step = Concat("data-", piece);
        std::vector<double> throughputs =
            share.part == 0 ? progress.LoadNumbers(step) : std::vector<double>();
        std::vector<double> kept{throughputs.size() == starts[end] - starts[first] ? 1.0 : 0.0};
        share.sum(kept);
        throughputs.resize(starts[end] - starts[first]);
        ParallelFor(kept[0] > 0 ? 0 : end - first, threads, [&](int n, int) {
            if ((first + n) % share.parts == share.part)
            {
                JudgeGeometry(study,
                              &set.rows[starts[first + n]],
                              starts[first + n + 1] - starts[first + n],
                              &throughputs[starts[first + n] - starts[first]]);
            }
        });
        share.sum(throughputs);
        for (std::size_t n = 0; n < throughputs.size(); ++n)
        {
            set.rows[starts[first] + n].throughputMbps = throughputs[n];
        }
        if (share.part == 0)
        {
            progress.SaveNumbers(step, throughputs);
            progress.Show(Concat("Data set: ",
                                 end,
                                 " of ",
                                 count,
                                 " geometries",
                                 kept[0] > 0 ? ", kept from before" : ""));
        }
    }
    return set;
}

void
A2gDataSet::Write(const std::string& path, const A2gStudy& study) const
{
    TableWriter table(path,
                      Join(DataColumns(study.CountSectors()), ",") + ",percentile,held_out,study",
                      Existing::REPLACE);
    const std::string source = external ? "" : "s" + Fingerprint(study.Describe());
    for (const Row& row : rows)
    {
        for (int n = 0; n < row.config.Size(); ++n)
        {
            table.Cell(row.config[n]);
        }
        table.Row(row.throughputMbps, study.GetPercentile(), row.heldOut, source);
    }
    table.Close();
}

A2gDataSet
A2gDataSet::Parse(const std::string& name, std::string_view text, const A2gStudy& study)
{
    const int sectors = study.CountSectors();
    TableReader table(name, text, {DataColumns(sectors)});
    if (table.FindColumn(Concat("tilt", sectors + 1, "_deg")))
    {
        throw Error(name, " has more tilts than the ", sectors, " sectors asked for");
    }
    std::vector<std::size_t> columns;
    for (const std::string& column : DataColumns(sectors))
    {
        columns.push_back(table.GetColumn(column));
    }
    const auto percentile = table.FindColumn("percentile");
    const auto heldOut = table.FindColumn("held_out");
    const auto source = table.FindColumn("study");
    const std::string ours = "s" + Fingerprint(study.Describe());
    A2gDataSet set;
    std::size_t held = 0;
    while (table.Next())
    {
        // GCC 12 frees a nested aggregate twice if a later initialiser throws, so fields are set
        // singly.
        Row row{};
        row.config.tiltsDeg.resize(sectors);
        row.throughputMbps = table.GetNumber(columns.back());
        row.heldOut = heldOut && table.GetIndex(*heldOut, 1) == 1;
        for (int n = 0; n < row.config.Size(); ++n)
        {
            row.config[n] = table.GetNumber(columns[n]);
        }
        const auto [lowest, highest] =
            std::minmax_element(row.config.tiltsDeg.begin(), row.config.tiltsDeg.end());
        if (!study.HasFixedScene() &&
            !(row.config.isdMetres >= 1000 && row.config.isdMetres <= 1e7))
        {
            throw table.Refuse("isd_m is ",
                               row.config.isdMetres,
                               "; it must be in metres, from 1000");
        }
        if (*lowest < -90 || *highest > 90 ||
            std::min(row.config.loadMbps, row.throughputMbps) < 0 ||
            std::max(row.config.loadMbps, row.throughputMbps) > 1e5)
        {
            throw table.Refuse("tilts must be within 90 degrees of level, and load and throughput "
                               "from 0 to 100000 Mbit/s");
        }
        if (percentile && table.GetNumber(*percentile) != study.GetPercentile())
        {
            throw table.Refuse("this is percentile ",
                               table.GetText(*percentile),
                               ", not the ",
                               study.GetPercentile(),
                               " asked for");
        }
        const std::string made = source ? ToLower(table.GetText(*source)) : "";
        if (!made.empty() && made != ours)
        {
            throw table.Refuse("the evaluator made this data set for other radio parameters, "
                               "sectors or sites; make a new one");
        }
        set.external = set.external || made.empty();
        held += row.heldOut ? 1 : 0;
        set.rows.push_back(std::move(row));
        if (set.rows.size() > MAX_DATA_ROWS)
        {
            throw table.Refuse("there are more than the limit of ", MAX_DATA_ROWS, " rows");
        }
    }
    if (held == 0 || held == set.rows.size())
    {
        HoldOut(set.rows);
    }
    if (set.rows.size() < 20 ||
        std::none_of(set.rows.begin(), set.rows.end(), [](const Row& row) { return row.heldOut; }))
    {
        throw Error(name,
                    " has ",
                    set.rows.size(),
                    " rows; a surrogate needs at least 20, with more than one ISD or set of tilts");
    }
    return set;
}

} // namespace ns3::cran
