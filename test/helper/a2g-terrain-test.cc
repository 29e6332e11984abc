// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/a2g-flight-replay.h"
#include "ns3/a2g-loss-table.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <filesystem>

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(a2g_terrain, CleanSimulator)

constexpr GeoPoint RIDGE_SITE{0.5, 3.2, 100};
constexpr double RIDGE_METRES = 11131.5; ///< a tenth of a degree east of it
constexpr double RIDGE_HEIGHT = 1100;

/// Writes an SRTM tile of a plain at 100 m, with a ridge from north to south and a void west of the
/// site.
std::string
PutRidge(const TestFolder& folder)
{
    std::string bytes;
    for (int n = 0; n < 1201 * 1201; ++n)
    {
        const int column = n % 1201;
        const int height =
            column == 200 ? -32768 : (column >= 360 && column <= 361 ? int(RIDGE_HEIGHT) : 100);
        bytes += {char(height >> 8), char(height)};
    }
    return folder.Put("tiles/N00E003.hgt", bytes);
}

/// @return the ridge's elevation angle in radians
double
FindRidgeAngle()
{
    return std::atan((RIDGE_HEIGHT - 130) / RIDGE_METRES -
                     RIDGE_METRES / 2 / RadioEarth().radiusMetres);
}

BOOST_AUTO_TEST_CASE(ARidgeIsAKnifeEdgeAndAVoidIsNothing)
{
    // ITU-R P.526, figure 9.
    BOOST_TEST(std::abs(KnifeEdgeLossDb(0) - 6.03) + std::abs(KnifeEdgeLossDb(1) - 13.93) +
                   KnifeEdgeLossDb(-1) <
               0.01);
    const TestFolder folder;
    PutRidge(folder);
    std::vector<GeoPoint> sites{{RIDGE_SITE.latitudeDeg, RIDGE_SITE.longitudeDeg, NAN}};
    const A2gSystem system;
    const TerrainSurvey survey = SurveySites(Terrain(folder / "tiles"), system, sites);
    const Horizon& horizon = survey.horizons[0];
    BOOST_TEST(sites[0].heightMetres == 100);
    BOOST_TEST(std::abs(horizon.GetAngleDeg(90) - FindRidgeAngle() / DEGREE) < 0.02);
    BOOST_TEST(std::abs(horizon.GetAngleDeg(270) + 0.152) < 0.005);
    BOOST_TEST((survey.voids.size() == 1 && survey.missing.count("N00E002") == 1 &&
                survey.missing.count("N00E003") == 0));

    const double wavelength = LIGHT_METRES_PER_SECOND / system.frequencyHz;
    for (const double altitude : {2000, 4400, 4600, 9000})
    {
        const Sightline free = system.Look(50e3, 130, altitude);
        const double range = 1 / std::sqrt(free.spreading);
        const double angle = horizon.GetAngleDeg(90) * DEGREE - std::asin(free.up);
        const double nu =
            angle * std::sqrt(2 * RIDGE_METRES * range / wavelength / (range - RIDGE_METRES));
        BOOST_TEST(
            std::abs(ToDb(free.spreading / system.Look(50e3, 130, altitude, &horizon).spreading) -
                     KnifeEdgeLossDb(nu)) < 0.1,
            altitude);
    }
    // A low aircraft in front of the ridge is not behind it.
    BOOST_TEST(system.Look(8e3, 130, 500, &horizon).spreading ==
               system.Look(8e3, 130, 500).spreading);
    // A near hill that rises higher does not hide the far ridge's deeper shadow.
    Horizon hill = horizon;
    auto& east = hill.rays[Horizon::RAYS / 4];
    east.insert(east.begin(), {90, 0.1F});
    BOOST_TEST(system.Look(50e3, 130, 2000, &hill).spreading ==
               system.Look(50e3, 130, 2000, &horizon).spreading);
    sites = {{0.5, 3 + 200.0 / 1200, NAN}};
    CHECK_REFUSED(SurveySites(Terrain(folder / "tiles"), system, sites), "no height");
}

