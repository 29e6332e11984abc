// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-file.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_fairness, CleanSimulator)

const std::string SMALL_CELL_FREE = "--profile=cell-free --aps=16 --ues=20 --wrap=400 ";

BOOST_AUTO_TEST_CASE(PointsOfASweepShareTheLongestWarmUp)
{
    const TestFolder folder;
    const std::string common = "--controllers=mrt --duration=5ms ";
    for (const char* sweep : {"--csiErrorDb=-60,-45",
                              "--clusters=1,6",
                              "--traffic=udp,fullbuffer",
                              "--csiDelay=0s,2ms --speed=3km/h,0km/h"})
    {
        for (const double seconds : CompareColumn(folder, common + sweep, "warm_up_s"))
        {
            BOOST_TEST(seconds == 1, sweep);
        }
    }
    BOOST_TEST(CompareColumn(folder, common + "--warmUp=0s,10ms", "warm_up_s") ==
               (std::vector{0.0, 0.01}));
}

BOOST_AUTO_TEST_CASE(DirectoryDoesNotGrowIntoAnotherWarmUp)
{
    const TestFolder folder;
    const std::string command =
        "cran-compare --controllers=mrt,rzf --duration=5ms --runs=1 --csiErrorDb=";
    folder.Run(Concat(command, "-60 --output=o && ", command, "-45 --output=other"));
    BOOST_TEST(Contains(folder.Run("cran-report o other && cat o/joint-report.html").out,
                        "folder: means"));
    BOOST_TEST(Contains(folder.RunFailing(command + "-60,-45 --output=o").err, "--warmUp=0s"));
    BOOST_TEST(
        Contains(folder.Run(command + "-60,-45 --output=o --warmUp=0s").err, "2 already finished"));
    BOOST_TEST(Contains(folder.Run(command + "-60,-45 --output=o --warmUp=0s,1s").err,
                        "4 already finished"));
}

/// @return UE 0's reports in two clusters of one AP and one UE. UE 1 has traffic from 50 ms on.
std::vector<UeReport>
RunWithLateInterferer(Direction direction)
{
    NetworkRig rig(2, 2);
    rig.Fix({1, 0.5, 0.5, 1});
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(INF));
    if (direction == Direction::UPLINK)
    {
        rig.helper.SetNetworkAttribute("Uplink", StringValue("radio"));
        rig.helper.SetNetworkAttribute("UplinkShare", DoubleValue(1));
    }
    const std::vector<CranHelper::ApSpec> aps{{rig.aps.Get(0), 0}, {rig.aps.Get(1), 1}};
    rig.addresses = InstallInternet(rig.helper.Install(rig.central.Get(0), aps, rig.ues));
    for (const uint32_t ue : {0, 1})
    {
        TrafficSpec spec;
        spec.start = MicroSeconds(49900 * ue);
        rig.traffic.Add(spec,
                        rig.ues.Get(ue),
                        {rig.addresses[0], rig.addresses[ue + 1]},
                        direction);
    }
    std::vector<UeReport> reports;
    Connect<const SlotReport&>(rig.helper.GetNetwork(), "Slot", [&](const SlotReport& slot) {
        if (slot.ues.size() == 2)
        {
            reports.push_back(slot.ues[slot.ues[0].ue == 0 ? 0 : 1]);
        }
    });
    RunFor(MilliSeconds(150));
    Simulator::Destroy();
    return reports;
}

BOOST_AUTO_TEST_CASE(LinkAdaptationKnowsOnlyPastInterferenceUnlessCsiIsIdeal,
                     *boost::unit_test::tolerance(1e-5))
{
    constexpr double SNR = 100;
    constexpr double INTERFERENCE = 25;
    for (const Direction direction : DIRECTIONS)
    {
        Config::Reset();
        BOOST_TEST(RunWithLateInterferer(direction).at(0).predictedSinr ==
                   SNR / (1 + INTERFERENCE));
        SetCranDefault("CsiModel::ErrorDb", "-200");
        for (const int delaySlots : {0, 10})
        {
            SetCranDefault("CsiModel::Delay", Concat(500 * delaySlots, "us"));
            const std::vector<UeReport> reports = RunWithLateInterferer(direction);
            BOOST_TEST(reports.at(0).sinr == SNR / (1 + INTERFERENCE));
            BOOST_TEST(!reports.at(0).decoded);
            BOOST_TEST(reports.at(delaySlots).predictedSinr == SNR);
            BOOST_TEST(reports.at(delaySlots + 1).predictedSinr == SNR / (1 + 0.1 * INTERFERENCE));
            BOOST_TEST(reports.back().predictedSinr == SNR / (1 + INTERFERENCE));
        }
    }
}

