// SPDX-License-Identifier: MIT

#ifndef CRAN_BEARER_H
#define CRAN_BEARER_H

#include "cran-harq.h"

namespace ns3::cran
{

/// One UE's traffic in one direction: its queue, RLC and HARQ. It moves with the
/// UE.
struct Bearer
{
    /// @param drop told of every drop
    explicit Bearer(PacketBuffer::Drop drop)
        : buffer(std::move(drop))
    {
    }

    Bearer(const Bearer&) = delete;
    Bearer& operator=(const Bearer&) = delete;

    PacketBuffer buffer;
    Rlc rlc{buffer};
    Harq harq{rlc};
};

} // namespace ns3::cran

#endif // CRAN_BEARER_H