BOOST_AUTO_TEST_CASE(AProjectedRasterInFeetGivesTheSameGround)
{
    // In UTM zone 31, 3 degrees east is 500 km east, and 0.5 degrees north is 55265 m north.
    const TestFolder folder;
    folder.Put("h.asc",
               "ncols 3\nnrows 2\nxllcorner 498500\nyllcorner 54265\ncellsize 1000\n100 200 "
               "300\n100 400 -9999\n");
    const std::string path = folder.Put(
        "h.vrt",
        R"(<VRTDataset rasterXSize="3" rasterYSize="2"><SRS>EPSG:32631</SRS><GeoTransform>498500,1000,0,56265,0,-1000</GeoTransform>)"
        R"(<VRTRasterBand dataType="Float32" band="1"><UnitType>ft</UnitType><SimpleSource><SourceFilename relativeToVRT="1">h.asc</SourceFilename>)"
        R"(</SimpleSource></VRTRasterBand></VRTDataset>)");
    const std::vector<double> heights =
        Terrain(path).FindHeights({{0.5, 2.99999}, {0.5, 3.005}, {1, 3}});
    BOOST_TEST(std::abs(heights[0] - 300 * FOOT_METRES) < 0.2);
    BOOST_TEST((std::isnan(heights[1]) && std::isnan(heights[2])));
    CHECK_REFUSED(Terrain(folder / "h.asc"), "where on Earth");
    folder.Run(
        "mkdir mask twins && cp h.asc twins/h.txt && sed s/Float32/Byte/ h.vrt > mask/h.vrt && "
        "sed s/h.asc/h.txt/ h.vrt > twins/a.vrt && sed s/'>ft<'/'>m<'/ twins/a.vrt > twins/b.vrt");
    CHECK_REFUSED(Terrain(folder / "mask"), "a mask or a picture");
    CHECK_REFUSED(Terrain(folder / "twins"), "other values");
    CHECK_REFUSED(Terrain(folder.Put("N00E003.hgt", "short")), "cannot read the terrain");
}

BOOST_AUTO_TEST_CASE(AFlightBehindARidgeLosesItsSiteWhereTheEvaluatorSays)
{
    const TestFolder folder;
    const GroundFrame frame(RIDGE_SITE);
    std::string tracks = "time,icao24,lat,lon,baroaltitude\n";
    for (int time = 0; time <= 240; time += 10)
    {
        const GeoPoint place = frame.PlaceAt(20e3 + 250 * time);
        tracks += Concat(time,
                         ",a,",
                         FormatNumber(place.latitudeDeg),
                         ",",
                         FormatNumber(place.longitudeDeg),
                         ",4000\n");
    }
    folder.Put("t.csv", tracks);
    folder.Put("s.csv", "name,latitude_deg,longitude_deg\nplain,0.5,3.2\n");
    A2gScenarioHelper helper;
    helper.SetAirspace({RIDGE_SITE}, ParseTracks("t", tracks).flights);
    const std::vector<Horizon> horizons = helper.SetTerrain(PutRidge(folder)).horizons;
    folder.Run("a2g-plan --tracks=t.csv --sites=s.csv --terrain=tiles "
               "--tilts=10 --percentile=75 --output=p && "
               "a2g-fly --tracks=t.csv --plan=p/plan.json --rate=100kbps "
               "--output=f && cran-report p f --plots");

    double covered = 0;
    for (; A2gEvaluator(
               {},
               A2gScene::Real({},
                              {RIDGE_SITE},
                              {{0.5, frame.PlaceAt(20e3 + 250 * covered).longitudeDeg, 4000}},
                              horizons),
               1,
               {10})
               .Evaluate(1)
               .unservedShare == 0;)
    {
        covered += 0.1;
    }
    // It sinks behind the ridge at 43.5 km, and diffraction carries it some way further.
    BOOST_TEST((covered > 94 && covered < 130), covered);
    BOOST_TEST(std::abs(ReadColumn(folder / "f/flights.csv", "outage_s")[0] - (240 - covered)) <
               0.5);
    const A2gPlan plan = A2gPlan::FromJson("p", ReadFile(folder / "p/plan.json"));
    BOOST_TEST(std::abs(*plan.unservedShare - (1 - covered / 240)) < 0.005);
    BOOST_TEST(ReadFile(folder / "p/horizons.csv") == ReadFile(folder / "f/horizons.csv"));
    BOOST_TEST(ReadColumn(folder / "f/timeline.csv", "achievable_mbps").back() == 0);
    BOOST_TEST(Contains(ReadFile(folder / "f/sites.geojson"), "[3.2,0.5,100.0]"));
    std::filesystem::remove_all(folder / "tiles");
    BOOST_TEST(
        Contains(folder.RunFailing("a2g-fly --tracks=t.csv --plan=p/plan.json --output=g").err,
                 "--terrain"));
}

