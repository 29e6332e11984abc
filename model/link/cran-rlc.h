// SPDX-License-Identifier: MIT

#ifndef CRAN_RLC_H
#define CRAN_RLC_H

#include "cran-packet-buffer.h"

namespace ns3::cran
{

/**
 * One UE's radio link control. It cuts the buffer's bytes into the segments of transport blocks,
 * and settles them in order. A segment that HARQ gives up is lost, or in the acknowledged mode sent
 * again.
 */
class Rlc
{
  public:
    explicit Rlc(PacketBuffer& buffer)
        : m_buffer(buffer)
    {
    }

    bool acknowledged{false};
    Time statusDelay; ///< from HARQ's last feedback until a segment may be sent again

    /// @return the bytes that are not sent yet or wait to be sent again
    uint64_t GetBacklog() const
    {
        return m_buffer.GetUnsentBytes() + m_missingBytes;
    }

    /// @return whether it has bytes to send now
    bool IsReady(Time now) const;

    /// Fills a block of at most so many bytes, first with what is due again. @return its size
    uint32_t Fill(uint64_t block, uint32_t room, Time now);

    /// Takes the fate of a block of that size, which the sender learns at the given time.
    void Settle(uint64_t block, uint32_t bytes, bool decoded, Time known);

    /// Drops every packet, and forgets the blocks that are under way.
    void Flush(DropReason reason);

  private:
    struct Segment
    {
        enum State
        {
            SENT,
            MISSING,
            DECODED,
            LOST
        };

        uint64_t end; ///< in the UE's byte stream
        uint32_t bytes;
        State state;
        uint64_t block; ///< that last carried it
        Time due{};

        bool IsDue(Time now) const
        {
            return state == MISSING && due <= now;
        }
    };

    PacketBuffer& m_buffer;
    std::deque<Segment> m_segments; ///< in the stream's order
    uint64_t m_missingBytes{0};
};

} // namespace ns3::cran

#endif // CRAN_RLC_H
