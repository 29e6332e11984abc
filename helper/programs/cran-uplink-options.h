// SPDX-License-Identifier: MIT

#ifndef CRAN_UPLINK_OPTIONS_H
#define CRAN_UPLINK_OPTIONS_H

#include "ns3/cran-direction.h"
#include "ns3/cran-options.h"
#include "ns3/cran-traffic.h"

namespace ns3::cran
{

/// Adds the options of the uplink, which cran-compare and a2g-fly share.
void AddUplinkOptions(Options& options);

/// What those options ask for.
struct UplinkUse
{
    ByDirection<bool> traffic{true, false}; ///< whether flows go that way
    ByDirection<bool> packets{true, false}; ///< whether any packets do, as TCP's acknowledgements
    bool radio{false};

    bool Combines() const
    {
        return radio && packets.uplink;
    }

    /// Tells the ledger of the attributes that the packets never meet.
    void NoteUnused() const;
};

/// Sets the attribute defaults that the options stand for, and refuses packets that would have no
/// slots.
UplinkUse ApplyUplinkOptions(const Options& options, TrafficKind kind);

} // namespace ns3::cran

#endif // CRAN_UPLINK_OPTIONS_H
