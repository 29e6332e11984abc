// SPDX-License-Identifier: MIT

#include "cran-drop-reason.h"

namespace ns3::cran
{

const char*
ToString(DropReason reason)
{
    switch (reason)
    {
    case DropReason::QUEUE_FULL:
        return "queue-full";
    case DropReason::BLOCK_ERROR:
        return "block-error";
    case DropReason::NO_ROUTE:
        return "no-route";
    case DropReason::TOO_BIG:
        return "too-big";
    case DropReason::NO_SLOTS:
        return "no-slots";
    case DropReason::DETACHED:
        break;
    }
    return "detached";
}

} // namespace ns3::cran
