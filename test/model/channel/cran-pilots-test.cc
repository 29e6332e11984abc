// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_pilots, CleanSimulator)

BOOST_AUTO_TEST_CASE(AnEstimateHasItsErrorCovarianceAndIsAtRightAnglesToIt)
{
    SetCranDefault("CsiModel::Pilots", "2");
    SetCranDefault("ChannelModel::CoherenceTime", "1ms");
    for (const char* name : {"local-scattering", "path-loss"})
    {
        const auto model = CreateDerived<ChannelModel>(ChannelModel::Find(name));
        model->AddAp(MovingNode({0, 0, 10}), 3);
        for (const Vector& place : {Vector(50, 0, 1.5), Vector(40, 40, 1.5), Vector(0, 70, 1.5)})
        {
            model->AddUe(MovingNode(place));
        }
        model->Start(Time());
        const double noise = model->GetMeanGain(0, 0);
        const auto csi = CreateObject<CsiModel>();
        csi->Start(MilliSeconds(1));
        csi->SetPilots({{1, 1, 0}, {1, 3, 1}, {noise}});
        const std::vector<Beam> ports{{0, 0}, {1, 0}, {2, 0}};
        ChannelEstimate known;
        ComplexMatrix truth;
        ComplexMatrix errors = ComplexMatrix::Zero(3, 3);
        Complex along;
        constexpr int DRAWS = 20000;
        for (int n = 0; n < DRAWS; ++n)
        {
            csi->Observe(*model, MilliSeconds(n), ports, {0}, known);
            model->Fill(MilliSeconds(n), ports, {0}, truth);
            errors += (truth - known.channel) * (truth - known.channel).adjoint() / DRAWS;
            along += known.channel.col(0).dot((truth - known.channel).col(0)) / double(DRAWS);
        }
        BOOST_TEST(errors.diagonal().real().isApprox(known.errorVariance, 0.03), name);
        BOOST_TEST(std::abs(along) < 0.02 * noise, name);
        if (known.errorShapes.empty())
        {
            const double others = 6 * model->GetMeanGain(0, 1) + noise;
            BOOST_TEST(known.errorVariance(0) == noise * others / (2 * noise + others),
                       boost::test_tools::tolerance(1e-12));
        }
        else
        {
            BOOST_TEST(errors.isApprox(known.errorVariance(0) * *known.errorShapes[0], 0.03));
        }
        BOOST_TEST(known.errorShapes.empty() == (name == std::string("path-loss")));
    }
}

BOOST_AUTO_TEST_CASE(StrongPilotsOfTheirOwnCostOnlyTheirOverhead)
{
    Scenario scenario = MakeScenario("rzf", 0.1);
    SetCranDefault("AccessPoint::Antennas", "2");
    for (const char* channel : {"one-ring", "local-scattering"})
    {
        scenario.channel = channel;
        SetCranDefault("CsiModel::Pilots", "0");
        const ScenarioResult ideal = RunScenario(scenario);
        SetCranDefault("CsiModel::Pilots", "20");
        SetCranDefault("UeNetDevice::TxPowerDbm", "150");
        const ScenarioResult own = RunScenario(scenario);
        BOOST_TEST(own.sumRate == ideal.sumRate, boost::test_tools::tolerance(1e-6));
        BOOST_TEST(SumOf(own.goodputMbps) == 0.9 * SumOf(ideal.goodputMbps),
                   boost::test_tools::tolerance(0.015));
        SetCranDefault("CsiModel::Pilots", "2");
        BOOST_TEST(RunScenario(scenario).sumRate < 0.8 * ideal.sumRate);
    }
}

BOOST_AUTO_TEST_CASE(ThePredictorWorksOnPilots)
{
    Scenario scenario = MakeScenario("p-mmse", 0.3);
    scenario.channel = "local-scattering";
    scenario.warmUp = MilliSeconds(100);
    SetCranDefault("AccessPoint::Antennas", "2");
    SetCranDefault("CsiModel::Pilots", "6");
    SetCranDefault("CsiModel::Period", "5ms");
    SetCranDefault("ChannelModel::CoherenceTime", "200ms");
    for (const auto& [speed, gain] : {std::pair(0, 1.0), {6, 1.3}})
    {
        scenario.speedMps = speed;
        scenario.csi = "none";
        const double plain = RunScenario(scenario).sumRate;
        scenario.csi = "wiener";
        BOOST_TEST(RunScenario(scenario).sumRate > gain * plain, speed << " m/s");
    }
}

BOOST_AUTO_TEST_CASE(ASmallFurtherErrorOrAPredictorAtRestLosesNothing)
{
    Scenario scenario = MakeScenario("p-mmse", 0.1);
    scenario.channel = "local-scattering";
    SetCranDefault("AccessPoint::Antennas", "4");
    SetCranDefault("CsiModel::Pilots", "2");
    const double plain = RunScenario(scenario).sumRate;
    SetCranDefault("CsiModel::ErrorDb", "-55");
    BOOST_TEST(RunScenario(scenario).sumRate == plain, boost::test_tools::tolerance(0.002));
    scenario.csi = "wiener";
    BOOST_TEST(RunScenario(scenario).sumRate > 0.998 * plain);
}

BOOST_AUTO_TEST_SUITE_END()
