// SPDX-License-Identifier: MIT

#include "cran-comparison-rows.h"

#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"
#include "ns3/rng-seed-manager.h"

#include <algorithm>
#include <numeric>
#include <variant>

namespace ns3::cran
{

namespace
{

/// The one row of a run, column by column.
using RunCells = std::vector<std::pair<std::string, std::variant<double, int64_t, std::string>>>;

double
RoundTo(double value, double scale)
{
    return std::isfinite(value) ? std::rint(value * scale) / scale : value;
}

double
AddUp(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// @return the 5th percentile of the rates of some UEs, of which one without a slot has none
double
FindLowRate(const DirectionResult& result, const std::vector<int>& ues)
{
    std::vector<double> rates;
    rates.reserve(ues.size());
    for (const int ue : ues)
    {
        rates.push_back(std::fmax(result.ueRates[ue], 0));
    }
    return result.sumRate > 0 ? Percentile(rates, 5) : NOT_A_NUMBER;
}

/// @return the columns that each direction has
RunCells
ListDirectionCells(const DirectionResult& result, const std::vector<int>& activeUes, bool paced)
{
    const double offered = AddUp(result.offeredMbps);
    const double goodput = AddUp(result.goodputMbps);
    const bool flows = !result.goodputMbps.empty();
    return {{"offered_mbps", RoundTo(offered, 1e6)},
            {"goodput_mbps", RoundTo(goodput, 1e6)},
            {"sum_rate", RoundTo(result.sumRate, 1e9)},
            {"busy_fraction", RoundTo(result.busyFraction, 1e6)},
            {"jain", flows ? RoundTo(JainIndex(result.goodputMbps), 1e6) : NOT_A_NUMBER},
            {"delay_p50_ms", RoundTo(result.delayMs.GetPercentile(50), 1e4)},
            {"delay_p99_ms", RoundTo(result.delayMs.GetPercentile(99), 1e4)},
            {"tx_packets", int64_t(result.packets.tx)},
            {"rx_packets", int64_t(result.packets.rx)},
            {"dropped_packets", int64_t(result.packets.dropped)},
            {"pending_packets", int64_t(result.packets.pending)},
            {"bler", RoundTo(result.bler, 1e6)},
            {"load_limited", int64_t(paced && flows && goodput >= 0.95 * offered)},
            {"dropped_fraction", RoundTo(result.droppedFraction, 1e9)},
            {"missing_fraction", RoundTo(result.missingFraction, 1e9)},
            {"ue_p5_mbps", RoundTo(Percentile(result.goodputMbps, 5), 1e6)},
            {"ue_p5_rate", RoundTo(FindLowRate(result, activeUes), 1e6)},
            {"starved_share",
             flows ? RoundTo(result.starvedUes / double(activeUes.size()), 1e6) : NOT_A_NUMBER},
            {"radiated_w", RoundTo(result.radiatedWatts, 1e15)},
            {"file_mean_ms", RoundTo(result.fileMeanMs, 1e4)},
            {"file_p95_ms", RoundTo(result.fileMs.GetPercentile(95), 1e4)},
            {"files_done", int64_t(result.filesDone)},
            {"files_missing", int64_t(result.filesMissing)}};
}

RunCells
ListRunCells(const ComparisonRun& run, const std::string& name, const ScenarioResult& result)
{
    const Scenario& scenario = run.scenario;
    const bool paced = scenario.traffic.bitsPerSecond > 0;
    const RunCells downlink = ListDirectionCells(result, result.activeUes, paced);
    const auto find = [&downlink](const std::string& column) {
        return std::find_if(downlink.begin(), downlink.end(), [&column](const auto& cell) {
            return cell.first == column;
        });
    };
    const auto& [down, up] = scenario.use.traffic;
    RunCells cells{{"controller", run.controller},
                   {"run", int64_t(RngSeedManager::GetRun())},
                   {"aps", int64_t{scenario.aps}},
                   {"ues", int64_t{scenario.ues}},
                   {"snr_db", run.physical ? NOT_A_NUMBER : scenario.powerDb},
                   {"capacity", RoundTo(result.capacity, 1e9)}};
    cells.insert(cells.end(), downlink.begin(), find("bler"));
    cells.insert(
        cells.end(),
        {{"cpu_s", RoundTo(result.cpuSeconds, 1e6)},
         {"tx_power_dbm", run.physical ? scenario.powerDb : NOT_A_NUMBER},
         {"rate_mbps", paced ? scenario.traffic.bitsPerSecond / 1e6 : NOT_A_NUMBER},
         {"speed_mps", RoundTo(scenario.speedMps, 1e6)},
         *find("bler"),
         {"late_blocks", int64_t(result.lateBlocks)},
         *find("load_limited"),
         {"name", name},
         {"warm_up_s", scenario.warmUp.GetSeconds()},
         {"bits_per_antenna", RoundTo(result.bitsPerAntenna, 1e6)},
         {"trunkRate", scenario.trunkRate > 0 ? scenario.trunkRate : NOT_A_NUMBER},
         {"crossLoad", scenario.ethernet ? scenario.crossLoad : NOT_A_NUMBER},
         {"trunk_load", RoundTo(result.trunkLoad, 1e4)},
         *find("dropped_fraction"),
         {"late_fraction", RoundTo(result.lateFraction, 1e9)},
         {"direction",
          std::string(down && up ? "both"
                                 : ToString(up ? Direction::UPLINK : Direction::DOWNLINK))},
         {"combiner", run.combiner}});
    cells.insert(cells.end(), find("missing_fraction"), downlink.end());
    const double megabits = AddUp(result.goodputMbps) + AddUp(result.uplink.goodputMbps);
    const bool bounded = std::isfinite(result.watts) && result.watts > 0;
    cells.insert(
        cells.end(),
        {{"fronthaul_mbps",
          std::isfinite(result.fronthaulMbps) ? RoundTo(result.fronthaulMbps, 1e6) : NOT_A_NUMBER},
         {"power_w", bounded ? RoundTo(result.watts, 1e9) : NOT_A_NUMBER},
         {"efficiency_mbit_per_j",
          bounded ? RoundTo(megabits / result.watts, 1e9) : NOT_A_NUMBER}});
    for (const auto& [column, value] : ListDirectionCells(result.uplink, result.activeUes, paced))
    {
        cells.emplace_back("uplink_" + column, value);
    }
    return cells;
}

/// Writes the middles of so many equal parts of a distribution.
void
WritePercentiles(TableWriter& details,
                 const std::string& name,
                 const std::string& quantity,
                 const LogHistogram& histogram,
                 int parts,
                 double scale = 1)
{
    for (int percent = 50 / parts; percent < 100 && histogram.Count() > 0; percent += 100 / parts)
    {
        details.Row(name,
                    quantity,
                    percent,
                    RoundTo(scale * histogram.GetPercentile(percent), 1e4));
    }
}

void
WriteDirectionDetails(TableWriter& details,
                      const std::string& name,
                      const std::string& prefix,
                      const DirectionResult& result,
                      const std::vector<int>& activeUes)
{
    for (std::size_t n = 0; n < result.goodputMbps.size(); ++n)
    {
        details.Row(name,
                    "ue_" + prefix + "goodput_mbps",
                    activeUes[n],
                    RoundTo(result.goodputMbps[n], 1e6));
    }
    for (std::size_t ue = 0; ue < result.ueRates.size(); ++ue)
    {
        if (!std::isnan(result.ueRates[ue]))
        {
            details.Row(name, "ue_" + prefix + "rate", ue, RoundTo(result.ueRates[ue], 1e6));
        }
    }
    WritePercentiles(details, name, prefix + "delay_percentile_ms", result.delayMs, 50);
    WritePercentiles(details, name, prefix + "file_percentile_ms", result.fileMs, 50);
}

} // namespace

void
WriteRun(const ComparisonRun& run,
         const std::string& name,
         const ScenarioResult& result,
         const std::string& folder)
{
    const RunCells cells = ListRunCells(run, name, result);
    std::vector<std::string> columns(cells.size());
    std::transform(cells.begin(), cells.end(), columns.begin(), [](const auto& cell) {
        return cell.first;
    });
    TableWriter runs(folder + "/runs.csv", Join(columns, ","));
    for (const auto& cell : cells)
    {
        std::visit([&runs](const auto& value) { runs.Cell(value); }, cell.second);
    }
    runs.EndRow();
    runs.Close();

    TableWriter details(folder + "/details.csv", "name,quantity,index,value");
    WriteDirectionDetails(details, name, "", result, result.activeUes);
    WriteDirectionDetails(details, name, "uplink_", result.uplink, result.activeUes);
    for (std::size_t ue = 0; ue < result.service.pilots.size(); ++ue)
    {
        details.Row(name, "ue_pilot", ue, result.service.pilots[ue]);
    }
    for (Eigen::Index ue = 0; ue < result.service.serves.cols(); ++ue)
    {
        details.Row(name, "ue_serving_aps", ue, result.service.serves.col(ue).count());
    }
    if (const uint64_t solves = result.solveTimes.Count(); solves > 0)
    {
        details.Row(name,
                    "controller_us",
                    solves,
                    RoundTo(1e6 * result.solveSeconds / double(solves), 1e3));
    }
    WritePercentiles(details, name, "controller_percentile_us", result.solveTimes, 10, 1e6);
    details.Close();
}

} // namespace ns3::cran
