// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-channel-file.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"

#include <filesystem>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_programs)

BOOST_AUTO_TEST_CASE(TooManyAircraftAreRefusedBeforeThePlanIsMade)
{
    const TestFolder folder;
    const auto outcome = folder.RunFailing("a2g-plan --tilts=30,30,30 --isd=80km --output=o "
                                           "--ns3::cran::A2gSystem::AircraftPerSector=200");
    BOOST_TEST(Contains(outcome.err, "11400 aircraft, over the limit"), outcome.err);
    BOOST_TEST(!std::filesystem::exists(folder / "o"));
}

BOOST_AUTO_TEST_CASE(NonsenseIsRefusedByNameWithoutASignal)
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,re,im\n0,0,0,1,0\n");
    const std::vector<std::array<const char*, 2>> cases{
        {"cran-compare --duration=2sec", "--duration"},
        {"cran-compare --controllers=wmse", "wmse"},
        {"cran-compare --capacity=-1", "negative"},
        {"cran-compare --snrDb=nan", "--snrDb"},
        {"cran-compare --aps=100000", "limit of 1024"},
        {"cran-compare --runs=2.5", "whole"},
        {"cran-compare --traffic=udp --rate=10", "no unit"},
        {"cran-compare --snr=3", "unknown option"},
        {"cran-compare --rate=10Mbps", "--rate would have no effect"},
        {"cran-compare --snrDb=1,1", "twice"},
        {"cran-compare --RngRun=x", "--RngRun"},
        {"cran-compare --RngSeed=0", "--RngSeed"},
        {"cran-compare --controllers=learned --aps=4",
         "cran-train --controller=learned --aps=4 --ues=6"},
        {"cran-compare --channels=h.csv --ues=2", "h.csv has 1"},
        {"cran-compare --ns3::cran::FronthaulLink::Latency=-1ms", "Latency"},
        {"cran-compare --ns3::cran::WmmseController::Restarts=6.5", "Restarts"},
        {"cran-compare --ns3::cran::WmmseController::Latency=1ms",
         "BeamformingController::Latency"},
        {"cran-compare --ns3::cran::FronthaulLink::Quantiser=ns3::Node", "unknown quantiser"},
        {"cran-compare --failures=9:1s", "--failures"},
        {"cran-compare --linkCapacities=1,2", "2 values for 6 APs"},
        {"cran-compare --scenario=Mars", "Mars"},
        {"cran-compare --ues=2000", "limited to 1024"},
        {"cran-compare --antennas=4 --profile=realistic", "--capacityPerAntenna"},
        {"cran-solve --channels=h.csv --capacity=6,5", "--capacity"},
        {"cran-solve --channels=h.csv --summary=h.csv --overwrite", "same file"},
        {"cran-solve --channels=h.csv --beams=b --covariance=./b", "same file"},
        {"cran-compare --controllers=multivariate --association=user-centric", "cannot honour"},
        {"cran-solve", "--channels"},
        {"cran-solve --channels=h.csv --controller=unrolled --weights=h.csv",
         "cran-train --controller=unrolled"},
        {"cran-train --controller=wmmse --output=w", "not a learned"},
        {"cran-train --output=h.csv", "already exists"},
        {"a2g-plan --sectors=3 --tilts=1,2 --output=o", "2 tilts for 3 sectors"},
        {"a2g-plan --isd=500km --output=o", "--isd"},
        {"a2g-plan --isd=160km --tilts=30 --load=200Mbps --output=o", "cannot carry"},
        {"a2g-plan --ns3::cran::A2gSystem::Rings=1.5 --output=o", "Rings"},
        {"a2g-fly --tracks=h.csv --output=o", "icao24"},
        {"cran-report .", "no runs.csv"}};
    for (const auto& [command, words] : cases)
    {
        const auto outcome = folder.RunFailing(command);
        BOOST_TEST(Contains(outcome.err, words), command << ": " << outcome.err);
    }
    BOOST_TEST(!std::filesystem::exists(folder / "o"));
}

