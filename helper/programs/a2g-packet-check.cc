// SPDX-License-Identifier: MIT

#include "a2g-packet-check.h"

#include "ns3/a2g-even-drop.h"
#include "ns3/a2g-long-run.h"
#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-stream-key.h"
#include "ns3/cran-text.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-traffic.h"
#include "ns3/cran-units.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

constexpr std::size_t BLOCKS = 10; ///< of a run at first; at twice as many, each two are joined

KeyedRandom
DrawForDrop()
{
    StreamKey key;
    key.Assign(0);
    return KeyedRandom{key.Get()};
}

/// Flies a plan block by block.
class BlockRun
{
  public:
    BlockRun(A2gScenarioHelper& helper, const A2gPlan& plan, uint32_t count, double bitsPerSecond)
        : m_grid(plan.config.isdMetres, int(plan.system.rings)),
          m_random(DrawForDrop()),
          m_dropped(DropEvenly(plan, int(count), m_random)),
          m_aircraft(count),
          m_network(Install(helper, plan)),
          m_traffic(m_network.central),
          m_before(count)
    {
        m_network.radio->AssignStreams(100);
        m_traffic.Add({TrafficKind::FTP,
                       bitsPerSecond,
                       uint32_t(plan.system.packetBytes),
                       uint32_t(plan.system.fileBytes),
                       Time(),
                       Days(50)},
                      m_aircraft,
                      InstallInternet(m_network.devices));
    }

    void Fly(Time time)
    {
        ScheduleShuffle();
        Simulator::Stop(time);
        Simulator::Run();
        LongRunEstimator::Block& block = blocks.emplace_back();
        for (std::size_t n = 0; n < m_before.size(); ++n)
        {
            const FlowTotals now = m_traffic.GetTotals(n);
            block.push_back({double(now.filesDone - m_before[n].filesDone),
                             now.transferSeconds - m_before[n].transferSeconds});
            m_before[n] = now;
        }
    }

    void JoinPairs()
    {
        for (std::size_t b = 0; b < blocks.size() / 2; ++b)
        {
            for (std::size_t n = 0; n < m_before.size(); ++n)
            {
                blocks[b][n] = {blocks[2 * b][n].files + blocks[2 * b + 1][n].files,
                                blocks[2 * b][n].seconds + blocks[2 * b + 1][n].seconds};
            }
        }
        blocks.resize(blocks.size() / 2);
    }

    /// @return the aircraft whose files pile up, or have not begun to arrive
    std::vector<bool> FindOverrun() const
    {
        std::vector<bool> overrun;
        overrun.reserve(m_before.size());
        for (const FlowTotals& totals : m_before)
        {
            const uint64_t waiting = totals.filesStarted - totals.filesDone;
            overrun.push_back((waiting >= 4 && totals.filesDone == 0) ||
                              (waiting >= 32 && 10 * waiting > totals.filesStarted));
        }
        return overrun;
    }

    PacketCounts CountPackets() const
    {
        return m_network.radio->GetCentral()->GetCounts();
    }

    HexGrid::Point GetPlace(std::size_t aircraft) const
    {
        return m_grid.GetSite(m_dropped[aircraft].site) + m_dropped[aircraft].offset;
    }

    std::vector<double> ListEvaluated() const
    {
        std::vector<double> mbps(m_dropped.size());
        std::transform(m_dropped.begin(), m_dropped.end(), mbps.begin(), [](const auto& one) {
            return one.evaluatorMbps;
        });
        return mbps;
    }

    std::vector<LongRunEstimator::Block> blocks;

  private:
    A2gNetwork Install(A2gScenarioHelper& helper, const A2gPlan& plan)
    {
        for (uint32_t n = 0; n < m_aircraft.GetN(); ++n)
        {
            helper.PlaceAircraft(plan, m_aircraft.Get(n), GetPlace(n), m_random);
        }
        return helper.Install(plan, m_aircraft);
    }

    /**
     * An aircraft that stood still would stay in the beams of the same few others for ever, which
     * no traffic that is spread over the area does. So it moves to the same place at another site.
     * Clusters make the sites unlike, and so rule that out.
     */
    void ScheduleShuffle()
    {
        const RadioNetwork& radio = *m_network.radio;
        if (radio.CountClusters() < radio.CountAps() ||
            m_aircraft.Get(0)->GetObject<MobilityModel>()->GetVelocity().GetLength() > 0 ||
            Simulator::Now().IsZero())
        {
            return;
        }
        // The channel takes up the new places as a coherence time begins. Scheduled so far ahead,
        // the aircraft attach before the measurement of that instant, which would hand them over.
        const Time held = radio.GetChannelModel()->GetCoherenceTime();
        const Time wait = held * (CountPeriods(Simulator::Now(), held) + 2) - Simulator::Now();
        Simulator::Schedule(wait - TimeStep(1), &BlockRun::Shuffle, this);
        for (uint32_t n = 0; n < m_aircraft.GetN(); ++n)
        {
            Simulator::Schedule(wait, &HandoverManager::Attach, radio.GetHandoverManager(), n);
        }
    }

    void Shuffle()
    {
        ShuffleSites(m_dropped, m_random);
        for (uint32_t n = 0; n < m_aircraft.GetN(); ++n)
        {
            const auto mobility = m_aircraft.Get(n)->GetObject<MobilityModel>();
            mobility->SetPosition(
                {GetPlace(n).real(), GetPlace(n).imag(), mobility->GetPosition().z});
        }
    }

    HexGrid m_grid;
    KeyedRandom m_random;
    std::vector<DroppedAircraft> m_dropped;
    NodeContainer m_aircraft;
    A2gNetwork m_network;
    Traffic m_traffic;
    std::vector<FlowTotals> m_before;
};

