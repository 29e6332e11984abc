// SPDX-License-Identifier: MIT

#include "a2g-long-run.h"

#include "ns3/cran-estimate.h"
#include "ns3/cran-statistics.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

namespace
{

using Halves = std::array<FileTally, 2>;

double
CountFiles(const Halves& halves)
{
    return halves[0].files + halves[1].files;
}

double
MeanSeconds(const Halves& halves)
{
    return (halves[0].seconds + halves[1].seconds) / CountFiles(halves);
}

/// @return each aircraft's time on the line a + b t through the evaluator's times t; 0 for one that
/// has none
std::vector<double>
FitLine(const std::vector<Halves>& aircraft, const std::vector<double>& perSecond)
{
    // The noise grows with the time, so the fit is of the measured over the evaluator's time,
    // against 1 / t.
    std::array<double, 5> sums{};
    for (std::size_t n = 0; n < aircraft.size(); ++n)
    {
        if (const double weight = CountFiles(aircraft[n]); weight > 0 && perSecond[n] > 0)
        {
            const double x = perSecond[n];
            const double y = MeanSeconds(aircraft[n]) * x;
            sums = {sums[0] + weight,
                    sums[1] + weight * x,
                    sums[2] + weight * y,
                    sums[3] + weight * x * x,
                    sums[4] + weight * x * y};
        }
    }
    const double x = sums[1] / sums[0];
    const double y = sums[2] / sums[0];
    const double spread = sums[3] / sums[0] - x * x;
    const double fastest = *std::max_element(perSecond.begin(), perSecond.end());
    // The line must rise, and stay well above zero.
    const double a = spread > 1e-9 * x * x
                         ? std::clamp((sums[4] / sums[0] - x * y) / spread, -y / fastest / 2, y / x)
                         : 0;
    std::vector<double> seconds(aircraft.size());
    for (std::size_t n = 0; n < aircraft.size(); ++n)
    {
        seconds[n] = perSecond[n] > 0 && sums[0] > 0 ? a + (y - a * x) / perSecond[n] : 0;
    }
    return seconds;
}

/// @return the variance of the aircraft's relative distance from the line: the true one, and
/// chance's for one file
std::pair<double, double>
SplitVariance(const std::vector<Halves>& aircraft, const std::vector<double>& fitted)
{
    double weights = 0;
    double products = 0;
    double squares = 0;
    double count = 0;
    for (std::size_t n = 0; n < aircraft.size(); ++n)
    {
        const auto& [one, other] = aircraft[n];
        if (one.files > 0 && other.files > 0 && fitted[n] > 0)
        {
            const double a = one.seconds / one.files / fitted[n] - 1;
            const double b = other.seconds / other.files / fitted[n] - 1;
            const double weight = 1 / (1 / one.files + 1 / other.files);
            weights += weight;
            products += weight * a * b;
            squares += weight * (a - b) * (a - b);
            ++count;
        }
    }
    return count > 0 ? std::pair(std::max(0.0, products / weights), squares / count)
                     : std::pair(0.0, 1.0);
}

} // namespace

LongRunEstimator::LongRunEstimator(double fileMegabits,
                                   std::vector<double> evaluatorMbps,
                                   double percentile)
    : m_fileMegabits(fileMegabits),
      m_evaluatorMbps(std::move(evaluatorMbps)),
      m_percentile(percentile)
{
}

std::vector<double>
LongRunEstimator::FindThroughputs(const std::vector<const Block*>& blocks,
                                  const std::vector<bool>& nothing) const
{
    constexpr std::ptrdiff_t FEWEST_AIRCRAFT = 10;
    std::vector<Halves> aircraft(m_evaluatorMbps.size());
    std::vector<double> perSecond(aircraft.size());
    for (std::size_t n = 0; n < aircraft.size(); ++n)
    {
        perSecond[n] = nothing[n] ? 0 : m_evaluatorMbps[n] / m_fileMegabits;
        for (std::size_t b = 0; b < blocks.size(); ++b)
        {
            FileTally& half = aircraft[n].at(2 * b / blocks.size());
            half = {half.files + (*blocks[b])[n].files, half.seconds + (*blocks[b])[n].seconds};
        }
    }
    if (std::count_if(aircraft.begin(), aircraft.end(), [](const Halves& one) {
            return CountFiles(one) > 0;
        }) < std::min(FEWEST_AIRCRAFT, std::ptrdiff_t(aircraft.size())))
    {
        return {};
    }
    const std::vector<double> fitted = FitLine(aircraft, perSecond);
    const auto [real, chance] = SplitVariance(aircraft, fitted);
    std::vector<double> mbps;
    for (std::size_t n = 0; n < aircraft.size(); ++n)
    {
        const double files = CountFiles(aircraft[n]);
        if (nothing[n] || (files == 0 && m_evaluatorMbps[n] == 0))
        {
            mbps.push_back(0);
        }
        else if (files > 0)
        {
            const double kept =
                fitted[n] > 0 && chance > 0 ? std::sqrt(real / (real + chance / files)) : 1;
            mbps.push_back(m_fileMegabits /
                           (fitted[n] + kept * (MeanSeconds(aircraft[n]) - fitted[n])));
        }
        else if (fitted[n] > 0)
        {
            mbps.push_back(m_fileMegabits / fitted[n]);
        }
    }
    return mbps;
}

LongRunEstimator::Result
LongRunEstimator::Estimate(const std::vector<Block>& blocks, const std::vector<bool>& overrun) const
{
    std::vector<const Block*> all(blocks.size());
    std::transform(blocks.begin(), blocks.end(), all.begin(), [](const Block& block) {
        return &block;
    });
    const double value = Percentile(FindThroughputs(all, overrun), m_percentile);
    // A percentile jumps from one aircraft to the next, which would pass for noise.
    const auto smooth = [&](const std::vector<const Block*>& some) {
        return MeanAroundPercentile(FindThroughputs(some, overrun),
                                    m_percentile,
                                    std::min({10.0, m_percentile / 2, 50 - m_percentile / 2}));
    };

    // The jackknife over the blocks.
    std::vector<double> pseudoValues;
    for (std::size_t b = 0; b < all.size(); ++b)
    {
        std::vector<const Block*> others = all;
        others.erase(others.begin() + std::ptrdiff_t(b));
        pseudoValues.push_back(double(all.size() - 1) * smooth(others));
    }
    const double half = EstimateMean(pseudoValues).halfWidth;

    // Queues that are still filling show as a fall from the first half to the second.
    const auto middle = all.begin() + std::ptrdiff_t(all.size() / 2);
    const double fall = std::fmax(0, smooth({all.begin(), middle}) - smooth({middle, all.end()}));

    // So slowly that no run shows it, those of a sector that the evaluator finds overloaded may
    // fill for ever.
    std::vector<bool> doomed = overrun;
    for (std::size_t n = 0; n < doomed.size(); ++n)
    {
        doomed[n] = doomed[n] || m_evaluatorMbps[n] == 0;
    }
    const double low = std::min(value, Percentile(FindThroughputs(all, doomed), m_percentile)) -
                       std::hypot(half, fall);
    return {std::isnan(half) ? NAN : value, {std::max(0.0, low), value + half}};
}

} // namespace ns3::cran
