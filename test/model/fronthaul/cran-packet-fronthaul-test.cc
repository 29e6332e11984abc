// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-packet-transport.h"
#include "ns3/cran-switch-helper.h"
#include "ns3/error-model.h"
#include "ns3/pointer.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_packet_fronthaul, CleanSimulator)

BOOST_AUTO_TEST_CASE(AnAmpleTrunkGivesTheFormulasGoodput)
{
    Scenario scenario = MakeScenario("rzf", 0.1);
    SetCranDefault("BeamformingController::Latency", "250us");
    SetCranDefault("FronthaulLink::Jitter", "100us");
    const double ideal = SumOf(RunScenario(scenario).goodputMbps);
    scenario.ethernet = true;
    for (const bool ipv6 : {false, true})
    {
        scenario.ipv6 = ipv6;
        const ScenarioResult real = RunScenario(scenario);
        BOOST_TEST(SumOf(real.goodputMbps) == ideal, boost::test_tools::tolerance(0.03));
        BOOST_TEST((real.lateBlocks == 0 && IsBalanced(real.packets)));
        // Nine packets for each of six APs in a slot, with 78 bytes of overhead each.
        BOOST_TEST(real.trunkLoad == 6 * 8 * (12500 + 9 * 78) / 5e-4 / 10e9,
                   boost::test_tools::tolerance(1e-9));
    }
}

/// Three APs behind a switch, with what each AP's device and each link's trace saw.
struct SwitchRig : NetworkRig
{
    SwitchedFronthaul fronthaul;
    std::array<std::vector<Time>, 3> arrivals;
    std::array<std::vector<FronthaulBlock>, 3> blocks;

    explicit SwitchRig(const char* rate)
        : NetworkRig(3, 1),
          fronthaul(InstallSwitchedFronthaul(central.Get(0), aps, DataRate(rate), Seconds(1)))
    {
        Fix({1, 1, 1});
        helper.SetFronthaulAttribute("Transport", StringValue("ns3::cran::PacketTransport"));
        const auto network = Install();
        traffic.Add({}, ues, addresses);
        for (uint32_t ap = 0; ap < 3; ++ap)
        {
            Connect<Ptr<const Packet>>(GetPort(ap), "MacRx", [this, ap](Ptr<const Packet>) {
                arrivals.at(ap).push_back(Simulator::Now());
            });
            Connect<const FronthaulBlock&>(
                network->GetAp(ap)->GetFronthaul(),
                "Block",
                [this, ap](const FronthaulBlock& block) { blocks.at(ap).push_back(block); });
        }
    }

    Ptr<NetDevice> GetPort(uint32_t ap) const
    {
        return aps.Get(ap)->GetDevice(1);
    }
};

BOOST_AUTO_TEST_CASE(ABlockIsLateExactlyWhenItsLastPacketIs)
{
    for (const auto& [rate, cross] : {std::pair("1Gbps", 250e6), {"620Mbps", 0}})
    {
        SwitchRig rig(rate);
        if (cross > 0)
        {
            rig.traffic.Add({TrafficKind::FTP, cross, 1400, 30000},
                            rig.fronthaul.host,
                            rig.fronthaul.hostAddress);
        }
        RunFor(MilliSeconds(60));
        std::array<int, 2> counts{};
        for (uint32_t ap = 0; ap < 3; ++ap)
        {
            for (std::size_t n = 0; n < rig.blocks.at(ap).size(); ++n)
            {
                const FronthaulBlock& block = rig.blocks.at(ap)[n];
                const bool late = 9 * n + 8 >= rig.arrivals.at(ap).size() ||
                                  rig.arrivals.at(ap)[9 * n + 8] > block.radiation;
                BOOST_TEST_REQUIRE(block.outcome ==
                                   (late ? FronthaulBlock::LATE : FronthaulBlock::DELIVERED));
                ++counts.at(late ? 1 : 0);
            }
        }
        BOOST_TEST((counts[0] > 20 && counts[1] > 20),
                   rate << ": " << counts[0] << " and " << counts[1]);
        Simulator::Destroy();
    }
}

BOOST_AUTO_TEST_CASE(OneLostPacketSilencesItsApForASlot)
{
    SwitchRig rig("10Gbps");
    const auto errors = CreateObject<ReceiveListErrorModel>();
    errors->SetList({20});
    rig.GetPort(1)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    std::vector<bool> weaker;
    Connect<const SlotReport&>(rig.helper.GetNetwork(),
                               "Slot",
                               [&weaker](const SlotReport& report) {
                                   weaker.push_back(report.ues[0].sinr <
                                                    report.ues[0].predictedSinr);
                               });
    RunFor(MicroSeconds(2600));
    BOOST_TEST(weaker == (std::vector<bool>{false, false, true, false}));
    BOOST_TEST(rig.blocks[1].at(2).outcome == FronthaulBlock::LOST);
}

BOOST_AUTO_TEST_CASE(PacketsNeedAPath)
{
    NetworkRig rig(1, 1);
    rig.helper.SetFronthaulAttribute("Transport", TypeIdValue(PacketTransport::GetTypeId()));
    CHECK_REFUSED(rig.Install()->Start(), "an address on node");
}

BOOST_AUTO_TEST_SUITE_END()
