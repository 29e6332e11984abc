// SPDX-License-Identifier: MIT

#ifndef CRAN_PACKET_BUFFER_H
#define CRAN_PACKET_BUFFER_H

#include "cran-drop-reason.h"

#include "ns3/nstime.h"
#include "ns3/packet.h"
#include "ns3/queue-size.h"

#include <deque>
#include <functional>

namespace ns3::cran
{

/// A packet on its way over the air.
struct BufferedPacket
{
    Ptr<Packet> packet;
    uint16_t protocol;
    Time enqueued;
    uint64_t end; ///< the position after its last byte in its UE's byte stream

    /// An empty packet takes one byte, so that some block carries it.
    uint64_t Begin() const
    {
        return end - std::max(packet->GetSize(), 1U);
    }
};

/**
 * One UE's queue, segmentation and reassembly. Its packets form a stream of bytes, from which
 * transport blocks take consecutive ranges. A packet is whole once all its ranges have decoded.
 */
class PacketBuffer
{
  public:
    using Drop = std::function<void(Ptr<const Packet>, DropReason)>;

    /// @param drop told of every drop
    explicit PacketBuffer(Drop drop);

    /// Limits the bytes that are not sent, or the packets of which no byte is.
    void SetLimit(QueueSize limit)
    {
        m_limit = limit;
    }

    bool HasRoom(uint32_t bytes) const;

    /// @return false if the queue was full
    bool Enqueue(Ptr<Packet> packet, uint16_t protocol);

    uint64_t GetUnsentBytes() const
    {
        return m_end - m_sent;
    }

    /// @return when the next byte to be sent arrived, or if all are sent the oldest that is open
    Time GetHeadArrival() const;

    /// Takes up to so many bytes for a block. @return the position after them
    uint64_t Take(uint64_t bytes);

    /// Settles the oldest range that is still open, which ends at the given position.
    void Settle(uint64_t end, bool decoded);

    /// @return whether the oldest packet is whole
    bool HasWhole() const
    {
        return m_whole > 0;
    }

    BufferedPacket PopWhole();

    /// Drops every packet that is not whole.
    void Flush(DropReason reason);

    /// @return the packets that it holds, in any state
    std::size_t CountPackets() const
    {
        return m_packets.size();
    }

  private:
    void DropOldest(DropReason reason);

    QueueSize m_limit;
    Drop m_drop;
    std::deque<BufferedPacket> m_packets;
    std::size_t m_whole{0};   ///< packets at the front that are whole
    std::size_t m_waiting{0}; ///< packets at the back of which no byte has been sent
    uint64_t m_sent{0};
    uint64_t m_end{0};
};

} // namespace ns3::cran

#endif // CRAN_PACKET_BUFFER_H
