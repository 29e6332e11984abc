// SPDX-License-Identifier: MIT

#include "cran-run-pool.h"

#include "cran-foreman.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <sys/wait.h>

namespace ns3::cran
{

namespace
{

/// In a run's process, the directory of its campaign.
std::optional<std::string> g_runningInDirectory;

[[noreturn]] void
RunInChild(const Campaign& campaign, std::size_t index, const std::string& folder)
{
    g_runningInDirectory = folder;
    const std::string done = GetRunFolder(folder, campaign.name(index));
    const std::string partial = done + ".partial";
    const int status = RunProgram("run " + campaign.name(index), [&] {
        PathGuard::RequireAllIntact();
        std::filesystem::remove_all(partial);
        MakeFolder(partial);
        campaign.run(index, partial);
        PathGuard::RequireAllIntact();
        std::filesystem::remove_all(done);
        std::filesystem::rename(partial, done);
        return 0;
    });
    std::_Exit(status);
}

/// The processes of the runs that are under way.
class RunPool
{
  public:
    RunPool(const Campaign& campaign, const std::string& directory)
        : m_campaign(campaign),
          m_directory(directory)
    {
        // Blocked, the signal stays pending for sigtimedwait().
        sigemptyset(&m_childSignal);
        sigaddset(&m_childSignal, SIGCHLD);
        sigprocmask(SIG_BLOCK, &m_childSignal, nullptr);
    }

    int GetRunningCount() const
    {
        return int(m_processes.size());
    }

    void StartRun(std::size_t number)
    {
        const pid_t child = ForkTied();
        if (child == 0)
        {
            sigprocmask(SIG_UNBLOCK, &m_childSignal, nullptr);
            RunInChild(m_campaign, number, m_directory);
        }
        const std::string name = m_campaign.name(number);
        m_processes.emplace(child, Process{name, {"run " + name, m_campaign.runTimeoutSeconds}});
    }

    /// Waits until one run has ended, and reports it if it has failed.
    void WaitForRun()
    {
        constexpr double SLOW_FACTOR = 4; // over the longest run that has finished
        const timespec interval{0, Watchdog::POLL_MILLISECONDS * 1000000L};
        while (true)
        {
            int status = 0;
            const pid_t child = waitpid(-1, &status, WNOHANG);
            if (child < 0 && errno != EINTR)
            {
                throw Error("lost the runs' processes: ", std::strerror(errno));
            }
            RequireSameDirectory(m_directory);
            for (auto& [pid, process] : m_processes)
            {
                if (pid != child && process.watchdog.Poll(SLOW_FACTOR * m_longestSeconds))
                {
                    process.timedOut = true;
                    kill(pid, SIGKILL);
                }
            }
            if (const auto entry = m_processes.extract(child))
            {
                FinishRun(entry.mapped(), status);
                return;
            }
            sigtimedwait(&m_childSignal, nullptr, &interval);
        }
    }

  private:
    struct Process
    {
        std::string name;
        Watchdog watchdog;
        bool timedOut{false};
    };

    void FinishRun(const Process& process, int status)
    {
        if (IsFinished(m_campaign, m_directory, process.name))
        {
            m_longestSeconds = std::max(m_longestSeconds, process.watchdog.GetSeconds());
            return;
        }
        std::string cause = status == 0 ? ": it ended without results" : "";
        if (process.timedOut)
        {
            cause = Concat(": it passed the --runTimeout of ", m_campaign.runTimeoutSeconds, " s");
        }
        else if (WIFSIGNALED(status))
        {
            cause = Concat(": ", strsignal(WTERMSIG(status)));
        }
        std::cerr << Concat("run ", process.name, " failed", cause, "\n");
        std::filesystem::remove_all(GetRunFolder(m_directory, process.name) + ".partial");
    }

    const Campaign& m_campaign;
    const std::string& m_directory;
    sigset_t m_childSignal{};
    std::map<pid_t, Process> m_processes;
    double m_longestSeconds{0};
};

} // namespace

bool
IsFinished(const Campaign& campaign, const std::string& folder, const std::string& name)
{
    return std::all_of(
        campaign.tables.begin(),
        campaign.tables.end(),
        [&](const std::string& table) {
            const std::string path = Concat(GetRunFolder(folder, name), "/", table);
            const std::string text = std::filesystem::exists(path) ? ReadFile(path) : "";
            return std::count(text.begin(), text.end(), '\n') > 1 && text.back() == '\n';
        });
}

void
RequireSameDirectory(const std::string& directory)
{
    PathGuard::RequireAllIntact();
    if (!std::filesystem::exists(directory + "/manifest.json"))
    {
        throw Error(directory, "/manifest.json was deleted while this command was running");
    }
}

bool
Campaign::IsInRun()
{
    return g_runningInDirectory.has_value();
}

void
Campaign::RecordInput(const std::string& path)
{
    ResultsFolder::RecordRunInput(g_runningInDirectory.value(), path);
}

void
RunInProcesses(const Campaign& campaign,
               const std::vector<std::size_t>& indices,
               const std::string& folder,
               int jobs,
               const std::string& who)
{
    RunPool pool(campaign, folder);
    Stopwatch sinceShown;
    for (std::size_t started = 0, finished = 0; finished < indices.size();)
    {
        while (started < indices.size() && pool.GetRunningCount() < jobs)
        {
            pool.StartRun(indices[started++]);
        }
        pool.WaitForRun();
        if (++finished == indices.size() || sinceShown.GetSeconds() > 1)
        {
            sinceShown = {};
            std::cerr << Concat(who, finished, " of ", indices.size(), " runs finished\n");
        }
    }
}

} // namespace ns3::cran
