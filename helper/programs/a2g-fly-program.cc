// SPDX-License-Identifier: MIT

#include "a2g-country.h"
#include "a2g-map-files.h"
#include "a2g-programs.h"
#include "cran-uplink-options.h"

#include "ns3/a2g-flight-replay.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-rehearsal.h"
#include "ns3/cran-results-folder.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace ns3::cran
{

namespace
{

Options
ReadFlyOptions(int argc, char** argv, const std::string& program)
{
    Options options(program,
                    "Replays real flights over real sites, or over a hexagonal grid, in "
                    "packets.\nWithout a plan: 3 sectors, 80 km, tilts of 30 degrees.");
    AddA2gOptions(options);
    options.Add("plan", "a plan.json from a2g-plan");
    options.Add("traffic", "udp, tcp, ftp or fullbuffer", "udp");
    options.Add("interval", "between the rows of timeline.csv", "10s");
    options.AddFlag("traces", "also write every packet, slot and handover");
    AddUplinkOptions(options);
    options.Parse(argc, argv);
    for (const char* planned : {"sectors", "isd", "tilts"})
    {
        options.Exclude("plan", planned);
    }
    options.Exclude("isd", "sites");
    options.Require("tracks");
    options.Require("output");
    return options;
}

A2gPlan
ReadPlan(const Options& options, const A2gSystem& attributes)
{
    A2gPlan plan = options.Has("plan")
                       ? A2gPlan::FromJson(options.Get("plan"), ReadInputFile(options.Get("plan")))
                       : A2gPlan();
    for (const A2gSystem::Field& field : A2gSystem::ListFields())
    {
        if (options.Has(Concat("ns3::cran::A2gSystem::", field.name)))
        {
            plan.system.*field.member = attributes.*field.member;
        }
    }
    if (options.Has("lossTable"))
    {
        plan.system.lossTable = attributes.lossTable;
    }
    if (!plan.siteBearingsDeg.empty() && options.Has("ns3::cran::A2gSystem::AzimuthDeg"))
    {
        throw Error("AzimuthDeg would have no effect here: the plan gives each site its own");
    }
    if (!plan.terrain.empty() && !options.Has("terrain") && !std::filesystem::exists(plan.terrain))
    {
        throw Error("the plan was made for the terrain ",
                    plan.terrain,
                    ", which is not there; say where it is with --terrain");
    }
    if (options.Has("isd"))
    {
        plan.config.isdMetres = ReadIsd(options);
    }
    if (options.Has("sectors"))
    {
        plan.config.tiltsDeg.assign(options.GetWhole("sectors", 1, MAX_SECTORS),
                                    plan.config.tiltsDeg[0]);
    }
    if (options.Has("tilts"))
    {
        const std::vector<double> tilts = ReadTilts(options);
        if (options.Has("sectors") && int(tilts.size()) != plan.CountSectors())
        {
            throw Error("there are ",
                        tilts.size(),
                        " tilts for ",
                        plan.CountSectors(),
                        " sectors; give one for each");
        }
        plan.config.tiltsDeg = tilts;
    }
    return plan;
}

/// Gives the plan its sites, their names and their terrain.
Country
ChooseSites(const Options& options, const std::vector<Flight>& flights, A2gPlan& plan)
{
    const std::string terrain = options.Has("terrain") ? options.Get("terrain") : plan.terrain;
    const bool laid = plan.sites.empty() && !options.Has("sites");
    // The elevations of a plan that had terrain are all known.
    NamedSites sites = NumberSites(
        laid ? LayGridOverFlights(flights, plan.config.isdMetres, plan.CountSectors()) : plan.sites,
        !terrain.empty() && plan.terrain.empty());
    if (options.Has("sites"))
    {
        sites = LoadSites(options, "sites", !terrain.empty());
        const auto same = [](const GeoPoint& a, const GeoPoint& b) {
            return std::abs(a.latitudeDeg - b.latitudeDeg) +
                       std::abs(a.longitudeDeg - b.longitudeDeg) <
                   1e-4;
        };
        if (!(plan.siteTiltsDeg.empty() && plan.siteBearingsDeg.empty()) &&
            !std::equal(sites.places.begin(),
                        sites.places.end(),
                        plan.sites.begin(),
                        plan.sites.end(),
                        same))
        {
            throw Error("the plan has a tilt for each of its own sites, which are not those of "
                        "--sites; plan again with these sites, or leave out --sites");
        }
    }
    else if (!laid)
    {
        std::cout << "Sites: the plan's own " << plan.sites.size() << std::endl;
        sites.names = plan.siteNames.empty() ? sites.names : plan.siteNames;
    }
    Country country =
        terrain.empty() ? Country()
                        : Country(terrain,
                                  plan.system,
                                  sites,
                                  options.Has("sites") ? Country::REFUSED : Country::AT_SEA_LEVEL);
    country.GiveTo(plan);
    plan.sites = sites.places;
    plan.siteNames = sites.names;
    return country;
}

void
WriteInputs(const A2gPlan& plan,
            const Country& country,
            const TrackSet& tracks,
            const std::string& folder)
{
    WriteSites(plan, folder);
    std::vector<GeoPoint> places = SampleFlights(tracks.flights, A2gStudy::POINTS);
    places.insert(places.end(), plan.sites.begin(), plan.sites.end());
    country.Write(places, folder);
    TableWriter skipped(folder + "/skipped.csv", "reason,rows", Existing::REPLACE);
    for (const auto& [reason, rows] : tracks.skipped)
    {
        skipped.Row(reason, rows);
    }
    skipped.Close();
}

void
RunReplay(FlightReplay& replay,
          const std::vector<Flight>& flights,
          int sectors,
          Time interval,
          const std::string& folder)
{
    TableWriter timeline(
        folder + "/timeline.csv",
        "flight,time_s,interval_s,latitude_deg,longitude_deg,altitude_m,goodput_"
        "mbps,sinr_db,site,sector,handovers,outage_s,uplink_goodput_mbps,achievable_mbps",
        Existing::REPLACE);
    double shown = GetCpuSeconds();
    replay.Run(interval, [&](const FlightReplay::Sample& sample) {
        const bool served = sample.servingSector >= 0;
        timeline.Row(flights[sample.flight].name,
                     Rounded(sample.startSeconds, 3),
                     Rounded(sample.seconds, 6),
                     Rounded(sample.place.latitudeDeg, 5),
                     Rounded(sample.place.longitudeDeg, 5),
                     Rounded(sample.place.heightMetres, 0),
                     Rounded(sample.goodputMbps, 4),
                     std::rint(sample.sinrDb * 100) / 100,
                     served ? sample.servingSector / sectors : -1,
                     served ? sample.servingSector % sectors : -1,
                     sample.handovers,
                     Rounded(sample.outageSeconds, 3),
                     Rounded(sample.uplinkGoodputMbps, 4),
                     std::rint(sample.achievableMbps * 1e3) / 1e3);
        if (GetCpuSeconds() - shown > 3)
        {
            shown = GetCpuSeconds();
            std::cerr << FormatFixed(Simulator::Now().GetSeconds(), 0) << " of "
                      << FormatFixed(replay.GetEnd().GetSeconds(), 0) << " s flown" << std::endl;
        }
    });
    timeline.Close();
}

int
Fly(const Options& options)
{
    const std::string& folder = options.Get("output");

    const Time interval = ReadTime("--interval", options.Get("interval"), 0.01, 86400);
    const TrafficKind kind = ToTrafficKind(options.Get("traffic"));
    const UplinkUse use = ApplyUplinkOptions(options, kind);
    A2gScenarioHelper helper;
    if (use.Combines() && options.Has("controller"))
    {
        helper.GetRadioHelper().SetCombiner(ReadFactory(options.Get("combiner"), Combiner::Find));
    }
    if (options.Has("lossTable"))
    {
        helper.SetLossTable(options.Get("lossTable"));
    }
    A2gPlan plan = ReadPlan(options, helper.GetRequest().system);
    ApplyRadioOptions(options, plan.CountSectors(), helper);
    Manifest manifest("flights", options, {"tracks", "sites", "plan", "terrain", "lossTable"});
    if (!plan.terrain.empty() && !options.Has("terrain"))
    {
        manifest.settings["files"]["terrain"] = DescribeContents(plan.terrain);
    }
    ResultsFolder::RequireUsable(folder, manifest);

    const TrafficSpec traffic{
        kind,
        kind == TrafficKind::FULL_BUFFER ? 0 : ReadRate("--rate", options.Get("rate"), 1, 1e11),
        uint32_t(plan.system.packetBytes),
        uint32_t(plan.system.fileBytes)};
    const TrackSet tracks = LoadTracks(options);
    const Country country = ChooseSites(options, tracks.flights, plan);
    const bool traces = options.GetFlag("traces");
    options.RequireAllRead();
    if (IsAnyWatched())
    {
        Rehearse([&] {
            const TypeId system = A2gSystemAttributes::GetTypeId();
            NoteUnused(system,
                       {"Rings", "AltitudeMetres", "AircraftPerSector"},
                       "the tracks and sites place everything");
            if (kind != TrafficKind::FTP)
            {
                NoteUnused(system, {"FileBytes"}, "only --traffic=ftp sends files");
            }
            use.NoteUnused();
            if (!options.Has("controller"))
            {
                NoteUnused(RadioNetwork::GetTypeId(),
                           {"PowerControl"},
                           "without --controller an aircraft is alone in its cluster's slot");
            }
            FlightReplay first(helper, plan, {tracks.flights[0]}, traffic, use.traffic);
            Simulator::Stop(GetRehearsalTime());
            first.Run(interval);
        });
    }
    FlightReplay replay(helper, plan, tracks.flights, traffic, use.traffic);
    replay.GetNetwork().radio->Start();

    const ResultsFolder hold(folder, manifest);
    if (traces)
    {
        std::filesystem::remove_all(folder + "/traces");
        helper.GetRadioHelper().EnableTraces(folder + "/traces");
    }
    WriteInputs(plan, country, tracks, folder);
    RunReplay(replay, tracks.flights, plan.CountSectors(), interval, folder);
    TableWriter table(folder + "/flights.csv",
                      "flight,airborne_s,goodput_mbps,median_sinr_db,handovers,outage_s,"
                      "interrupted_s,departure_unix_s,uplink_goodput_mbps,achievable_mbps",
                      Existing::REPLACE);
    FlightReplay::Summary total{};
    std::vector<std::map<std::string, double>> figures;
    for (std::size_t n = 0; n < tracks.flights.size(); ++n)
    {
        const FlightReplay::Summary flight = replay.GetSummary(n);
        table.Row(tracks.flights[n].name,
                  Rounded(flight.airborneSeconds, 3),
                  Rounded(flight.goodputMbps, 6),
                  std::rint(flight.medianSinrDb * 100) / 100,
                  flight.handovers,
                  Rounded(flight.outageSeconds, 3),
                  Rounded(flight.interruptedSeconds, 3),
                  tracks.flights[n].points[0].unixSeconds,
                  Rounded(flight.uplinkGoodputMbps, 6),
                  std::rint(flight.achievableMbps * 1e3) / 1e3);
        figures.push_back({{"goodput_mbps", flight.goodputMbps},
                           {"achievable_mbps", flight.achievableMbps},
                           {"outage_s", flight.outageSeconds}});
        total = {total.airborneSeconds + flight.airborneSeconds,
                 total.goodputMbps + flight.goodputMbps * flight.airborneSeconds,
                 0,
                 total.handovers + flight.handovers,
                 total.outageSeconds + flight.outageSeconds,
                 0,
                 total.uplinkGoodputMbps + flight.uplinkGoodputMbps * flight.airborneSeconds,
                 total.achievableMbps + flight.achievableMbps * flight.airborneSeconds};
    }
    std::string packets;
    for (const Direction direction : DIRECTIONS)
    {
        const PacketCounts counts = replay.GetNetwork().radio->GetCentral()->GetCounts(direction);
        packets += use.traffic[direction]
                       ? Concat(direction == Direction::UPLINK ? "Uplink packets: " : "Packets: ",
                                counts.tx,
                                " sent, ",
                                counts.rx,
                                " received, ",
                                counts.dropped,
                                " dropped, ",
                                counts.pending,
                                " pending\n")
                       : "";
    }
    Simulator::Destroy();
    WriteTracks(tracks.flights, figures, folder);
    table.Close();
    std::cout << tracks.flights.size() << " flights over " << plan.sites.size() << " sites for "
              << FormatFixed(total.airborneSeconds, 0)
              << " s in the air: " << FormatFixed(total.goodputMbps / total.airborneSeconds, 3)
              << " Mbit/s each, "
              << (use.traffic.uplink
                      ? FormatFixed(total.uplinkGoodputMbps / total.airborneSeconds, 3) +
                            " in the uplink, "
                      : "")
              << FormatFixed(total.achievableMbps / total.airborneSeconds, 1) << " achievable, "
              << total.handovers << " handovers, " << FormatFixed(total.outageSeconds, 1)
              << " s of outage\n"
              << packets << "Results are in " << folder << "/flights.csv; for plots: cran-report "
              << ShellWord(folder) << "\n";
    return 0;
}

} // namespace

int
FlyAirToGround(int argc, char** argv, const std::string& program)
{
    return RunProgram(program, [&] {
        const InputSnapshot snapshot;
        const Options options = ReadFlyOptions(argc, argv, program);
        return RunOnFirstRank([&] { return Fly(options); });
    });
}

} // namespace ns3::cran
