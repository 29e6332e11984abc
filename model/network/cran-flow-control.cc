// SPDX-License-Identifier: MIT

#include "cran-flow-control.h"

#include "ns3/cran-header-sizes.h"
#include "ns3/cran-ticker.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::cran
{

FlowControl::FlowControl(Ptr<NetDeviceQueueInterface> queues, bool shared, Time slot)
    : m_queues(queues),
      m_shared(shared),
      m_firstQueue(queues->GetNTxQueues() > 1 ? 1 : 0),
      m_slot(slot),
      m_longestStop(Max(MilliSeconds(5), slot * 4)),
      m_valves(queues->GetNTxQueues() - m_firstQueue)
{
}

bool
FlowControl::IsFull(uint32_t ue, uint64_t backlog) const
{
    constexpr double SHARED_ROOM_SECONDS = 0.01;
    // A slot that empties the backlog so doubles it.
    const double slots = m_shared ? std::max(2.0, SHARED_ROOM_SECONDS / InSeconds(m_slot)) : 2;
    return double(backlog) >= std::max(2.0 * ETHERNET_MTU_BYTES, slots * m_valves[ue].slotBytes);
}

bool
FlowControl::Admits(uint32_t ue, uint64_t backlog) const
{
    return !m_valves[ue].stalled || !IsFull(ue, backlog);
}

void
FlowControl::NoteServed(uint32_t ue, uint32_t bytes)
{
    m_valves[ue].slotBytes = std::max<double>(bytes, 0.98 * m_valves[ue].slotBytes);
}

void
FlowControl::Review(uint32_t ue, uint64_t backlog)
{
    Valve& valve = m_valves[ue];
    const Ptr<NetDeviceQueue> queue = m_queues->GetTxQueue(m_firstQueue + ue);
    if (!IsFull(ue, backlog))
    {
        valve.held += queue->IsStopped() ? Simulator::Now() - valve.stopped : Time();
        if (!IsFull(ue, 2 * backlog))
        {
            valve.held = Time();
            valve.stalled = false;
        }
        queue->Wake();
    }
    else if (!queue->IsStopped() && !valve.stalled)
    {
        queue->Stop();
        valve.stopped = Simulator::Now();
        if (m_shared && !std::exchange(valve.watched, true))
        {
            Simulator::Schedule(Max(Time(), m_longestStop - valve.held),
                                &FlowControl::CheckStall,
                                this,
                                ue);
        }
    }
}

void
FlowControl::CheckStall(uint32_t ue)
{
    Valve& valve = m_valves[ue];
    const Ptr<NetDeviceQueue> queue = m_queues->GetTxQueue(m_firstQueue + ue);
    const Time left = valve.stopped + m_longestStop - valve.held - Simulator::Now();
    valve.watched = queue->IsStopped() && left.IsStrictlyPositive();
    if (valve.watched)
    {
        Simulator::Schedule(left, &FlowControl::CheckStall, this, ue);
    }
    else if (queue->IsStopped())
    {
        valve.stalled = true;
        queue->Wake();
    }
}

} // namespace ns3::cran
