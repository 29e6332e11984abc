// SPDX-License-Identifier: MIT

#ifndef A2G_STUDY_H
#define A2G_STUDY_H

#include "a2g-evaluator.h"

#include <optional>

namespace ns3::cran
{

/// Orders of a site's sectors that give the same network, turned or mirrored.
using SectorOrders = std::vector<std::vector<int>>;

/// @return the order that makes the tilts lexicographically greatest; there is at least one order
const std::vector<int>& FindCanonicalOrder(const SectorOrders& orders,
                                           const std::vector<double>& tiltsDeg);

/// @ingroup cran
/// The evaluator's word on a configuration.
struct A2gVerdict
{
    double throughputMbps{0}; ///< at the study's percentile
    double peakUtilisation{0};
    double unservedShare{0};

    static A2gVerdict Of(const A2gOutcome& outcome, double percentile)
    {
        return {outcome.GetPercentile(percentile),
                outcome.GetPeakUtilisation(),
                outcome.unservedShare};
    }

    bool IsCarried() const
    {
        return peakUtilisation < 1;
    }

    /// @return what the planner maximises; under overload it still points towards less of it
    double GetScore() const
    {
        return IsCarried() ? throughputMbps : -peakUtilisation;
    }
};

/// @ingroup cran
/// A function from configurations to one percentile of throughput. Its calls may run on threads.
class A2gStudy
{
  public:
    /// The sample points in a cell of the grid.
    static constexpr int POINTS = 1280;

    /// Studies the endless hexagonal grid, or if given a fixed scene that, whatever the ISD.
    A2gStudy(const A2gSystem& system,
             int sectors,
             double percentile,
             std::optional<A2gScene> scene = {});

    A2gVerdict Judge(const A2gConfig& config) const;

    /// Judges one geometry at several loads, which costs little more than at one.
    std::vector<A2gVerdict> Judge(const A2gConfig& config,
                                  const std::vector<double>& loadsMbps) const;

    /// @return the fixed scene, or the folded one of an ISD
    std::shared_ptr<const A2gScene> GetScene(double isdMetres) const;

    /// @return all that decides its results apart from the configuration and the percentile
    std::string Describe() const;

    int CountSectors() const
    {
        return m_sectors;
    }

    double GetPercentile() const
    {
        return m_percentile;
    }

    bool HasFixedScene() const
    {
        return m_scene != nullptr;
    }

    const SectorOrders& GetSymmetries() const
    {
        return m_symmetries;
    }

  private:
    A2gSystem m_system;
    int m_sectors;
    double m_percentile;
    std::shared_ptr<const A2gScene> m_scene;
    SectorOrders m_symmetries;
};

} // namespace ns3::cran

#endif // A2G_STUDY_H
