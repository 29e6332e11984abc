// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-nr-link-adaptation.h"
#include "ns3/cran-nr-numerology.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_nr, CleanSimulator)

Ptr<NrLinkAdaptation>
StartNr(double gapDb = 2)
{
    auto link = CreateObjectWithAttributes<NrLinkAdaptation>("GapDb", DoubleValue(gapDb));
    link->Start(20e6, MicroSeconds(500));
    return link;
}

BOOST_AUTO_TEST_CASE(CarriersAndBlocksHaveTheStandardsSizes)
{
    BOOST_TEST(CountResourceBlocks(5e6, MicroSeconds(500)) == 11U);
    BOOST_TEST(CountResourceBlocks(20e6, MicroSeconds(500)) == 51U);
    BOOST_TEST(CountResourceBlocks(100e6, MicroSeconds(500)) == 273U);
    BOOST_TEST(CountResourceBlocks(50e6, MilliSeconds(1)) == 270U);
    BOOST_TEST(CountResourceBlocks(400e6, MicroSeconds(125)) == 264U);
    BOOST_TEST(CountResourceBlocks(1e9, MicroSeconds(500)) == 2730U);
    // Each branch of 5.1.3.2: from the table, one code block, a low rate, and many.
    BOOST_TEST(FindTransportBlockBits(144, 2, 120.0 / 1024) == 32U);
    BOOST_TEST(FindTransportBlockBits(51 * 144, 2, 120.0 / 1024) == 1736U);
    BOOST_TEST(FindTransportBlockBits(51 * 144, 2, 449.0 / 1024) == 6400U);
    BOOST_TEST(FindTransportBlockBits(273 * 144, 2, 120.0 / 1024) == 9216U);
    BOOST_TEST(FindTransportBlockBits(273 * 156, 8, 948.0 / 1024) == 319784U);
    BOOST_TEST(CountCodeBlocks(8424, 0.5) == 1U);
    BOOST_TEST(CountCodeBlocks(9216, 0.2) == 3U);
    BOOST_TEST(CountCodeBlocks(319784, 0.9) == 38U);
    CHECK_REFUSED(StartNr()->Start(300e3, MicroSeconds(500)), "no NR resource block");
}

/// @return the SINR in dB at which a tenth of the blocks fail
double
FindThresholdDb(const LinkAdaptation& link, int mcs, double bits)
{
    double sinrDb = -10;
    while (link.GetErrorProbability({uint32_t(bits / 8), mcs},
                                    link.GetInformation(FromDb(sinrDb))) > 0.1)
    {
        sinrDb += 0.01;
    }
    return sinrDb;
}

BOOST_AUTO_TEST_CASE(TheErrorCurveIsSionnasOrWithAWiderGapThatOf5gLena)
{
    // From MCS 2 up, interpolated from the link-level tables of Sionna SYS, for 2000 bits, and of
    // 5G-LENA.
    const std::vector<double> sionna{-0.67, 1.16,  2.74,  4.33,  5.89,  6.05,  7.47,  8.98,  9.05,
                                     10.6,  10.73, 12.21, 13.61, 13.81, 15.34, 15.56, 16.95, 18.44,
                                     18.64, 19.93, 20.16, 21.68, 22.97, 23.32, 24.8};
    const std::vector<std::pair<double, double>> lena{
        {8064, 1.96},  {8192, 3.48},  {8192, 4.84},  {8192, 7.01},  {8192, 7.73},  {8192, 8.52},
        {8192, 9.38},  {8192, 10.28}, {8192, 10.83}, {8192, 12.24}, {8192, 13.18}, {7808, 14.03},
        {8192, 14.89}, {8192, 15.81}, {8192, 16.67}, {8192, 17.9},  {8192, 18.78}, {8192, 19.76},
        {8192, 20.84}, {8192, 21.48}, {8192, 22.44}, {8192, 23.39}, {8192, 24.38}, {8192, 25.31},
        {8192, 26.59}, {5248, 27.14}};
    for (int n = 0; n < int(lena.size()); ++n)
    {
        const double ours = FindThresholdDb(*StartNr(), n + 2, 2000);
        const double wider = FindThresholdDb(*StartNr(4.3), n + 2, lena[n].first);
        BOOST_TEST_MESSAGE("MCS " << n + 2 << " " << ours << " " << wider);
        BOOST_TEST((n == int(sionna.size()) || std::abs(ours - sionna[n]) < 1), "MCS " << n + 2);
        BOOST_TEST(std::abs(wider - lena[n].second) < 0.7, "MCS " << n + 2);
        BOOST_TEST(FindThresholdDb(*StartNr(), n + 2, 240) > ours);
    }
}

