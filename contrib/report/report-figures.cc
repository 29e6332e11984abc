// SPDX-License-Identifier: MIT

#include "report-figures.h"

#include "ns3/cran-file.h"
#include "ns3/cran-gnuplot.h"
#include "ns3/cran-plot-script.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace ns3::cran
{

namespace
{

constexpr std::array<const char*, 4> FIGURE_ENDINGS{".csv", ".gp", ".svg", ".pdf"};

struct IndexEntry
{
    std::string title;
    std::string results;
    std::string fingerprints; ///< of its files as they were written
};

using FigureIndex = std::map<std::string, IndexEntry>;

FigureIndex
ReadIndex(const std::string& path)
{
    FigureIndex index;
    if (!std::filesystem::exists(path))
    {
        return index;
    }
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{"figure", "title", "results", "fingerprints"}});
    const auto get = [&table](const char* column) {
        return std::string(table.GetText(table.GetColumn(column)));
    };
    while (table.Next())
    {
        index[ToFileName(get("figure"))] = {get("title"), get("results"), get("fingerprints")};
    }
    return index;
}

/// @return whether each file that a figure has is as it was written
bool
IsUntouched(const std::string& stem, const std::string& fingerprints)
{
    return std::all_of(FIGURE_ENDINGS.begin(), FIGURE_ENDINGS.end(), [&](const char* ending) {
        return !std::filesystem::exists(stem + ending) ||
               fingerprints.find(Fingerprint(ReadFile(stem + ending))) != std::string::npos;
    });
}

void
DrawFigures(const std::vector<Figure>& figures, const std::string& folder)
{
    std::string script;
    for (const auto& [name, plot] : figures)
    {
        WriteFile(Concat(folder, "/", name, ".csv"), TabulatePlot(plot, true));
        WriteFile(Concat(folder, "/", name, ".gp"), MakeFigureScript(plot, name));
        script += Concat("reset\nload '", name, ".gp'\n");
    }
    RunGnuplot(script, folder);
}

} // namespace

void
SaveFigures(const std::vector<Figure>& figures,
            const std::string& folder,
            const std::string& results)
{
    const ScratchFolder scratch;
    DrawFigures(figures, scratch.GetPath());
    MakeFolder(folder);
    FigureIndex index = ReadIndex(folder + "/figures.csv");
    for (auto entry = index.begin(); entry != index.end();)
    {
        const std::string stem = Concat(folder, "/", entry->first);
        const bool stale =
            entry->second.results == results && IsUntouched(stem, entry->second.fingerprints);
        for (std::size_t n = 0; stale && n < FIGURE_ENDINGS.size(); ++n)
        {
            std::filesystem::remove(stem + FIGURE_ENDINGS.at(n));
        }
        entry = stale ? index.erase(entry) : std::next(entry);
    }
    std::vector<std::string> kept;
    for (const auto& [name, plot] : figures)
    {
        if (!IsUntouched(Concat(folder, "/", name), ""))
        {
            kept.push_back(name);
            continue;
        }
        IndexEntry& entry = index[name] = {plot.title, results, ""};
        for (const char* ending : FIGURE_ENDINGS)
        {
            const std::string bytes = ReadFile(Concat(scratch.GetPath(), "/", name, ending));
            WriteFile(Concat(folder, "/", name, ending), bytes);
            entry.fingerprints += Fingerprint(bytes) + " ";
        }
    }
    TableWriter table(folder + "/figures.csv",
                      "figure,title,results,fingerprints",
                      Existing::REPLACE);
    for (const auto& [name, entry] : index)
    {
        table.Row(name, entry.title, entry.results, Trim(entry.fingerprints));
    }
    table.Close();
    if (const std::size_t count = kept.size(); count > 0)
    {
        kept.resize(std::min<std::size_t>(count, 5));
        throw Error(count,
                    " of the figures in ",
                    folder,
                    " were edited or are of other results, and so were not drawn again: ",
                    Join(kept, ", "),
                    count > kept.size() ? " and others" : "",
                    ". Remove them, or give --plots another folder");
    }
}

} // namespace ns3::cran
