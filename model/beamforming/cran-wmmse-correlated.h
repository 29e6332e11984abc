// SPDX-License-Identifier: MIT

#ifndef CRAN_WMMSE_CORRELATED_H
#define CRAN_WMMSE_CORRELATED_H

#include "cran-unit-reception.h"

namespace ns3::cran
{

/// Where WmmseIteration stands.
struct WmmsePoint
{
    ComplexPlane<double> beams;
    ComplexPlane<double> heard; ///< H^H V

    // Under multivariate compression; otherwise without rows.
    ComplexPlane<double> root;      ///< L, whose diagonal may have any phases
    ComplexPlane<double> rootHeard; ///< H^H L
};

/// Sets the root from a feedback, whose row j is column j of L without its diagonal, and the beams.
void SetRoot(const UnitProblem<double>& problem,
             const ComplexPlane<double>& feedback,
             WmmsePoint& point);

/// The reverse of SetRoot().
void GetFeedback(const WmmsePoint& point, ComplexPlane<double>& feedback);

/// As UnitReception::Measure(), at a point with a root.
void MeasureCorrelated(const UnitProblem<double>& problem,
                       const WmmsePoint& point,
                       UnitReception<double>& reception);

/**
 * WmmseIteration's step under multivariate compression. The columns of L are beams that carry
 * nothing, so row i of [V, L] again follows its residual r. Its diagonal entry is tied to the
 * length of the rest, and that length is (|r| + |r_ii| / sqrt(beta)) / A_ii, or at most 1.
 * @param problem the problem
 * @param priced h_ik c_k
 * @param price one row: c
 * @param curvature one row: A_ii
 * @param residual B_i plus the row's own share of A V; overwritten
 * @param point which it improves
 */
void SweepCorrelated(const UnitProblem<double>& problem,
                     const ComplexPlane<double>& priced,
                     const Plane<double>& price,
                     const Plane<double>& curvature,
                     ComplexPlane<double>& residual,
                     WmmsePoint& point);

} // namespace ns3::cran

#endif // CRAN_WMMSE_CORRELATED_H
