// SPDX-License-Identifier: MIT

#include "cran-results-folder.h"

#include "cran-code-fingerprint.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"
#include "ns3/rng-seed-manager.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace ns3::cran
{

namespace
{

constexpr int MANIFEST_VERSION = 1;

/// The section of the files that runs turn out to read, which no command line shows.
constexpr const char* RUN_INPUTS = "run_inputs";

void
RequireRecordedContents(const std::string& directory,
                        const std::string& path,
                        const std::string& recorded)
{
    if (DescribeContents(path) != recorded)
    {
        throw Error(directory,
                    " holds another campaign: its runs read the file ",
                    path,
                    std::filesystem::exists(path) ? " with other contents" : ", which is missing",
                    "; restore the file, or choose another --output");
    }
}

nlohmann::json
ToJson(const Manifest& manifest)
{
    nlohmann::json json = manifest.settings;
    json["format_version"] = MANIFEST_VERSION;
    json["kind"] = manifest.kind;
    json["command"] = manifest.command;
    return nlohmann::json::parse(
        json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace

std::string
DescribeContents(const std::string& path)
{
    namespace fs = std::filesystem;
    // A folder or a huge file goes by names, sizes and times.
    const auto stamp = [&path](const fs::path& file) {
        return Concat(file.lexically_relative(path).string(),
                      " ",
                      fs::file_size(file),
                      " ",
                      fs::last_write_time(file).time_since_epoch().count());
    };
    if (fs::is_directory(path))
    {
        std::set<std::string> stamps;
        for (const auto& entry :
             fs::recursive_directory_iterator(path,
                                              fs::directory_options::follow_directory_symlink))
        {
            stamps.insert(entry.is_regular_file() ? stamp(entry) : "");
        }
        return "contents " + Fingerprint(Join({stamps.begin(), stamps.end()}, "\n"));
    }
    if (!fs::is_regular_file(path))
    {
        return "contents " + path;
    }
    RequireUnchangedInput(path);
    return "contents " + (fs::file_size(path) > MAX_FILE_BYTES / 8 ? Fingerprint(stamp(path))
                                                                   : FingerprintInputFile(path));
}

Manifest::Settings
Manifest::ReadSettings(const std::string& folder)
{
    Settings settings;
    if (std::filesystem::is_regular_file(folder + "/manifest.json"))
    {
        const auto json =
            nlohmann::json::parse(ReadFile(folder + "/manifest.json"), nullptr, false);
        for (const auto& [name, section] : json.items())
        {
            if (section.is_object() &&
                std::all_of(section.begin(), section.end(), [](const auto& value) {
                    return value.is_string();
                }))
            {
                section.get_to(settings[name]);
            }
        }
    }
    return settings;
}

Manifest::Manifest(std::string folderKind,
                   const Options& options,
                   const std::vector<std::string>& files)
    : kind(std::move(folderKind)),
      command(options.GetCommand())
{
    auto& given = settings["options"] = options.GetGiven();
    for (const char* harmless : {"output", "jobs", "threads", "runTimeout", "RngRun", "RngSeed"})
    {
        given.erase(harmless);
    }
    for (const std::string& name : files)
    {
        if (!options.Has(name))
        {
            continue;
        }
        std::vector<std::string> paths =
            name == "weights" ? Split(given[name], ',') : std::vector{given[name]};
        for (std::string& path : paths)
        {
            // Each run reads the weights again, while cran-train may be replacing them.
            if (name == "weights")
            {
                PinInputFile(path);
            }
            path = DescribeContents(path);
        }
        given[name] = Join(paths, ",");
    }
    settings["attributes"] = ListDefaults();
    settings["seeds"] = {{"RngSeed", std::to_string(RngSeedManager::GetSeed())},
                         {"RngRun", std::to_string(RngSeedManager::GetRun())}};
    settings["versions"] = {{"cran", CRAN_VERSION},
                            {"ns-3", CRAN_NS3_VERSION},
                            {"code", FingerprintCode()}};
    settings["files"] = ListNamedFiles();
}

void
ResultsFolder::RequireUsable(const std::string& path, const Manifest& manifest)
{
    namespace fs = std::filesystem;
    fs::path existing = fs::absolute(path);
    for (std::error_code ignored; !fs::exists(existing, ignored); existing = existing.parent_path())
    {
    }
    if (!fs::exists(path))
    {
        if (!fs::is_directory(existing) || access(existing.c_str(), W_OK) != 0)
        {
            throw Error("cannot create the folder ", path, " in ", existing.string());
        }
        return;
    }
    if (!fs::is_directory(path))
    {
        throw Error(path, " is a file; --output must name a folder");
    }
    if (!fs::exists(path + "/manifest.json"))
    {
        for (const auto& entry : fs::directory_iterator(path))
        {
            if (entry.path().filename() != "manifest.json.partial")
            {
                throw Error(
                    path,
                    " is not empty and holds no results of this program; choose another --output");
            }
        }
        return;
    }
    auto stored = nlohmann::json::parse(ReadFile(path + "/manifest.json"), nullptr, false);
    if (!stored.is_object())
    {
        throw Error(path, "/manifest.json is damaged; choose another --output");
    }
    const nlohmann::json wanted = ToJson(manifest);
    stored["command"] = wanted["command"];
    stored.erase(RUN_INPUTS);
    if (manifest.grow)
    {
        Manifest grown = manifest;
        grown.settings = Manifest::ReadSettings(path);
        grown.settings.erase(RUN_INPUTS);
        manifest.grow(grown.settings);
        const nlohmann::json sections = ToJson(grown);
        for (const auto& [name, section] : Manifest::ReadSettings(path))
        {
            stored.erase(name);
        }
        for (const auto& [name, section] : grown.settings)
        {
            stored[name] = sections[name];
        }
    }
    const nlohmann::json changes = nlohmann::json::diff(stored, wanted);
    if (changes.empty())
    {
        return;
    }
    // A changed option says more than what follows from it.
    const auto option =
        std::find_if(changes.begin(), changes.end(), [](const nlohmann::json& change) {
            return change["path"].get<std::string>().rfind("/options/", 0) == 0;
        });
    const nlohmann::json::json_pointer where(
        (option == changes.end() ? changes.back() : *option)["path"].get<std::string>());
    const nlohmann::json::json_pointer code("/versions/code");
    if (option == changes.end() && stored.contains(code) && stored.at(code) != wanted.at(code))
    {
        throw Error(path,
                    " holds results of other code: the program or one of its libraries has been "
                    "changed and rebuilt since; choose another --output");
    }
    if (option == changes.end() && where.back() == "warmUp")
    {
        const auto earlier = stored.value(where, "");
        throw Error(path,
                    " holds runs with a warm-up of ",
                    earlier,
                    ", but the points of this command share one of ",
                    wanted.value(where, ""),
                    "; choose another --output, or keep the shorter one with --warmUp=",
                    earlier);
    }
    const auto show = [&where](const nlohmann::json& json) {
        return json.contains(where) ? json.at(where).dump() : "not given";
    };
    throw Error(path,
                " already holds another campaign or its results: there ",
                where.back(),
                " is ",
                show(stored),
                ", and here it is ",
                show(wanted),
                manifest.grow ? ". Lists may grow, but must keep their earlier values" : "",
                "; choose another --output");
}

ResultsFolder::ResultsFolder(const std::string& path, const Manifest& manifest)
{
    RequireUsable(path, manifest);
    MakeFolder(path);
    m_lock.emplace(path, path);
    RequireUsable(path, manifest);
    const Manifest::Settings stored = Manifest::ReadSettings(path);
    Manifest current = manifest;
    if (const auto inputs = stored.find(RUN_INPUTS); inputs != stored.end())
    {
        for (const auto& [input, contents] : inputs->second)
        {
            RequireRecordedContents(path, input, contents);
        }
        current.settings.insert(*inputs);
    }
    if (!std::filesystem::exists(path + "/manifest.json") ||
        (manifest.grow && stored != current.settings))
    {
        WriteFile(path + "/manifest.json", ToJson(current).dump(2) + "\n", Existing::REPLACE);
    }
}

void
ResultsFolder::RecordRunInput(const std::string& directory, const std::string& path)
{
    constexpr double LOCK_TIMEOUT_SECONDS = 600;
    const std::string manifestPath = directory + "/manifest.json";
    auto manifest = nlohmann::json::parse(ReadFile(manifestPath));
    if (!manifest[RUN_INPUTS].contains(path))
    {
        const std::string contents = DescribeContents(path);
        const FileLock lock(manifestPath + ".lock", manifestPath, LOCK_TIMEOUT_SECONDS);
        // Another run may have recorded it meanwhile.
        manifest = nlohmann::json::parse(ReadFile(manifestPath));
        if (manifest[RUN_INPUTS].emplace(path, contents).second)
        {
            WriteFile(manifestPath, manifest.dump(2) + "\n", Existing::REPLACE);
            return;
        }
    }
    RequireRecordedContents(directory, path, manifest[RUN_INPUTS][path]);
}

} // namespace ns3::cran
