// SPDX-License-Identifier: MIT

#ifndef CRAN_WMMSE_BLOCKS_H
#define CRAN_WMMSE_BLOCKS_H

#include "cran-unit-reception.h"

#include "ns3/cran-cholesky.h"

namespace ns3::cran
{

/// Applies a problem's mask, scales each group of rows that is outside its ball onto it if asked,
/// and then all by the common factor of (15).
void FitGroups(const UnitProblem<double>& problem, ComplexPlane<double>& beams, bool clip);

/**
 * WmmseIteration's step for a problem with a mask or shared power limits. The rows of a group
 * become (A + mu I)^-1 R together, where A is their block of the curvature and mu the least price
 * that keeps them in their ball, found by Newton's method from its last value.
 */
class BlockSweep
{
  public:
    /// Forgets the prices.
    void Begin(const UnitProblem<double>& problem);

    /**
     * @param problem with groups
     * @param priced h_ik c_k
     * @param target one row: w_k (h_k^H v_k) / N_k
     * @param curvature one row: A_ii
     * @param beams V, which it improves
     * @param heard H^H V, which it keeps up to date
     */
    void Run(const UnitProblem<double>& problem,
             const ComplexPlane<double>& priced,
             const ComplexPlane<double>& target,
             const Plane<double>& curvature,
             ComplexPlane<double>& beams,
             ComplexPlane<double>& heard);

  private:
    /// Sets m_next to the least of the quadratic within the ball.
    void Minimise(double& price);

    std::vector<double> m_prices;    ///< at each group's first row
    ComplexPlane<double> m_block;    ///< A
    ComplexPlane<double> m_residual; ///< R
    ComplexPlane<double> m_next;
    ComplexPlane<double> m_slope;
    Cholesky m_cholesky;
};

} // namespace ns3::cran

#endif // CRAN_WMMSE_BLOCKS_H
