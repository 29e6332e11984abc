// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-airspace.h"
#include "ns3/a2g-fixed-point.h"
#include "ns3/a2g-interference.h"
#include "ns3/a2g-planner.h"
#include "ns3/cran-file.h"
#include "ns3/cran-units.h"

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(a2g_planning)

/// @return the rings of sites, wrapped around, in which each sector has its own traffic
A2gScene
WrapScene(const A2gSystem& system, double isdMetres, const std::vector<HexGrid::Point>& aircraft)
{
    const HexGrid grid(isdMetres, int(system.rings));
    A2gScene scene;
    scene.sites = grid.CountSites();
    scene.points = int(aircraft.size());
    for (int site = 0; site < scene.sites; ++site)
    {
        for (const HexGrid::Point point : aircraft)
        {
            scene.lines.push_back(system.Look(point - grid.FindImage(site, point),
                                              system.mastMetres,
                                              system.altitudeMetres));
        }
    }
    return scene;
}

BOOST_AUTO_TEST_CASE(OneAircraftAloneIsAnMD1Queue)
{
    A2gSystem system;
    system.rings = 0;
    system.aircraftPerSector = 1;
    const A2gOutcome outcome =
        A2gEvaluator(system, WrapScene(system, 80e3, {{0, 0}}), 1, {90}).Evaluate(200);
    const double service =
        8 * (500000 + 28 * 340) / (0.6e8 * std::log2(1 + FromDb(29.150))) + 0.25e-3;
    const double busy = 50 * service;
    const auto tolerance = boost::test_tools::tolerance(1e-3);
    BOOST_TEST(outcome.utilisation[0] == busy, tolerance);
    BOOST_TEST(outcome.throughputMbps[0] == 4 / (service * (1 + busy / 2 / (1 - busy)) + 0.25e-3),
               tolerance);
}

BOOST_AUTO_TEST_CASE(TheInterferenceModelAgreesWithMonteCarlo)
{
    A2gSystem system;
    system.rings = 1;
    const std::vector<double> tilts{50, 40, 60};
    A2gScene scene = A2gScene::Folded(system, 30e3, HexGrid(30e3, 0).SampleCell(96));
    scene.farLines.clear();
    const Interference field(system, scene, 3, tilts);
    const auto resolve = [&](int link, int point) {
        return system.GetPanel(link % 3, 3, tilts[link % 3])
            .Resolve(scene.lines[link / 3 * scene.points + point]);
    };
    std::array<std::vector<PanelDirection>, 3> aims;
    for (int p = 0; p < scene.points; ++p)
    {
        // An aircraft holds the beam for a time that is inverse to its rate.
        auto& own = aims.at(field.servingLink[p] % 3);
        own.insert(own.end(),
                   std::lround(200 / system.GetRateCurve()(field.snr[p])),
                   resolve(field.servingLink[p], p));
    }
    KeyedRandom random{1};
    for (const double busy : {0.05, 0.5})
    {
        Interference::Penalty penalty;
        field.FindPenalty({busy, busy, busy}, penalty);
        double modelled = 0;
        double drawn = 0;
        for (int p = 0; p < scene.points; ++p)
        {
            std::vector<double> sums(300, 1);
            for (int link = 0; link < 21; ++link)
            {
                const PanelDirection direction = resolve(link, p);
                const double gain = link == field.servingLink[p]
                                        ? 0
                                        : system.GetSnrAtMetre() *
                                              scene.lines[link / 3 * scene.points + p].spreading *
                                              direction.elementGain;
                const auto& own = aims.at(link % 3);
                for (double& sum : sums)
                {
                    sum += random.Chance(busy)
                               ? gain * std::pow(Panel().ArrayAmplitude(
                                                     direction,
                                                     own[random.Integer(0, int(own.size()) - 1)]),
                                                 2)
                               : 0;
                }
            }
            for (const double sum : sums)
            {
                drawn += ToDb(sum) / 300 / scene.points;
            }
            modelled += penalty.moments(0, p) * 10 / M_LN10 / scene.points;
        }
        BOOST_TEST(std::abs(modelled - drawn) < 0.3, modelled << " dB against " << drawn);
    }
}

/// @return the best median over equal tilts, and that tilt
std::pair<double, double>
BestEqualTilt(int sectors, double isdMetres, double loadMbps)
{
    const A2gStudy study({}, sectors, 50);
    std::pair<double, double> best;
    for (int tilt = 10; tilt <= 90; tilt += 10)
    {
        best = std::max(
            best,
            {study.Judge({isdMetres, std::vector<double>(sectors, tilt), loadMbps}).GetScore(),
             tilt});
    }
    return best;
}

