// SPDX-License-Identifier: MIT

#include "a2g-site-search.h"

#include "a2g-interference.h"

#include "ns3/cran-error.h"
#include "ns3/cran-parallel.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-units.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

constexpr double FIRST_TILT_DEG = 15;

/// @return what a site's rates add to the best so far
double
FindPromise(const std::vector<float>& best, const std::vector<float>& own)
{
    float sum = 0;
    for (std::size_t p = 0; p < best.size(); ++p)
    {
        sum += std::max(0.0F, own[p] - best[p]);
    }
    return sum;
}

} // namespace

SiteSearch::SiteSearch(const A2gRequest& request, const SiteGoal& goal, const A2gScene& scene)
    : m_request(request),
      m_goal(goal),
      m_scene(scene),
      m_turns(scene.sites)
{
    const int turns = goal.turns ? std::max(2, 12 / request.sectors) : 1;
    ParallelFor(scene.sites, request.threads, [&](int candidate, int) {
        for (int n = 0; n < turns; ++n)
        {
            const double bearing =
                90 - request.system.azimuthDeg + 360.0 * n / turns / request.sectors;
            m_turns[candidate].emplace_back(bearing,
                                            FindRates({candidate, bearing, ChooseTilts({})}));
        }
    });
}

std::pair<A2gSystem, double>
SiteSearch::ShareLoad(std::size_t sites) const
{
    A2gSystem system = m_request.system;
    const double aircraft = m_goal.airborne / double(sites * m_request.sectors);
    system.aircraftPerSector = std::clamp(aircraft, 1e-4, 1000.0);
    return {system, aircraft * m_goal.rateMbps};
}

A2gOutcome
SiteSearch::Evaluate(const std::vector<Site>& sites, const A2gScene& scene) const
{
    std::vector<int> chosen;
    std::vector<double> tilts;
    std::vector<double> bearings;
    for (const Site& site : sites)
    {
        chosen.push_back(site.candidate);
        bearings.push_back(site.bearingDeg);
        tilts.insert(tilts.end(), site.tiltsDeg.begin(), site.tiltsDeg.end());
    }
    A2gScene part = scene.Select(chosen);
    part.bearingsDeg = bearings;
    const auto [system, load] = ShareLoad(sites.size());
    return A2gEvaluator(system, part, m_request.sectors, tilts).Evaluate(load);
}

std::vector<SiteSearch::Network>
SiteSearch::Judge(std::vector<std::vector<Site>> trials)
{
    std::vector<Network> networks(trials.size());
    ParallelFor(int(trials.size()), m_request.threads, [&](int n, int) {
        A2gOutcome outcome;
        try
        {
            outcome = Evaluate(networks[n].sites = std::move(trials[n]), m_scene);
        }
        catch (const Error&)
        {
            return; // Its utilisations do not settle, so it stays the worst.
        }
        // These few Mbit/s decide only where the percentile cannot.
        const double excess = std::max(0.0, outcome.GetPeakUtilisation() - 1);
        double tieBreak = 3 * (1 - outcome.unservedShare) - std::log1p(excess);
        for (const double mbps : outcome.throughputMbps)
        {
            tieBreak += std::log1p(mbps) / m_scene.points;
        }
        const double own = outcome.GetPercentile(m_request.percentile);
        const bool carried = outcome.GetPeakUtilisation() < 1;
        networks[n].guide =
            tieBreak + (carried ? 3 + (own + outcome.GetMeanAround(m_request.percentile)) / 2 : 0);
        networks[n].score = 1e-3 * networks[n].guide + (carried ? own : 0);
    });
    m_calls += int(networks.size());
    return networks;
}

bool
SiteSearch::TakeBest(Network& network, std::vector<std::vector<Site>> trials)
{
    bool better = false;
    for (Network& trial : Judge(std::move(trials)))
    {
        if (trial.guide > network.guide + 1e-6)
        {
            network = std::move(trial);
            better = true;
        }
    }
    return better;
}

