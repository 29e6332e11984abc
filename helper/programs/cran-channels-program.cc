// SPDX-License-Identifier: MIT

#include "cran-channels-program.h"

#include "cran-comparison-point.h"
#include "cran-sweep.h"

#include "ns3/cran-channel-recorder.h"
#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-npy.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-text.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

void
RequireOnlyChannelOptions(const Options& options)
{
    const std::vector<std::string> known = Split(
        "aps,ues,antennas,channel,scenario,lossModel,gains,layout,radius,wrap,apHeight,ueHeight,"
        "frequency,bandwidth,subbands,noiseFigureDb,profile,runs,output,RngSeed,RngRun",
        ',');
    for (const auto& [name, value] : options.GetGiven())
    {
        const bool ofChannel = name.rfind("ns3::cran::", 0) == 0
                                   ? name.find("ChannelModel::") != std::string::npos
                                   : name.rfind("ns3::", 0) == 0;
        if (!ofChannel && std::count(known.begin(), known.end(), name) == 0)
        {
            throw Error("--",
                        name,
                        " would have no effect on the channels; use ",
                        Join(known, ", "),
                        ", or a channel model's attributes");
        }
    }
}

void
WriteDrops(const Options& options, const Scenario& scenario)
{
    const int count = options.GetWhole("runs", 1, MAX_RUNS);
    OutputFile file(options.Require("output"));
    options.RequireAllRead();
    const uint64_t first = (uint64_t{1} << 40) + RngSeedManager::GetRun() * MAX_RUNS;
    for (int n = 0; n < count; ++n)
    {
        RngSeedManager::SetRun(first + n);
        const Ptr<RadioNetwork> network = BuildRadio(scenario);
        const std::vector<Complex> channel = network->GetChannel(true);
        if (n == 0)
        {
            RequireEffect();
            if (channel.size() * sizeof channel[0] * count >= MAX_FILE_BYTES)
            {
                throw Error(count, " such drops pass the limit of 2 GiB; draw fewer at a time");
            }
            WriteNpyHeader(file, GetChannelShape(*network, count));
        }
        WriteNpyValues(file, channel);
        Simulator::Destroy();
    }
    file.Close();
}

} // namespace

int
DrawChannels(int argc, char** argv, const std::string& program)
{
    return RunProgram(program, [&] {
        ComparisonOptions options(program);
        options.Collect(argc, argv);
        RequireOnlyChannelOptions(options);
        options.SetInitial("scheduler", "round-robin");
        if (Sweep(options, {}).CountPoints() > 1)
        {
            throw Error("the drops of one array have one size; give no lists");
        }
        WriteDrops(options, ComparisonPoint(options, {"mrt"}).MakeRun("mrt", "").scenario);
        return 0;
    });
}

} // namespace ns3::cran
