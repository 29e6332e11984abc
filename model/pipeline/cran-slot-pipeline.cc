// SPDX-License-Identifier: MIT

#include "cran-slot-pipeline.h"

#include "ns3/cran-error.h"
#include "ns3/cran-ticker.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranPipeline");

SlotPipeline::SlotPipeline(const RadioParts& parts, Setup setup)
    : m_parts(parts),
      m_setup(std::move(setup)),
      m_rule(CreateAccessRule(parts)),
      m_distribution(parts),
      m_associating(parts, *m_setup.handover, m_setup.association, m_setup.csi),
      m_ways{MakeWay(Direction::DOWNLINK), MakeWay(Direction::UPLINK)},
      m_estimation(parts, m_setup.csi),
      m_precoding(parts),
      m_receiver(parts),
      m_combining(parts),
      m_coding(parts, m_setup.errorKey),
      m_advance(m_setup.timingAdvance.IsStrictlyNegative() ? m_distribution.GetNeededAdvance()
                                                           : m_setup.timingAdvance)
{
    for (const auto& cluster : parts.clusters)
    {
        m_latency = Max(m_latency, cluster->GetController()->GetLatency());
        cluster->GetController()->MarkStarted();
    }
    m_setup.csi->Start(parts.slot);
    parts.channel->Start(m_setup.csi->GetMemory() + parts.slot, GetLead(), parts.bandwidthHz);
    if (parts.bundle > parts.channel->CountSubbands())
    {
        throw Error("a Bundle (--bundle) of ",
                    parts.bundle,
                    " needs at least as many sub-bands, but the channel has ",
                    parts.channel->CountSubbands());
    }
    m_setup.handover->Start(parts, m_rule->IsExclusive());
}

SlotPipeline::Way
SlotPipeline::MakeWay(Direction direction)
{
    return {{m_parts, direction, *m_setup.handover, *m_rule}, {m_parts, direction}};
}

const Service&
SlotPipeline::GetService()
{
    m_associating.Run(Simulator::Now() + GetLead());
    return *m_associating.GetService();
}

Direction
SlotPipeline::FindDirection(Time decision) const
{
    // The last term keeps a share such as 0.2, which a double lacks, to its period.
    const auto before = [this](int64_t slots) {
        return int64_t(double(slots) * m_parts.uplinkShare + 1e-5);
    };
    const int64_t slot = CountPeriods(decision, m_parts.slot);
    return before(slot + 1) > before(slot) ? Direction::UPLINK : Direction::DOWNLINK;
}

void
SlotPipeline::Wake(Direction direction, uint32_t ue)
{
    m_lastProgress = Simulator::Now();
    m_ways[direction].scheduling.List(ue);
    StartSlots();
}

bool
SlotPipeline::PauseIfStalled()
{
    constexpr double STALL_SECONDS = 5;
    const Time now = Simulator::Now();
    if (InSeconds(now - m_lastProgress) < STALL_SECONDS)
    {
        return false;
    }
    // Within the pause the slots under way end. Every network's timeout divides the longer ones, so
    // all that are stalled pause together.
    const Time pause = GetLead() * 2 + m_parts.slot * 8;
    Time timeout = Seconds(STALL_SECONDS);
    while (timeout < pause * 8)
    {
        timeout += timeout;
    }
    if (now - m_lastProgress < timeout ||
        CountPeriods(now + pause, timeout) == CountPeriods(now, timeout))
    {
        return false;
    }
    NS_LOG_WARN("no block has decoded since " << m_lastProgress.As(Time::S)
                                              << ", although UEs have a backlog");
    m_running = false;
    m_resumeTicker.Stop();
    m_resumeTicker.StartPassive(timeout, [this] {
        m_resumeTicker.Stop();
        StartSlots();
    });
    return true;
}

void
SlotPipeline::StartSlots()
{
    if (std::exchange(m_running, true))
    {
        return;
    }
    Ticker::Resume();
    const Time now = Simulator::Now();
    const Time boundary =
        m_parts.slot * CountPeriods(now + m_parts.slot - TimeStep(1), m_parts.slot);
    Simulator::ScheduleWithContext(
        m_parts.central->GetId(),
        (boundary == m_lastDecision ? boundary + m_parts.slot : boundary) - now,
        &SlotPipeline::Begin,
        this);
}

void
SlotPipeline::Begin()
{
    if (PauseIfStalled())
    {
        return;
    }
    Slot& slot = m_spare.empty() ? m_spare.emplace_back() : m_spare.front();
    slot.decision = m_lastDecision = Simulator::Now();
    slot.radiation = slot.report.start = slot.decision + GetLead();
    slot.direction = slot.report.direction = FindDirection(slot.decision);
    Way& way = m_ways[slot.direction];
    way.background.Open(slot);
    m_setup.handover->FollowDrop(slot.radiation);
    m_associating.Run(slot.radiation);
    slot.service = m_associating.GetService();
    const Time measurementTime = m_setup.csi->FindMeasurement(slot.radiation);
    m_receiver.AdvanceTo(measurementTime);
    m_combining.AdvanceTo(measurementTime);
    way.scheduling.Run(slot, m_estimation, m_receiver);
    if (!slot.ues.empty())
    {
        way.underWay.splice(way.underWay.end(), m_spare, m_spare.begin());
        Decide(slot);
        way.background.Account(slot);
        way.scheduling.Account(slot);
        m_setup.decided(slot.report);
    }
    m_running = m_ways.downlink.scheduling.HasBacklog() || m_ways.uplink.scheduling.HasBacklog();
    if (m_running)
    {
        Simulator::Schedule(m_parts.slot, &SlotPipeline::Begin, this);
    }
}

void
SlotPipeline::Decide(Slot& slot)
{
    Time end = slot.radiation + m_parts.slot;
    m_estimation.Run(slot);
    if (slot.direction == Direction::DOWNLINK)
    {
        m_precoding.Run(slot, m_receiver);
        m_distribution.Send(slot, slot.decision + m_latency, slot.radiation);
        m_receiver.Predict(slot);
    }
    else
    {
        m_combining.Predict(slot);
        m_distribution.Send(slot, end, end + m_advance);
        end += m_advance;
    }
    m_coding.Encode(slot);
    NS_LOG_INFO(slot.ports.size() << " ports serve " << slot.ues.size() << " UEs in the "
                                  << ToString(slot.direction) << " at "
                                  << slot.radiation.As(Time::MS));
    // Scheduled first, this precedes the decision that falls on the same instant.
    Simulator::Schedule(end - slot.decision, &SlotPipeline::End, this, slot.direction);
}

void
SlotPipeline::End(Direction direction)
{
    std::list<Slot>& underWay = m_ways[direction].underWay;
    Slot& slot = underWay.front();
    m_distribution.Collect(slot);
    direction == Direction::DOWNLINK ? m_receiver.Hear(slot) : m_combining.Hear(slot);
    m_coding.Decode(slot);
    for (const UeReport& report : slot.report.ues)
    {
        NS_LOG_DEBUG("UE " << report.ue << ": " << report.bytes << " bytes at an SINR of "
                           << report.sinr << (report.decoded ? ", decoded" : ""));
        if (report.decoded)
        {
            m_lastProgress = Simulator::Now();
        }
        else if (report.bytes > 0)
        {
            m_ways[direction].scheduling.List(report.ue);
            StartSlots();
        }
    }
    if (direction == Direction::DOWNLINK)
    {
        m_precoding.Report(slot);
    }
    m_setup.ended(slot.report);
    slot.Clear();
    m_spare.splice(m_spare.begin(), underWay, underWay.begin());
}

} // namespace ns3::cran
