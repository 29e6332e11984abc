// SPDX-License-Identifier: MIT

#ifndef A2G_EVALUATOR_H
#define A2G_EVALUATOR_H

#include "a2g-scene.h"

#include <memory>

namespace ns3::cran
{

class Interference;

/// @ingroup cran
/// The steady state of a scene under a load.
struct A2gOutcome
{
    std::vector<double>
        throughputMbps;              ///< for each point; 0 out of coverage or in an overloaded cell
    std::vector<double> sinrDb;      ///< for each point, the mean in dB
    std::vector<double> utilisation; ///< for each cell; 1 or more means overload

    /// For each cell, the time that the aircraft which other tilts might reach, but these do not,
    /// would need at the lowest rate. It counts towards overload, so that no plan carries a load by
    /// shedding it.
    std::vector<double> shed;
    double unservedShare{0}; ///< of the points, out of coverage

    double GetPercentile(double percent) const;
    /// @return the mean of the percentiles around one. That one alone ignores most sectors, and so
    /// guides no search.
    double GetMeanAround(double percent) const;
    /// @return the highest utilisation, with the time for what was shed
    double GetPeakUtilisation() const;
};

/**
 * @ingroup cran
 * The system-level model. Each point is served by its strongest sector, which shares its time among
 * its transfers (a processor-sharing queue). Sectors are coupled through their utilisation, which
 * is found as a fixed point. One object serves one geometry and any number of loads.
 */
class A2gEvaluator
{
  public:
    /// @param system the radio parameters
    /// @param scene the geometry
    /// @param sectors of a site
    /// @param tiltsDeg one for each sector of a site, or unless the scene is folded of every site
    /// in turn
    A2gEvaluator(const A2gSystem& system,
                 const A2gScene& scene,
                 int sectors,
                 const std::vector<double>& tiltsDeg);
    ~A2gEvaluator();

    /// @param loadMbps the payload offered to each sector, on average
    A2gOutcome Evaluate(double loadMbps) const;

    /// @return for each sector of a site, the far sites' interference over the noise if always on
    const std::vector<double>& GetFarOverNoise() const;

    /// @return each point's serving sector: its site times the sectors of a site, plus its sector
    const std::vector<int>& GetServingSectors() const;

  private:
    A2gSystem m_system;
    std::unique_ptr<const Interference> m_interference;
    std::vector<bool> m_beyondReach; ///< the points that a loss puts beyond any sector's peak gain
};

} // namespace ns3::cran

#endif // A2G_EVALUATOR_H