BOOST_AUTO_TEST_CASE(ATableOfFreeSpaceAndTenDecibelsIsTenDecibelsLessPower)
{
    A2gSystem weak;
    weak.txPowerDbm -= 10;
    std::vector<LossTable::Row> rows;
    for (const double altitude : {3000, 15000})
    {
        for (const double km : {5, 40, 200})
        {
            rows.push_back({km,
                            altitude,
                            10 - ToDb(weak.Look(1e3 * km, 30, altitude).spreading *
                                      FreeSpaceGain(weak.frequencyHz))});
        }
    }
    A2gPlan plan;
    plan.system.lossTable = std::make_shared<LossTable>(rows);
    const A2gSystem stored = A2gPlan::FromJson("p", plan.ToJson()).system;
    BOOST_TEST(A2gStudy(stored, 3, 5).Judge(plan.config).throughputMbps ==
                   A2gStudy(weak, 3, 5).Judge(plan.config).throughputMbps,
               boost::test_tools::tolerance(1e-4));
    BOOST_TEST(stored.Describe() != A2gSystem().Describe());
    BOOST_TEST(LossTable({{0, 1e3, 130}, {500, 1e3, 130}, {0, 2e4, 140}, {500, 2e4, 140}})
                       .FindLossDb(9e4, 10500) == 135,
               boost::test_tools::tolerance(1e-9));
    // What a low row loses beyond its horizon does not reach an aircraft that is in sight.
    A2gSystem steep;
    steep.lossTable = std::make_shared<LossTable>(std::vector<LossTable::Row>{{10, 3e3, 124},
                                                                              {248, 3e3, 152},
                                                                              {300, 3e3, 200},
                                                                              {10, 1e4, 126},
                                                                              {400, 1e4, 156}});
    BOOST_TEST(ToDb(weak.Look(300e3, 30, 7e3).spreading / steep.Look(300e3, 30, 7e3).spreading) <
               2);
    CHECK_REFUSED(LossTable::Parse("t", "distance_km,altitude_m,loss_db\n1,900,100\n1,900,110\n"),
                  "one frequency");
    CHECK_REFUSED(LossTable::Parse("t", "distance_km,altitude_m,loss_db\n1,900,-100\n"),
                  "positive");
}

BOOST_AUTO_TEST_CASE(AKilledPlanGoesOnToTheSameResult)
{
    const TestFolder folder;
    const std::string plan =
        "a2g-plan --sectors=1 --isd=50km --geometries=200 --preset=paper --duration=0s --output=";
    folder.Run(plan + "cut & until [ -e cut/progress/data-1 ] || ! kill -0 $!; do sleep 0.001; "
                      "done; kill -9 $! || true; wait");
    const auto outcome =
        folder.Run(Concat(plan, "cut && ", plan, "whole && diff -r -x manifest.json cut whole"));
    BOOST_TEST(Contains(outcome.err, "kept from before"), outcome.out << outcome.err);
    BOOST_TEST(!Contains(folder.RunFailing(plan + "cut/plan.json/below").err, "Data set"));
}

BOOST_AUTO_TEST_SUITE_END()