BOOST_AUTO_TEST_CASE(OnlyServingApsCostFronthaulAndEnergy, *boost::unit_test::tolerance(1e-6))
{
    const TestFolder folder;
    for (const std::string traffic :
         {"--controllers=p-mmse --uplinkShare=0", "--direction=uplink --uplinkShare=1"})
    {
        const double megabits =
            CompareColumn(folder,
                          Concat(SMALL_CELL_FREE,
                                 traffic,
                                 " --capacityPerAntenna=8 --activeUes=1 --duration=20ms"),
                          "fronthaul_mbps")
                .at(0);
        const double apCount = std::stod(
            folder
                .Run(
                    R"(awk -F, '$2 ~ /goodput/ { ue = $3 } $2 == "ue_serving_aps" && $3 == ue { print $4 }' o/details.csv)")
                .out);
        const auto readCell = [&](const char* column) {
            return ReadColumn(folder / "o/runs.csv", column).at(0);
        };
        BOOST_TEST(apCount < 16);
        BOOST_TEST(megabits == apCount * 4 * 8 * 20);
        BOOST_TEST(readCell("power_w") ==
                   (readCell("radiated_w") + readCell("uplink_radiated_w")) / 0.4 +
                       apCount * (4 * 0.2 + 0.825) + 0.25 * megabits / 1e3);
    }
}

BOOST_AUTO_TEST_CASE(NrFronthaulCarriesResourceElementsOnly, *boost::unit_test::tolerance(1e-9))
{
    // O-RAN's 9-bit block floating point has 28 bytes for each resource block and symbol.
    constexpr double MEGABITS = 51 * 14 * 28 * 8 / 500.0;
    const TestFolder folder;
    for (const char* capacity : {"--capacity=18.67",
                                 "--fronthaulRate=320Mbps",
                                 "--linkCapacities=320Mbps",
                                 "--fronthaulRate=320Mbps --fronthaul=ethernet"})
    {
        const std::string options =
            Concat("--controllers=mrt --aps=1 --ues=1 --snrDb=40 --linkAdaptation=nr "
                   "--quantiser=bfp --warmUp=5ms --duration=10ms ",
                   capacity);
        BOOST_TEST(CompareColumn(folder, options, "fronthaul_mbps").at(0) == MEGABITS);
    }
}

BOOST_AUTO_TEST_CASE(PilotOverheadFollowsTheCsiPeriod, *boost::unit_test::tolerance(0.003))
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,re,im\n0,0,0,1,0\n");
    const std::vector<double> goodputs =
        CompareColumn(folder,
                      "--controllers=mrt --channels=h.csv --capacity=inf --uePowerDbm=90 "
                      "--pilots=100 --duration=0.3s --warmUp=0.1s --csiPeriod=0s,0.5ms,2ms,100ms");
    const double withoutPilots = 20 * std::log2(101) * 1200 / 1228;
    const std::vector<double> overheads{0.5, 0.5, 0.5 / 4, 0.5 / 200};
    for (std::size_t n = 0; n < overheads.size(); ++n)
    {
        BOOST_TEST(goodputs.at(n) == withoutPilots * (1 - overheads[n]));
    }
}

BOOST_AUTO_TEST_CASE(ShortSlotsDoNotRunOutOfHarqProcessesByDefault)
{
    const TestFolder folder;
    const std::string options = "--controllers=mrt --aps=1 --ues=1 --snrDb=40 --profile=realistic "
                                "--bandwidth=100MHz --warmUp=20ms --duration=20ms "
                                "--ns3::cran::RadioNetwork::SlotDuration=125us";
    BOOST_TEST(CompareColumn(folder, options, "busy_fraction").at(0) == 1);
    BOOST_TEST(CompareColumn(folder,
                             options + " --ns3::cran::LinkAdaptation::FeedbackDelay=2ms",
                             "busy_fraction")
                   .at(0) < 0.9);
}

