// SPDX-License-Identifier: MIT

#ifndef CRAN_NETWORK_RIG_H
#define CRAN_NETWORK_RIG_H

#include "support.h"

#include "ns3/config.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-helper.h"
#include "ns3/cran-scenario.h"
#include "ns3/cran-traces.h"
#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <numeric>

namespace ns3::cran
{

/// Leaves ns-3's global state as it was found.
struct CleanSimulator
{
    CleanSimulator() = default;
    CleanSimulator(const CleanSimulator&) = delete;
    CleanSimulator& operator=(const CleanSimulator&) = delete;

    ~CleanSimulator()
    {
        Simulator::Destroy();
        Config::Reset();
    }
};

/// A small network with IP, for tests to send through.
struct NetworkRig
{
    NodeContainer central{1};
    NodeContainer aps;
    NodeContainer ues;
    CranHelper helper{};
    std::vector<Address> addresses{};
    Traffic traffic{central.Get(0)};

    NetworkRig(uint32_t apCount, uint32_t ueCount)
        : aps(apCount),
          ues(ueCount)
    {
    }

    /// Uses one channel for ever, given row by row.
    void Fix(const std::vector<Complex>& values)
    {
        const auto model = CreateObject<FileChannelModel>();
        model->SetChannels(std::make_shared<ChannelSet>(
            ChannelSet{int(values.size() / ues.GetN()), int(ues.GetN()), 0, {0}, values}));
        helper.SetChannelModel(model);
    }

    Ptr<RadioNetwork> Install(bool ipv6 = false)
    {
        addresses = InstallInternet(helper.Install(central.Get(0), aps, ues), ipv6);
        helper.AssignStreams(1);
        return helper.GetNetwork();
    }
};

/// Gives a node a place and a constant velocity.
inline Ptr<Node>
Place(Ptr<Node> node, const Vector& position, const Vector& velocity = {})
{
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    mobility->SetPosition(position);
    mobility->SetVelocity(velocity);
    node->AggregateObject(mobility);
    return node;
}

inline Ptr<Node>
MovingNode(const Vector& position, const Vector& velocity = {})
{
    return Place(CreateObject<Node>(), position, velocity);
}

inline void
RunFor(Time duration)
{
    Simulator::Stop(duration);
    Simulator::Run();
}

inline bool
IsBalanced(const PacketCounts& counts)
{
    return counts.tx > 0 && counts.tx == counts.rx + counts.dropped + counts.pending;
}

inline double
SumOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

inline void
SetCranDefault(const std::string& attribute, const std::string& value)
{
    Config::SetDefault("ns3::cran::" + attribute, StringValue(value));
}

inline Scenario
MakeScenario(const std::string& controller, double seconds)
{
    Scenario scenario;
    scenario.controller.SetTypeId(BeamformingController::Find(controller));
    scenario.traffic.stop = Seconds(seconds);
    return scenario;
}

} // namespace ns3::cran

#endif // CRAN_NETWORK_RIG_H
