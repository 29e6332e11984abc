// SPDX-License-Identifier: MIT

#include "a2g-map-files.h"
#include "a2g-plan-files.h"
#include "a2g-plan-options.h"
#include "a2g-programs.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-results-folder.h"
#include "ns3/cran-text.h"

#include <filesystem>
#include <iostream>

namespace ns3::cran
{

namespace
{

void
FlyPlan(const Options& options, PlanJob& job, A2gPlan& plan, const std::string& folder)
{
    const A2gPacketCheck check = CheckInPackets(job.helper, plan, job.duration);
    plan.packetLevelMbps = check.packetLevelMbps;
    plan.packetLevelSeconds = check.seconds;
    plan.sameAircraftMbps = check.evaluatorMbps;
    plan.filesPerAircraft = 0;
    for (const auto& aircraft : check.aircraft)
    {
        *plan.filesPerAircraft += double(aircraft.files) / double(check.aircraft.size());
    }
    if (check.packetLevelMbps)
    {
        plan.packetLevelIntervalMbps = check.intervalMbps;
    }
    else
    {
        std::cerr << "Too few aircraft got a file to give a percentile; use a longer --duration"
                  << std::endl;
    }
    plan.packetLevelCooperation =
        options.Has("controller")
            ? Concat(options.Get("controller"), " at C = ", options.Get("capacity"))
            : "";
    WriteAircraft(check, folder);
}

A2gPlan
PlanFromCandidates(const A2gRequest& request, const SiteGoal& goal, const std::string& folder)
{
    const SiteSelection selection = SelectSites(request, goal);
    const A2gScene all = request.MakeHalfScene(1);
    A2gScene scene = all.Select(selection.chosen);
    scene.places = all.places;
    scene.bearingsDeg = selection.plan.siteBearingsDeg;
    WriteEvaluation(scene, selection.plan, folder);
    WriteSelection(selection, folder);
    return selection.plan;
}

/// @return the plan before its packets; nothing on any rank but the first
std::optional<A2gPlan>
MakePlan(const Options& options, const PlanJob& job, const A2gRequest& request, const Ranks& ranks)
{
    const std::string& folder = options.Get("output");
    if (job.goal)
    {
        options.RequireAllRead();
        return ranks.IsFirst() ? std::optional(PlanFromCandidates(request, *job.goal, folder))
                               : std::nullopt;
    }
    A2gPlanner planner(request);
    if (options.Has("dataset"))
    {
        planner.LoadDataSet(options.Get("dataset"));
    }
    if (options.Has("surrogate"))
    {
        planner.LoadSurrogate(options.Get("surrogate"));
    }
    options.RequireAllRead();
    planner.PrepareDataSet({ranks.GetRank(),
                            ranks.GetCount(),
                            [&ranks](std::vector<double>& values) { ranks.Sum(values); }});
    if (!ranks.IsFirst())
    {
        return std::nullopt;
    }
    if (const auto kept = request.progress.Load("plan"))
    {
        request.progress.Show("The plan is kept from before");
        return A2gPlan::FromJson("that was kept", *kept);
    }
    A2gPlan plan = planner.Plan();
    WriteSurrogate(planner, folder);
    WriteEvaluation(*planner.GetStudy().GetScene(plan.config.isdMetres), plan, folder);
    request.progress.Save("plan", plan.ToJson());
    return plan;
}

void
FinishPlan(const Options& options, PlanJob& job, A2gPlan& plan)
{
    const std::string& folder = options.Get("output");
    const A2gRequest& request = job.helper.GetRequest();
    if (!plan.sites.empty())
    {
        WriteSites(plan, folder);
        std::vector<GeoPoint> places = request.aircraft;
        places.insert(places.end(), plan.sites.begin(), plan.sites.end());
        job.country.Write(places, folder);
    }
    if (!job.flights.empty())
    {
        WriteTracks(job.flights, {}, folder);
    }
    if (job.packets)
    {
        FlyPlan(options, job, plan, folder);
    }
    WriteFile(folder + "/plan.json", plan.ToJson(), Existing::REPLACE);
    request.progress.Clear();
    PrintPlan(plan, request.areaLoadMbps);
    std::cout << "The plan is in " << folder << "/plan.json"
              << (plan.sites.empty() ? "" : ", which a2g-fly --plan flies in packets")
              << "; for plots: cran-report " << ShellWord(folder) << "\n";
}

int
Plan(const Options& options)
{
    namespace fs = std::filesystem;
    const std::string& folder = options.Get("output");
    const Manifest manifest(
        "plan",
        options,
        {"sites", "candidates", "tracks", "terrain", "lossTable", "dataset", "surrogate"});
    ResultsFolder::RequireUsable(folder, manifest);
    PlanJob job;
    A2gRequest& request = job.helper.GetRequest();
    request.progress = Progress(folder + "/progress");
    // It may fork, so it comes before MPI.
    ReadPlanJob(options, job);
    const Ranks ranks;
    request.threads =
        options.Has("threads") ? options.GetWhole("threads", 1, 1024) : ranks.CountLocalCores();
    const bool existed = fs::exists(folder);
    std::optional<ResultsFolder> hold;
    ranks.Together([&] {
        if (ranks.IsFirst())
        {
            hold.emplace(folder, manifest);
        }
    });
    std::optional<A2gPlan> plan;
    try
    {
        plan = MakePlan(options, job, request, ranks);
    }
    catch (const Error&)
    {
        // A refusal leaves the folder free for the next attempt.
        if (std::error_code ignored;
            hold && !fs::exists(folder + "/plan.json") && !request.progress.Load("plan"))
        {
            request.progress.Clear();
            fs::remove(folder + "/manifest.json", ignored);
            fs::remove(existed ? "" : folder, ignored);
        }
        throw;
    }
    if (plan)
    {
        FinishPlan(options, job, *plan);
    }
    return 0;
}

} // namespace

int
PlanAirToGround(int argc, char** argv, const std::string& program)
{
    return RunProgram(program, [&] {
        const InputSnapshot snapshot;
        return Plan(ReadPlanOptions(argc, argv, program));
    });
}

} // namespace ns3::cran
