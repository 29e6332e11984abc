// SPDX-License-Identifier: MIT

#ifndef CRAN_SLOT_REPORT_H
#define CRAN_SLOT_REPORT_H

#include "ns3/cran-direction.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// What one scheduled UE met in a slot. An SINR is the one whose Shannon rate is the mean of the
/// sub-bands'.
struct UeReport
{
    uint32_t ue;
    uint32_t cluster;
    double weight;
    double predictedSinr; ///< from the CSI
    double sinr;          ///< on the true channel, with the APs whose fronthaul was in time
    uint32_t bytes;       ///< of its transport block; 0 if it got none
    int mcs;              ///< -1 without a table
    uint32_t attempt;     ///< 0 for a first transmission
    bool decoded;
    /// Radiated, as a mean over the slot: its beam and that beam's share of the quantisation noise,
    /// or in the uplink its own signal. Pilots are left out.
    double milliwatts{0};
};

/// @ingroup cran
/// A slot in which some UE was scheduled.
struct SlotReport
{
    Time start; ///< of its radiation
    std::vector<UeReport> ues;
    Direction direction{Direction::DOWNLINK};
};

} // namespace ns3::cran

#endif // CRAN_SLOT_REPORT_H
