// SPDX-License-Identifier: MIT

#include "a2g-search.h"

#include "ns3/cran-parallel.h"
#include "ns3/cran-random.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

bool
SameConfig(const A2gConfig& a, const A2gConfig& b)
{
    return a.isdMetres == b.isdMetres && a.tiltsDeg == b.tiltsDeg && a.loadMbps == b.loadMbps;
}

bool
WorseTrial(const VerifiedSearch::Trial& a, const VerifiedSearch::Trial& b)
{
    return a.verdict.GetScore() < b.verdict.GetScore();
}

} // namespace

VerifiedSearch::VerifiedSearch(const A2gStudy& study, SearchSpace space, int threads)
    : m_study(study),
      m_space(std::move(space)),
      m_free(m_space.ListFree()),
      m_threads(threads)
{
}

A2gConfig
VerifiedSearch::Tidy(A2gConfig config) const
{
    // A plan is printed and typed in again, so it has no more digits than an antenna can be set to.
    for (const int n : m_free)
    {
        config[n] = n == 0 ? std::rint(config[n] / 100) * 100 : std::rint(config[n] * 10) / 10;
    }
    config = m_space.Confine(std::move(config));
    if (!m_study.HasFixedScene() && m_space.highest.tiltsDeg != m_space.lowest.tiltsDeg)
    {
        const std::vector<double> tilts = config.tiltsDeg;
        const std::vector<int>& order = FindCanonicalOrder(m_study.GetSymmetries(), tilts);
        for (std::size_t s = 0; s < tilts.size(); ++s)
        {
            config.tiltsDeg[s] = tilts[order[s]];
        }
    }
    return config;
}

const VerifiedSearch::Trial*
VerifiedSearch::Find(const A2gConfig& config) const
{
    const auto found =
        std::find_if(m_trials.begin(), m_trials.end(), [&config](const Trial& trial) {
            return SameConfig(trial.config, config);
        });
    return found == m_trials.end() ? nullptr : &*found;
}

void
VerifiedSearch::Verify(const std::vector<A2gConfig>& configs)
{
    const std::size_t first = m_trials.size();
    for (const A2gConfig& config : configs)
    {
        if (Find(Tidy(config)) == nullptr)
        {
            m_trials.push_back({Tidy(config), {}});
        }
    }
    ParallelFor(int(m_trials.size() - first), m_threads, [&](int n, int) {
        m_trials[first + n].verdict = m_study.Judge(m_trials[first + n].config);
    });
}

const VerifiedSearch::Trial&
VerifiedSearch::GetBest() const
{
    return *std::max_element(m_trials.begin(), m_trials.end(), WorseTrial);
}

std::vector<A2gConfig>
VerifiedSearch::KeepDistinct(const std::vector<A2gConfig>& configs,
                             int count,
                             double distance) const
{
    std::vector<A2gConfig> kept;
    for (auto next = configs.begin(); next != configs.end() && int(kept.size()) < count; ++next)
    {
        const A2gConfig config = Tidy(*next);
        const auto near = [&](const A2gConfig& other) {
            return std::all_of(m_free.begin(), m_free.end(), [&](int n) {
                return std::abs(config[n] - other[n]) <
                       distance * (m_space.highest[n] - m_space.lowest[n]);
            });
        };
        if (std::none_of(kept.begin(), kept.end(), near))
        {
            kept.push_back(config);
        }
    }
    return kept;
}

std::vector<A2gConfig>
VerifiedSearch::ListBest(int count, double distance) const
{
    std::vector<Trial> ranked = m_trials;
    std::stable_sort(ranked.rbegin(), ranked.rend(), WorseTrial);
    std::vector<A2gConfig> configs;
    configs.reserve(ranked.size());
    for (const Trial& trial : ranked)
    {
        configs.push_back(trial.config);
    }
    return KeepDistinct(configs, count, distance);
}

void
VerifiedSearch::Propose(A2gSurrogate& surrogate, const OptimiserOptions& options)
{
    std::vector<A2gConfig> configs =
        KeepDistinct(OptimiseOnSurrogate(surrogate, m_space, options), 16, 0.03);
    // Near overload the surrogate is flat at zero. Equal tilts share the load best, so they are
    // tried too.
    A2gConfig level = configs[0];
    for (int tilt = 0; tilt <= MAX_TILT_DEG; tilt += 10)
    {
        std::fill(level.tiltsDeg.begin(), level.tiltsDeg.end(), tilt);
        configs.push_back(level);
    }
    Verify(configs);
}

void
VerifiedSearch::Refit(A2gSurrogate& surrogate)
{
    KeyedRandom random{4};
    std::vector<A2gConfig> around;
    for (const A2gConfig& centre : ListBest(3, 0.1))
    {
        for (std::size_t sample = 0; sample < 20 * m_free.size(); ++sample)
        {
            A2gConfig& config = around.emplace_back(centre);
            for (const int n : m_free)
            {
                config[n] +=
                    0.1 * random.Gaussian().real() * (m_space.highest[n] - m_space.lowest[n]);
            }
        }
    }
    Verify(around);
    std::vector<A2gDataSet::Row> rows;
    for (const Trial& trial : m_trials)
    {
        if (trial.config.loadMbps <= surrogate.GetHighest().loadMbps)
        {
            rows.push_back({trial.config, trial.verdict.throughputMbps, false});
        }
    }
    if (!rows.empty())
    {
        surrogate.Refit(rows, m_threads);
    }
}

void
VerifiedSearch::Polish(int starts)
{
    for (A2gConfig centre : ListBest(starts, 0.08))
    {
        for (double step = 6 / MAX_TILT_DEG; step > 0.5 / MAX_TILT_DEG;)
        {
            std::vector<A2gConfig> moves;
            for (const double sign : {-1.0, 1.0})
            {
                // Sectors take aircraft from one another, so tilts often gain only by moving
                // together.
                A2gConfig together = centre;
                for (const int n : m_free)
                {
                    const double change = sign * step * (m_space.highest[n] - m_space.lowest[n]);
                    moves.emplace_back(centre)[n] += change;
                    together[n] += n > 0 && n + 1 < centre.Size() ? change : 0;
                }
                moves.push_back(together);
            }
            Verify(moves);
            const Trial* best = Find(Tidy(centre));
            const Trial* const start = best;
            for (const A2gConfig& move : moves)
            {
                best = WorseTrial(*best, *Find(Tidy(move))) ? Find(Tidy(move)) : best;
            }
            centre = best->config;
            step /= best == start ? 2 : 1;
        }
    }
}

} // namespace ns3::cran
