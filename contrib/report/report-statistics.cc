// SPDX-License-Identifier: MIT

#include "report-statistics.h"

#include "ns3/cran-file.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <armadillo>

namespace ns3::cran
{

namespace
{

arma::vec
KeepFinite(const std::vector<double>& values)
{
    const arma::vec all(values);
    return all.elem(arma::find_finite(all));
}

} // namespace

std::vector<double>
FindWeightedPercentiles(const std::vector<double>& values,
                        const std::vector<double>& weights,
                        const std::vector<double>& percents)
{
    const arma::uvec order = arma::sort_index(arma::vec(values));
    const arma::vec below = arma::cumsum(arma::vec(arma::vec(weights).elem(order)));
    std::vector<double> found;
    for (const double percent : percents)
    {
        const double rank = values.empty() ? 0 : below.back() * (percent / 100 - 1e-12);
        found.push_back(values.empty()
                            ? NAN
                            : values[order[std::lower_bound(below.begin(), below.end(), rank) -
                                           below.begin()]]);
    }
    return found;
}

Plot::Series
MakeCdf(const std::string& label, const std::vector<double>& values)
{
    const arma::vec sorted = arma::sort(KeepFinite(values));
    Plot::Series series{label, Plot::LINE, {}};
    const arma::uword stride = sorted.n_elem / 200 + 1;
    for (arma::uword first = 0; first < sorted.n_elem; first += stride)
    {
        const arma::uword end = std::min(first + stride, sorted.n_elem);
        series.points.push_back({sorted[first], 100 * double(first) / double(sorted.n_elem), 0});
        series.points.push_back({sorted[end - 1], 100 * double(end) / double(sorted.n_elem), 0});
    }
    return series;
}

bool
HasColumn(const std::string& path, const std::string& name)
{
    const std::string text = ReadFile(path);
    return ToLower(std::string_view(text).substr(0, 2000)).find(name) != std::string::npos;
}

std::vector<std::vector<std::string>>
ReadRows(const std::string& path, const std::vector<std::pair<std::string, std::string>>& columns)
{
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{columns[0].first, columns[1].first}});
    std::vector<std::vector<std::string>> rows(1);
    std::vector<std::size_t> positions;
    for (const auto& [name, label] : columns)
    {
        if (const auto position = table.FindColumn(name))
        {
            positions.push_back(*position);
            rows[0].push_back(label);
        }
    }
    while (table.Next())
    {
        auto& row = rows.emplace_back();
        for (const std::size_t position : positions)
        {
            row.emplace_back(table.GetText(position));
        }
    }
    return rows;
}

std::vector<std::vector<double>>
ReadColumns(const std::string& path,
            const std::vector<std::string>& names,
            const std::pair<std::string, std::string>& only)
{
    const std::string text = ReadFile(path);
    TableReader table(path, text, {names});
    std::vector<std::size_t> positions(names.size());
    std::transform(names.begin(),
                   names.end(),
                   positions.begin(),
                   [&table](const std::string& name) { return table.GetColumn(name); });
    std::vector<std::vector<double>> columns(names.size());
    const auto filter = only.first.empty() ? std::nullopt : table.FindColumn(only.first);
    while (table.Next())
    {
        if (filter && table.GetText(*filter) != only.second)
        {
            continue;
        }
        for (std::size_t n = 0; n < names.size(); ++n)
        {
            columns[n].push_back(table.FindNumber(positions[n]).value_or(NAN));
        }
    }
    return columns;
}

} // namespace ns3::cran