BOOST_AUTO_TEST_CASE(TheChosenMcsIsTheHighestThatTheEffectiveSinrCarries)
{
    const auto link = StartNr();
    BOOST_TEST(link->GetEffectiveSinr(RealVector::LinSpaced(2, 1, 9), 5) ==
                   -4.27 * std::log((std::exp(-1 / 4.27) + std::exp(-9 / 4.27)) / 2),
               boost::test_tools::tolerance(1e-12));
    KeyedRandom random{1};
    for (int trial = 0; trial < 300; ++trial)
    {
        const double mean = FromDb(random.Uniform(-8, 40));
        const RealVector sinrs =
            RealVector::NullaryExpr(13, [&] { return mean * std::norm(random.Gaussian()); });
        int best = -1;
        for (int mcs = 0; mcs < NrLinkAdaptation::MCS_COUNT; ++mcs)
        {
            best = link->GetInformation(link->GetEffectiveSinr(sinrs, mcs)) >=
                           NrLinkAdaptation::GetSpectralEfficiency(mcs)
                       ? mcs
                       : best;
        }
        BOOST_TEST(link->Choose(sinrs, 1, 0).mcs == best);
    }
}

BOOST_AUTO_TEST_CASE(SixteenProcessesLimitALongRoundTrip)
{
    NetworkRig rig(1, 1);
    rig.Fix({10});
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(20));
    rig.helper.SetLinkAdaptation("nr", "FeedbackDelay", TimeValue(MicroSeconds(19500)));
    int blocks = 0;
    Connect<const SlotReport&>(rig.Install(), "Slot", [&blocks](const SlotReport&) { ++blocks; });
    rig.traffic.Add({}, rig.ues, rig.addresses);
    RunFor(MilliSeconds(200));
    BOOST_TEST(blocks == 160);
}

BOOST_AUTO_TEST_CASE(TheAcknowledgedModeTurnsLossIntoDelay)
{
    SetCranDefault("LinkAdaptation::MaxRetransmissions", "0");
    Scenario scenario = MakeScenario("rzf", 0.5);
    scenario.aps = scenario.ues = 2;
    scenario.linkAdaptation = "nr";
    const ScenarioResult lossy = RunScenario(scenario);
    SetCranDefault("UeNetDevice::RlcMode", "am");
    const ScenarioResult whole = RunScenario(scenario);
    BOOST_TEST(
        (lossy.droppedFraction > 0.05 && whole.packets.dropped == 0 && IsBalanced(whole.packets)));
    BOOST_TEST(SumOf(whole.goodputMbps) > SumOf(lossy.goodputMbps));
    BOOST_TEST(whole.delayMs.GetPercentile(50) > lossy.delayMs.GetPercentile(50));

    scenario.traffic.kind = TrafficKind::TCP;
    const double tcp = SumOf(RunScenario(scenario).goodputMbps);
    SetCranDefault("UeNetDevice::RlcMode", "um");
    BOOST_TEST(tcp > 5 * SumOf(RunScenario(scenario).goodputMbps));
}

BOOST_AUTO_TEST_CASE(ABlockLeavesOutTheSubbandsThatServeOthers)
{
    // Each UE is reached in one half of the band, where the controller serves it alone.
    Scenario scenario = MakeScenario("wmmse", 0.5);
    scenario.aps = 1;
    scenario.ues = 2;
    scenario.linkAdaptation = "nr";
    scenario.channels = std::make_shared<ChannelSet>(ChannelSet{1, 2, 0, {0}, {1, 0.1, 0.1, 1}, 2});
    const ScenarioResult shared = RunScenario(scenario);
    scenario.channels = std::make_shared<ChannelSet>(ChannelSet{1, 2, 0, {0}, {1, 0}});
    const double alone = SumOf(RunScenario(scenario).goodputMbps);
    BOOST_TEST(shared.goodputMbps[0] == alone / 2, boost::test_tools::tolerance(0.04));
    BOOST_TEST(shared.goodputMbps[1] == alone / 2, boost::test_tools::tolerance(0.04));
}

BOOST_AUTO_TEST_SUITE_END()
