// SPDX-License-Identifier: MIT

#include "a2g-site-selection.h"

#include "a2g-site-search.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// The networks of 1, 2, ... sites, and all that is needed to go on with them.
class SiteLadder
{
  public:
    SiteLadder(const A2gRequest& request, const SiteGoal& goal)
        : m_request(request),
          m_goal(goal),
          m_choosing(request.MakeHalfScene(0)),
          m_checking(request.MakeHalfScene(1)),
          m_search(request, goal, m_choosing)
    {
    }

    /// Refuses at once what not even all the candidates could do.
    void RequireHope() const
    {
        if (const double bound = m_search.FindBound(); bound <= 0 || bound < m_goal.targetMbps)
        {
            throw Error("even with every candidate and no interference, percentile ",
                        m_request.percentile,
                        " gets only ",
                        FormatFixed(bound, 1),
                        " Mbit/s; add candidates, cut the tracks to their region, or ask for less");
        }
    }

    /// Adds a site. @param last whether no more will follow
    void Climb(bool last)
    {
        const std::size_t count = m_network.sites.size() + 1;
        const std::string step = Concat("sites-", count);
        const bool kept = Restore(m_request.progress.LoadNumbers(step), count);
        if (!kept)
        {
            const int before = m_search.CountCalls();
            m_search.Grow(m_network);
            const bool near = m_goal.targetMbps > 0 && m_network.score > 0.98 * m_goal.targetMbps;
            if (last || near || count <= 12 || count % (count / 4) == 0)
            {
                m_search.Tune(m_network);
            }
            m_search.Exhaust(m_network);
            m_calls += m_search.CountCalls() - before;
            m_request.progress.SaveNumbers(step, Flatten());
        }
        const A2gVerdict& verdict = m_curve.emplace_back(
            A2gVerdict::Of(m_search.Evaluate(m_network.sites, m_checking), m_request.percentile));
        m_request.progress.Show(Concat(count,
                                       count == 1 ? " site: " : " sites: ",
                                       FormatFixed(verdict.throughputMbps, 1),
                                       " Mbit/s, ",
                                       FormatFixed(100 * (1 - verdict.unservedShare), 1),
                                       "% covered",
                                       verdict.IsCarried() ? "" : ", overloaded",
                                       kept ? ", kept from before" : ""));
    }

    /// @return the most that any of the first so many networks gives
    double FindBest(std::size_t count) const
    {
        double best = 0;
        for (std::size_t n = 0; n < std::min(count, m_curve.size()); ++n)
        {
            best = std::max(best, m_curve[n].GetScore());
        }
        return best;
    }

    SiteSelection Finish()
    {
        std::vector<SiteSearch::Site> sites = m_network.sites;
        std::sort(sites.begin(), sites.end(), [](const auto& a, const auto& b) {
            return a.candidate < b.candidate;
        });
        SiteSelection selection{m_request.StartPlan(), {}, m_curve};
        A2gPlan& plan = selection.plan;
        plan.sites.clear();
        plan.siteNames.clear();
        const auto horizons = std::make_shared<std::vector<Horizon>>();
        plan.config = {0, std::vector<double>(m_request.sectors), 0};
        for (const SiteSearch::Site& site : sites)
        {
            selection.chosen.push_back(site.candidate);
            plan.sites.push_back(m_request.sites[site.candidate]);
            plan.siteNames.push_back(m_request.siteNames.empty()
                                         ? Concat("site", site.candidate)
                                         : m_request.siteNames[site.candidate]);
            plan.siteBearingsDeg.push_back(site.bearingDeg -
                                           360 * std::floor(site.bearingDeg / 360));
            plan.siteTiltsDeg.insert(plan.siteTiltsDeg.end(),
                                     site.tiltsDeg.begin(),
                                     site.tiltsDeg.end());
            std::transform(site.tiltsDeg.begin(),
                           site.tiltsDeg.end(),
                           plan.config.tiltsDeg.begin(),
                           plan.config.tiltsDeg.begin(),
                           std::plus());
            if (m_request.horizons)
            {
                horizons->push_back((*m_request.horizons)[site.candidate]);
            }
        }
        for (double& tilt : plan.config.tiltsDeg)
        {
            tilt = std::rint(10 * tilt / double(sites.size())) / 10;
        }
        plan.horizons = m_request.horizons ? horizons : nullptr;
        std::tie(plan.system, plan.config.loadMbps) = m_search.ShareLoad(sites.size());
        plan.verifiedMbps = m_curve.back().throughputMbps;
        plan.peakUtilisation = m_curve.back().peakUtilisation;
        plan.unservedShare = m_curve.back().unservedShare;
        plan.searchCalls = m_calls;
        return selection;
    }