int
CountGridSectors(const A2gPlan& plan)
{
    return HexGrid(1, int(plan.system.rings)).CountSites() * plan.CountSectors();
}

/// Flies until the interval is within 2% and the queues have had time to settle. @return the time
/// of a block
double
FlyUntilPrecise(BlockRun& run,
                const LongRunEstimator& estimator,
                const A2gPlan& plan,
                const Progress& progress)
{
    constexpr double MOST_PACKETS = 20e6;
    constexpr double FIRST_FILES = 8; // for each aircraft
    const double fileMegabits = 8e-6 * plan.system.fileBytes;
    const double filesPerSecond =
        plan.config.loadMbps / plan.system.aircraftPerSector / fileMegabits;
    const double longest =
        std::min(3600.0,
                 MOST_PACKETS / (filesPerSecond * double(run.ListEvaluated().size()) *
                                 std::ceil(plan.system.fileBytes / plan.system.packetBytes)));
    // A queue forgets its start in about four transfer times over its idle share.
    const A2gVerdict expected =
        A2gStudy(plan.system, plan.CountSectors(), plan.percentile).Judge(plan.config);
    const double memory =
        4 * fileMegabits / expected.throughputMbps / std::max(0.0, 1 - expected.peakUtilisation);
    double step =
        std::min(longest, std::max({FIRST_FILES / filesPerSecond, 20 * memory, 2.0})) / BLOCKS;
    while (true)
    {
        run.Fly(Seconds(step));
        const double flown = Simulator::Now().GetSeconds();
        if (run.blocks.size() < BLOCKS)
        {
            progress.Show(Concat("In packets: ", FormatFixed(flown, 1), " s flown"));
            continue;
        }
        const auto [mbps, interval] = estimator.Estimate(
            {run.blocks.begin() + std::ptrdiff_t(run.blocks.size() / 5), run.blocks.end()},
            run.FindOverrun());
        progress.Show(Concat("In packets: ",
                             FormatFixed(flown, 1),
                             " s flown, ",
                             FormatFixed(interval[0], 1),
                             " to ",
                             FormatFixed(interval[1], 1),
                             " Mbit/s"));
        if (interval[1] - interval[0] <= 0.04 * mbps || flown + step / 2 > longest)
        {
            run.blocks.erase(run.blocks.begin(),
                             run.blocks.begin() + std::ptrdiff_t(run.blocks.size() / 5));
            return step;
        }
        if (run.blocks.size() == 2 * BLOCKS)
        {
            run.JoinPairs();
            step *= 2;
        }
    }
}

/// @return the time of a block
double
FlyFor(BlockRun& run, Time duration, const Progress& progress)
{
    run.Fly(Max(Min(duration, Seconds(1)), duration / 4));
    run.blocks.clear();
    while (run.blocks.size() < BLOCKS)
    {
        run.Fly(duration / BLOCKS);
        progress.Show(Concat("In packets: ", run.blocks.size() * 100 / BLOCKS, "% flown"));
    }
    return duration.GetSeconds() / BLOCKS;
}

} // namespace

uint32_t
CountCheckedAircraft(const A2gPlan& plan)
{
    if (!plan.sites.empty())
    {
        throw Error("a plan for real sites is flown with its tracks, by a2g-fly");
    }
    const int sectors = CountGridSectors(plan);
    const double count = std::ceil(sectors * plan.system.aircraftPerSector);
    if (count > MAX_NETWORK_UES)
    {
        throw Error("the packet-level run would need ",
                    count,
                    " aircraft, over the limit of ",
                    MAX_NETWORK_UES,
                    "; lower Rings or AircraftPerSector");
    }
    return uint32_t(count);
}

A2gPacketCheck
CheckInPackets(A2gScenarioHelper& helper, const A2gPlan& plan, std::optional<Time> duration)
{
    const int sectors = CountGridSectors(plan);
    const uint32_t count = CountCheckedAircraft(plan);
    BlockRun run(helper, plan, count, plan.config.loadMbps * 1e6 * sectors / count);
    const std::vector<double> evaluated = run.ListEvaluated();
    const double fileMegabits = 8e-6 * plan.system.fileBytes;
    const LongRunEstimator estimator(fileMegabits, evaluated, plan.percentile);

    A2gPacketCheck check;
    const double start = GetCpuSeconds();
    const Progress& progress = helper.GetRequest().progress;
    const double step = duration ? FlyFor(run, *duration, progress)
                                 : FlyUntilPrecise(run, estimator, plan, progress);
    check.cpuSeconds = GetCpuSeconds() - start;
    check.seconds = step * double(run.blocks.size());
    check.packets = run.CountPackets();
    check.evaluatorMbps = Percentile(evaluated, plan.percentile);
    const std::vector<bool> overrun = run.FindOverrun();
    if (const auto [mbps, interval] = estimator.Estimate(run.blocks, overrun); !std::isnan(mbps))
    {
        check.packetLevelMbps = mbps;
        check.intervalMbps = interval;
    }
    for (uint32_t n = 0; n < count; ++n)
    {
        FileTally all;
        for (const LongRunEstimator::Block& block : run.blocks)
        {
            all = {all.files + block[n].files, all.seconds + block[n].seconds};
        }
        check.aircraft.push_back({run.GetPlace(n),
                                  uint64_t(all.files),
                                  overrun[n] ? 0 : fileMegabits * all.files / all.seconds,
                                  evaluated[n]});
    }
    Simulator::Destroy();
    return check;
}

} // namespace ns3::cran