std::vector<float>
SiteSearch::FindRates(const Site& site) const
{
    const A2gSystem& system = m_request.system;
    A2gScene alone = m_scene.Select({site.candidate});
    alone.bearingsDeg = {site.bearingDeg};
    std::vector<float> rates = Interference::FindSnrs(system, alone, site.tiltsDeg);
    const RateCurve curve = system.GetRateCurve();
    for (float& value : rates)
    {
        value = float(std::sqrt(curve(value)));
    }
    return rates;
}

std::vector<float>
SiteSearch::FindBestRates(const std::vector<Site>& sites, std::size_t except) const
{
    std::vector<float> best(m_scene.points);
    for (std::size_t n = 0; n < sites.size(); ++n)
    {
        const std::vector<float> own = n == except ? best : FindRates(sites[n]);
        std::transform(own.begin(), own.end(), best.begin(), best.begin(), [](float a, float b) {
            return std::max(a, b);
        });
    }
    return best;
}

std::vector<double>
SiteSearch::ChooseTilts(const std::vector<Site>& sites) const
{
    std::vector<double> all;
    for (const Site& site : sites)
    {
        all.insert(all.end(), site.tiltsDeg.begin(), site.tiltsDeg.end());
    }
    return m_request.tiltsDeg.empty()
               ? std::vector<double>(m_request.sectors,
                                     all.empty() ? FIRST_TILT_DEG : std::rint(Percentile(all, 50)))
               : m_request.tiltsDeg;
}

std::vector<std::vector<SiteSearch::Site>>
SiteSearch::ListAdditions(const std::vector<Site>& sites,
                          std::size_t except,
                          std::size_t count) const
{
    const std::vector<float> best = FindBestRates(sites, except);
    std::vector<std::tuple<double, int, double>> ranking;
    for (int candidate = 0; candidate < m_scene.sites; ++candidate)
    {
        if (std::none_of(sites.begin(), sites.end(), [candidate](const Site& site) {
                return site.candidate == candidate;
            }))
        {
            auto& entry = ranking.emplace_back(HUGE_VAL, candidate, 0);
            for (const auto& [bearing, rates] : m_turns[candidate])
            {
                entry = std::min(entry, {-FindPromise(best, rates), candidate, bearing});
            }
        }
    }
    std::sort(ranking.begin(), ranking.end());
    ranking.resize(std::min(ranking.size(), count));
    std::vector<std::vector<Site>> trials;
    const std::vector<double> tilts = ChooseTilts(sites);
    for (const auto& [promise, candidate, bearing] : ranking)
    {
        std::vector<Site>& trial = trials.emplace_back(sites);
        (except < sites.size() ? trial[except]
                               : trial.emplace_back()) = {candidate, bearing, tilts};
    }
    return trials;
}

void
SiteSearch::TuneSite(Network& network, std::size_t place, double stepDeg)
{
    // A move is of the whole site's azimuth, or of one sector's tilt.
    for (int sector = m_goal.turns ? -1 : 0;
         sector < (m_request.tiltsDeg.empty() ? m_request.sectors : 0);
         ++sector)
    {
        std::vector<std::vector<Site>> trials(2, network.sites);
        for (const int way : {0, 1})
        {
            Site& site = trials[way][place];
            const double step = way == 0 ? -stepDeg : stepDeg;
            if (sector < 0)
            {
                site.bearingDeg += 2 * step;
                continue;
            }
            site.tiltsDeg[sector] = std::clamp(site.tiltsDeg[sector] + step, 0.0, MAX_TILT_DEG);
        }
        TakeBest(network, std::move(trials));
    }
}

void
SiteSearch::Tune(Network& network)
{
    const std::size_t count = network.sites.size();
    for (const double step :
         count <= 12 ? std::vector{20.0, 10.0, 10.0, 5.0, 2.0} : std::vector{10.0, 4.0})
    {
        for (std::size_t place = 0; place < count; ++place)
        {
            TuneSite(network, place, step);
        }
    }
}

