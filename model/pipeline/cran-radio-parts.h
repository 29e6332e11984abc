// SPDX-License-Identifier: MIT

#ifndef CRAN_RADIO_PARTS_H
#define CRAN_RADIO_PARTS_H

#include "cran-access-point.h"
#include "cran-central-processor.h"

#include "ns3/cran-bearer.h"
#include "ns3/cran-channel-model.h"

namespace ns3::cran
{

/// A UE as the radio sees it.
struct UeRadio
{
    /// The two functions are told of every packet that is dropped in their direction.
    UeRadio(PacketBuffer::Drop downlink, PacketBuffer::Drop uplink)
        : bearers{Bearer(std::move(downlink)), Bearer(std::move(uplink))}
    {
    }

    ByDirection<Bearer> bearers;
    double milliwatts{0}; ///< the most that it sends
    bool active{true};
    double noisePerHz{0}; ///< in milliwatts
};

/// What the stages of a network's pipeline share. Its layout is fixed once the network runs.
struct RadioParts
{
    double bandwidthHz{0};
    Time slot;
    double symbols{0};   ///< in a slot
    uint32_t bundle{1};  ///< the sub-bands that share a precoder
    double dataShare{1}; ///< of the symbols, beside the pilots
    bool radioUplink{false};
    double uplinkShare{0};  ///< of the slots
    double powerControl{0}; ///< its exponent
    bool powerByAp{false};
    Time averagingTime;
    Ptr<Node> central;
    Ptr<ChannelModel> channel;
    Ptr<LinkAdaptation> link;
    std::vector<Ptr<AccessPoint>> aps;
    std::vector<uint32_t> clusterOfAp;
    std::vector<Ptr<CentralProcessor>> clusters;
    std::vector<std::vector<Beam>> portsOfCluster;
    std::vector<UeRadio*> ues;

    const AccessPoint& GetApOf(const Beam& port) const
    {
        return *aps[channel->GetApOf(port.stream)];
    }

    /// @return a UE's thermal noise in milliwatts
    double GetNoise(uint32_t ue) const
    {
        return channel->IsNormalised() ? 1 : ues[ue]->noisePerHz * bandwidthHz;
    }

    /// @return an AP's thermal noise in milliwatts
    double GetApNoise(uint32_t ap) const
    {
        return channel->IsNormalised()
                   ? 1
                   : aps[ap]->GetNoisePerHz().value_or(ues[0]->noisePerHz) * bandwidthHz;
    }

    /// @return the share of the slots that a direction has
    double GetShare(Direction direction) const
    {
        return direction == Direction::UPLINK ? uplinkShare : 1 - uplinkShare;
    }

    /// @return the share of an average that is left after so long
    double Decay(Time elapsed) const
    {
        return std::exp(-double(elapsed.GetTimeStep()) / double(averagingTime.GetTimeStep()));
    }
};

} // namespace ns3::cran

#endif // CRAN_RADIO_PARTS_H
