// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-classic-controllers.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_defaults, CleanSimulator)

BOOST_AUTO_TEST_CASE(TheLinearBaselinesNeedNoTuningOfMaxUes)
{
    const TestFolder folder;
    const std::string crowd = "--controllers=rzf,mrt --ues=20 --profile=realistic --warmUp=0.3s "
                              "--duration=0.3s --maxUes=";
    const std::vector<double> plain = CompareColumn(folder, crowd + "0");
    for (const char* most : {"1", "4", "12", "20"})
    {
        const std::vector<double> tuned = CompareColumn(folder, crowd + most);
        BOOST_TEST((plain[0] > 0.95 * tuned[0] && plain[1] > 0.95 * tuned[1]), most);
    }
}

BOOST_AUTO_TEST_CASE(OfTwoUesInOnePlaceRzfServesTheHeavier)
{
    Problem problem = MakeProblem((ComplexMatrix(2, 3) << 1, 1, 0, 0, 0, 1).finished(), 100, INF);
    problem.weight[1] = 2;
    const RealVector rates = Rates(problem, CreateObject<RzfController>()->SolveChecked(problem));
    BOOST_TEST((rates[0] == 0 && std::abs(rates[1] - std::log2(101)) < 1e-6 &&
                std::abs(rates[2] - rates[1]) < 1e-6));
}

BOOST_AUTO_TEST_CASE(TheWarmUpIsLeftOutAndIsOnWhereALoopSettles)
{
    const TestFolder folder;
    const std::string common = "--controllers=mrt --profile=realistic ";
    for (const char* column : {"goodput_mbps", "sum_rate"})
    {
        const double first =
            CompareColumn(folder, common + "--warmUp=0s --duration=0.1s", column)[0];
        const double both =
            CompareColumn(folder, common + "--warmUp=0s --duration=0.2s", column)[0];
        BOOST_TEST(CompareColumn(folder, common + "--warmUp=0.1s --duration=0.1s", column)[0] ==
                       2 * both - first,
                   boost::test_tools::tolerance(0.005));
    }
    for (const auto& [options, seconds] : {std::pair("", 0),
                                           {"--csiErrorDb=-100 --csiDelay=1ms", 0},
                                           {"--scheduler=pf", 1},
                                           {"--linkAdaptation=nr", 1},
                                           {"--csiErrorDb=-20", 1},
                                           {"--traffic=udp", 1},
                                           {"--traffic=ftp", 1},
                                           {"--traffic=tcp --rate=1Mbps", 1}})
    {
        BOOST_TEST(CompareColumn(folder,
                                 Concat("--controllers=mrt --duration=1ms ", options),
                                 "warm_up_s")[0] == seconds,
                   options);
    }
}

BOOST_AUTO_TEST_CASE(TheQueueDoesNotCapAFullBuffer)
{
    Scenario scenario = MakeScenario("mrt", 0.03);
    scenario.aps = scenario.ues = 1;
    scenario.channels = std::make_shared<ChannelSet>(ChannelSet{1, 1, 0, {0}, {1}});
    scenario.capacities = {INF};
    SetCranDefault("RadioNetwork::Bandwidth", "5e8");
    SetCranDefault("RadioNetwork::SlotDuration", "10ms");
    BOOST_TEST(RunScenario(scenario).goodputMbps[0] == 500 * std::log2(101) * 1200 / 1228,
               boost::test_tools::tolerance(0.001));
}

