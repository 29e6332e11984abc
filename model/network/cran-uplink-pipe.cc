// SPDX-License-Identifier: MIT

#include "cran-uplink-pipe.h"

#include "ns3/simulator.h"

namespace ns3::cran
{

uint64_t
UplinkPipe::GetBacklogBytes()
{
    for (; !m_departures.empty() && m_departures.front().time <= Simulator::Now();
         m_departures.pop_front())
    {
        m_bytes -= m_departures.front().bytes;
    }
    return m_bytes;
}

bool
UplinkPipe::HasRoom(uint32_t bytes, QueueSize limit)
{
    const uint64_t backlog = GetBacklogBytes();
    return (limit.GetUnit() == PACKETS ? m_departures.size() + 1 : backlog + bytes) <=
           limit.GetValue();
}

Time
UplinkPipe::Send(uint32_t bytes, DataRate rate)
{
    const Time now = Simulator::Now();
    const Time start = m_departures.empty() ? now : Max(now, m_departures.back().time);
    m_departures.push_back({start + rate.CalculateBytesTxTime(bytes), bytes});
    m_bytes += bytes;
    return m_departures.back().time - now;
}

} // namespace ns3::cran