bool
SiteSearch::Exchange(Network& network)
{
    // An evaluation costs as much as its network is large, so a large one tries its least useful
    // sites alone.
    const std::size_t count = network.sites.size();
    std::vector<std::pair<double, std::size_t>> uses;
    std::vector<std::vector<float>> rates;
    std::vector<std::array<float, 2>> top(m_scene.points);
    for (const Site& site : network.sites)
    {
        const std::vector<float>& own = rates.emplace_back(FindRates(site));
        for (int p = 0; p < m_scene.points; ++p)
        {
            top[p] = {std::max(top[p][0], own[p]),
                      std::max(top[p][1], std::min(top[p][0], own[p]))};
        }
    }
    for (std::size_t place = 0; place < count; ++place)
    {
        double& use = uses.emplace_back(0, place).first;
        for (int p = 0; p < m_scene.points; ++p)
        {
            use += std::max(0.0F, rates[place][p] - top[p][1]);
        }
    }
    std::sort(uses.begin(), uses.end());
    uses.resize(std::clamp<std::size_t>(200 / count, 2, count));
    bool better = false;
    for (const auto& [use, place] : uses)
    {
        if (TakeBest(
                network,
                ListAdditions(network.sites, place, std::clamp<std::size_t>(200 / count, 4, 24))))
        {
            TuneSite(network, place, 10);
            better = true;
        }
    }
    return better;
}

void
SiteSearch::Grow(Network& network)
{
    const std::size_t count = network.sites.size() + 1;
    network.guide = -HUGE_VAL;
    if (!TakeBest(
            network,
            ListAdditions(network.sites, SIZE_MAX, std::clamp<std::size_t>(800 / count, 8, 200))))
    {
        throw Error("the sectors' utilisations do not settle for any ",
                    count,
                    " sites; change the rate a little");
    }
    TuneSite(network, count - 1, 15);
    TuneSite(network, count - 1, 7);
    for (int round = 0; count > 1 && round < (count <= 20 ? 3 : 1) && Exchange(network); ++round)
    {
    }
}

void
SiteSearch::Exhaust(Network& network)
{
    constexpr double MOST_SETS = 2000;
    constexpr std::size_t FINALISTS = 10;
    const auto count = int(network.sites.size());
    double sets = 1;
    for (int n = 0; n < count; ++n)
    {
        sets *= double(m_scene.sites - n) / (n + 1);
    }
    if (sets > MOST_SETS || count > 12)
    {
        return;
    }
    std::vector<bool> taken(m_scene.sites);
    std::fill_n(taken.begin(), count, true);
    std::vector<std::vector<Site>> trials;
    do
    {
        std::vector<Site>& trial = trials.emplace_back();
        for (int candidate = 0; candidate < m_scene.sites; ++candidate)
        {
            if (taken[candidate])
            {
                trial.push_back(
                    {candidate, m_turns[candidate][0].first, ChooseTilts(network.sites)});
            }
        }
    } while (std::prev_permutation(taken.begin(), taken.end()));
    std::vector<Network> networks = Judge(std::move(trials));
    std::stable_sort(networks.begin(), networks.end(), [](const Network& a, const Network& b) {
        return a.score > b.score;
    });
    networks.resize(std::min(networks.size(), FINALISTS));
    for (Network& finalist : networks)
    {
        network = finalist.score > network.score ? finalist : network;
        Tune(finalist);
        network = finalist.score > network.score ? finalist : network;
    }
}

double
SiteSearch::FindBound() const
{
    const A2gSystem& system = m_request.system;
    const double peak = system.GetSnrAtMetre() * FromDb(system.elementGainDb) * system.arrayRows *
                        system.arrayColumns;
    std::vector<double> mbps(m_scene.points);
    for (std::size_t n = 0; n < m_scene.lines.size(); ++n)
    {
        mbps[n % mbps.size()] = std::max(mbps[n % mbps.size()], m_scene.lines[n].spreading);
    }
    for (double& value : mbps)
    {
        value = system.GetRateCurve()(peak * value) * system.bandwidthHz / 1e6;
    }
    return Percentile(mbps, m_request.percentile);
}

} // namespace ns3::cran
