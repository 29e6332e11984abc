// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-path-loss-channel-model.h"
#include "ns3/cran-units.h"
#include "ns3/cran-wiener-csi-model.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_prediction, CleanSimulator)

void
SetStaleCsi()
{
    SetCranDefault("ChannelModel::CoherenceTime", "200ms");
    SetCranDefault("CsiModel::Period", "5ms");
    SetCranDefault("CsiModel::Delay", "1ms");
    SetCranDefault("CsiModel::ErrorDb", "-25");
}

BOOST_AUTO_TEST_CASE(ItReportsTheErrorThatItMakes)
{
    SetStaleCsi();
    for (const double speed : {0, 2, 8, 30})
    {
        const auto model =
            CreateObjectWithAttributes<PathLossChannelModel>("Subbands", UintegerValue(4));
        std::vector<Beam> ports;
        for (uint32_t ap = 0; ap < 8; ++ap)
        {
            model->AddAp(MovingNode({0, 5.0 * ap, 10}), 1);
            ports.push_back({ap, 0});
        }
        model->AddUe(MovingNode({100, 0, 1.5}, {speed, 0, 0}));
        model->AssignStreams(1);
        const auto csi = CreateObject<WienerCsiModel>();
        csi->AssignStreams(9);
        csi->Start(MicroSeconds(500));
        model->Start(csi->GetMemory());
        RunFor(MilliSeconds(100));
        double error = 0;
        double reported = 0;
        for (int n = 0; n < 500; ++n)
        {
            RunFor(MicroSeconds(1500));
            ChannelEstimate known;
            ComplexMatrix truth;
            csi->Observe(*model, Simulator::Now(), ports, {0}, known);
            model->Fill(Simulator::Now(), ports, {0}, truth);
            error += ((known.channel - truth).cwiseAbs2().rowwise().mean().array() /
                      known.meanGain.array())
                         .mean() /
                     500;
            reported += (known.errorVariance.array() / known.meanGain.array()).mean() / 500;
        }
        BOOST_TEST(std::abs(ToDb(error / reported)) < 2,
                   speed << ": " << error << ", " << reported);
        // At 8 m/s the last measurement alone is off by 0.7.
        BOOST_TEST_MESSAGE(speed << " m/s: " << error);
        BOOST_TEST(error < (speed < 10 ? 0.1 : 1.1), speed);
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(ItKnowsNothingOfTheFuture)
{
    SetCranDefault("CsiModel::Delay", "3ms");
    SetCranDefault("ChannelModel::CoherenceTime", "1ms");
    std::vector<Complex> predictions;
    for (const double later : {1, -1})
    {
        // Two series that part after the last measurement.
        ChannelSet file{1, 1, 0, {}, {}};
        for (int n = 0; n < 40; ++n)
        {
            file.numbers.push_back(n);
            file.values.push_back(std::polar(1.0, 0.1 * n) * (n > 27 ? later : 1));
        }
        const auto model = CreateObject<FileChannelModel>();
        model->SetChannels(std::make_shared<ChannelSet>(file));
        model->AddAp(CreateObject<Node>(), 1);
        model->AddUe(CreateObject<Node>());
        model->Start(Time());
        const auto csi = CreateObject<WienerCsiModel>();
        csi->Start(MilliSeconds(1));
        RunFor(MilliSeconds(30));
        ChannelEstimate known;
        csi->Observe(*model, Simulator::Now(), {{0, 0}}, {0}, known);
        predictions.push_back(known.channel(0));
        Simulator::Destroy();
    }
    BOOST_TEST(predictions[0] == predictions[1]);
    BOOST_TEST(std::abs(predictions[0] - std::polar(1.0, 3.0)) < 0.01);
}

BOOST_AUTO_TEST_CASE(ItDoublesGoodputInMotionAndCostsNothingAtRestOrWhenAliased)
{
    SetStaleCsi();
    for (const char* channel : {"one-ring", "path-loss"})
    {
        for (const auto& [speed, least] : {std::pair(0, 0.99), {8, 2}, {16, 0.9}})
        {
            Scenario scenario = MakeScenario("unrolled", 0.4);
            scenario.warmUp = Seconds(0.2);
            scenario.channel = channel;
            scenario.scheduler = "pf";
            scenario.linkAdaptation = "nr";
            scenario.speedMps = speed;
            const double plain = SumOf(RunScenario(scenario).goodputMbps);
            scenario.csi = "wiener";
            BOOST_TEST(SumOf(RunScenario(scenario).goodputMbps) > least * plain,
                       channel << " at " << speed);
        }
    }
}

BOOST_AUTO_TEST_CASE(ItGainsOnASeriesInStepsHoweverExactTheMeasurements)
{
    ChannelSet file{3, 3, 0, {}, {}};
    for (int n = 0; n < 100; ++n)
    {
        file.numbers.push_back(n);
        KeyedRandom random{5};
        for (int link = 0; link < 9; ++link)
        {
            const Complex first =
                random.Gaussian() * std::polar(1.0, n * 0.3 * random.Phase().real());
            file.values.push_back(first + random.Gaussian() *
                                              std::polar(1.0, n * 0.3 * random.Phase().real()));
        }
    }
    Scenario scenario = MakeScenario("rzf", 0.6);
    scenario.aps = scenario.ues = 3;
    scenario.channels = std::make_shared<ChannelSet>(file);
    SetCranDefault("CsiModel::Delay", "4ms");
    for (const auto& [period, errorDb] :
         {std::pair("5ms", "-40"), {"0s", "-200"}, {"15ms", "-200"}})
    {
        SetCranDefault("CsiModel::Period", period);
        SetCranDefault("CsiModel::ErrorDb", errorDb);
        scenario.csi = "none";
        const double plain = SumOf(RunScenario(scenario).goodputMbps);
        scenario.csi = "wiener";
        BOOST_TEST(SumOf(RunScenario(scenario).goodputMbps) > plain, period << ", " << errorDb);
    }
}

BOOST_AUTO_TEST_CASE(PredictionFromPilotsIsNotWorseThanTheLastMeasurement)
{
    SetCranDefault("CsiModel::Pilots", "4");
    SetCranDefault("CsiModel::Delay", "5ms");
    SetCranDefault("AccessPoint::Antennas", "4");
    for (const char* coherenceTime : {"1ms", "20ms"})
    {
        SetCranDefault("ChannelModel::CoherenceTime", coherenceTime);
        // Two noisy measurements extrapolate little.
        const double ratioInMotion = coherenceTime == std::string("1ms") ? 0.99 : 1.2;
        for (const auto& [speed, minRatio] :
             {std::pair(0, 1.0), {1, 1.0}, {5, ratioInMotion}, {100, 0.98}})
        {
            Scenario scenario = MakeScenario("p-mmse", 0.1);
            scenario.warmUp = Seconds(0.1);
            scenario.channel = "local-scattering";
            scenario.radiusMetres = 200;
            scenario.capacities = {INF};
            scenario.speedMps = speed;
            const double plain = SumOf(RunScenario(scenario).goodputMbps);
            scenario.csi = "wiener";
            const double ratio = SumOf(RunScenario(scenario).goodputMbps) / plain;
            BOOST_TEST(ratio > minRatio, coherenceTime << " at " << speed << " m/s: " << ratio);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
