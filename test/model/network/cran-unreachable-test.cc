// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-radio-network.h"

#include <list>

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_unreachable, CleanSimulator)

BOOST_AUTO_TEST_CASE(TcpReconnectsAfterItsRetriesRunOut)
{
    for (const double bitsPerSecond : {0.0, 1e5})
    {
        // The outage meets the handshake, or an open connection.
        for (const double outageStart : {0.0, 0.5})
        {
            NetworkRig rig(1, 1);
            rig.Fix({1});
            rig.helper.SetNetworkAttribute("Bandwidth", DoubleValue(1e5));
            rig.helper.SetNetworkAttribute("SlotDuration", TimeValue(MilliSeconds(20)));
            const auto link = rig.Install()->GetAp(0)->GetFronthaul();
            rig.traffic.Add({TrafficKind::TCP, bitsPerSecond, 1000, 1, Time(), Seconds(900)},
                            rig.ues,
                            rig.addresses);
            Simulator::Schedule(Seconds(outageStart), &FronthaulLink::SetUp, link, false);
            Simulator::Schedule(Seconds(600), &FronthaulLink::SetUp, link, true);
            RunFor(Seconds(800));
            const uint64_t before = rig.traffic.GetTotals(0).receivedBytes;
            RunFor(Seconds(50));
            BOOST_TEST(double(rig.traffic.GetTotals(0).receivedBytes - before) * 8 / 50 > 0.9e5,
                       bitsPerSecond << " bit/s, from " << outageStart << " s");
            Simulator::Destroy();
        }
    }
}

BOOST_AUTO_TEST_CASE(UnreachableBacklogEndsASimulationWithoutStop)
{
    // Three networks at once: a UE below MCS 0, one without a channel, and blocks that always come
    // late.
    std::list<NetworkRig> rigs;
    for (int cause = 0; cause < 3; ++cause)
    {
        NetworkRig& rig = rigs.emplace_back(1, 2);
        rig.Fix({1, cause == 2 ? 1.0 : 0.0});
        rig.helper.SetLinkAdaptation(cause == 0 ? "nr" : "shannon");
        if (cause == 2)
        {
            rig.helper.SetUeAttribute("RlcMode", StringValue("am"));
            rig.helper.SetFronthaulAttribute("Latency", TimeValue(MilliSeconds(3)));
            rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(MilliSeconds(1)));
        }
        rig.Install();
        rig.traffic.Add({TrafficKind::UDP, 1e5, 1000, 1, Time(), Seconds(1 + 5 * cause)},
                        rig.ues,
                        rig.addresses);
    }
    Simulator::Run();
    BOOST_TEST(Simulator::Now() == Seconds(20));
    for (const NetworkRig& rig : rigs)
    {
        const PacketCounts counts = rig.helper.GetNetwork()->GetCentral()->GetCounts();
        BOOST_TEST((IsBalanced(counts) && counts.pending > 0));
    }
}

BOOST_AUTO_TEST_CASE(StalledBacklogIsServedOnceItIsReachable)
{
    NetworkRig rig(1, 1);
    rig.Fix({1});
    const auto link = rig.Install()->GetAp(0)->GetFronthaul();
    link->SetUp(false);
    rig.traffic.Add({TrafficKind::UDP, 8e4, 1000, 1, Time(), Seconds(1)}, rig.ues, rig.addresses);
    Simulator::Schedule(Seconds(22), &FronthaulLink::SetUp, link, true);
    Simulator::Run();
    BOOST_TEST(rig.traffic.GetTotals(0).receivedBytes == 10000U);
    BOOST_TEST(Simulator::Now() < Seconds(22.01));
}

BOOST_AUTO_TEST_SUITE_END()
