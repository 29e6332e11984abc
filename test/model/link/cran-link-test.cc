// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-nr-link-adaptation.h"
#include "ns3/cran-quantisation.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_link, CleanSimulator)

/// @return beta in dB, from really quantising blocks of 24 Gaussian values
double
MeasureSqnrDb(const std::function<void(std::vector<double>&, KeyedRandom&)>& quantise)
{
    KeyedRandom random{11};
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int block = 0; block < 20000; ++block)
    {
        std::vector<double> x(24);
        std::generate(x.begin(), x.end(), [&random] { return M_SQRT2 * random.Gaussian().real(); });
        std::vector<double> y = x;
        quantise(y, random);
        xx += std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
        xy += std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
        yy += std::inner_product(y.begin(), y.end(), y.begin(), 0.0);
    }
    const double gain = xy / xx;
    return ToDb(gain * gain * xx / (yy - gain * gain * xx));
}

/// Compresses integer samples by shifting, as a radio unit does.
void
BlockFloat(std::vector<double>& values, int mantissaBits, double scale, bool rounds)
{
    int64_t peak = 0;
    for (const double value : values)
    {
        peak = std::max<int64_t>(peak,
                                 value < 0 ? -std::llround(value * scale) - 1
                                           : std::llround(value * scale));
    }
    int exponent = 0;
    while (peak >> exponent >= int64_t{1} << (mantissaBits - 1))
    {
        ++exponent;
    }
    for (double& value : values)
    {
        const int64_t mantissa =
            (std::llround(value * scale) + (rounds ? (int64_t{1} << exponent) / 2 : 0)) >> exponent;
        value = std::ldexp(double(std::min(mantissa, (int64_t{1} << (mantissaBits - 1)) - 1)),
                           exponent) /
                scale;
    }
}

BOOST_AUTO_TEST_CASE(QuantisersMatchReallyQuantisedSamples)
{
    // Max's table of 1960.
    BOOST_TEST(UniformStep(2) == 0.9957, boost::test_tools::tolerance(1e-3));
    BOOST_TEST(1 / (1 + UniformSqnr(4)) == 0.01154, boost::test_tools::tolerance(1e-3));
    for (const int bits : {1, 2, 3, 5, 8, 9})
    {
        const double step = UniformStep(bits);
        const double levels = std::ldexp(1.0, bits - 1);
        const double uniformDb = MeasureSqnrDb([&](std::vector<double>& values, KeyedRandom&) {
            for (double& value : values)
            {
                value = step * (std::clamp(std::floor(value / step), -levels, levels - 1) + 0.5);
            }
        });
        BOOST_TEST(std::abs(ToDb(UniformQuantiser().Fit(2 * bits + 1).sqnr) - uniformDb) < 0.5,
                   bits << " bits: " << uniformDb);
        const double blockDb =
            MeasureSqnrDb([bits](std::vector<double>& values, KeyedRandom& random) {
                BlockFloat(values, bits, 1e6 * std::exp2(random.Uniform()), true);
            });
        BOOST_TEST(std::abs(ToDb(BfpQuantiser().Fit(2 * bits + 0.7).sqnr) - blockDb) < 0.5,
                   bits << " bits: " << blockDb);
        const double truncatedDb =
            MeasureSqnrDb([bits](std::vector<double>& values, KeyedRandom& random) {
                BlockFloat(values, bits, 1e6 * std::exp2(random.Uniform()), false);
            });
        BOOST_TEST(std::abs(ToDb(BfpTruncatingQuantiser().Fit(2 * bits + 0.7).sqnr) - truncatedDb) <
                       0.5,
                   bits << " bits: " << truncatedDb);
        BOOST_TEST((bits < 5 || std::abs(blockDb - truncatedDb - 5.5) < 0.7),
                   blockDb - truncatedDb);
        // The test channel scales its input, and adds noise of the distortion D = 2^-C times that
        // scale.
        const double distortion = std::exp2(-bits);
        const double gaussianDb =
            MeasureSqnrDb([distortion](std::vector<double>& values, KeyedRandom& random) {
                for (double& value : values)
                {
                    value = (1 - distortion) * value +
                            std::sqrt(2 * distortion * (1 - distortion)) * random.Gaussian().real();
                }
            });
        BOOST_TEST(std::abs(ToDb(GaussianQuantiser().Fit(bits).sqnr) - gaussianDb) < 0.1);
    }
    BOOST_TEST(BfpQuantiser().Fit(19).bits == 18 + 8.0 / 12);
    BOOST_TEST(UniformQuantiser().Fit(1.9).sqnr == 0);
}

