// SPDX-License-Identifier: MIT

#include "cran-campaign.h"

#include "cran-foreman.h"
#include "cran-ranks.h"
#include "cran-run-pool.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-table-writer.h"

#include <filesystem>
#include <iostream>
#include <optional>
#include <unordered_set>

namespace ns3::cran
{

namespace
{

/// Joins the tables of the runs that are finished, and names the others in failed.csv.
/// @return how many those are
std::size_t
JoinTables(const Campaign& campaign,
           const std::vector<std::size_t>& runs,
           const std::string& folder)
{
    std::vector<std::size_t> finished;
    TableWriter failed(folder + "/failed.csv", "name", Existing::REPLACE);
    for (const std::size_t number : runs)
    {
        if (const std::string name = campaign.name(number); IsFinished(campaign, folder, name))
        {
            finished.push_back(number);
        }
        else
        {
            failed.Row(name);
        }
    }
    failed.Close();
    if (finished.size() == runs.size())
    {
        std::filesystem::remove(folder + "/failed.csv");
    }
    for (std::size_t t = 0; t < campaign.tables.size() && !finished.empty(); ++t)
    {
        OutputFile joined(Concat(folder, "/", campaign.tables[t]), Existing::REPLACE);
        for (const std::size_t number : finished)
        {
            std::string text = ReadFile(
                Concat(GetRunFolder(folder, campaign.name(number)), "/", campaign.tables[t]));
            if (t == 0)
            {
                text.insert(text.size() - 1, campaign.cells(number));
                text.insert(text.find('\n'), campaign.columns);
            }
            joined.Write(
                std::string_view(text).substr(number == finished[0] ? 0 : text.find('\n') + 1));
        }
        joined.Close();
    }
    return runs.size() - finished.size();
}

/// Finds the runs that are new among those wanted, and not finished.
class RoundPlanner
{
  public:
    RoundPlanner(const Campaign& campaign, const std::string& folder)
        : m_campaign(campaign),
          m_folder(folder),
          m_stored(ListRunFolders(folder))
    {
    }

    /// @return the next round's runs; none at the end
    std::vector<double> Next()
    {
        std::vector<double> missing;
        for (std::size_t before = SIZE_MAX; missing.empty() && before != m_met.size();)
        {
            before = m_met.size();
            m_wanted = m_campaign.list();
            for (const std::size_t number : m_wanted)
            {
                if (m_met.insert(number).second && !IsStored(number))
                {
                    missing.push_back(double(number));
                }
            }
            if (const std::size_t added = m_met.size() - before; added > 0)
            {
                std::cerr << Concat(missing.size(),
                                    before > 0 ? " more" : "",
                                    " runs to do",
                                    missing.size() < added
                                        ? Concat(", ", added - missing.size(), " already finished")
                                        : "",
                                    "\n");
            }
        }
        return missing;
    }

    const std::vector<std::size_t>& GetWanted() const
    {
        return m_wanted;
    }

  private:
    bool IsStored(std::size_t number) const
    {
        return !m_stored.empty() && m_stored.count(m_campaign.name(number)) > 0 &&
               IsFinished(m_campaign, m_folder, m_campaign.name(number));
    }

    const Campaign& m_campaign;
    std::string m_folder;
    std::set<std::string> m_stored;
    std::vector<std::size_t> m_wanted;
    std::unordered_set<std::size_t> m_met;
};

} // namespace

std::string
GetRunFolder(const std::string& folder, const std::string& name)
{
    return folder + "/runs/" + name;
}

std::set<std::string>
ListRunFolders(const std::string& folder)
{
    std::set<std::string> names;
    std::error_code none;
    for (const auto& entry : std::filesystem::directory_iterator(folder + "/runs", none))
    {
        names.insert(entry.path().filename());
    }
    return names;
}

Campaign::Outcome
Campaign::Run(const std::string& folder, const Manifest& manifest) const
{
    // An order is the jobs, the rank, and the numbers of its runs. The foreman holds nothing else
    // of them, so that a fork costs the same in a campaign of any size.
    const Foreman foreman([&](const std::vector<std::size_t>& order) {
        const PathGuard guard(folder, folder);
        // The directory may have been replaced before the guard opened it.
        ResultsFolder::RequireUsable(folder, manifest);
        RunInProcesses(*this,
                       {order.begin() + 2, order.end()},
                       folder,
                       int(order[0]),
                       CountLaunched() > 1 ? Concat("rank ", order[1], ": ") : "");
    });
    const Ranks ranks;
    std::optional<ResultsFolder> hold;
    std::optional<RoundPlanner> planner;
    ranks.Together([&] {
        if (ranks.IsFirst())
        {
            hold.emplace(folder, manifest);
            planner.emplace(*this, folder);
            WriteFile(folder + "/unfinished.txt",
                      "The joined tables lack runs until the campaign's command has ended.\n",
                      Existing::REPLACE);
        }
    });
    ranks.Together([&] {
        if (!std::filesystem::exists(folder + "/manifest.json"))
        {
            throw Error("rank ",
                        ranks.GetRank(),
                        " cannot see ",
                        folder,
                        "; give an output folder that all machines share");
        }
        if (Manifest::ReadSettings(folder)["weights"] !=
            Manifest::Settings(manifest.settings)["weights"])
        {
            throw Error("rank ",
                        ranks.GetRank(),
                        " has another controller or other weights than the first; train once, and "
                        "load the result on every rank");
        }
        // Each rank has read the input files itself.
        ResultsFolder::RequireUsable(folder, manifest);
    });
    while (true)
    {
        std::vector<double> round;
        ranks.Together([&] { round = planner ? planner->Next() : round; });
        std::vector<double> count{double(round.size())};
        ranks.Sum(count);
        if (count[0] == 0)
        {
            break;
        }
        round.resize(std::size_t(count[0]));
        ranks.Sum(round);
        std::vector<std::size_t> mine{std::size_t(jobs > 0 ? jobs : ranks.CountLocalCores()),
                                      std::size_t(ranks.GetRank())};
        for (std::size_t n = ranks.GetRank(); n < round.size(); n += ranks.GetCount())
        {
            mine.push_back(std::size_t(round[n]));
        }
        ranks.Together([&] { foreman.Give(mine); });
    }
    std::vector<double> counts{0, 0};
    ranks.Together([&] {
        if (planner)
        {
            RequireSameDirectory(folder);
            counts = {double(planner->GetWanted().size()),
                      double(JoinTables(*this, planner->GetWanted(), folder))};
            std::filesystem::remove(folder + "/unfinished.txt");
        }
    });
    ranks.Sum(counts);
    return {std::size_t(counts[0]), std::size_t(counts[1]), ranks.IsFirst()};
}

} // namespace ns3::cran
