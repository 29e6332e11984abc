// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/a2g-flight-replay.h"
#include "ns3/a2g-packet-check.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-random.h"
#include "ns3/cran-scenario.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

namespace ns3::cran
{

namespace
{

constexpr GeoPoint REGION_CENTRE{48, 11, 0};

Measurement
ReplayFlights(const std::string& path, const std::string& controller)
{
    const double start = GetCpuSeconds();
    const TrackSet tracks = ParseTracks(path, ReadFile(path));
    A2gPlan plan;
    for (int n = 0; n < 30; ++n)
    {
        plan.sites.push_back(
            GroundFrame(REGION_CENTRE)
                .PlaceAt({(n % 6 - 2.5) * 80e3, (std::floor(n / 6.0) - 2) * 90e3}));
    }
    A2gScenarioHelper helper;
    if (!controller.empty())
    {
        helper.SetCooperation(ReadFactory(controller, BeamformingController::Find), 10, 9);
    }
    FlightReplay replay(helper, plan, tracks.flights, {TrafficKind::UDP, 1e6, 1472});
    replay.Run(Seconds(10));
    return {GetCpuSeconds() - start,
            double(replay.GetNetwork().radio->GetCentral()->GetCounts().tx)};
}

} // namespace

std::string
WriteSyntheticTracks(const std::string& folder, int aircraft, int seconds, int stepSeconds)
{
    std::string path = Concat(folder, "/tracks-", aircraft, "-", seconds, ".csv");
    TableWriter table(path,
                      "time,icao24,lat,lon,velocity,heading,callsign,onground,baroaltitude,"
                      "geoaltitude,lastposupdate");
    const GroundFrame frame(REGION_CENTRE);
    for (int time = 0; time <= seconds; time += stepSeconds)
    {
        for (int n = 0; n < aircraft; ++n)
        {
            KeyedRandom random{uint64_t(n)};
            const Complex heading = random.Phase();
            const GeoPoint place = frame.PlaceAt(
                heading * Complex(230.0 * (time - seconds / 2.0) + random.Uniform(-20e3, 20e3),
                                  random.Uniform(-170e3, 170e3)));
            const int unixSeconds = 1700000000 + time;
            table.Row(unixSeconds,
                      Concat("a", n),
                      Rounded(place.latitudeDeg, 6),
                      Rounded(place.longitudeDeg, 6),
                      230,
                      0,
                      "TEST",
                      "False",
                      9000 + 300 * (n % 10),
                      9100 + 300 * (n % 10),
                      unixSeconds);
        }
    }
    table.Close();
    return path;
}

void
BenchmarkAirToGround(const std::string& folder)
{
    const Measurement planning = MeasureInChild(1, [] {
        const Stopwatch stopwatch;
        const A2gPlan plan = A2gScenarioHelper().Plan();
        return Measurement{stopwatch.GetSeconds(), *plan.surrogateP95ErrorMbps};
    });
    PrintRow("Planning", {"wall s", "p95 Mbit/s", "peak MB"});
    PrintRow("three sectors from nothing, on all cores",
             {FormatFixed(planning.seconds, 1),
              FormatFixed(planning.count, 2),
              FormatFixed(planning.peakMb, 0)});

    const double floor = MeasureFloorSeconds();
    const auto print = [floor](const std::string& label, const std::function<Measurement()>& job) {
        const Measurement run = MeasureInChild(1, job);
        PrintRow(label,
                 {FormatFixed(run.count, 0),
                  FormatFixed(run.seconds, 2),
                  FormatFixed(run.seconds / run.count / floor, 2),
                  FormatFixed(run.peakMb, 0)});
    };
    PrintRow("Air to ground in packets", {"packets", "CPU s", "x floor", "peak MB"});
    for (const double speed : {0, 250})
    {
        print(Concat("19 x 3 sectors at 10 Mbit/s, aircraft at ", speed, " m/s"), [speed] {
            A2gScenarioHelper helper;
            helper.SetCruiseSpeed(speed);
            const A2gPacketCheck check = CheckInPackets(helper, A2gPlan(), Seconds(10));
            return Measurement{check.cpuSeconds, double(check.packets.tx)};
        });
    }
    const std::string brief = WriteSyntheticTracks(folder, 80, 120, 10);
    print("2 min, 80 aircraft, 30 sites, cooperating (wmmse)",
          [&brief] { return ReplayFlights(brief, "wmmse"); });
    const std::string full = WriteSyntheticTracks(folder, 80, 1800, 10);
    print("30 min, 80 aircraft, 30 sites, 1 Mbit/s each",
          [&full] { return ReplayFlights(full, ""); });
}

} // namespace ns3::cran
