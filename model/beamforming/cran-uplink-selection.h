// SPDX-License-Identifier: MIT

#ifndef CRAN_UPLINK_SELECTION_H
#define CRAN_UPLINK_SELECTION_H

#include "ns3/cran-matrix.h"

#include <vector>

namespace ns3::cran
{

/**
 * Chooses the UEs of an uplink slot greedily: each step adds or removes the UE that raises the
 * weighted sum rate of MMSE combining most.
 * @param channel ports by UEs, at each UE's full power and over the root of each port's noise
 * @param sqnr beta of each port
 * @param weight of each UE
 * @return the indices of at least one UE, ascending
 */
std::vector<int> SelectUplinkUes(const ComplexMatrix& channel,
                                 const RealVector& sqnr,
                                 const RealVector& weight);

} // namespace ns3::cran

#endif // CRAN_UPLINK_SELECTION_H
