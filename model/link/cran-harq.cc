// SPDX-License-Identifier: MIT

#include "cran-harq.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranHarq");

TransportBlock*
Harq::FindDue(Time now)
{
    for (auto block = m_blocks.begin(); m_waitingBytes > 0 && block != m_blocks.end(); ++block)
    {
        if (block->state == TransportBlock::WAITING && block->ready <= now)
        {
            return &*block;
        }
    }
    return nullptr;
}

bool
Harq::IsReady(const LinkAdaptation& link, Time now)
{
    while (!m_releases.empty() && m_releases.front() <= now)
    {
        m_releases.pop_front();
    }
    return (m_open + m_releases.size() < link.CountProcesses() && m_rlc.IsReady(now)) ||
           FindDue(now) != nullptr;
}

TransportBlock*
Harq::Send(const LinkAdaptation& link, Time now, const Sinrs& predicted, double share)
{
    for (; !m_reports.empty() && m_reports.front().arrival <= now; m_reports.pop_front())
    {
        link.Adapt(m_loop, m_reports.front());
    }
    TransportFormat format = link.Choose(predicted, share, m_loop.marginDb);
    if (format.bytes == 0)
    {
        return nullptr;
    }
    if (TransportBlock* due = FindDue(now))
    {
        m_waitingBytes -= due->format.bytes;
        due->state = TransportBlock::IN_FLIGHT;
        ++due->attempt;
        return due;
    }
    format.bytes = m_rlc.Fill(m_nextBlock, format.bytes, now);
    if (format.bytes == 0)
    {
        return nullptr;
    }
    ++m_open;
    return &m_blocks.emplace_back(TransportBlock{m_nextBlock++, format});
}

bool
Harq::Receive(const LinkAdaptation& link,
              TransportBlock& block,
              const Sinrs& predicted,
              const Sinrs& sinrs,
              double share,
              double draw)
{
    const TransportFormat format = block.format;
    const Time feedback = Simulator::Now() + link.GetFeedbackDelay();
    if (block.abandoned)
    {
        Close(block, feedback);
        ForgetClosed();
        return false;
    }
    const double sinr = link.GetEffectiveSinr(sinrs, format.mcs);
    block.information += share * link.GetInformation(sinr);
    const bool decoded = draw >= link.GetErrorProbability(format, block.information);
    if (block.attempt == 0)
    {
        m_reports.push_back(
            {feedback, format, link.GetEffectiveSinr(predicted, format.mcs), sinr, decoded});
    }
    if (!decoded && block.attempt < link.GetMaxRetransmissions())
    {
        block.state = TransportBlock::WAITING;
        block.ready = feedback;
        m_waitingBytes += format.bytes;
        return false;
    }
    if (!decoded)
    {
        NS_LOG_INFO("a block of " << format.bytes << " bytes is given up after "
                                  << block.attempt + 1 << " attempts");
    }
    const uint64_t number = block.number;
    Close(block, feedback);
    ForgetClosed();
    m_rlc.Settle(number, format.bytes, decoded, feedback);
    return decoded;
}

void
Harq::Close(TransportBlock& block, Time free)
{
    block.state = TransportBlock::DONE;
    --m_open;
    m_releases.push_back(free);
}

void
Harq::ForgetClosed()
{
    while (!m_blocks.empty() && m_blocks.front().state == TransportBlock::DONE)
    {
        m_blocks.pop_front();
    }
}

void
Harq::Flush(DropReason reason)
{
    for (TransportBlock& block : m_blocks)
    {
        if (block.state == TransportBlock::WAITING)
        {
            Close(block, Simulator::Now());
        }
        block.abandoned = true;
    }
    m_waitingBytes = 0;
    ForgetClosed();
    m_rlc.Flush(reason);
}

} // namespace ns3::cran
