// SPDX-License-Identifier: MIT

#include "cran-rlc.h"

#include <algorithm>

namespace ns3::cran
{

bool
Rlc::IsReady(Time now) const
{
    return m_buffer.GetUnsentBytes() > 0 ||
           (m_missingBytes > 0 &&
            std::any_of(m_segments.begin(), m_segments.end(), [&now](const Segment& segment) {
                return segment.IsDue(now);
            }));
}

uint32_t
Rlc::Fill(uint64_t block, uint32_t room, Time now)
{
    uint32_t left = room;
    for (auto segment = m_segments.begin();
         m_missingBytes > 0 && left > 0 && segment != m_segments.end();
         ++segment)
    {
        if (!segment->IsDue(now))
        {
            continue;
        }
        if (segment->bytes > left)
        {
            segment->bytes -= left;
            segment =
                m_segments.insert(segment,
                                  {segment->end - segment->bytes, left, Segment::SENT, block});
        }
        segment->state = Segment::SENT;
        segment->block = block;
        m_missingBytes -= segment->bytes;
        left -= segment->bytes;
    }
    const auto fresh = uint32_t(std::min<uint64_t>(left, m_buffer.GetUnsentBytes()));
    if (fresh > 0)
    {
        m_segments.push_back({m_buffer.Take(fresh), fresh, Segment::SENT, block});
    }
    return room - left + fresh;
}

void
Rlc::Settle(uint64_t block, uint32_t bytes, bool decoded, Time known)
{
    const Segment::State failure = acknowledged ? Segment::MISSING : Segment::LOST;
    m_missingBytes += !decoded && acknowledged ? bytes : 0;
    for (auto segment = m_segments.begin(); bytes > 0; ++segment)
    {
        if (segment->block == block)
        {
            segment->state = decoded ? Segment::DECODED : failure;
            segment->due = known + statusDelay;
            bytes -= segment->bytes;
        }
    }
    while (!m_segments.empty() && m_segments.front().state >= Segment::DECODED)
    {
        const Segment oldest = m_segments.front();
        m_segments.pop_front();
        m_buffer.Settle(oldest.end, oldest.state == Segment::DECODED);
    }
}

void
Rlc::Flush(DropReason reason)
{
    m_segments.clear();
    m_missingBytes = 0;
    m_buffer.Flush(reason);
}

} // namespace ns3::cran
