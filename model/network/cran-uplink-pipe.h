// SPDX-License-Identifier: MIT

#ifndef CRAN_UPLINK_PIPE_H
#define CRAN_UPLINK_PIPE_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/queue-size.h"

#include <deque>

namespace ns3::cran
{

/// The queue of a return path without a radio, which sends at a fixed rate.
class UplinkPipe
{
  public:
    /// @return the bytes that have not left yet
    uint64_t GetBacklogBytes();

    bool HasRoom(uint32_t bytes, QueueSize limit);

    /// Queues a packet. @return how long it is until all of it has left
    Time Send(uint32_t bytes, DataRate rate);

  private:
    struct Departure
    {
        Time time;
        uint32_t bytes;
    };

    std::deque<Departure> m_departures;
    uint64_t m_bytes{0};
};

} // namespace ns3::cran

#endif // CRAN_UPLINK_PIPE_H
