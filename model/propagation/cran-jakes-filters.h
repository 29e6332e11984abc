// SPDX-License-Identifier: MIT

#ifndef CRAN_JAKES_FILTERS_H
#define CRAN_JAKES_FILTERS_H

#include "ns3/cran-matrix.h"

#include <map>
#include <vector>

namespace ns3::cran
{

/**
 * Wiener filters that predict fading of unit power from evenly spaced, noisy samples, newest first.
 * A hypothesis is a Doppler spread under Jakes's correlation J0, and a noise floor, which stands
 * for what that model leaves out, such as a UE that turns. Links differ in their noise, so there is
 * a filter for each hypothesis and each level on a geometric grid of noise variances.
 */
class JakesFilters
{
  public:
    struct Filter
    {
        RealVector weights;
        double correlation; ///< of its output with the value that it predicts
        double signalGain;  ///< the power of its output without noise
        double noiseGain;   ///< the same for noise of unit variance alone
        double noiseFloor;  ///< of its hypothesis
    };

    /// The samples of the links of one level, each scaled to that level's noise variance.
    struct Samples
    {
        double linkCount{0};
        RealMatrix scatter; ///< taps by taps: the sum of Re(x x^H) over those links
    };

    /// @param minNoise the variance of a sample's error that every link has at least
    explicit JakesFilters(double minNoise);

    /// @return the level that is nearest to a noise variance
    int FindLevel(double noise) const;

    double GetLevelNoise(int level) const;

    /// @return the negative log-likelihood of samples under each hypothesis
    RealVector ComputeCosts(const std::map<int, Samples>& samplesByLevel);

    /// @return the hypothesis of the least cost. That is a static channel, unless the costs show
    /// motion significantly.
    static int ChooseHypothesis(RealVector costs);

    /// @return the filter of so many taps that looks ahead from the newest sample by so many
    /// spacings
    const Filter& Get(int hypothesis, int level, int taps, double lead);

  private:
    /// What the hypotheses of one noise variance make of some number of taps.
    struct Bank
    {
        RealMatrix inverses; ///< each column is the inverse of a covariance
        RealVector logDeterminants;
    };

    /// @return the noise that a hypothesis's floor leaves a level
    double GetNoise(std::size_t floor, int level) const;

    const Bank& GetBank(double noise, int taps);

    double m_minNoise;
    std::map<std::pair<double, int>, Bank> m_banks;
    std::map<std::tuple<int, int, int, double>, Filter> m_filters;
};

} // namespace ns3::cran

#endif // CRAN_JAKES_FILTERS_H
