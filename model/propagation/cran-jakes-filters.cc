// SPDX-License-Identifier: MIT

#include "cran-jakes-filters.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::cran
{

namespace
{

constexpr int SPREADS = 100;

/// The first keeps the covariances invertible.
constexpr std::array<double, 4> NOISE_FLOORS{1e-8, 1e-6, 1e-4, 3e-3};

constexpr double LEVEL_RATIO = 3;

/// @return the correlation over so many spacings
double
Correlate(int hypothesis, double lag)
{
    // The greatest Doppler shift goes in steps of 8% up to two turns in a spacing.
    const int spread = hypothesis % SPREADS;
    return spread == 0 ? 1 : j0(4 * M_PI * std::pow(1.08, spread + 1 - SPREADS) * lag);
}

RealMatrix
ComputeJakesCovariance(int hypothesis, double noise, int taps)
{
    const RealVector lags = RealVector::NullaryExpr(taps, [&](Eigen::Index lag) {
        return Correlate(hypothesis, double(lag)) + (lag == 0 ? noise : 0);
    });
    return RealMatrix::NullaryExpr(taps, taps, [&lags](Eigen::Index i, Eigen::Index j) {
        return lags[std::abs(i - j)];
    });
}

} // namespace

JakesFilters::JakesFilters(double minNoise)
    : m_minNoise(std::max(minNoise, NOISE_FLOORS[0]))
{
}

int
JakesFilters::FindLevel(double noise) const
{
    constexpr double MAX_NOISE = 1e4; // beyond which a filter's shape no longer changes
    return noise <= m_minNoise ? 0
                               : int(std::lround(std::log(std::min(noise, MAX_NOISE) / m_minNoise) /
                                                 std::log(LEVEL_RATIO)));
}

double
JakesFilters::GetLevelNoise(int level) const
{
    return m_minNoise * std::pow(LEVEL_RATIO, level);
}

double
JakesFilters::GetNoise(std::size_t floor, int level) const
{
    const double noise = GetLevelNoise(level);
    return NOISE_FLOORS.at(floor) > LEVEL_RATIO * noise ? NOISE_FLOORS.at(floor) : noise;
}

const JakesFilters::Bank&
JakesFilters::GetBank(double noise, int taps)
{
    Bank& bank = m_banks[{noise, taps}];
    if (bank.inverses.size() == 0)
    {
        bank = {RealMatrix(taps * taps, SPREADS), RealVector(SPREADS)};
        for (int spread = 0; spread < SPREADS; ++spread)
        {
            const Eigen::LLT<RealMatrix> factor(ComputeJakesCovariance(spread, noise, taps));
            bank.inverses.col(spread) =
                RealMatrix(factor.solve(RealMatrix::Identity(taps, taps))).reshaped();
            bank.logDeterminants[spread] = 2 * factor.matrixLLT().diagonal().array().log().sum();
        }
    }
    return bank;
}

RealVector
JakesFilters::ComputeCosts(const std::map<int, Samples>& samplesByLevel)
{
    RealMatrix costs = RealMatrix::Zero(SPREADS, NOISE_FLOORS.size());
    RealVector levelCosts;
    for (const auto& [level, samples] : samplesByLevel)
    {
        const Eigen::Map<const RealVector> scatter(samples.scatter.data(), samples.scatter.size());
        for (std::size_t floor = 0; floor < NOISE_FLOORS.size(); ++floor)
        {
            if (floor == 0 || GetNoise(floor, level) != GetNoise(floor - 1, level))
            {
                const Bank& bank = GetBank(GetNoise(floor, level), int(samples.scatter.rows()));
                levelCosts =
                    bank.inverses.transpose() * scatter + samples.linkCount * bank.logDeterminants;
            }
            costs.col(Eigen::Index(floor)) += levelCosts;
        }
    }
    return costs.reshaped();
}

int
JakesFilters::ChooseHypothesis(RealVector costs)
{
    // A filter that extrapolates noise is far worse than the last sample. Noise alone gains this
    // log-likelihood over the static hypothesis about once in a thousand times.
    constexpr double SIGNIFICANT_NATS = 6;
    for (Eigen::Index hypothesis = 0; hypothesis < costs.size(); hypothesis += SPREADS)
    {
        costs[hypothesis] -= SIGNIFICANT_NATS;
    }
    return int(std::min_element(costs.begin(), costs.end()) - costs.begin());
}

const JakesFilters::Filter&
JakesFilters::Get(int hypothesis, int level, int taps, double lead)
{
    constexpr std::size_t MOST_KEPT = 100000;
    if (m_filters.size() > MOST_KEPT)
    {
        m_filters.clear();
    }
    Filter& filter = m_filters[{hypothesis, level, taps, lead}];
    if (filter.weights.size() == 0)
    {
        const RealVector ahead = RealVector::NullaryExpr(taps, [&](Eigen::Index tap) {
            return Correlate(hypothesis, lead + double(tap));
        });
        const double noise = GetNoise(hypothesis / SPREADS, level);
        filter.weights = ComputeJakesCovariance(hypothesis, noise, taps).llt().solve(ahead);
        filter.correlation = ahead.dot(filter.weights);
        filter.noiseGain = filter.weights.squaredNorm();
        filter.signalGain = filter.correlation - noise * filter.noiseGain;
        filter.noiseFloor = noise > GetLevelNoise(level) ? noise : NOISE_FLOORS[0];
    }
    return filter;
}

} // namespace ns3::cran
