// SPDX-License-Identifier: MIT

#include "cran-scenario-flows.h"

#include "ns3/cran-radio-network.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-traces.h"
#include "ns3/cran-traffic-sink.h"
#include "ns3/simulator.h"

namespace ns3::cran
{

ScenarioFlows::ScenarioFlows(const Scenario& scenario,
                             const RadioNetwork& network,
                             const NodeContainer& ues,
                             const std::vector<Address>& addresses,
                             const std::vector<int>& active)
    : m_spec(scenario.traffic),
      m_traffic(network.GetCentral()->GetNode())
{
    const Ptr<Node> central = network.GetCentral()->GetNode();
    TrafficSpec flows = m_spec;
    flows.stop += scenario.warmUp;
    for (const Direction direction : DIRECTIONS)
    {
        for (std::size_t n = 0; scenario.use.traffic[direction] && n < active.size(); ++n)
        {
            const Ptr<Node> ue = ues.Get(active[n]);
            const bool uplink = direction == Direction::UPLINK;
            uplink ? m_traffic.AddUplink(flows, ue, addresses[0])
                   : m_traffic.Add(flows, ue, addresses[active[n] + 1]);
            const Ptr<Node> sink = uplink ? central : ue;
            m_flows.push_back({direction,
                               uint32_t(active[n]),
                               sink->GetApplication(sink->GetNApplications() - 1)});
        }
    }
    if (m_spec.kind == TrafficKind::FTP)
    {
        ConnectDrops(network);
    }
}

void
ScenarioFlows::ConnectDrops(const RadioNetwork& network) const
{
    // The central device sends for all UEs, so each device gets one callback.
    std::map<CranNetDevice*, std::map<uint32_t, TrafficSink*>> sinksBySender;
    for (const Flow& flow : m_flows)
    {
        sinksBySender[&network.GetSender(flow.direction, flow.ue)][flow.ue] =
            PeekPointer(DynamicCast<TrafficSink>(flow.sink));
    }
    for (const auto& [sender, sinks] : sinksBySender)
    {
        Connect<Ptr<const Packet>, uint32_t, DropReason>(
            sender,
            "Drop",
            [sinks = sinks](Ptr<const Packet> packet, uint32_t ue, DropReason) {
                if (const auto sink = sinks.find(ue); sink != sinks.end())
                {
                    sink->second->NotifyDrop(packet->GetUid());
                }
            });
    }
}

void
ScenarioFlows::Begin(ScenarioResult& result)
{
    m_result = &result;
    m_start = Simulator::Now();
    for (std::size_t n = 0; n < m_flows.size(); ++n)
    {
        m_flows[n].before = m_traffic.GetTotals(n);
        if (m_spec.kind == TrafficKind::FTP)
        {
            const Direction direction = m_flows[n].direction;
            Connect<Time>(m_flows[n].sink, "File", [this, direction](const Time& transfer) {
                DirectionResult& own = m_result->Of(direction);
                own.fileMs.Add(1e3 * InSeconds(transfer));
                ++own.filesDone;
                m_finishedFileMs[direction] +=
                    1e3 * InSeconds(Min(transfer, Simulator::Now() - m_start));
            });
        }
    }
}

void
ScenarioFlows::FinishFiles(Direction direction) const
{
    std::vector<Time> ages;
    double totalMs = m_finishedFileMs[direction];
    for (const Flow& flow : m_flows)
    {
        if (flow.direction != direction)
        {
            continue;
        }
        for (const Time& age : DynamicCast<TrafficSink>(flow.sink)->ListPendingAges())
        {
            ages.push_back(age);
            totalMs += 1e3 * InSeconds(Min(age, Simulator::Now() - m_start));
        }
    }
    DirectionResult& own = m_result->Of(direction);
    if (own.filesDone == 0)
    {
        return;
    }
    // Little's law: the mean number of files under way, over the rate at which they finish.
    own.fileMeanMs = totalMs / double(own.filesDone);
    for (const Time& age : ages)
    {
        own.fileMs.Add(1e3 * InSeconds(age) + own.fileMeanMs);
    }
}

void
ScenarioFlows::Finish() const
{
    const double toMbps = 8e-6 / m_spec.stop.GetSeconds();
    const bool paced = m_spec.kind == TrafficKind::TCP && m_spec.bitsPerSecond > 0;
    for (std::size_t n = 0; n < m_flows.size(); ++n)
    {
        const auto& [direction, ue, sink, before] = m_flows[n];
        const FlowTotals totals = m_traffic.GetTotals(n);
        DirectionResult& own = m_result->Of(direction);
        own.offeredMbps.push_back(paced ? m_spec.bitsPerSecond / 1e6
                                        : double(totals.sentBytes - before.sentBytes) * toMbps);
        own.goodputMbps.push_back(double(totals.receivedBytes - before.receivedBytes) * toMbps);
        // A source that is held back has something to send, too.
        const bool wanted = totals.sentBytes > before.receivedBytes ||
                            m_spec.kind == TrafficKind::TCP ||
                            m_spec.kind == TrafficKind::FULL_BUFFER;
        own.starvedUes += wanted && totals.receivedBytes == before.receivedBytes ? 1 : 0;
        own.filesMissing += totals.filesStarted - totals.filesDone;
    }
    for (const Direction direction : DIRECTIONS)
    {
        if (m_spec.kind == TrafficKind::FTP)
        {
            FinishFiles(direction);
        }
    }
}

} // namespace ns3::cran