/// @return the sum rate on a fixed channel, given row by row, at 20 dB
double
RateOn(const std::vector<Complex>& channel,
       uint32_t ues,
       double capacity = INF,
       uint32_t antennas = 1,
       uint32_t clusters = 1)
{
    Scenario scenario = MakeScenario("wmmse", 0.01);
    scenario.channels = std::make_shared<ChannelSet>(
        ChannelSet{int(channel.size() / ues), int(ues), 0, {0}, channel});
    scenario.aps = uint32_t(channel.size()) / ues / antennas;
    scenario.ues = ues;
    scenario.clusters = clusters;
    scenario.capacities = {capacity};
    SetCranDefault("AccessPoint::Antennas", std::to_string(antennas));
    return RunScenario(scenario).sumRate;
}

BOOST_AUTO_TEST_CASE(JointTransmissionMatchesClosedForms, *boost::unit_test::tolerance(1e-4))
{
    BOOST_TEST(RateOn({1}, 1) == std::log2(101));
    BOOST_TEST(RateOn({1, Complex(0, 1)}, 1) == std::log2(401));
    BOOST_TEST(RateOn({1, 0, 0, 1}, 2) == 2 * std::log2(101));
    // Two antennas have half the power and half the capacity each: beta = 3.
    BOOST_TEST(RateOn({1, 1}, 1, 4, 2) == std::log2(1 + 150.0 / 26));
    // Two clusters interfere.
    BOOST_TEST(RateOn({1, 0.1, 0.1, 1}, 2, INF, 1, 2) == 2 * std::log2(51));
    SetCranDefault("FronthaulLink::DataRate", "40Mbps");
    BOOST_TEST(RateOn({1}, 1) == std::log2(1 + 75.0 / 26));
}

BOOST_AUTO_TEST_CASE(PhysicalUnitsGiveTheThermalSnr)
{
    SetCranDefault("PathLossChannelModel::Rays", "0");
    SetCranDefault("PathLossChannelModel::LossModel", "ns3::FixedRssLossModel[Rss=-100]");
    Scenario scenario = MakeScenario("mrt", 0.01);
    scenario.aps = scenario.ues = 1;
    scenario.channel = "path-loss";
    scenario.capacities = {INF};
    BOOST_TEST(RunScenario(scenario).sumRate == std::log2(1 + FromDb(20 - 100 + 174 - 73.0103 - 9)),
               boost::test_tools::tolerance(1e-4));
}

