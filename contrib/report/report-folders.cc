// SPDX-License-Identifier: MIT

#include "report-folders.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-run-columns.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::cran
{

namespace
{

using Section = std::map<std::string, std::string>;
using Sections = std::map<std::string, Section>;

/// @return a manifest's texts by section, with those of no section under ""; none without one
Sections
ReadManifest(const std::string& folder)
{
    const std::string path = folder + "/manifest.json";
    if (!std::filesystem::exists(path))
    {
        return {};
    }
    const auto manifest = nlohmann::json::parse(ReadFile(path), nullptr, false);
    if (!manifest.is_object() ||
        (manifest.contains("format_version") && !manifest["format_version"].is_number()))
    {
        throw Error(path, " is damaged");
    }
    if (manifest.value("format_version", 1.0) > 1)
    {
        throw Error(path, " is from a later release of cran; use that release's cran-report");
    }
    Sections sections;
    for (const auto& [name, value] : manifest.items())
    {
        if (value.is_object())
        {
            if (!std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_string)))
            {
                throw Error(path, " is damaged: ", Quote(name), " holds other than texts");
            }
            value.get_to(sections[name]);
        }
        else if (value.is_string())
        {
            value.get_to(sections[""][name]);
        }
    }
    return sections;
}

/// @return the options that decide results and in which the folders differ, but for swept ones
std::set<std::string>
ListDifferences(std::vector<Sections>& manifests, const Section& swept)
{
    const std::set<std::string> harmless{"controllers",
                                         "combiner",
                                         "weights",
                                         "runs",
                                         "precision",
                                         "maxRuns",
                                         "metric",
                                         "plots",
                                         "traces",
                                         "pcap",
                                         "saveChannels"};
    std::set<std::string> options;
    for (Sections& one : manifests)
    {
        for (Sections& other : manifests)
        {
            for (const auto& [option, text] : one["options"])
            {
                const auto found = other["options"].find(option);
                if (harmless.count(option) == 0 && swept.count(GetSettingColumn(option)) == 0 &&
                    (found == other["options"].end() || found->second != text))
                {
                    options.insert(option);
                }
            }
        }
    }
    return options;
}

/// @return whether a name may stand for different controllers in the folders, and no shared run
/// would show it
bool
MayConfuse(std::vector<Sections>& manifests)
{
    Sections known;
    for (Sections& manifest : manifests)
    {
        for (const char* section : {"weights", "run_inputs"})
        {
            for (const auto& [name, fingerprint] : manifest[section])
            {
                if (known[section].emplace(name, fingerprint).first->second != fingerprint)
                {
                    return true;
                }
            }
        }
        if (manifest["versions"] != manifests[0]["versions"] &&
            manifest["seeds"] != manifests[0]["seeds"])
        {
            return true;
        }
    }
    return false;
}

} // namespace

void
AddProvenance(const std::string& folder, ReportPage& page)
{
    Sections manifest = ReadManifest(folder);
    if (manifest.empty())
    {
        return;
    }
    page.AddTable("How " + folder + " was made",
                  {},
                  {manifest[""]["command"],
                   Concat("cran ",
                          manifest["versions"]["cran"],
                          " on ns-",
                          manifest["versions"]["ns-3"],
                          "; RngSeed ",
                          manifest["seeds"]["RngSeed"],
                          ", first RngRun ",
                          manifest["seeds"]["RngRun"],
                          ". manifest.json has every attribute.")});
    if (manifest["options"].count("channels") > 0)
    {
        page.AddWarning("Every run replayed the same channel file, so the intervals do not cover "
                        "the variation between channels.");
    }
}

std::string
FindCampaignMetric(const std::string& folder)
{
    return ReadManifest(folder)["options"]["metric"];
}

RunTable
ReadComparisons(const std::vector<std::string>& folders)
{
    std::vector<RunSource> sources;
    std::vector<Sections> manifests;
    Section swept;
    for (const std::string& folder : folders)
    {
        Sections& manifest = manifests.emplace_back(ReadManifest(folder));
        sources.push_back({folder + "/runs.csv",
                           ReadFile(folder + "/runs.csv"),
                           manifest.count("swept") > 0 ? Section() : AssumeSettings()});
        swept.insert(manifest["swept"].begin(), manifest["swept"].end());
    }
    const std::set<std::string> differences = ListDifferences(manifests, swept);
    // A manifest knows a file only by its fingerprint, and runs of other seeds are no pairs.
    const auto isApart = [&](Sections& manifest) {
        const auto text = manifest["options"].find(differences.empty() ? "" : *differences.begin());
        return (text != manifest["options"].end() && text->second.rfind("contents ", 0) == 0) ||
               (swept.count("RngSeed") == 0 &&
                manifest["seeds"]["RngSeed"] != manifests[0]["seeds"]["RngSeed"]);
    };
    std::set<std::string> warmUps;
    for (Sections& manifest : manifests)
    {
        warmUps.insert(manifest["shared"]["warmUp"]);
    }
    warmUps.erase("");
    // A default warm-up that differs is one more difference.
    const bool otherWarmUp = warmUps.size() > 1 && differences.count("warmUp") == 0;
    const bool byFolder = differences.size() > 1 || otherWarmUp || MayConfuse(manifests) ||
                          std::any_of(manifests.begin(), manifests.end(), isApart);
    if (!byFolder && !differences.empty())
    {
        swept[GetSettingColumn(*differences.begin())] = *differences.begin();
    }
    for (std::size_t n = 0; n < sources.size(); ++n)
    {
        for (const auto& [column, option] : swept)
        {
            const Section& given = manifests[n][option == "RngSeed" ? "seeds" : "options"];
            sources[n].settings[column] = given.count(option) > 0 ? given.at(option) : "default";
        }
    }
    const auto joinByFolder = [&] {
        for (std::size_t n = 0; n < sources.size(); ++n)
        {
            sources[n].settings["folder"] = folders[n];
        }
        return JoinRunTables(sources);
    };
    try
    {
        return byFolder ? joinByFolder() : JoinRunTables(sources);
    }
    catch (const Error&)
    {
        // The folders disagree on a run. Any other fault comes again.
        return joinByFolder();
    }
}

} // namespace ns3::cran