    const std::vector<A2gVerdict>& GetCurve() const
    {
        return m_curve;
    }

  private:
    std::vector<double> Flatten() const
    {
        std::vector<double> numbers{double(m_calls)};
        for (const SiteSearch::Site& site : m_network.sites)
        {
            numbers.insert(numbers.end(), {double(site.candidate), site.bearingDeg});
            numbers.insert(numbers.end(), site.tiltsDeg.begin(), site.tiltsDeg.end());
        }
        return numbers;
    }

    bool Restore(const std::vector<double>& numbers, std::size_t count)
    {
        const int size = 2 + m_request.sectors;
        if (numbers.size() != 1 + count * size)
        {
            return false;
        }
        m_calls = int(numbers[0]);
        m_network.sites.clear();
        for (auto next = numbers.begin() + 1; next != numbers.end(); next += size)
        {
            m_network.sites.push_back({int(next[0]), next[1], {next + 2, next + size}});
        }
        return true;
    }

    const A2gRequest& m_request;
    const SiteGoal& m_goal;
    A2gScene m_choosing;
    A2gScene m_checking;
    SiteSearch m_search;
    SiteSearch::Network m_network;
    std::vector<A2gVerdict> m_curve;
    int m_calls{0};
};

/// @return the most sites that the goal allows
std::size_t
CheckGoal(const A2gRequest& request, const SiteGoal& goal)
{
    A2gPlan plan = request.StartPlan();
    plan.config.tiltsDeg =
        request.tiltsDeg.empty()
            ? std::vector<double>(std::clamp(request.sectors, 0, MAX_SECTORS + 1))
            : request.tiltsDeg;
    plan.Validate();
    if (plan.CountSectors() != request.sectors)
    {
        throw Error("there are ",
                    plan.CountSectors(),
                    " tilts for ",
                    request.sectors,
                    " sectors; give one for each");
    }
    if (request.sites.empty() || !(goal.targetMbps > 0 || goal.mostSites > 0) ||
        !(goal.airborne > 0 && goal.rateMbps > 0))
    {
        throw Error("choosing sites needs candidates, traffic, and a target or a number of sites");
    }
    const std::size_t limit =
        std::min<std::size_t>(request.sites.size(), MAX_STREAMS / request.sectors);
    if (goal.targetMbps == 0 && std::size_t(goal.mostSites) > limit)
    {
        throw Error("cannot choose ",
                    goal.mostSites,
                    " sites: there are ",
                    request.sites.size(),
                    " candidates, and a network is limited to ",
                    MAX_STREAMS,
                    " sectors");
    }
    return goal.mostSites > 0 ? std::min<std::size_t>(goal.mostSites, limit) : limit;
}

} // namespace

SiteSelection
SelectSites(const A2gRequest& request, const SiteGoal& goal)
{
    const std::size_t most = CheckGoal(request, goal);
    SiteLadder ladder(request, goal);
    ladder.RequireHope();
    for (std::size_t count = 1; count <= most; ++count)
    {
        ladder.Climb(count == most);
        const double best = ladder.FindBest(count);
        if (goal.targetMbps > 0 && best >= goal.targetMbps)
        {
            return ladder.Finish();
        }
        const bool stalled =
            count >= 20 && best > 0 && best < 1.01 * ladder.FindBest(count * 2 / 3);
        if (goal.targetMbps > 0 && (stalled || count == most))
        {
            throw Error("no choice reaches the target of ",
                        goal.targetMbps,
                        " Mbit/s at percentile ",
                        request.percentile,
                        ": up to ",
                        count,
                        " sites give at best ",
                        FormatFixed(best, 1),
                        " Mbit/s",
                        stalled ? ", and more have stopped helping" : "",
                        "; lower the target or the rate, or allow more sites");
        }
    }
    if (const A2gVerdict& last = ladder.GetCurve().back(); last.GetScore() <= 0)
    {
        throw Error("the best ",
                    most,
                    " sites ",
                    last.IsCarried()
                        ? Concat("leave ",
                                 FormatFixed(100 * last.unservedShare, 0),
                                 "% of the aircraft out of coverage, so percentile ",
                                 request.percentile,
                                 " gets nothing")
                        : Concat("cannot carry the load: the busiest sector would need ",
                                 FormatFixed(100 * last.peakUtilisation, 0),
                                 "% of its time"),
                    "; allow more sites, or ask for less");
    }
    return ladder.Finish();
}

} // namespace ns3::cran
