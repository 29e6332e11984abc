// SPDX-License-Identifier: MIT

#ifndef CRAN_COUPLING_H
#define CRAN_COUPLING_H

#include "ns3/cran-unit-problem.h"

namespace ns3::cran
{

/**
 * Finds how alike the UEs' channels are: |h_k^H h_l|^2 / (|h_k|^2 |h_l|^2), and zero for k = l.
 * @param problem the problem
 * @param scratch working memory
 * @param coupling the K by K result
 */
template <typename T>
void
MeasureCoupling(const UnitProblem<T>& problem, ComplexPlane<T>& scratch, Plane<T>& coupling)
{
    Multiply(problem.h.Adjoint(), problem.h, scratch);
    coupling.Resize(problem.ues, problem.ues);
    for (int k = 0; k < problem.ues; ++k)
    {
        for (int b = 0; b < coupling.Blocks(); ++b)
        {
            coupling[k][b] =
                scratch.Power(k, b) / (problem.ueGain(0, k) * problem.ueGain[0][b] + T(1e-20));
        }
        coupling[k][k / LANES<T>] *= 1 - UnitLane<T>(k % LANES<T>);
    }
}

} // namespace ns3::cran

#endif // CRAN_COUPLING_H
