// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/cran-helper.h"
#include "ns3/cran-receive-vectors.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-text.h"
#include "ns3/cran-traces.h"
#include "ns3/cran-traffic.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// @return the mean time of a job on the first downlink problems of the textbook's system at some
/// size
Measurement
TimeOnCellFree(const std::array<uint32_t, 3>& size, const std::function<void(const Problem&)>& job)
{
    const NodeContainer central(1);
    const NodeContainer ues(size[2]);
    CranHelper helper;
    helper.UseCellFree();
    helper.SetController("mr");
    helper.SetApAttribute("Antennas", UintegerValue(size[1]));
    const auto addresses =
        InstallInternet(helper.Install(central.Get(0), NodeContainer(size[0]), ues));
    Traffic(central.Get(0)).Add({}, ues, addresses);
    std::vector<Problem> problems;
    Connect<const Problem&, const Solution&>(
        helper.GetNetwork()->GetCluster(0),
        "Decision",
        [&problems](const Problem& problem, const Solution&) { problems.push_back(problem); });
    Simulator::Stop(MilliSeconds(20));
    Simulator::Run();
    job(problems.back());
    const Stopwatch stopwatch;
    std::for_each(problems.begin(), problems.end(), job);
    return {stopwatch.GetSeconds() / double(problems.size())};
}

} // namespace

void
BenchmarkCellFree()
{
    PrintRow("One slot's ms, at APs x antennas x UEs",
             {"p-mmse V", "lp-mmse V", "p-mmse", "max-min", "wmmse"});
    for (const std::array<uint32_t, 3>& size :
         {std::array{100U, 4U, 40U}, {400, 1, 40}, {25, 3, 14}, {4, 64, 40}, {200, 4, 150}})
    {
        std::vector<std::string> cells;
        const auto add = [&](const std::function<void(const Problem&)>& job) {
            cells.push_back(FormatFixed(
                1e3 * MeasureInChild(1, [&] { return TimeOnCellFree(size, job); }).seconds,
                3));
        };
        add(CombinePartialMmse);
        add(CombineLocalMmse);
        for (const char* name : {"p-mmse", "max-min", "wmmse"})
        {
            const auto controller = ObjectFactory(BeamformingController::Find(name).GetName())
                                        .Create<BeamformingController>();
            add([&controller](const Problem& problem) { controller->SolveChecked(problem); });
        }
        PrintRow(Concat(size[0], " x ", size[1], " x ", size[2]), cells);
    }
}

} // namespace ns3::cran
