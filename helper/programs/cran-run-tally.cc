// SPDX-License-Identifier: MIT

#include "cran-run-tally.h"

#include "ns3/cran-power-model.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-traces.h"
#include "ns3/cran-units.h"

namespace ns3::cran
{

RunTally::RunTally(Ptr<RadioNetwork> network, ScenarioResult& result)
    : m_network(network),
      m_result(result),
      m_blockCounts(network->CountAps()),
      m_clusterSlotCounts(network->CountClusters())
{
    for (const Direction direction : DIRECTIONS)
    {
        m_sums[direction].before = network->GetCentral()->GetCounts(direction);
        m_sums[direction].ues.resize(network->CountUes());
    }
    for (uint32_t ap = 0; ap < network->CountAps(); ++ap)
    {
        Connect<const FronthaulBlock&>(network->GetAp(ap)->GetFronthaul(),
                                       "Block",
                                       [this, ap](const FronthaulBlock& block) {
                                           ++m_blockCounts[ap];
                                           ++m_fronthaulBlocks;
                                           m_fronthaulBits += block.bits;
                                           m_late += block.outcome == FronthaulBlock::LATE ? 1 : 0;
                                       });
    }
    Connect<const SlotReport&>(network, "Slot", [this](const SlotReport& report) {
        AddSlot(report);
    });
    for (std::size_t n = 0; n < network->GetNDevices(); ++n)
    {
        LogHistogram& delays = result.Of(n == 0 ? Direction::UPLINK : Direction::DOWNLINK).delayMs;
        Connect<Ptr<const Packet>, uint32_t, Time>(
            network->GetDevice(n),
            "Rx",
            [&delays](Ptr<const Packet>, uint32_t, const Time& delay) {
                delays.Add(1e3 * InSeconds(delay));
            });
    }
}

void
RunTally::AddSlot(const SlotReport& report)
{
    Sums& sums = m_sums[report.direction];
    ++sums.slots;
    for (const UeReport& ue : report.ues)
    {
        // The reports of a cluster are contiguous, so its first one counts the slot.
        m_clusterSlotCounts[ue.cluster] +=
            &ue == report.ues.data() || (&ue - 1)->cluster != ue.cluster ? 1 : 0;
        const double rate = ShannonRate(ue.sinr);
        sums.rate += rate;
        sums.milliwatts += ue.milliwatts;
        sums.ues[ue.ue].first += rate;
        ++sums.ues[ue.ue].second;
        sums.blocks += ue.bytes > 0 && ue.attempt == 0 ? 1 : 0;
        sums.errors += ue.bytes > 0 && ue.attempt == 0 && !ue.decoded ? 1 : 0;
    }
}

void
RunTally::FinishDirection(Direction direction, Time duration)
{
    const Sums& sums = m_sums[direction];
    DirectionResult& result = m_result.Of(direction);
    result.sumRate = sums.slots > 0 ? sums.rate / sums.slots : 0;
    const double slotShare = m_network->GetSlotDuration().GetSeconds() / duration.GetSeconds();
    result.busyFraction = sums.slots * slotShare;
    result.radiatedWatts = sums.milliwatts / 1e3 * slotShare;
    result.bler = sums.blocks > 0 ? sums.errors / sums.blocks : NOT_A_NUMBER;
    result.packets = m_network->GetCentral()->GetCounts(direction);
    const double packets =
        std::max(1.0, double(result.packets.tx - sums.before.rx - sums.before.dropped));
    result.droppedFraction = double(result.packets.dropped - sums.before.dropped) / packets;
    result.missingFraction = result.droppedFraction + double(result.packets.pending) / packets;
    for (const auto& [rates, slots] : sums.ues)
    {
        result.ueRates.push_back(slots > 0 ? rates / slots : NOT_A_NUMBER);
    }
}

void
RunTally::FinishFronthaul(Time duration)
{
    m_result.lateFraction = m_late / std::max(1.0, m_fronthaulBlocks);
    for (uint32_t ap = 0; ap < m_network->CountAps(); ++ap)
    {
        const FronthaulLink& link = *m_network->GetAp(ap)->GetFronthaul();
        m_result.capacity += link.GetCapacity();
        m_result.bitsPerAntenna += link.GetBitsPerPort() / m_network->CountAps();
        m_result.lateBlocks += link.CountLate();
    }
    m_result.capacity /= m_network->CountAps();
    m_result.fronthaulMbps = std::isinf(m_result.capacity) && m_fronthaulBlocks > 0
                                 ? INF
                                 : m_fronthaulBits / 1e6 / duration.GetSeconds();
}

void
RunTally::Finish(Time duration)
{
    for (const Direction direction : DIRECTIONS)
    {
        FinishDirection(direction, duration);
    }
    FinishFronthaul(duration);
    double antennas = 0;
    double links = 0;
    for (uint32_t ap = 0; ap < m_network->CountAps(); ++ap)
    {
        // An AP is switched off for the fraction of its cluster's busy slots in which it serves no
        // UE.
        const double slotCount = m_clusterSlotCounts[m_network->GetClusterOfAp(ap)];
        const double onFraction = slotCount > 0 ? m_blockCounts[ap] / slotCount : 1;
        antennas += onFraction * m_network->GetAp(ap)->CountAntennas();
        links += onFraction;
    }
    m_result.watts = CreateObject<PowerModel>()->GetWatts(
        {m_result.radiatedWatts + m_result.uplink.radiatedWatts,
         antennas,
         links,
         1e6 * m_result.fronthaulMbps});
    for (uint32_t cluster = 0; cluster < m_network->CountClusters(); ++cluster)
    {
        m_result.solveTimes.Add(m_network->GetCluster(cluster)->GetSolveTimes());
        m_result.solveSeconds += m_network->GetCluster(cluster)->GetSolveSeconds();
    }
}

} // namespace ns3::cran
