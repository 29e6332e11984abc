// SPDX-License-Identifier: MIT

#ifndef CRAN_SLOT_H
#define CRAN_SLOT_H

#include "cran-association.h"
#include "cran-scheduler.h"

#include "ns3/cran-csi-model.h"
#include "ns3/cran-harq.h"
#include "ns3/cran-problem.h"
#include "ns3/cran-slot-report.h"

#include <memory>

namespace ns3::cran
{

/// One cluster's part of a slot: a block of the slot's rows and columns.
struct Transmission
{
    uint32_t cluster;
    Eigen::Index firstPort;
    Eigen::Index ports;
    Eigen::Index firstUe;
    Eigen::Index ues;
    std::shared_ptr<const std::vector<Solution>>
        solutions; ///< for each bundle of sub-bands; in the uplink, each sub-band's receive vectors
};

/**
 * A slot on its way through the pipeline. Each stage fills in its part. Its channels have a row for
 * each port and a column for each UE, again for each sub-band, and are over the root of the noise
 * at the end that receives.
 */
struct Slot
{
    Direction direction{Direction::DOWNLINK};
    Time decision;
    Time radiation;
    double backgroundMilliwatts{0}; ///< what each receiver hears from beyond the simulated area

    std::shared_ptr<const Service> service; ///< from the association

    // Scheduling
    std::vector<Transmission> transmissions;
    std::vector<Beam> ports;
    std::vector<uint32_t> ues;
    std::vector<Candidate> picked; ///< for each UE

    RealVector uplinkMilliwatts; ///< of each UE, in the uplink

    // Estimation
    ChannelEstimate known;
    bool knownIsTrue{true};
    ComplexMatrix truth; ///< unless what is known is true

    // Fronthaul
    RealVector sqnr; ///< of each port, in the uplink; 0 for one whose block did not come
    std::vector<Eigen::Index> sentPorts;   ///< the first port of each AP that has a block
    std::vector<Eigen::Index> silentPorts; ///< the ports whose block did not come in time

    // The receivers and the bearers
    RealMatrix predictedSinrs;     ///< a row for each sub-band, and a column for each UE
    RealMatrix sinrs;              ///< likewise, on the true channel
    RealMatrix interClusterPowers; ///< likewise: the power from other clusters, on the true channel
    Mask allocation;               ///< likewise: the sub-bands that each UE's block takes
    std::vector<TransportBlock*> blocks; ///< for each UE; null if it gets none
    SlotReport report;

    /// Empties it, and keeps its memory.
    void Clear()
    {
        transmissions.clear();
        ports.clear();
        ues.clear();
        picked.clear();
        sentPorts.clear();
        silentPorts.clear();
        blocks.clear();
        report.ues.clear();
    }
};

} // namespace ns3::cran

#endif // CRAN_SLOT_H