BOOST_AUTO_TEST_CASE(TheReturnPathGrowsWithTheBand)
{
    for (const auto& [bandwidth, rate, room] :
         {std::tuple(1e6, 50e6, 1000U), {20e6, 50e6, 1000}, {1e9, 2.5e9, 50000}})
    {
        NetworkRig rig(1, 1);
        rig.helper.SetNetworkAttribute("Bandwidth", DoubleValue(bandwidth));
        const auto network = rig.Install();
        uint32_t taken = 0;
        while (network->GetUe(0)->Send(Create<Packet>(50), network->GetCentral()->GetAddress(), 1))
        {
            ++taken;
        }
        Simulator::Run();
        BOOST_TEST(taken == room);
        BOOST_TEST(Simulator::Now().GetSeconds() == 1e-3 + room * 400 / rate,
                   boost::test_tools::tolerance(0.01));
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(ATcpFlowAddedMidRunKeepsItsTimes)
{
    NetworkRig rig(1, 1);
    rig.Fix({1});
    rig.Install();
    RunFor(Seconds(1));
    rig.traffic.Add({TrafficKind::TCP, 8e6, 1000, 1, Seconds(1.1), Seconds(1.2)},
                    rig.ues,
                    rig.addresses);
    RunFor(Seconds(0.25));
    BOOST_TEST(double(rig.traffic.GetTotals(0).receivedBytes) == 1e5,
               boost::test_tools::tolerance(0.06));
    RunFor(Seconds(2));
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes <= 100000U);
}

BOOST_AUTO_TEST_CASE(AFileOfPhysicalGainsTakesPhysicalPowers)
{
    const TestFolder folder;
    folder.Put("h.csv", "problem,ap,ue,re,im\n0,0,0,1e-5,0\n");
    for (const char* program : {"cran-compare", "cran-solve"})
    {
        BOOST_TEST(
            Contains(folder.RunFailing(Concat(program, " --channels=h.csv")).err, "--txPowerDbm"),
            program);
    }
    const std::string options =
        " --channels=h.csv --capacity=inf --txPowerDbm=23 --noiseFigureDb=5 --bandwidth=10MHz";
    const double rate = std::log2(1 + FromDb(23 - 100 + 174 - 70 - 5));
    BOOST_TEST(CompareColumn(folder, "--duration=5ms" + options, "sum_rate")[0] == rate,
               boost::test_tools::tolerance(1e-8));
    folder.Run("cran-solve --summary=s.csv" + options);
    BOOST_TEST(ReadColumn(folder / "s.csv", "sum_rate").at(0) == rate,
               boost::test_tools::tolerance(1e-8));
}

BOOST_AUTO_TEST_CASE(NoModelIsScoredOnWhatItWasTrainedOn)
{
    const TestFolder folder;
    std::string text = "problem,ap,ue,re,im\n";
    for (int n = 0; n < 10; ++n)
    {
        text += Concat(n, ",0,0,", n + 1, ",0\n");
        folder.Put(n == 8 ? "seen.csv" : "h.csv", text);
    }
    folder.Put("more.csv", text + "10,0,0,20,0\n");
    folder.Run("cran-train --channels=h.csv --steps=1 --stages=1 --output=w");
    const std::string options = "--controllers=mrt,unrolled --weights=w --snrDb=0 --capacity=inf "
                                "--duration=20ms --channels=";
    BOOST_TEST(CompareColumn(folder, options + "h.csv", "sum_rate")[0] == std::log2(101),
               boost::test_tools::tolerance(1e-8));
    BOOST_TEST(CompareColumn(folder, options + "more.csv", "sum_rate")[0] ==
                   std::log2(101 * 401) / 2,
               boost::test_tools::tolerance(1e-8));
    BOOST_TEST(Contains(folder.RunFailing("cran-compare " + options + "seen.csv").err,
                        "trained on every problem"));
    BOOST_TEST(Contains(folder
                            .Run("cran-solve --controller=unrolled --weights=w --snrDb=0 "
                                 "--capacity=inf --channels=h.csv")
                            .out,
                        "6.658"));
}

BOOST_AUTO_TEST_CASE(SmallTcpBuffersAndLongWiresStillCarry)
{
    for (const std::string options : {"--traffic=tcp --ns3::TcpSocket::SndBufSize=65535",
                                      "--fronthaul=ethernet --ns3::PointToPointChannel::Delay=1ms"})
    {
        const TestFolder folder;
        folder.Run(
            "cran-compare --controllers=rzf --runs=1 --duration=50ms --warmUp=0.1s --output=o " +
            options);
        BOOST_TEST(ReadColumn(folder / "o/runs.csv", "goodput_mbps").at(0) > 250, options);
    }
}

BOOST_AUTO_TEST_CASE(TheShareOfDropsLeavesOutTheWarmUp)
{
    std::vector<double> shares;
    for (const std::string warmUp : {"0.1s", "0.4s"})
    {
        const TestFolder folder;
        folder.Run("cran-compare --controllers=rzf --runs=1 --duration=50ms --coherenceTime=10s "
                   "--harq=0 --fronthaulLatency=2ms --failures=0:10ms:12ms --output=o --warmUp=" +
                   warmUp);
        shares.push_back(ReadColumn(folder / "o/runs.csv", "dropped_fraction").at(0));
    }
    BOOST_TEST((shares[0] > 0.01 && std::abs(shares[1] / shares[0] - 1) < 0.2));
}

BOOST_AUTO_TEST_CASE(AQueueThatHoldsNoPacketIsRefused)
{
    const auto outcome =
        TestFolder().RunFailing("cran-compare --ns3::cran::UeNetDevice::DownlinkQueueSize=1000B");
    BOOST_TEST(Contains(outcome.err, "too small for one packet"));
}

BOOST_AUTO_TEST_SUITE_END()
