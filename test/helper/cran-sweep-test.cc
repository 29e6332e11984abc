// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-file.h"
#include "ns3/cran-run-table.h"

#include <filesystem>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_sweep)

const std::string BRIEF = "cran-compare --controllers=rzf --duration=20ms --warmUp=0s --runs=1 ";

BOOST_AUTO_TEST_CASE(APointOfASweepIsWhatItsOwnCommandGives)
{
    const TestFolder folder;
    folder.Put("a.csv", "kind,x_m,y_m\nap,0,0\nap,50,0\nue,9,9\n");
    folder.Put("b.csv", "kind,x_m,y_m\nap,0,0\nue,9,9\n");
    const std::vector<std::array<std::string, 3>> sweeps{
        {"csiErrorDb", "-30", "-5"},
        {"profile", "paper", "realistic"},
        {"channel", "one-ring", "tr38901[Scenario=UMa]"},
        {"scheduler", "pf", "pf[MaxUes=2]"},
        {"layout", "a.csv", "b.csv"},
        {"RngSeed", "1", "2"},
        {"ns3::cran::RadioNetwork::Bandwidth", "10MHz", "40MHz"}};
    for (const auto& [option, one, other] : sweeps)
    {
        const auto run = [&, &option = option](const std::string& list) {
            folder.Run(Concat("rm -rf o; ", BRIEF, "--output=o '--", option, "=", list, "'"));
            return ReadColumn(folder / "o/runs.csv", "goodput_mbps");
        };
        const std::vector<double> alone{run(one).at(0), run(other).at(0)};
        BOOST_TEST(alone[0] != alone[1], option);
        BOOST_TEST(run(Concat(one, ",", other)) == alone, option);
        const std::string table = ReadFile(folder / "o/runs.csv");
        BOOST_TEST((Contains(table, Concat(",", option, "\n")) &&
                    Contains(table, Concat(",", other, "\n"))),
                   table);
        folder.Run("cran-report o");
    }
}

BOOST_AUTO_TEST_CASE(ASweepIsRefusedBeforeItsFirstRun)
{
    const TestFolder folder;
    for (const auto& [options, words] : std::map<std::string, std::string>{
             {"--csiErrorDb=-10,x", "at --csiErrorDb=x"},
             {"--csiErrorDb=-10,-10.0", "twice"},
             {"--targetBler=0.1,0.2", "no effect"},
             {"--traffic=udp,fullbuffer --rate=1Mbps,2Mbps", "no effect"},
             {"--subbands=4,1 --bundle=2", "at --subbands=1"},
             {"'--scheduler=pf[Nothing=1]'", "no attribute"},
             {"'--scheduler=pf[MaxUes=1]' --maxUes=2", "together"},
             {"--runs=auto --metric=nothing", "goodput_mbps"}})
    {
        const auto outcome = folder.RunFailing(Concat(BRIEF, "--output=o ", options));
        BOOST_TEST(Contains(outcome.err, words), options << outcome.err);
        BOOST_TEST(!std::filesystem::exists(folder / "o"));
    }
    // An effect at one point is enough.
    folder.Run(BRIEF + "--linkAdaptation=shannon,nr --targetBler=0.2 "
                       "--traffic=fullbuffer,udp --rate=1Mbps");
}

BOOST_AUTO_TEST_CASE(ASizePastALimitIsRefusedOnceBeforeAnyRun)
{
    const TestFolder folder;
    std::string gains = "ap,ue,gain_db\n";
    for (int ap = 0; ap <= 1024; ++ap)
    {
        gains += Concat(ap, ",0,-90\n");
    }
    folder.Put("g.csv", gains);
    for (const auto& [options, words] : std::map<std::string, std::string>{
             {"--ues=2,1025", "at --ues=1025: the scheduler takes all 1025"},
             {"--ues=2,1025 --direction=uplink", "a slot is limited to 1024"},
             {"--aps=2,100 --ues=2,100 --subbands=2,4096",
              "at --aps=100 --ues=100 --subbands=4096: ports times UEs times sub-bands"},
             {"--channel=one-ring,local-scattering --aps=1,16 --antennas=64 --ues=2,1000",
              "--aps=16 --ues=1000 --channel=local-scattering: under local scattering"},
             {"--aps=2,600,3,4,5,6,7,8,9 --antennas=2,1 --ues=1,2,3,4,5",
              "600 APs of 2 --antennas"},
             {"--aps=2,100 --ues=2,100 --subbands=4096,2 --snrDb=1,2 --speed=0,1 --capacity=5,6 "
              "--rlc=um,am",
              "ports times UEs times sub-bands"},
             {"--fronthaul=ethernet --capacity=10,1e7", "10 Tbit/s"},
             {"--channel=path-loss --gains=g.csv", "the number of APs in --gains is '1025'"},
             {"--saveChannels --aps=64 --ues=64 --subbands=64 --duration=10ms,6s",
              "limit of 2 GiB after 5.12 s"},
             {"--saveChannels --aps=64 --ues=64 --subbands=64 --duration=1s --speed=0,1",
              "at --speed=1: --saveChannels"}})
    {
        const auto outcome = folder.RunFailing(Concat(BRIEF, "--output=o ", options));
        BOOST_TEST(Contains(outcome.err, words), options << outcome.err);
        BOOST_TEST(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1, options);
        BOOST_TEST_REQUIRE(!std::filesystem::exists(folder / "o"), options);
    }
    // The limit is on a slot, and a light load never fills one.
    folder.Run(BRIEF + "--ues=1025 --traffic=udp --rate=1kbps");
}

