// SPDX-License-Identifier: MIT

#ifndef CRAN_CAMPAIGN_H
#define CRAN_CAMPAIGN_H

#include "cran-results-folder.h"

#include "ns3/cran-units.h"

namespace ns3::cran
{

/**
 * Runs many simulations, each in a process of its own, on the cores of every rank. A run writes
 * its tables into a folder that is renamed to FOLDER/runs/NAME when it is whole, so the same
 * campaign started again does only what is missing. Ranks must share the file system.
 */
struct Campaign
{
    /// Numbers the runs that are wanted, in the tables' order. The first rank asks it once it holds
    /// the folder, and again after each round, until it adds none.
    std::function<std::vector<std::size_t>()> list;
    std::function<std::string(std::size_t number)> name; ///< of a run, fit for a folder
    /// Does a run, in a new process, and writes each of the tables into the folder.
    std::function<void(std::size_t number, const std::string& folder)> run;
    std::vector<std::string> tables; ///< file names; each is joined over the runs, in order
    int jobs{0}; ///< processes at a time on this rank; 0 for its share of the cores
    double runTimeoutSeconds{
        INF}; ///< of wall-clock time, after which a run is killed and has failed

    /// More columns for the first table, and a run's cells for them, each after a comma.
    std::string columns{};
    std::function<std::string(std::size_t number)> cells{[](std::size_t) { return ""; }};

    struct Outcome
    {
        std::size_t runs;
        std::size_t failed;
        bool first; ///< whether this is the first rank
    };

    /// Reports progress and failures on standard error. It starts and ends MPI, under a launcher.
    Outcome Run(const std::string& folder, const Manifest& manifest) const;

    /// @return whether this process is that of a run
    static bool IsInRun();

    /// Enters a file that the run of this process has read into the manifest. It throws if other
    /// runs have read other contents.
    static void RecordInput(const std::string& path);
};

/// @return the folder of a run
std::string GetRunFolder(const std::string& folder, const std::string& name);

/// @return the names in a campaign's folder of runs
std::set<std::string> ListRunFolders(const std::string& folder);

} // namespace ns3::cran

#endif // CRAN_CAMPAIGN_H
