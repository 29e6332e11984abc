// SPDX-License-Identifier: MIT

#ifndef CRAN_DENSE_INPUTS_H
#define CRAN_DENSE_INPUTS_H

#include "cran-model.h"

#include "ns3/cran-recovery.h"
#include "ns3/cran-unit-reception.h"

namespace ns3::cran
{

/**
 * What the fully connected networks are fed outside the paper's preset. Streams and UEs are first
 * sorted into strongest pairs, which spares the network from learning every ordering. Then come
 * the logarithms of gains, couplings, weights, 1 / beta, and what regularised zero forcing would
 * achieve. DiLearn must give phases, so it also gets the phase of each link.
 */
template <typename T>
class DenseInputs
{
  public:
    static int Count(const ModelShape& shape);

    /// Sorts a problem. The orders say where each stream and UE of the last one came from.
    void Sort(const UnitProblem<T>& problem, UnitProblem<T>& sorted);

    /// Writes the Count() inputs for a sorted problem.
    void Describe(const ModelShape& shape, const UnitProblem<T>& sorted, Lanes<T>* row);

    std::vector<int> streamOrder;
    std::vector<int> ueOrder;

  private:
    BeamParameters<T> m_parameters;
    Recovery<T> m_recovery;
    UnitReception<T> m_reception;
    ComplexPlane<T> m_heard;
    Plane<T> m_coupling;
};

} // namespace ns3::cran

#endif // CRAN_DENSE_INPUTS_H