BOOST_AUTO_TEST_CASE(TheOuterLoopSettlesOnItsTargetAndHarqRepairsTheRest)
{
    BOOST_TEST(NrLinkAdaptation::GetSpectralEfficiency(0) == 0.2344,
               boost::test_tools::tolerance(2e-4));
    BOOST_TEST(NrLinkAdaptation::GetSpectralEfficiency(11) == 2.7305,
               boost::test_tools::tolerance(2e-4));
    BOOST_TEST(NrLinkAdaptation::GetSpectralEfficiency(27) == 7.4063,
               boost::test_tools::tolerance(2e-4));
    for (const char* errorDb : {"-inf", "-20"})
    {
        SetDefault("ns3::cran::CsiModel::ErrorDb", errorDb, "");
        NetworkRig rig(4, 2);
        rig.Fix({0.3, 0.1, Complex(0, 0.2), 0.2, 0.1, Complex(0, 0.4), 0.05, -0.1});
        rig.helper.SetLinkAdaptation("nr", "MaxRetransmissions", UintegerValue(3));
        const auto network = rig.Install();
        std::array<std::array<double, 2>, 2> blocks{};
        Connect<const SlotReport&>(network, "Slot", [&blocks](const SlotReport& report) {
            for (const UeReport& ue : report.ues)
            {
                blocks.at(ue.ue).at(ue.decoded ? 1 : 0) += ue.attempt == 0 && ue.bytes > 0 ? 1 : 0;
            }
        });
        rig.traffic.Add({}, rig.ues, rig.addresses);
        RunFor(Seconds(1));
        for (const auto& [failed, decoded] : blocks)
        {
            BOOST_TEST(std::abs(failed / (failed + decoded) - 0.1) < 0.02);
        }
        BOOST_TEST(network->GetCentral()->GetCounts().dropped == 0U);
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(GoodputFallsSmoothlyAsCsiWorsens)
{
    Scenario scenario = MakeScenario("unrolled", 0.5);
    scenario.speedMps = 1;
    SetCranDefault("ChannelModel::CoherenceTime", "1s");
    const double ideal = SumOf(RunScenario(scenario).goodputMbps);
    SetCranDefault("CsiModel::ErrorDb", "-60");
    BOOST_TEST(SumOf(RunScenario(scenario).goodputMbps) > 0.98 * ideal);
    double last = ideal;
    for (const char* delay : {"250us", "1ms", "3ms", "10ms"})
    {
        SetCranDefault("CsiModel::Delay", delay);
        const double goodput = SumOf(RunScenario(scenario).goodputMbps);
        BOOST_TEST((goodput < last && goodput > 0.5 * last),
                   delay << ": " << goodput << " after " << last);
        last = goodput;
    }
}

BOOST_AUTO_TEST_CASE(CsiThatMotionLeavesRightCostsNothing)
{
    for (const char* channel : {"one-ring", "path-loss", "tr38901"})
    {
        Config::SetDefault("ns3::ThreeGppChannelModel::UpdatePeriod", TimeValue(MilliSeconds(15)));
        Scenario scenario = MakeScenario("rzf", 0.1);
        scenario.channel = channel;
        const double ideal = SumOf(RunScenario(scenario).goodputMbps);
        SetCranDefault("CsiModel::Delay", "2ms");
        SetCranDefault("CsiModel::Period", "3ms");
        const ScenarioResult delayed = RunScenario(scenario);
        BOOST_TEST((SumOf(delayed.goodputMbps) == ideal && delayed.bler == 0), channel);
        Config::Reset();
    }
}

BOOST_AUTO_TEST_CASE(ANegligibleCsiErrorChangesNothingUnderLatency)
{
    for (const char* channel : {"one-ring", "path-loss", "tr38901"})
    {
        Scenario scenario = MakeScenario("rzf", 0.2);
        scenario.channel = channel;
        scenario.speedMps = 10;
        scenario.controller.Set("Latency", TimeValue(MilliSeconds(2)));
        const double ideal = SumOf(RunScenario(scenario).goodputMbps);
        SetCranDefault("CsiModel::ErrorDb", "-140");
        const ScenarioResult noisy = RunScenario(scenario);
        BOOST_TEST(SumOf(noisy.goodputMbps) == ideal, boost::test_tools::tolerance(0.005));
        BOOST_TEST(noisy.packets.dropped == 0U, channel);
        Config::Reset();
    }
}

BOOST_AUTO_TEST_CASE(HarqIsOnWhereABlockCanFail)
{
    SetCranDefault("CsiModel::ErrorDb", "-30");
    const ScenarioResult result = RunScenario(MakeScenario("rzf", 0.2));
    BOOST_TEST((result.bler > 0.01 && result.packets.dropped == 0));
}

BOOST_AUTO_TEST_CASE(ABlockInFlightEndsWhenItsUeIsSwitchedOff)
{
    NetworkRig rig(1, 1);
    rig.Fix({1});
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(Seconds(0)));
    rig.helper.SetFronthaulAttribute("Latency", TimeValue(MicroSeconds(1)));
    const auto network = rig.Install();
    int slots = 0;
    Connect<const SlotReport&>(network, "Slot", [&slots](const SlotReport&) { ++slots; });
    rig.traffic.Add({TrafficKind::FULL_BUFFER, 0, 1200, 1, Time(), MicroSeconds(1)},
                    rig.ues,
                    rig.addresses);
    RunFor(MicroSeconds(200));
    network->GetUe(0)->SetActive(false);
    network->GetUe(0)->SetActive(true);
    RunFor(MilliSeconds(50));
    BOOST_TEST((slots == 1 && network->GetUe(0)->GetBacklogBytes() == 0));
    BOOST_TEST(IsBalanced(network->GetCentral()->GetCounts()));
}

BOOST_AUTO_TEST_CASE(ACapacityWithoutAWholeBitIsRefused)
{
    NetworkRig rig(2, 2);
    rig.helper.SetApAttribute("Antennas", UintegerValue(4));
    rig.helper.SetFronthaulAttribute("Quantiser", TypeIdValue(BfpQuantiser::GetTypeId()));
    const auto network = rig.Install();
    CHECK_REFUSED(network->Start(), "at least 3, which is a Capacity of 12");
    network->GetAp(1)->GetFronthaul()->SetAttribute("Capacity", DoubleValue(12));
    BOOST_TEST(Refusal([&] { network->Start(); }) == "");
}

BOOST_AUTO_TEST_CASE(ProportionalFairStarvesNobody)
{
    for (const char* controller : {"wmmse", "unrolled", "learned"})
    {
        Scenario scenario = MakeScenario(controller, 0.4);
        scenario.ues = 30;
        const double unfair = JainIndex(RunScenario(scenario).goodputMbps);
        scenario.scheduler = "pf";
        const std::vector<double> fair = RunScenario(scenario).goodputMbps;
        BOOST_TEST(*std::min_element(fair.begin(), fair.end()) > 0.1 * SumOf(fair) / 30,
                   controller);
        BOOST_TEST(JainIndex(fair) > unfair + 0.1, controller);
    }
}

BOOST_AUTO_TEST_CASE(AUeOutOfReachDoesNotTakeAFairSchedulersCluster)
{
    Scenario scenario = MakeScenario("wmmse", 0.5);
    scenario.channels = std::make_shared<ChannelSet>(ChannelSet{1, 2, 0, {0}, {1, 0.03}});
    scenario.aps = 1;
    scenario.ues = 2;
    scenario.linkAdaptation = "nr";
    const double alone = RunScenario(scenario).goodputMbps[0];
    scenario.scheduler = "pf";
    BOOST_TEST(RunScenario(scenario).goodputMbps[0] == alone);
}

BOOST_AUTO_TEST_CASE(LatencyAgesMeasuredCsiUnderEveryModel)
{
    for (const char* channel : {"one-ring", "path-loss"})
    {
        Scenario scenario = MakeScenario("rzf", 1.5);
        scenario.channel = channel;
        scenario.speedMps = 5;
        SetCranDefault("CsiModel::Delay", "500us");
        const double fresh = RunScenario(scenario).sumRate;
        scenario.controller.Set("Latency", TimeValue(MilliSeconds(20)));
        const double late = RunScenario(scenario).sumRate;
        scenario.controller.Set("Latency", TimeValue(Seconds(0)));
        SetCranDefault("CsiModel::Delay", "20.5ms");
        BOOST_TEST(late < 0.6 * fresh, channel);
        BOOST_TEST(late == RunScenario(scenario).sumRate, boost::test_tools::tolerance(0.03));
    }
}

BOOST_AUTO_TEST_CASE(OverlappingFailuresHoldUntilTheLastEnds)
{
    Scenario scenario = MakeScenario("rzf", 0.05);
    scenario.failures = {{0, MilliSeconds(10), MilliSeconds(40)}};
    const double once = RunScenario(scenario).sumRate;
    scenario.failures.push_back({0, MilliSeconds(20), MilliSeconds(25)});
    BOOST_TEST(RunScenario(scenario).sumRate == once);
}

BOOST_AUTO_TEST_CASE(ALateBlockSilencesItsAp)
{
    NetworkRig rig(2, 1);
    rig.Fix({1, 1});
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(INF));
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(MilliSeconds(1)));
    const auto network = rig.Install();
    network->GetAp(1)->GetFronthaul()->SetAttribute("Latency", TimeValue(MicroSeconds(1001)));
    UeReport last{};
    Connect<const SlotReport&>(network, "Slot", [&last](const SlotReport& report) {
        last = report.ues[0];
    });
    rig.traffic.Add({}, rig.ues, rig.addresses);
    RunFor(MilliSeconds(2));
    BOOST_TEST((std::abs(last.predictedSinr - 400) < 1e-6 && std::abs(last.sinr - 100) < 1e-6 &&
                !last.decoded));
    BOOST_TEST(network->GetAp(1)->GetFronthaul()->CountLate() == 1U);
}

