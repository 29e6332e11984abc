// SPDX-License-Identifier: MIT

#include "cran-channel-file.h"

#include "cran-channel-array.h"
#include "cran-file.h"
#include "cran-input-files.h"
#include "cran-table-reader.h"

#include "ns3/cran-limits.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <tuple>

namespace ns3::cran
{

namespace
{

struct ChannelCell
{
    int problem;
    int subband;
    int ap;
    int ue;
    unsigned line;
    std::complex<double> value;

    std::tuple<int, int, int, int> Key() const
    {
        return {problem, subband, ap, ue};
    }
};

std::vector<ChannelCell>
ReadChannelCells(const std::string& name, std::string_view bytes)
{
    TableReader table(name, bytes, {{"problem", "ap", "ue", "re", "im"}});
    const std::size_t problem = table.GetColumn("problem");
    const std::optional<std::size_t> subband = table.FindColumn("subband");
    const std::size_t ap = table.GetColumn("ap");
    const std::size_t ue = table.GetColumn("ue");
    const std::size_t re = table.GetColumn("re");
    const std::size_t im = table.GetColumn("im");
    std::vector<ChannelCell> cells;
    while (table.Next())
    {
        cells.push_back({table.GetIndex(problem, 2000000000),
                         subband ? table.GetIndex(*subband, MAX_SUBBANDS) : 0,
                         table.GetIndex(ap, MAX_STREAMS),
                         table.GetIndex(ue, MAX_PROBLEM_UES),
                         unsigned(table.GetLine()),
                         {table.GetNumber(re), table.GetNumber(im)}});
    }
    if (cells.empty())
    {
        throw Error(name, " has a header but no channels");
    }
    const auto before = [](const ChannelCell& a, const ChannelCell& b) {
        return a.Key() < b.Key();
    };
    if (!std::is_sorted(cells.begin(), cells.end(), before))
    {
        std::stable_sort(cells.begin(), cells.end(), before);
    }
    return cells;
}

ChannelSet
ChannelsFromTable(const std::string& name, std::string_view bytes)
{
    const std::vector<ChannelCell> cells = ReadChannelCells(name, bytes);
    ChannelSet set;
    set.firstIndex = 1;
    int firstSubband = 1;
    int lastSubband = 0;
    for (const ChannelCell& cell : cells)
    {
        set.firstIndex = std::min({set.firstIndex, cell.problem, cell.ap, cell.ue});
        set.aps = std::max(set.aps, cell.ap);
        set.ues = std::max(set.ues, cell.ue);
        firstSubband = std::min(firstSubband, cell.subband);
        lastSubband = std::max(lastSubband, cell.subband);
    }
    set.aps += 1 - set.firstIndex;
    set.ues += 1 - set.firstIndex;
    set.subbands = lastSubband + 1 - firstSubband;
    if (const std::string excess = FindExcess(set.aps, set.ues, set.subbands); !excess.empty())
    {
        throw Error(name, " has ", excess);
    }
    set.values.reserve(cells.size());
    for (auto cell = cells.begin(); cell != cells.end();)
    {
        const int problem = set.numbers.emplace_back(cell->problem);
        for (int i = 0; std::size_t(i) < set.CountValues(); ++i, ++cell)
        {
            const ChannelCell wanted{problem,
                                     i / set.ues / set.aps + firstSubband,
                                     i / set.ues % set.aps + set.firstIndex,
                                     i % set.ues + set.firstIndex,
                                     0,
                                     {}};
            if (cell == cells.end() || cell->Key() != wanted.Key())
            {
                throw Error(name,
                            ": ",
                            set.NameCell(problem, wanted.subband, wanted.ap, wanted.ue),
                            " is missing; every problem needs all ",
                            set.aps,
                            " x ",
                            set.ues,
                            " cells, with indices that all start at 0 or all at 1");
            }
            if (cell + 1 != cells.end() && cell[1].Key() == cell->Key())
            {
                throw Error(name,
                            ": ",
                            set.NameCell(problem, wanted.subband, wanted.ap, wanted.ue),
                            " is repeated, on lines ",
                            cell->line,
                            " and ",
                            cell[1].line);
            }
            set.values.push_back(cell->value);
        }
    }
    return set;
}

} // namespace

ChannelSet
ParseChannels(const std::string& name, std::string_view bytes, const ArrayChoice& choice)
{
    if (!IsArrayFile(name, bytes, choice))
    {
        return ChannelsFromTable(name, bytes);
    }
    // The libraries that read arrays open a file by its path.
    const ScratchFolder scratch;
    const std::string path = scratch.GetPath() + "/channels";
    WriteFile(path, bytes);
    return ReadChannelArray(name, path, bytes, choice);
}

ChannelSet
ReadChannels(const std::string& path, const ArrayChoice& choice)
{
    std::error_code ignored;
    std::string start(ARRAY_SIGNATURE_BYTES, '\0');
    RequireUnchangedInput(path);
    if (std::filesystem::is_regular_file(path, ignored) &&
        std::filesystem::file_size(path) <= MAX_FILE_BYTES &&
        std::ifstream(path, std::ios::binary).read(start.data(), ARRAY_SIGNATURE_BYTES) &&
        IsArrayFile(path, start, choice))
    {
        ChannelSet set = ReadChannelArray(path, path, start, choice);
        RequireUnchangedInput(path);
        return set;
    }
    return ParseChannels(path, ReadInputFile(path), choice);
}

std::string
ChannelSet::NameCell(int problem, int subband, int ap, int ue) const
{
    return Concat("problem ",
                  problem,
                  subbands > 1 ? Concat(", subband ", subband) : "",
                  ", ap ",
                  ap,
                  ", ue ",
                  ue);
}

ChannelSet
ChannelSet::Without(const std::vector<bool>& marked) const
{
    ChannelSet rest{aps, ues, firstIndex, {}, {}, subbands, seconds};
    const auto size = std::ptrdiff_t(CountValues());
    for (std::size_t n = 0; n < numbers.size(); ++n)
    {
        if (!marked.at(n))
        {
            const auto first = values.begin() + std::ptrdiff_t(n) * size;
            rest.numbers.push_back(numbers[n]);
            rest.values.insert(rest.values.end(), first, first + size);
        }
    }
    return rest;
}

} // namespace ns3::cran
