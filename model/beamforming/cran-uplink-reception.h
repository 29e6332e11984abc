// SPDX-License-Identifier: MIT

#ifndef CRAN_UPLINK_RECEPTION_H
#define CRAN_UPLINK_RECEPTION_H

#include "ns3/cran-matrix.h"

namespace ns3::cran
{

/// What the ports of one cluster receive in an uplink slot, in units in which their noise is 1.
struct UplinkSignals
{
    Eigen::Ref<const ComplexMatrix> channel; ///< from every UE that sends, whatever its cluster
    const RealVector& powers;                ///< of those
    Eigen::Ref<const RealVector>
        sqnr;           ///< beta of each port, which adds 1 / beta of its power as noise
    RealVector unknown; ///< the power at each port that the channel does not show; may be empty
    /// Ports by the cluster's own UEs: the variance of each channel's error, or empty. A UE's own
    /// error is part of the unknown power, but counts as its signal.
    RealMatrix errorVariance{};

    /**
     * @param vectors v_k for each of the cluster's own UEs; zero at ports whose beta is
     * @param firstUe the column of the first of them
     * @return p_k |v_k^H h_k|^2 over all else that v_k^H y holds
     */
    RealVector FindSinrs(const ComplexMatrix& vectors, Eigen::Index firstUe) const;
};

} // namespace ns3::cran

#endif // CRAN_UPLINK_RECEPTION_H