BOOST_AUTO_TEST_CASE(AFolderGrowsByOnlyTheNewWork)
{
    const TestFolder folder;
    const std::string whole = "--controllers=mrt,rzf --csiErrorDb=-30,-20 --snrDb=10,20 --runs=2 ";
    folder.Run(BRIEF + "--csiErrorDb=-20 --output=o");
    const double seconds = ReadColumn(folder / "o/runs.csv", "cpu_s").at(0);
    const auto outcome =
        folder.Run(Concat(BRIEF, whole, "--output=o && ", BRIEF, whole, "--output=fresh"));
    BOOST_TEST(Contains(outcome.err, "15 runs to do, 1 already finished"), outcome.err);
    BOOST_TEST(ReadColumn(folder / "o/runs.csv", "cpu_s").at(14) == seconds);
    for (const char* column : {"goodput_mbps", "csiErrorDb", "snr_db", "run"})
    {
        BOOST_TEST(ReadColumn(folder / "o/runs.csv", column) ==
                   ReadColumn(folder / "fresh/runs.csv", column));
    }
    const std::string table = ReadFile(folder / "o/runs.csv");
    for (const char* other :
         {"--snrDb=10,30", "--duration=30ms", "--controllers=rzf", "--rlc=um,am"})
    {
        BOOST_TEST(Contains(folder.RunFailing(Concat(BRIEF, whole, "--output=o ", other)).err,
                            "another campaign"),
                   other);
    }
    BOOST_TEST(
        Contains(folder.Run(Concat(BRIEF, whole, "--output=o --runs=1")).err, "0 runs to do"));
    BOOST_TEST(ReadFile(folder / "o/runs.csv") == table);
}

BOOST_AUTO_TEST_CASE(AProfilesDefaultIsNotTakenForAnothers)
{
    const TestFolder folder;
    folder.Run(BRIEF + "--profile=realistic --output=o");
    BOOST_TEST(
        Contains(folder.RunFailing(BRIEF + "--profile=realistic,paper --speed=0,10 --output=o").err,
                 "another campaign"));
    BOOST_TEST(Contains(folder.RunFailing("cran-compare --profile=paper,cell-free").err,
                        "give --controllers"));
}

BOOST_AUTO_TEST_CASE(PrecisionIsNotClaimedOfWhatWasNotCompared)
{
    const TestFolder folder;
    for (const char* options :
         {"--direction=both --combiner=mmse,mr", "--metric=uplink_goodput_mbps"})
    {
        BOOST_TEST(Contains(folder.Run(Concat(BRIEF, "--runs=auto --maxRuns=3 ", options)).out,
                            "NOT within"),
                   options);
    }
}

BOOST_AUTO_TEST_CASE(RunsGoOnUntilTheDifferencesArePrecise)
{
    const TestFolder folder;
    const std::string command =
        BRIEF + "--controllers=rzf,mrt --snrDb=-10,20 --runs=auto --output=o --precision=";
    const auto outcome = folder.Run(command + "5%");
    BOOST_TEST(Contains(outcome.out, "are within ±5%"), outcome.out << outcome.err);
    const std::string text = ReadFile(folder / "o/runs.csv");
    const RunTable table = JoinRunTables({{"", text, AssumeSettings()}});
    for (const RunTable::Point& point : table.points)
    {
        BOOST_TEST(EstimateDifference(point.runs[1], point.runs[0], "goodput_mbps").halfWidth <=
                   0.05 * EstimateColumn(point.runs[0], "goodput_mbps").mean);
    }
    BOOST_TEST(table.points[1].runs[0].size() > 10U);
    BOOST_TEST(table.points[0].runs[0].size() != table.points[1].runs[0].size());
    folder.Run(command + "50%");
    BOOST_TEST(ReadFile(folder / "o/runs.csv") == text);
    BOOST_TEST(Contains(folder.Run(command + "0.001 --maxRuns=3").out, "NOT within"));
}

BOOST_AUTO_TEST_CASE(TheTableMarksStarvationAndMissingPackets)
{
    const TestFolder folder;
    const std::string starved =
        folder.Run(BRIEF + "--controllers=wmmse --channel=tr38901 --aps=2 --ues=10").out;
    BOOST_TEST(Contains(starved, "! some UEs starve"), starved);
    BOOST_TEST(Contains(folder.Run(BRIEF + "--traffic=udp --rate=200Mbps").out, "? over 5%"));
    const std::string light = folder.Run(BRIEF + "--traffic=udp --duration=200ms").out;
    BOOST_TEST((Contains(light, "rzf") && light.find_first_of("!?") == std::string::npos), light);
}

BOOST_AUTO_TEST_SUITE_END()
