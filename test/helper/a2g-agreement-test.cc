// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/a2g-packet-check.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(a2g_agreement, CleanSimulator)

/// @return the median in packets over the evaluator's
double
CompareInPackets(double isdMetres, double loadMbps, double seconds)
{
    A2gPlan plan;
    plan.system.rings = 1;
    plan.config = {isdMetres, {50, 50, 50}, loadMbps};
    A2gScenarioHelper helper;
    helper.SetCruiseSpeed(0);
    const A2gPacketCheck check = CheckInPackets(helper, plan, Seconds(seconds));
    BOOST_TEST(
        (IsBalanced(check.packets) && check.packets.dropped == 0 && check.aircraft.size() == 210));
    return check.packetLevelMbps.value() / check.evaluatorMbps;
}

BOOST_AUTO_TEST_CASE(PacketsAgreeWithTheEvaluator)
{
    BOOST_TEST(std::abs(CompareInPackets(30e3, 10, 12) - 1) < 0.04);
    BOOST_TEST(std::abs(CompareInPackets(80e3, 50, 5) - 1) < 0.04);
}

BOOST_AUTO_TEST_CASE(ThePacketsShowThatTheEvaluatorIsHighWhereBusySitesAreClose)
{
    const double ratio = CompareInPackets(30e3, 100, 5);
    BOOST_TEST((ratio > 0.92 && ratio < 0.98), ratio);
}

BOOST_AUTO_TEST_SUITE_END()
