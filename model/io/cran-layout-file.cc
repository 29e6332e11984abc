// SPDX-License-Identifier: MIT

#include "cran-layout-file.h"

#include "cran-input-files.h"
#include "cran-table-reader.h"

#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ns3::cran
{

namespace
{

/// @return the clusters' numbers, in the order of their labels: numbers first, by value
std::vector<uint32_t>
NumberClusters(const std::string& name, const std::vector<std::string>& labels)
{
    const auto missing = std::count(labels.begin(), labels.end(), "");
    if (missing == std::ptrdiff_t(labels.size()))
    {
        return {};
    }
    if (missing > 0)
    {
        throw Error(name, " gives some APs a cluster, but not the other ", missing);
    }
    const auto key = [](const std::string& label) {
        const std::optional<double> number = ParseNumber(label);
        return number && std::isfinite(*number) ? std::pair(*number, std::string())
                                                : std::pair(INF, ToLower(label));
    };
    std::map<std::pair<double, std::string>, uint32_t> numbers;
    for (const std::string& label : labels)
    {
        numbers[key(label)] = 0;
    }
    uint32_t next = 0;
    for (auto& [label, number] : numbers)
    {
        number = next++;
    }
    std::vector<uint32_t> clusters(labels.size());
    std::transform(labels.begin(), labels.end(), clusters.begin(), [&](const std::string& label) {
        return numbers[key(label)];
    });
    return clusters;
}

} // namespace

Layout
ParseLayout(const std::string& name, std::string_view text)
{
    constexpr double FARTHEST_METRES = 1e8;
    TableReader table(name, text, {{"kind", "x_m", "y_m"}});
    const std::size_t kindColumn = table.GetColumn("kind");
    const std::size_t x = table.GetColumn("x_m");
    const std::size_t y = table.GetColumn("y_m");
    const auto z = table.FindColumn("z_m");
    const auto cluster = table.FindColumn("cluster");
    if (!z && (table.FindColumn("z") || table.FindColumn("height") || table.FindColumn("height_m")))
    {
        throw Error(name, " has heights under another name; call their column z_m");
    }
    for (const std::size_t column : {x, y, z.value_or(x)})
    {
        table.ExpectThousands(column);
    }
    Layout layout;
    std::vector<std::string> labels;
    while (table.Next())
    {
        const std::string kind = ToLower(table.GetText(kindColumn));
        if (kind != "ap" && kind != "ue")
        {
            throw table.Refuse("the kind is ", Quote(table.GetText(kindColumn)), "; use ap or ue");
        }
        const Layout::Place place{table.GetNumber(x),
                                  table.GetNumber(y),
                                  z ? table.FindNumber(*z) : std::nullopt};
        if (!(std::abs(place.xMetres) + std::abs(place.yMetres) +
                  std::abs(place.zMetres.value_or(0)) <
              FARTHEST_METRES))
        {
            throw table.Refuse("the position is more than ", FARTHEST_METRES, " m from the origin");
        }
        (kind == "ap" ? layout.aps : layout.ues).push_back(place);
        if (kind == "ap")
        {
            labels.emplace_back(cluster ? table.GetText(*cluster) : "");
        }
        if (layout.aps.size() > MAX_STREAMS || layout.ues.size() > MAX_NETWORK_UES)
        {
            throw table.Refuse("there are more than the limit of ",
                               MAX_STREAMS,
                               " APs or ",
                               MAX_NETWORK_UES,
                               " UEs");
        }
    }
    if (layout.aps.empty())
    {
        throw Error(name, " has no row of the kind ap");
    }
    layout.clusters = NumberClusters(name, labels);
    return layout;
}

Layout
ReadLayout(const std::string& path)
{
    return ParseLayout(path, ReadInputFile(path));
}

GainTable
ParseGains(const std::string& name, std::string_view text)
{
    TableReader table(name, text, {{"ap", "ue", "gain_db"}});
    const std::size_t apColumn = table.GetColumn("ap");
    const std::size_t ueColumn = table.GetColumn("ue");
    const std::size_t gainColumn = table.GetColumn("gain_db");
    std::vector<std::vector<double>> gains; // by the file's own numbers; NaN where it has none
    std::size_t endOfAps = 0;
    uint32_t base = 1;
    while (table.Next())
    {
        const auto ap = std::size_t(table.GetIndex(apColumn, MAX_STREAMS));
        const auto ue = std::size_t(table.GetIndex(ueColumn, MAX_NETWORK_UES));
        const double db = table.FindNumber(gainColumn) == -INF ? -INF : table.GetNumber(gainColumn);
        if (db > 0 || (db < -1000 && db > -INF))
        {
            throw table.Refuse("a gain of ",
                               db,
                               " dB is not physical; give the received over the sent power, like "
                               "-95.5, and not a loss or a gain over the noise");
        }
        gains.resize(std::max(gains.size(), ue + 1));
        gains[ue].resize(std::max(gains[ue].size(), ap + 1), NOT_A_NUMBER);
        if (!std::isnan(std::exchange(gains[ue][ap], FromDb(db))))
        {
            throw table.Refuse("AP ", ap, " and UE ", ue, " have a gain already");
        }
        endOfAps = std::max(endOfAps, ap + 1);
        base = ap == 0 || ue == 0 ? 0 : base;
    }
    if (gains.empty())
    {
        throw Error(name, " has no gains");
    }
    GainTable result{uint32_t(endOfAps - base), uint32_t(gains.size() - base), {}};
    for (std::size_t ue = base; ue < gains.size(); ++ue)
    {
        for (std::size_t ap = base; ap < endOfAps; ++ap)
        {
            if (ap >= gains[ue].size() || std::isnan(gains[ue][ap]))
            {
                throw Error(name,
                            " has no gain for AP ",
                            ap,
                            " and UE ",
                            ue,
                            "; give every link, with -inf where there is none, and count both from "
                            "0 or both from 1");
            }
            result.gains.push_back(gains[ue][ap]);
        }
    }
    return result;
}

GainTable
ReadGains(const std::string& path)
{
    return ParseGains(path, ReadInputFile(path));
}

} // namespace ns3::cran
