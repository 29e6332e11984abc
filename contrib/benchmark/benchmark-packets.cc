// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/cran-comparison-point.h"
#include "ns3/cran-error.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>

namespace ns3::cran
{

namespace
{

/// Runs the first run of a cran-compare command. Closing the traces counts.
Measurement
RunCommand(const std::string& command, const std::string& folder)
{
    std::vector<std::string> words = Split("cran-compare " + command, ' ');
    std::vector<char*> arguments(words.size());
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) {
        return word.data();
    });
    ComparisonOptions options("cran-compare");
    options.Collect(int(arguments.size()), arguments.data());
    options.TakeProfile();
    const std::string controller = options.GetList("controllers").at(0);
    Scenario scenario = ComparisonPoint(options, {controller})
                            .MakeRun(controller, options.Get("combiner"))
                            .scenario;
    std::filesystem::remove_all(folder + "/run");
    scenario.traceFolder = options.GetFlag("traces") ? folder + "/run" : "";
    scenario.pcapFolder = options.GetFlag("pcap") ? folder + "/run" : "";
    const double start = GetCpuSeconds();
    const ScenarioResult result = RunScenario(scenario);
    return {
        GetCpuSeconds() - start,
        double(result.packets.tx + (scenario.use.traffic.uplink ? result.uplink.packets.tx : 0))};
}

} // namespace

void
BenchmarkPackets(const std::string& folder)
{
    const double floor = MeasureFloorSeconds();
    const auto print = [floor](const std::string& label, const Measurement& run) {
        PrintRow(label,
                 {FormatFixed(run.count, 0),
                  FormatFixed(run.seconds, 3),
                  FormatFixed(1e6 * run.seconds / run.count, 2),
                  FormatFixed(run.seconds / run.count / floor, 2),
                  FormatFixed(run.peakMb, 0)});
    };
    PrintRow("6 x 6, UDP at 10 Mbit/s each, unless it says",
             {"packets", "CPU s", "us/packet", "x floor", "peak MB"});
    PrintRow("point-to-point floor", {"", "", FormatFixed(1e6 * floor, 2), "1.00"});
    print("ns-3's lte, one eNodeB", MeasureLte());
    const std::vector<std::array<const char*, 2>> cases{
        {"wmmse", ""},
        {"wmmse, ten times as long", "--duration=100s"},
        {"unrolled", "--controllers=unrolled"},
        {"learned", "--controllers=learned"},
        {"rzf", "--controllers=rzf"},
        {"wmmse, traces", "--traces"},
        {"wmmse, traces and pcap", "--traces --pcap"},
        {"wmmse, 7 x 5", "--aps=7 --ues=5"},
        {"wmmse, 9 x 9", "--aps=9 --ues=9"},
        {"wmmse, realistic", "--profile=realistic"},
        {"unrolled, realistic", "--controllers=unrolled --profile=realistic"},
        {"wmmse, path-loss channel", "--channel=path-loss"},
        {"wmmse, TR 38.901 channel", "--channel=tr38901"},
        {"unrolled, realistic, TR 38.901, flat",
         "--controllers=unrolled --profile=realistic --channel=tr38901 --subbands=1"},
        {"    13 sub-bands", "--controllers=unrolled --profile=realistic --channel=tr38901"},
        {"    13 sub-bands, wiener",
         "--controllers=unrolled --profile=realistic --channel=tr38901 --csiPredictor=wiener"},
        {"    13 sub-bands, wmmse", "--profile=realistic --channel=tr38901"},
        {"    69 sub-bands, at 100 MHz",
         "--controllers=unrolled --profile=realistic --channel=tr38901 --bandwidth=100MHz "
         "--rate=50Mbps --duration=2s"},
        {"wmmse, ftp", "--traffic=ftp"},
        {"wmmse, tcp", "--traffic=tcp"},
        {"wmmse, both directions", "--direction=both"},
        {"wmmse, 13 x 29", "--aps=13 --ues=29 --duration=2s"},
        {"unrolled, 100 x 40", "--controllers=unrolled --aps=100 --ues=40 --duration=1s"},
        {"unrolled, realistic, 64 x 200",
         "--controllers=unrolled --profile=realistic --aps=64 --ues=200 --duration=0.5s"},
        {"wmmse, realistic, 64 x 200", "--profile=realistic --aps=64 --ues=200 --duration=0.3s"},
        {"wmmse, realistic, 19 x 60, 13 sub-bands",
         "--profile=realistic --channel=path-loss --aps=19 --ues=60 --duration=0.1s"},
        {"multivariate, realistic, 23 x 57",
         "--controllers=multivariate --profile=realistic --aps=23 --ues=57 --duration=0.1s"},
        {"wmmse, 600 x 600 in 100 clusters", "--aps=600 --ues=600 --clusters=100 --duration=50ms"},
        {"wmmse, fronthaul in packets", "--fronthaul=ethernet --duration=1s"}};
    for (const auto& [label, options] : cases)
    {
        const std::string command(
            Trim(Concat("--controllers=wmmse --traffic=udp --duration=10s --warmUp=0s ", options)));
        print(label, MeasureInChild(3, [&] { return RunCommand(command, folder); }));
    }
    print("wmmse, full buffer",
          MeasureInChild(3, [&] { return RunCommand("--controllers=wmmse", folder); }));
    print("cell-free, 50 ms of full buffers, wmmse", MeasureInChild(1, [&] {
              return RunCommand(
                  "--profile=cell-free --duration=50ms --warmUp=0s --controllers=wmmse",
                  folder);
          }));
    for (const std::string name : {"p-mmse", "lp-mmse"})
    {
        const std::string command =
            Concat("--profile=cell-free --direction=both --duration=1s --warmUp=0s --controllers=",
                   name,
                   " --combiner=",
                   name);
        print(Concat("cell-free, 1 s of full buffers both ways, ", name),
              MeasureInChild(3, [&] { return RunCommand(command, folder); }));
    }
}

} // namespace ns3::cran