BOOST_AUTO_TEST_CASE(TheBeamsAndTheCovarianceGiveTheRate)
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,re,im\n7,1,1,1,0\n7,2,1,0,1\n");
    folder.Run("cran-solve --controller=multivariate --channels=h.csv --capacity=2 --beams=b.csv "
               "--covariance=c.csv --summary=s.csv");
    BOOST_TEST(ReadColumn(folder / "c.csv", "row") == (std::vector<double>{1, 1, 2, 2}));
    BOOST_TEST(ReadColumn(folder / "c.csv", "column") == (std::vector<double>{1, 2, 1, 2}));
    const auto read = [&folder](const std::string& name, int n) {
        return Complex(ReadColumn(folder / name, "re").at(n),
                       ReadColumn(folder / name, "im").at(n));
    };
    const Complex j(0, 1);
    const Complex noise =
        1.0 + read("c.csv", 0) + j * (read("c.csv", 1) - read("c.csv", 2)) + read("c.csv", 3);
    BOOST_TEST(noise.real() < read("c.csv", 0).real() + read("c.csv", 3).real());
    BOOST_TEST(ReadColumn(folder / "s.csv", "sum_rate").at(0) ==
                   std::log2(1 + std::norm(read("b.csv", 0) - j * read("b.csv", 1)) / noise.real()),
               boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(SolveKeepsTheFilesNumberingAndAgreesWithPackets)
{
    const TestFolder folder;
    folder.Put("my channels.csv",
               "problem,ap,ue,re,im\n1,1,1,1,0\n1,2,1,0,1\n2,1,1,0,0\n2,2,1,1,0\n");
    const std::string common = " '--channels=my channels.csv' --snrDb=10 --capacity=2";
    folder.Run("cran-solve --beams=b.csv --summary=s.csv" + common);
    BOOST_TEST(ReadColumn(folder / "b.csv", "ap") == (std::vector<double>{1, 2, 1, 2}));
    const std::vector<double> rates = ReadColumn(folder / "s.csv", "sum_rate");
    BOOST_TEST(rates[0] == std::log2(6), boost::test_tools::tolerance(1e-9));
    BOOST_TEST(
        Contains(folder.RunFailing("cran-solve --summary=s.csv" + common).err, "already exists"));
    folder.Run("cran-compare --controllers=wmmse --runs=1 --duration=40ms --output=out" + common);
    BOOST_TEST(ReadColumn(folder / "out/runs.csv", "sum_rate").at(0) == (rates[0] + rates[1]) / 2,
               boost::test_tools::tolerance(1e-6));
}

BOOST_AUTO_TEST_CASE(TrainedWeightsLoadAndAreReported)
{
    const TestFolder folder;
    std::string channels = "problem,ap,ue,re,im\n";
    for (int n = 0; n < 120; ++n)
    {
        channels +=
            Concat(n / 6, ",", n / 3 % 2, ",", n % 3, ",", std::sin(n), ",", std::cos(n * n), "\n");
    }
    folder.Put("h.csv", channels);
    folder.Run("cran-train --controller=learned --channels=h.csv --steps=5 --batch=32 "
               "--output=w.safetensors && "
               "cran-solve --controller=learned --channels=h.csv --weights=w.safetensors && "
               "cran-compare --controllers=learned,unrolled --channels=h.csv "
               "--weights=w.safetensors --runs=1 --duration=10ms && cran-report .");
    BOOST_TEST(Contains(ReadFile(folder / "report.html"), "Training of w.safetensors"));
}

BOOST_AUTO_TEST_CASE(APlanIsFlownOverTracksAndReported)
{
    const TestFolder folder;
    std::string tracks = "Timestamp,UTC,Callsign,Position,Altitude\n";
    for (int n = 0; n <= 6; ++n)
    {
        tracks += Concat(1700000000 + 10 * n, ",,<b>=X,\"48,", 11 + 0.03 * n, "\",36000\n");
    }
    folder.Put("t.csv", tracks);
    folder.Run(
        "a2g-plan --isd=80km --tilts=30,30,30 --duration=0s --output=p && a2g-fly --tracks=t.csv "
        "--plan=p/plan.json --output=f && cran-report p && cran-report f");
    BOOST_TEST(Contains(ReadFile(folder / "p/plan.json"), "\"packet_level_mbps\": null"));
    BOOST_TEST(ReadColumn(folder / "f/flights.csv", "airborne_s") == std::vector<double>{60});
    BOOST_TEST(ReadColumn(folder / "f/flights.csv", "goodput_mbps")[0] == 1.0,
               boost::test_tools::tolerance(0.005));
    BOOST_TEST(Contains(ReadFile(folder / "p/report.html"), "Coverage at altitude"));
    BOOST_TEST(!Contains(ReadFile(folder / "f/report.html"), "<b>"));
}

BOOST_AUTO_TEST_CASE(TheExamplesRun)
{
    const TestFolder folder;
    BOOST_TEST(folder.Run("cran-first").out == "3000 of 3000 packets arrived\n");
    BOOST_TEST(Contains(
        folder.Run("cran-own-controller --controllers=PhaseOnly --runs=1 --duration=10ms").out,
        "PhaseOnly"));
    // Weighing by delay shortens the longest delays.
    folder.Run(
        "for s in Mlwdf sum-rate; do cran-own-scheduler --scheduler=$s --controllers=wmmse "
        "--traffic=udp --rate=45Mbps --runs=1 --warmUp=0s --duration=0.3s --output=$s; done");
    BOOST_TEST(ReadColumn(folder / "Mlwdf/runs.csv", "delay_p99_ms").at(0) <
               ReadColumn(folder / "sum-rate/runs.csv", "delay_p99_ms").at(0) / 2);
    BOOST_TEST(Contains(folder.Run("NS_LOG=CranPipeline=info cran-first").err, "6 ports serve"));
    BOOST_TEST(Contains(folder.Run("cran-study capacity --runs=1 --duration=5ms").out, "unrolled"));
    BOOST_TEST(
        Contains(folder.Run("cran-paper-figures --samples=2 --output=f && cat f/figure-2b.svg").out,
                 "Fronthaul capacity"));
}

BOOST_AUTO_TEST_CASE(AFilesSubbandsAreEachThePapersProblem)
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,Subband,re,im\n0,0,0,1,0.1,0\n0,0,0,2,0,1\n0,0,0,3,0,0\n");
    const double rate = (std::log2(2) + std::log2(101)) / 3;
    folder.Run("cran-solve --channels=h.csv --capacity=inf --summary=s.csv --beams=b.csv");
    BOOST_TEST(ReadColumn(folder / "s.csv", "sum_rate").at(0) == rate,
               boost::test_tools::tolerance(1e-9));
    BOOST_TEST(ReadColumn(folder / "b.csv", "subband").size() == 3U);
    const std::string compare =
        "cran-compare --channels=h.csv --capacity=inf --controllers=mrt --duration=0.2s ";
    folder.Run(compare + "--output=o");
    BOOST_TEST(ReadColumn(folder / "o/runs.csv", "goodput_mbps").at(0) == 20 * rate * 1200 / 1228,
               boost::test_tools::tolerance(0.005));
    BOOST_TEST(Contains(folder.RunFailing(compare + "--subbands=2").err, "has 3 sub-bands"));
    BOOST_TEST(Contains(folder.RunFailing(compare + "--bundle=4").err, "channel has 3"));
    CHECK_REFUSED(ParseChannels("h", "problem,subband,ap,ue,re,im\n0,0,0,0,1,0\n0,2,0,0,1,0\n"),
                  "subband 1, ap 0, ue 0 is missing");
}

BOOST_AUTO_TEST_SUITE_END()
