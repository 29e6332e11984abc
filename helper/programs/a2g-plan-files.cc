// SPDX-License-Identifier: MIT

#include "a2g-plan-files.h"

#include "ns3/cran-error.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

#include <iostream>

namespace ns3::cran
{

void
WriteEvaluation(const A2gScene& scene, const A2gPlan& plan, const std::string& folder)
{
    const A2gEvaluator evaluator(plan.system,
                                 scene,
                                 plan.CountSectors(),
                                 plan.siteTiltsDeg.empty() ? plan.config.tiltsDeg
                                                           : plan.siteTiltsDeg);
    const A2gOutcome outcome = evaluator.Evaluate(plan.config.loadMbps);
    std::vector<HexGrid::Point> points =
        HexGrid(std::max(plan.config.isdMetres, 1.0), 0).SampleCell(scene.points);
    for (int p = 0; !plan.sites.empty() && p < scene.points; ++p)
    {
        points[p] = GroundFrame(plan.sites[0]).OffsetTo(ToFootprint(scene.places[p]));
    }
    TableWriter coverage(
        folder + "/coverage.csv",
        "east_km,north_km,sector,sinr_db,throughput_mbps,latitude_deg,longitude_deg",
        Existing::REPLACE);
    for (int p = 0; p < scene.points; ++p)
    {
        coverage.Row(Rounded(points[p].real() / 1000, 3),
                     Rounded(points[p].imag() / 1000, 3),
                     evaluator.GetServingSectors()[p],
                     Rounded(std::max(outcome.sinrDb[p], -300.0), 2),
                     Rounded(outcome.throughputMbps[p], 2),
                     plan.sites.empty() ? NAN : std::rint(scene.places[p].latitudeDeg * 1e5) / 1e5,
                     plan.sites.empty() ? NAN
                                        : std::rint(scene.places[p].longitudeDeg * 1e5) / 1e5);
    }
    coverage.Close();
    TableWriter loads(folder + "/loads.csv",
                      "load_mbps,p5_mbps,p50_mbps,p95_mbps,peak_utilisation",
                      Existing::REPLACE);
    for (int n = 0; n <= 20; ++n)
    {
        const double load = plan.sites.empty() ? std::max(MIN_LOAD_MBPS, MAX_LOAD_MBPS * n / 20)
                                               : plan.config.loadMbps * (n + 1) / 2;
        const A2gOutcome at = evaluator.Evaluate(load);
        loads.Row(load,
                  Rounded(at.GetPercentile(5), 2),
                  Rounded(at.GetPercentile(50), 2),
                  Rounded(at.GetPercentile(95), 2),
                  Rounded(at.GetPeakUtilisation(), 4));
    }
    loads.Close();
}

void
WriteSurrogate(const A2gPlanner& planner, const std::string& folder)
{
    if (planner.GetDataSet())
    {
        planner.GetDataSet()->Write(folder + "/dataset.csv", planner.GetStudy());
    }
    if (planner.GetSurrogateFile().empty())
    {
        return;
    }
    WriteFile(folder + "/surrogate.safetensors", planner.GetSurrogateFile(), Existing::REPLACE);
    TableWriter errors(folder + "/surrogate-errors.csv",
                       "throughput_mbps,error_mbps",
                       Existing::REPLACE);
    for (const auto& [throughput, error] : planner.GetSurrogateErrors())
    {
        errors.Row(Rounded(throughput, 3), Rounded(error, 3));
    }
    errors.Close();
}

void
WriteSelection(const SiteSelection& selection, const std::string& folder)
{
    TableWriter table(folder + "/selection.csv",
                      "sites,throughput_mbps,coverage,peak_utilisation",
                      Existing::REPLACE);
    for (std::size_t n = 0; n < selection.curve.size(); ++n)
    {
        const A2gVerdict& verdict = selection.curve[n];
        table.Row(n + 1,
                  Rounded(verdict.throughputMbps, 2),
                  Rounded(1 - verdict.unservedShare, 4),
                  Rounded(verdict.peakUtilisation, 4));
    }
    table.Close();
}

void
PrintPlan(const A2gPlan& plan, double areaLoadMbps)
{
    std::vector<std::string> tilts;
    for (const double tilt : plan.config.tiltsDeg)
    {
        tilts.push_back(FormatNumber(tilt));
    }
    std::cout << plan.CountSectors() << " sectors, "
              << (plan.sites.empty() ? Concat("ISD ", plan.config.isdMetres / 1000, " km")
                                     : Concat(plan.sites.size(), " sites"))
              << ", tilts " << Join(tilts, ",") << " degrees"
              << (plan.siteTiltsDeg.empty() ? "" : " refined for each site") << ", "
              << plan.config.loadMbps << " Mbit/s per sector"
              << (areaLoadMbps > 0 ? Concat(" (", areaLoadMbps, " per 1000 km2)") : "")
              << "\nPercentile " << plan.percentile << " of user throughput, in Mbit/s:\n";
    for (const auto& [label, value] : {std::pair("surrogate", plan.predictedMbps),
                                       {"  its 95th-percentile error", plan.surrogateP95ErrorMbps},
                                       {"evaluator", plan.verifiedMbps},
                                       {"in packets", plan.packetLevelMbps},
                                       {"  evaluator on the same aircraft", plan.sameAircraftMbps}})
    {
        if (value)
        {
            std::cout << "  " << label << ": " << FormatFixed(*value, 2) << "\n";
        }
    }
    if (const auto& interval = plan.packetLevelIntervalMbps)
    {
        std::cout << "With 95% confidence, a long run in packets gives "
                  << FormatFixed((*interval)[0], 2) << " to " << FormatFixed((*interval)[1], 2)
                  << " Mbit/s; this one measured "
                  << FormatFixed(plan.packetLevelSeconds.value_or(0), 1) << " s.\n";
    }
    if (!plan.siteBearingsDeg.empty())
    {
        std::cout << "The sites are " << Join(plan.siteNames, ", ")
                  << "; sites.csv has their azimuths and tilts.\n";
    }
    if (!plan.packetLevelCooperation.empty())
    {
        std::cout << "In packets the sectors cooperated, under " << plan.packetLevelCooperation
                  << "; the other figures are for independent sectors.\n";
    }
    if (plan.externalData)
    {
        std::cout << "The plan follows the given data, taken as this percentile. The evaluator is "
                     "a different model"
                  << (plan.peakUtilisation >= 1 ? ", and finds the plan overloaded.\n" : ".\n");
    }
    std::cout << "The busiest sector needs "
              << FormatFixed(100 * plan.peakUtilisation.value_or(0), 1) << "% of its time, and "
              << FormatFixed(100 * plan.unservedShare.value_or(0), 1)
              << "% of the aircraft are out of coverage.\nEvaluator calls: " << plan.dataSetCalls
              << " for the data set, " << plan.searchCalls << " to verify and refine.\n";
}

void
WriteAircraft(const A2gPacketCheck& check, const std::string& folder)
{
    TableWriter table(folder + "/aircraft.csv",
                      "east_km,north_km,files,packet_level_mbps,evaluator_mbps",
                      Existing::REPLACE);
    for (const auto& aircraft : check.aircraft)
    {
        table.Row(Rounded(aircraft.position.real() / 1000, 3),
                  Rounded(aircraft.position.imag() / 1000, 3),
                  aircraft.files,
                  aircraft.packetLevelMbps,
                  aircraft.evaluatorMbps);
    }
    table.Close();
}

} // namespace ns3::cran
