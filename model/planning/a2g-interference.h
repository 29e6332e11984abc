// SPDX-License-Identifier: MIT

#ifndef A2G_INTERFERENCE_H
#define A2G_INTERFERENCE_H

#include "a2g-beam-statistics.h"
#include "a2g-scene.h"

namespace ns3::cran
{

/**
 * The distribution of interference at each point of a scene, for any utilisation of the cells.
 *
 * A cell is a sector, or in a folded scene the same sector of every site. It sends with the
 * probability of its utilisation, at one of its own aircraft, independently of the others. Its gain
 * towards a point is taken as gamma-distributed, with the exact mean and variance. The Laplace
 * transform of the sum is then a product, from which one quadrature gives the mean and variance of
 * the penalty ln(1 + I / N). No random draws are made, so the result is smooth in the parameters.
 */
class Interference
{
  public:
    /// @param tiltsDeg one for each sector of a site, or of every site in turn
    /// @param system the radio parameters
    /// @param scene the geometry
    /// @param sectors of a site
    Interference(const A2gSystem& system,
                 const A2gScene& scene,
                 int sectors,
                 const std::vector<double>& tiltsDeg);

    /// @return each point's SNR from the strongest sector of a scene's one site
    static std::vector<float> FindSnrs(const A2gSystem& system,
                                       const A2gScene& scene,
                                       const std::vector<double>& tiltsDeg);

    struct Penalty
    {
        double noise{1};      ///< N: thermal noise and the far sites' mean, over thermal noise
        Plane<float> moments; ///< rows: the mean and the mean square at each point
    };

    void FindPenalty(const std::vector<double>& utilisation, Penalty& penalty) const;

    int cells;
    std::vector<int> servingLink; ///< for each point: site times sectors, plus sector
    std::vector<float> snr;       ///< for each point
    std::vector<double>
        farOverNoise; ///< for each sector of a site, the far sites' interference if always on

  private:
    using Block = Lanes<float>;

    /// The gain (as an SNR, without the array) and phase steps of links by points.
    struct Links
    {
        Plane<float> gain;
        Plane<float> u;
        Plane<float> v;
    };

    static Links Resolve(const A2gSystem& system,
                         const std::vector<Sightline>& lines,
                         int sites,
                         int sectors,
                         const std::vector<double>& tiltsDeg,
                         const std::vector<double>& bearingsDeg = {});
    BeamStatistics Associate(const A2gSystem& system, const Links& links);
    void Tabulate(const Links& links, const BeamStatistics& beams);

    int m_links;
    std::vector<double> m_nodes; ///< of the quadrature, evenly spaced in ln z
    Plane<float> m_table; ///< 1 minus each link's transform; rows by block of points, link and node
};

} // namespace ns3::cran

#endif // A2G_INTERFERENCE_H