BOOST_AUTO_TEST_CASE(ThePapersFindingsHold)
{
    for (const auto& [sectors, loss] : {std::pair(1, 0.49), {3, 0.35}, {4, 0.32}})
    {
        const auto [near, steep] = BestEqualTilt(sectors, 20e3, 10);
        const auto [far, shallow] = BestEqualTilt(sectors, 80e3, 10);
        BOOST_TEST((steep >= 60 && shallow >= 20 && shallow <= 40));
        BOOST_TEST(std::abs(1 - far / near - loss) < 0.05);
    }
    BOOST_TEST(BestEqualTilt(1, 20e3, 4).first < BestEqualTilt(3, 20e3, 4).first);
    BOOST_TEST(BestEqualTilt(1, 20e3, 100).first > BestEqualTilt(3, 20e3, 100).first);
    BOOST_TEST(BestEqualTilt(3, 20e3, 100).first > BestEqualTilt(4, 20e3, 100).first);
}

BOOST_AUTO_TEST_CASE(PlansBeatAGridAndSurrogatesAreReusedOnlyWhereTheyHold)
{
    const TestFolder folder;
    A2gRequest request;
    request.sectors = 1;
    request.isdMetres = 50e3;
    request.geometries = 400;
    request.threads = 2;
    A2gPlanner planner(request);
    const A2gPlan plan = planner.Plan();
    BOOST_TEST(*plan.surrogateP95ErrorMbps < 4.5);
    BOOST_TEST(std::abs(*plan.predictedMbps - *plan.verifiedMbps) < 4.5);
    for (int tilt = 0; tilt <= 90; tilt += 5)
    {
        BOOST_TEST(*plan.verifiedMbps >
                   0.999 * planner.GetStudy().Judge({50e3, {double(tilt)}, 10}).GetScore());
    }
    BOOST_TEST(A2gPlan::FromJson("plan", plan.ToJson()).ToJson() == plan.ToJson());

    const std::string saved = folder.Put("s", planner.GetSurrogateFile());
    planner.GetDataSet()->Write(folder / "d", planner.GetStudy());
    A2gSurrogate surrogate(planner.GetStudy(), "s", planner.GetSurrogateFile());
    std::vector<A2gConfig> slopes;
    surrogate.Predict({{60e3, {50}, 30}}, &slopes);
    const std::vector<double> ends = surrogate.Predict({{60e3, {50}, 29.99}, {60e3, {50}, 30.01}});
    BOOST_TEST(slopes[0].loadMbps == (ends[1] - ends[0]) / 0.02,
               boost::test_tools::tolerance(0.05));

    const auto replan = [&saved](const A2gRequest& changed) {
        A2gPlanner other(changed);
        other.LoadSurrogate(saved);
        return other.Plan();
    };
    A2gRequest changed = request;
    changed.isdMetres.reset();
    changed.loadMbps.reset();
    const A2gConfig free = replan(changed).config;
    BOOST_TEST((free.isdMetres == 20e3 && free.loadMbps == 4));
    changed.areaLoadMbps = 5;
    changed.targetMbps = 200;
    const A2gPlan widest = replan(changed);
    BOOST_TEST((*widest.verifiedMbps >= 200 && *widest.verifiedMbps < 201));
    BOOST_TEST(widest.config.loadMbps ==
                   5 * 0.866025 * std::pow(widest.config.isdMetres / 1000, 2) / 1000,
               boost::test_tools::tolerance(1e-5));
    changed.targetMbps = 600;
    CHECK_REFUSED(replan(changed), "no ISD reaches");
    changed = request;
    changed.isdMetres = 160e3;
    changed.loadMbps = 200;
    CHECK_REFUSED(replan(changed), "no plan can carry");
    changed.system.txPowerDbm = 40;
    CHECK_REFUSED(replan(changed), "TxPowerDbm=49");
    CHECK_REFUSED(A2gPlanner(changed).LoadDataSet(folder / "d"), "other radio parameters");
}

BOOST_AUTO_TEST_CASE(AnotherSimulatorsDataDecidesThePlan)
{
    const TestFolder folder;
    std::string table = "ISD_m;Tilt1_deg;Load_Mbps;Throughput_Mbps\n";
    for (int isd = 20000; isd <= 100000; isd += 10000)
    {
        for (int tilt = 0; tilt <= 90; tilt += 3)
        {
            table += Concat(isd, ";", tilt, ";10;", 300 - std::abs(tilt - 63) - isd / 1000, "\n");
        }
    }
    A2gRequest request;
    request.sectors = 1;
    request.isdMetres = 80e3;
    A2gPlanner planner(request);
    planner.LoadDataSet(folder.Put("d.csv", table));
    const A2gPlan plan = planner.Plan();
    BOOST_TEST(std::abs(plan.config.tiltsDeg[0] - 63) < 3);
    BOOST_TEST(std::abs(*plan.predictedMbps - 220) < 3);
}

