// SPDX-License-Identifier: MIT

#ifndef CRAN_DROP_REASON_H
#define CRAN_DROP_REASON_H

namespace ns3::cran
{

enum class DropReason
{
    QUEUE_FULL,
    BLOCK_ERROR, ///< part of it was in a transport block that never decoded
    NO_ROUTE,    ///< no UE has its destination
    TOO_BIG,     ///< larger than the MTU
    DETACHED,    ///< its UE is switched off
    NO_SLOTS,    ///< the other direction has all the slots
};

/// @return the reason as traces spell it
const char* ToString(DropReason reason);

} // namespace ns3::cran

#endif // CRAN_DROP_REASON_H
