// SPDX-License-Identifier: MIT

#ifndef CRAN_RANKS_H
#define CRAN_RANKS_H

#include <functional>
#include <vector>

namespace ns3::cran
{

/**
 * @ingroup cran
 * The processes of an MPI job. Without a launcher such as mpirun or srun there is one, and MPI is
 * not started. A process has one Ranks at most in its life.
 */
class Ranks
{
  public:
    Ranks();
    ~Ranks();
    Ranks(const Ranks&) = delete;
    Ranks& operator=(const Ranks&) = delete;

    int GetRank() const
    {
        return m_rank;
    }

    int GetCount() const
    {
        return m_count;
    }

    bool IsFirst() const
    {
        return m_rank == 0;
    }

    /// @return this process's share of its machine's cores
    int CountLocalCores() const;

    /// Replaces the values, on every rank, by their sums over the ranks.
    void Sum(std::vector<double>& values) const;

    /// Runs a step on every rank and waits for all. If it throws on any, it throws on all.
    void Together(const std::function<void()>& step) const;

  private:
    bool m_started{false};
    int m_rank{0};
    int m_count{1};
    int m_localCount{1};
};

/// @return the size of the job as its launcher states it; 0 without one
long CountLaunched();

/// For work that is not spread: under a launcher, only the first rank does it. @return its status
int RunOnFirstRank(const std::function<int()>& body);

} // namespace ns3::cran

#endif // CRAN_RANKS_H
