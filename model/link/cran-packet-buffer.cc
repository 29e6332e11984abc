// SPDX-License-Identifier: MIT

#include "cran-packet-buffer.h"

#include "ns3/simulator.h"

namespace ns3::cran
{

PacketBuffer::PacketBuffer(Drop drop)
    : m_drop(std::move(drop))
{
}

bool
PacketBuffer::HasRoom(uint32_t bytes) const
{
    return (m_limit.GetUnit() == QueueSizeUnit::PACKETS
                ? m_waiting + 1
                : GetUnsentBytes() + bytes) <= m_limit.GetValue();
}

bool
PacketBuffer::Enqueue(Ptr<Packet> packet, uint16_t protocol)
{
    const uint32_t size = packet->GetSize();
    if (!HasRoom(size))
    {
        m_drop(packet, DropReason::QUEUE_FULL);
        return false;
    }

    m_end += std::max(size, 1U);
    m_packets.push_back({packet, protocol, Simulator::Now(), m_end});
    ++m_waiting;
    return true;
}

uint64_t
PacketBuffer::Take(uint64_t bytes)
{
    m_sent += std::min(bytes, GetUnsentBytes());
    while (m_waiting > 0 && m_packets[m_packets.size() - m_waiting].Begin() < m_sent)
    {
        --m_waiting;
    }
    return m_sent;
}

void
PacketBuffer::Settle(uint64_t end, bool decoded)
{
    if (decoded)
    {
        while (m_whole < m_packets.size() && m_packets[m_whole].end <= end)
        {
            ++m_whole;
        }
        return;
    }
    while (m_whole < m_packets.size() && m_packets[m_whole].Begin() < end)
    {
        DropOldest(DropReason::BLOCK_ERROR);
    }
}

void
PacketBuffer::DropOldest(DropReason reason)
{
    const auto oldest = m_packets.begin() + std::ptrdiff_t(m_whole);
    const BufferedPacket lost = *oldest;
    m_packets.erase(oldest);
    m_waiting = std::min(m_waiting, m_packets.size() - m_whole);
    // What is left of it need not be sent.
    m_sent = std::max(m_sent, lost.end);
    m_drop(lost.packet, reason);
}

BufferedPacket
PacketBuffer::PopWhole()
{
    BufferedPacket whole = m_packets.front();
    m_packets.pop_front();
    --m_whole;
    return whole;
}

void
PacketBuffer::Flush(DropReason reason)
{
    while (m_whole < m_packets.size())
    {
        DropOldest(reason);
    }
}

Time
PacketBuffer::GetHeadArrival() const
{
    if (m_whole == m_packets.size())
    {
        return Simulator::Now();
    }
    const std::size_t untouched = m_packets.size() - m_waiting;
    const bool split = untouched > m_whole && m_packets[untouched - 1].end > m_sent;
    return m_packets[m_sent == m_end ? m_whole : untouched - (split ? 1 : 0)].enqueued;
}

} // namespace ns3::cran
