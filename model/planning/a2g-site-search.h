// SPDX-License-Identifier: MIT

#ifndef A2G_SITE_SEARCH_H
#define A2G_SITE_SEARCH_H

#include "a2g-site-selection.h"

namespace ns3::cran
{

/// Improves networks of candidate sites on one sample of aircraft.
class SiteSearch
{
  public:
    struct Site
    {
        int candidate;
        double bearingDeg;
        std::vector<double> tiltsDeg;
    };

    struct Network
    {
        std::vector<Site> sites;
        double guide{-HUGE_VAL}; ///< what moves improve: it is smooth, and tells networks without
                                 ///< throughput apart
        double score{-HUGE_VAL}; ///< what counts in the end
    };

    /// All three must outlive it.
    SiteSearch(const A2gRequest& request, const SiteGoal& goal, const A2gScene& scene);

    /// @return the system and the load for each sector of a network of so many sites
    std::pair<A2gSystem, double> ShareLoad(std::size_t sites) const;

    A2gOutcome Evaluate(const std::vector<Site>& sites, const A2gScene& scene) const;

    /// Adds the site that helps most, and then exchanges sites while that helps.
    void Grow(Network& network);

    /// Tries every set of as many candidates, if there are few such sets, and keeps the best.
    void Exhaust(Network& network);

    /// Moves every azimuth and tilt.
    void Tune(Network& network);

    /// @return the percentile's throughput with every candidate, perfect antennas, and no
    /// interference or queue
    double FindBound() const;

    int CountCalls() const
    {
        return m_calls;
    }

  private:
    std::vector<Network> Judge(std::vector<std::vector<Site>> trials);
    /// @return whether the best of some trials is better than a network, which it then replaces
    bool TakeBest(Network& network, std::vector<std::vector<Site>> trials);
    void TuneSite(Network& network, std::size_t place, double stepDeg);
    bool Exchange(Network& network);

    /// @return the root of each point's spectral efficiency from a site alone, which favours those
    /// that have little
    std::vector<float> FindRates(const Site& site) const;
    /// @return for each point, the best of those from some sites, but for one
    std::vector<float> FindBestRates(const std::vector<Site>& sites, std::size_t except) const;
    /// @return some sites with one more, for the few candidates that promise most
    std::vector<std::vector<Site>> ListAdditions(const std::vector<Site>& sites,
                                                 std::size_t except,
                                                 std::size_t count) const;
    std::vector<double> ChooseTilts(const std::vector<Site>& sites) const;

    const A2gRequest& m_request;
    const SiteGoal& m_goal;
    const A2gScene& m_scene;
    /// For each candidate, some ways to turn it, each with its rates at the first tilts.
    std::vector<std::vector<std::pair<double, std::vector<float>>>> m_turns;
    int m_calls{0};
};

} // namespace ns3::cran

#endif // A2G_SITE_SEARCH_H
