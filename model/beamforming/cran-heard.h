// SPDX-License-Identifier: MIT

#ifndef CRAN_HEARD_H
#define CRAN_HEARD_H

#include "ns3/cran-matrix.h"

namespace ns3::cran
{

/// @return |h_k^H v_l|^2 in row k and column l. Zeros of the vectors, as a mask leaves them, cost
/// nothing.
RealMatrix FindHeardPowers(const Eigen::Ref<const ComplexMatrix>& channel,
                           const ComplexMatrix& vectors);

} // namespace ns3::cran

#endif // CRAN_HEARD_H
