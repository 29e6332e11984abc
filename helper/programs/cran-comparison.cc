// SPDX-License-Identifier: MIT

#include "cran-comparison.h"

#include "cran-comparison-inputs.h"
#include "cran-comparison-rows.h"
#include "cran-comparison-table.h"
#include "cran-report-program.h"
#include "cran-run-counts.h"
#include "cran-sweep-check.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-campaign.h"
#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-process.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-run-columns.h"
#include "ns3/cran-text.h"
#include "ns3/cran-watchdog.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/rng-stream.h"

#include <iostream>

namespace ns3::cran
{

namespace
{

/// Takes what the campaign itself needs from the options, before any point is chosen.
void
TakeFirstRunAndProfile(ComparisonOptions& options)
{
    if (options.IsTyped("RngRun"))
    {
        SetDefault("RngRun", options.GetGiven().at("RngRun"), "--RngRun");
    }
    const std::vector<std::string> profiles = options.GetList("profile");
    std::set<std::string> controllers;
    for (const std::string& profile : profiles)
    {
        ComparisonOptions one = options;
        one.Give("profile", profile);
        one.TakeProfile();
        controllers.insert(one.Get("controllers"));
    }
    if (controllers.size() > 1)
    {
        throw Error("these profiles compare different controllers by default; give --controllers");
    }
    options.SetInitial("controllers", *controllers.begin());
    if (profiles.size() == 1)
    {
        options.TakeProfile();
    }
}

/// @return the command that draws a folder's figures; none without --plots
std::vector<std::string>
MakeReportCommand(const Options& options)
{
    if (!options.GetFlag("plots"))
    {
        return {};
    }
    const std::string& output = options.Get("output");
    std::vector<std::string> command{FindReportProgram(),
                                     (output.rfind('-', 0) == 0 ? "./" : "") + output,
                                     "--plots"};
    if (options.Has("metric"))
    {
        FindMetric(options.Get("metric"));
        command.push_back("--metric=" + options.Get("metric"));
    }
    return command;
}

void
PrintResults(const std::string& folder, const Sweep& sweep, const Manifest& manifest)
{
    RunSource source{folder + "/runs.csv", ReadFile(folder + "/runs.csv"), {}};
    for (const auto& [column, option] : manifest.settings.at("swept"))
    {
        source.settings[column];
    }
    PrintComparison(JoinRunTables({source}),
                    sweep.GetController(0),
                    sweep.GetCombiner(0),
                    std::cout);
}

/// Throws if a run may have read other files or weights than the manifest records.
void
RequireRecordedInputs(const ComparisonRun& run, const Manifest& manifest)
{
    for (const auto& [path, fingerprint] : manifest.settings.at("files"))
    {
        RequireUnchangedInput(path);
    }
    const auto& weights = manifest.settings.at("weights");
    if (const auto recorded = weights.find(run.controller);
        recorded != weights.end() &&
        recorded->second.find(
            run.scenario.controller.Create<BeamformingController>()->GetFingerprint()) ==
            std::string::npos)
    {
        throw Error("the weights of ", run.controller, " changed while this command was running");
    }
}

int
Compare(ComparisonOptions& options)
{
    // ns-3 builds its generator's tables for the first stream, which every run would do again.
    const RngStream anyStream(1, 1, 1);
    const InputSnapshot snapshot;
    TakeFirstRunAndProfile(options);
    const bool traces = options.GetFlag("traces");
    const bool pcap = options.GetFlag("pcap");
    const bool save = options.GetFlag("saveChannels");
    const std::vector<std::string> report = MakeReportCommand(options);
    const std::string output = options.Get("output");
    Campaign campaign;
    campaign.jobs = options.Has("jobs") ? options.GetWhole("jobs", 1, 4096) : 0;
    campaign.runTimeoutSeconds = ReadRunTimeout(options.Get("runTimeout"));

    Sweep sweep(options, output.empty() ? Manifest::Settings() : Manifest::ReadSettings(output));
    RunCounts counts(options, sweep);
    ReadInputs(sweep, options.Has("axes") ? options.GetGiven().at("axes") : "");
    Manifest manifest("comparison", options, {"weights"});
    CheckSweep(options, sweep, manifest);
    counts.RequireRoom();
    sweep.Record(manifest);
    if (output.empty() && (traces || pcap || save || !report.empty() || CountLaunched() > 1))
    {
        throw Error("--traces, --pcap, --saveChannels, --plots and MPI need --output");
    }
    std::optional<ScratchFolder> scratch;
    const std::string folder = output.empty() ? scratch.emplace().GetPath() : output;

    campaign.tables = {"runs.csv", "details.csv"};
    campaign.list = [&] { return counts.List(folder); };
    campaign.name = [&](std::size_t number) { return counts.GetName(number); };
    campaign.columns = sweep.GetColumns();
    campaign.cells = [&](std::size_t number) {
        return sweep.GetCells(counts.Locate(number).point);
    };
    campaign.run = [&](std::size_t number, const std::string& runFolder) {
        const auto [series, point, rngRun] = counts.Locate(number);
        sweep.Choose(point, options);
        ComparisonRun run = ComparisonPoint(options, sweep.ListTexts("controllers"))
                                .MakeRun(sweep.GetController(series), sweep.GetCombiner(series));
        run.scenario.traceFolder = traces ? runFolder : "";
        run.scenario.pcapFolder = pcap ? runFolder : "";
        run.scenario.channelsFile = save ? runFolder + "/channels.npy" : "";
        if (sweep.IsUplinkOnly())
        {
            run.controller = run.combiner.empty() ? "pipe" : run.combiner;
        }
        RngSeedManager::SetRun(rngRun);
        WriteRun(run, counts.GetName(number), RunScenario(run.scenario), runFolder);
        RequireRecordedInputs(run, manifest);
    };
    const auto [runs, failed, first] = campaign.Run(folder, manifest);
    int status = failed > 0 ? 1 : 0;
    if (first && failed < runs)
    {
        PrintResults(folder, sweep, manifest);
        std::cout << counts.Describe()
                  << (scratch
                          ? "Add --output=DIR to keep the results."
                          : Concat("Results are in ",
                                   folder,
                                   "/runs.csv",
                                   report.empty() ? "; for plots: cran-report " + ShellWord(folder)
                                                  : ""))
                  << std::endl;
        status = !report.empty() && RunProcess(report) != 0 ? 1 : status;
    }
    if (first && failed > 0)
    {
        std::cerr << failed << " of " << runs
                  << " runs failed, as said above; the same command tries them again\n";
    }
    return status;
}

} // namespace

int
CompareControllers(int argc, char** argv, const std::string& program)
{
    return RunProgram(program, [&] {
        ComparisonOptions options(program);
        options.Collect(argc, argv);
        return Compare(options);
    });
}

} // namespace ns3::cran