BOOST_AUTO_TEST_CASE(SumRateSchedulerSelectsUesInAnOverloadedUplink)
{
    const TestFolder folder;
    const std::string options = "--direction=uplink --ues=30 --warmUp=0.1s --duration=0.1s ";
    const double selected = CompareColumn(folder, options, "uplink_goodput_mbps").at(0);
    for (const char* others : {"--scheduler=pf", "--maxUes=1,3,4,5,6,30"})
    {
        for (const double goodput : CompareColumn(folder, options + others, "uplink_goodput_mbps"))
        {
            BOOST_TEST(selected > goodput, others);
        }
    }
}

BOOST_AUTO_TEST_CASE(MeanFileTimeMatchesQueueingTheory)
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,re,im\n0,0,0,1,0\n");
    const std::string options = "--controllers=mrt --channels=h.csv --capacity=inf --traffic=ftp "
                                "--packetSize=1472 --runs=8 ";
    const double capacity = 20e6 * std::log2(101) * 1472 / 1500;
    const double serviceMs = 1e3 * 4e6 / capacity;
    const auto measureMeanMs = [&](double load, const std::string& more) {
        return SumOf(
                   CompareColumn(folder,
                                 Concat(options, more, " --rate=", int64_t(load * capacity), "bps"),
                                 "file_mean_ms")) /
               8;
    };
    // M/D/1, by Pollaczek and Khinchine.
    BOOST_TEST(measureMeanMs(0.5, "--duration=8s") == 1.5 * serviceMs,
               boost::test_tools::tolerance(0.08));
    // At twice the capacity, a file that arrives at the time t takes t. The finished ones took half
    // that.
    BOOST_TEST(measureMeanMs(2, "--warmUp=0s --duration=1.5s") == 750 + serviceMs,
               boost::test_tools::tolerance(0.2));
}

BOOST_AUTO_TEST_CASE(UplinkRowsAreLabelledByTheirCombiner)
{
    const TestFolder folder;
    const std::string options = SMALL_CELL_FREE + "--direction=uplink --warmUp=0s --duration=10ms ";
    std::vector<std::vector<double>> goodputs;
    for (const char* option : {"--controllers=lp-mmse,p-mmse", "--combiner=lp-mmse,p-mmse"})
    {
        goodputs.push_back(CompareColumn(folder, options + option, "uplink_goodput_mbps"));
        BOOST_TEST(folder.Run("cut -d, -f1 o/runs.csv").out == "controller\nlp-mmse\np-mmse\n");
    }
    BOOST_TEST(goodputs[0] == goodputs[1]);
    BOOST_TEST(goodputs[0].at(0) < goodputs[0].at(1));
}

BOOST_AUTO_TEST_CASE(ApsDrawPowerForTheTimeThatTheyServe, *boost::unit_test::tolerance(1e-6))
{
    const TestFolder folder;
    const double watts =
        CompareColumn(folder,
                      SMALL_CELL_FREE + "--controllers=mr --uplinkShare=0 --capacityPerAntenna=8 "
                                        "--activeUes=1 --speed=100 --duration=0.5s",
                      "power_w")
            .at(0);
    const double megabits = ReadColumn(folder / "o/runs.csv", "fronthaul_mbps").at(0);
    const double meanApCount = megabits / (4 * 8 * 20);
    BOOST_TEST(watts == ReadColumn(folder / "o/runs.csv", "radiated_w").at(0) / 0.4 +
                            meanApCount * (4 * 0.2 + 0.825) + 0.25 * megabits / 1e3);
    // A network without traffic is still switched on.
    BOOST_TEST(CompareColumn(folder,
                             "--controllers=mrt --traffic=ftp --rate=1bps --duration=1ms",
                             "power_w")
                   .at(0) == 6 * 1.025);
}

BOOST_AUTO_TEST_SUITE_END()
