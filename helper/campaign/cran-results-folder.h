// SPDX-License-Identifier: MIT

#ifndef CRAN_RESULTS_FOLDER_H
#define CRAN_RESULTS_FOLDER_H

#include "ns3/cran-file.h"
#include "ns3/cran-options.h"

#include <map>
#include <optional>
#include <string>

namespace ns3::cran
{

/// What a results folder records of the work that made it, as manifest.json.
struct Manifest
{
    using Settings = std::map<std::string, std::map<std::string, std::string>>;

    std::string kind; ///< "comparison", "plan" or "flights"
    std::string command;
    /// What decides the results, by section. Two manifests with the same are the same work.
    Settings settings;
    /// If set, it turns the settings of earlier work into these, wherever these only add to them.
    std::function<void(Settings& earlier)> grow;

    /**
     * Records the options, every attribute's default, the seed, the versions and the code.
     * @param folderKind the kind
     * @param options as parsed
     * @param files the options that name files, which are recorded by their contents
     */
    Manifest(std::string folderKind, const Options& options, const std::vector<std::string>& files);

    /// @return the settings of a folder; none if it has no manifest that can be read
    static Settings ReadSettings(const std::string& folder);
};

/// @return what stands for a file in a manifest: its fingerprint
std::string DescribeContents(const std::string& path);

/// Holds a results folder for one piece of work, against other work and against other processes.
class ResultsFolder
{
  public:
    /// Makes the folder, or takes up one whose manifest is the same or grows into this. Any other
    /// is refused untouched.
    ResultsFolder(const std::string& path, const Manifest& manifest);

    /// Throws as the constructor would for a folder that holds something else, and changes nothing.
    static void RequireUsable(const std::string& path, const Manifest& manifest);

    /// Enters a file that a run reads into the manifest, or throws if that has other contents for
    /// it.
    static void RecordRunInput(const std::string& directory, const std::string& path);

  private:
    std::optional<FileLock> m_lock;
};

} // namespace ns3::cran

#endif // CRAN_RESULTS_FOLDER_H