BOOST_AUTO_TEST_CASE(TiltsFollowWhereAircraftFly)
{
    const GroundFrame frame({48, 11, 0});
    const auto planFor = [&frame](double eastMetres) {
        const GeoPoint from = frame.PlaceAt({eastMetres, -2e3});
        const GeoPoint to = frame.PlaceAt({eastMetres, 2e3});
        A2gRequest request;
        request.sectors = 1;
        request.geometries = 20;
        request.sites = {{48, 11, 0}};
        request.aircraft = SampleFlights({{"f",
                                           {{0, from.latitudeDeg, from.longitudeDeg, 10030},
                                            {20, to.latitudeDeg, to.longitudeDeg, 10030}}}},
                                         64);
        return A2gPlanner(request).Plan();
    };
    BOOST_TEST(std::abs(planFor(10e3).GetTilt(0, 0) - 45) < 3);
    BOOST_TEST(std::abs(planFor(56e3).GetTilt(0, 0) - 10) < 3);
    CHECK_REFUSED(planFor(900e3), "horizon");

    // Two aircraft share 10 s, and one flies on alone for 20 s.
    BOOST_TEST(CountMeanAirborne({{"a", {{0, 0, 0, 1}, {30, 0, 0, 1}}},
                                  {"b", {{0, 0, 0, 1}, {10, 0, 0, 1}}}}) == 1.5);
    BOOST_TEST(FindPlace({"a", {{0, 0, 0, 9000}, {1800, 0, 4, 9000}}}, 900).heightMetres == 9000);
    const A2gScene halfHidden = A2gScene::Real({}, {{48, 11, 0}}, {{48, 11.2, 1e4}, {20, 11, 1e4}});
    const A2gOutcome outcome = A2gEvaluator({}, halfHidden, 1, {30}).Evaluate(10);
    BOOST_TEST((outcome.unservedShare == 0.5 && outcome.GetPercentile(0) == 0 &&
                outcome.GetPercentile(100) > 400));
}

BOOST_AUTO_TEST_CASE(BadRequestsAndPlansAreRefused)
{
    A2gRequest request;
    request.tiltsDeg = {30, 30};
    CHECK_REFUSED(A2gPlanner{request}, "2 tilts for 3 sectors");
    request.tiltsDeg = {30, 30, 91};
    CHECK_REFUSED(A2gPlanner{request}, "a tilt is 91");
    CHECK_REFUSED(A2gPlan::FromJson("p", R"({"sectors": 1, "isd_m": 80, "tilts_deg": [30]})"),
                  "the ISD is 80 m");
    CHECK_REFUSED(A2gPlan::FromJson("p", R"({"format_version": 3})"), "version 3");
    CHECK_REFUSED(A2gDataSet::Parse("d",
                                    "isd_m,tilt1_deg,load_mbps,throughput_mbps\n2e4,0,1,nan\n",
                                    A2gStudy({}, 1, 50)),
                  "line 2");

    // A steep tilt would leave its sector idle, by leaving most aircraft out of coverage.
    request = {};
    request.system.txPowerDbm = 33;
    request.sectors = 1;
    request.isdMetres = 160e3;
    request.tiltsDeg = {63};
    request.loadMbps = 60;
    CHECK_REFUSED(A2gPlanner(request).Plan(), "cannot carry");
}

BOOST_AUTO_TEST_CASE(UtilisationsSettleWhereTheNeedJumps)
{
    // With few aircraft near the lowest SINR, plain iteration cycles at these seeds.
    for (const auto& [seed, load] : {std::pair(1305U, 30.0), {818, 50}, {1110, 50}, {310, 30}})
    {
        KeyedRandom random{seed};
        A2gSystem system;
        system.minSinrDb = random.Uniform(-15, 15);
        system.rings = 1;
        system.arrayRows = system.arrayColumns = random.Integer(1, 4);
        const int sectors = random.Integer(1, 3);
        const std::vector<double> tilts(sectors, random.Uniform(0, 90));
        const double isd = random.Uniform(20e3, 100e3);
        std::vector<HexGrid::Point> aircraft(random.Integer(3, 60));
        std::generate(aircraft.begin(), aircraft.end(), [&] {
            return 1.3 * isd * random.InDisc();
        });
        const A2gEvaluator evaluator(system, WrapScene(system, isd, aircraft), sectors, tilts);
        const std::vector<double> first = evaluator.Evaluate(load).utilisation;
        for (const double nudge : {0.998, 0.999, 1.001, 1.002})
        {
            const std::vector<double> near = evaluator.Evaluate(load * nudge).utilisation;
            for (std::size_t cell = 0; cell < first.size(); ++cell)
            {
                BOOST_TEST(std::abs(std::min(1.0, near[cell]) - std::min(1.0, first[cell])) < 0.03,
                           "seed " << seed);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(ASectorAtAJumpOfItsNeedStaysOnIt)
{
    UtilisationSearch search(2);
    std::vector<double> need;
    do
    {
        need = {search.GetBusy()[0] < 0.4 ? 0.7 : 0.1, 0.2 + search.GetBusy()[0] / 2};
    } while (!search.Settle(need));
    BOOST_TEST((std::abs(need[0] - 0.4) < 2e-3 && std::abs(need[1] - 0.4) < 2e-3));
}

BOOST_AUTO_TEST_CASE(UtilisationsThatNeverSettleAreRefused)
{
    UtilisationSearch search(1);
    std::vector<double> need;
    int round = 0;
    const auto settle = [&] {
        do
        {
            ++round;
            need = {std::log(round) / 12 + 0.1 * (round % 2)};
        } while (!search.Settle(need));
    };
    CHECK_REFUSED(settle(), "do not settle");
}

BOOST_AUTO_TEST_SUITE_END()