BOOST_AUTO_TEST_CASE(TcpOutlivesAFailedLink)
{
    Traffic::TuneTcp();
    NetworkRig rig(2, 1);
    rig.Fix({0.2, 0.1});
    rig.helper.SetLinkAdaptation("shannon", "MaxRetransmissions", UintegerValue(0));
    const auto network = rig.Install();
    rig.traffic.Add({TrafficKind::TCP, 0, 1200, 1, Time(), Seconds(9)}, rig.ues, rig.addresses);
    const auto goodput = [&rig] {
        RunFor(Seconds(1.00025));
        const uint64_t before = rig.traffic.GetTotals(0).receivedBytes;
        RunFor(Seconds(0.5));
        return 16 * double(rig.traffic.GetTotals(0).receivedBytes - before) / 20e6 * 1500 / 1448;
    };
    const auto tolerance = boost::test_tools::tolerance(0.1);
    BOOST_TEST(goodput() == std::log2(10), tolerance);
    network->GetAp(0)->GetFronthaul()->SetUp(false);
    goodput();
    BOOST_TEST(goodput() == 1.0, tolerance);
    network->GetAp(0)->GetFronthaul()->SetUp(true);
    BOOST_TEST(goodput() == std::log2(10), tolerance);
    const PacketCounts counts = network->GetCentral()->GetCounts();
    BOOST_TEST((IsBalanced(counts) && counts.dropped > 0));
}

BOOST_AUTO_TEST_SUITE_END()
