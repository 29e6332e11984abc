// SPDX-License-Identifier: MIT

#ifndef A2G_SEARCH_H
#define A2G_SEARCH_H

#include "a2g-optimiser-network.h"

namespace ns3::cran
{

/// Finds the best configuration of a space: the surrogate proposes, and the evaluator decides.
class VerifiedSearch
{
  public:
    struct Trial
    {
        A2gConfig config;
        A2gVerdict verdict;
    };

    VerifiedSearch(const A2gStudy& study, SearchSpace space, int threads);

    /// Runs Algorithm 1 and verifies its best distinct candidates.
    void Propose(A2gSurrogate& surrogate, const OptimiserOptions& options);

    /// Evaluates configurations around the best so far, and refits the surrogate to them.
    void Refit(A2gSurrogate& surrogate);

    /// Climbs on the evaluator, by a pattern search, from so many of the best distinct trials.
    void Polish(int starts);

    /// Evaluates those of the configurations that are new.
    void Verify(const std::vector<A2gConfig>& configs);

    const Trial& GetBest() const;

    int CountCalls() const
    {
        return int(m_trials.size());
    }

  private:
    /// @return up to so many of the configurations, in order, none within a distance of another
    std::vector<A2gConfig> KeepDistinct(const std::vector<A2gConfig>& configs,
                                        int count,
                                        double distance) const;
    std::vector<A2gConfig> ListBest(int count, double distance) const;
    const Trial* Find(const A2gConfig& config) const;
    A2gConfig Tidy(A2gConfig config) const;

    const A2gStudy& m_study;
    SearchSpace m_space;
    std::vector<int> m_free;
    int m_threads;
    std::vector<Trial> m_trials;
};

} // namespace ns3::cran

#endif // A2G_SEARCH_H
