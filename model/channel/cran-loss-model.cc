// SPDX-License-Identifier: MIT

#include "cran-loss-model.h"

#include "ns3/cran-error.h"
#include "ns3/cran-units.h"
#include "ns3/pointer.h"
#include "ns3/three-gpp-propagation-loss-model.h"

#include <set>

namespace ns3::cran
{

namespace
{

template <typename Model>
bool
ChainHas(Ptr<PropagationLossModel> chain)
{
    return chain && (DynamicCast<Model>(chain) || ChainHas<Model>(chain->GetNext()));
}

} // namespace

bool
DependsOnPlaceAlone(Ptr<PropagationLossModel> chain)
{
    // Any other may draw numbers, keep state, or look at the node or its building.
    static const std::set<std::string> PLAIN{"ns3::Cost231PropagationLossModel",
                                             "ns3::FixedRssLossModel",
                                             "ns3::FriisPropagationLossModel",
                                             "ns3::ItuR1411LosPropagationLossModel",
                                             "ns3::ItuR1411NlosOverRooftopPropagationLossModel",
                                             "ns3::Kun2600MhzPropagationLossModel",
                                             "ns3::LogDistancePropagationLossModel",
                                             "ns3::OkumuraHataPropagationLossModel",
                                             "ns3::RangePropagationLossModel",
                                             "ns3::ThreeLogDistancePropagationLossModel",
                                             "ns3::TwoRayGroundPropagationLossModel"};
    return !chain || (PLAIN.count(chain->GetInstanceTypeId().GetName()) > 0 &&
                      DependsOnPlaceAlone(chain->GetNext()));
}

double
SampleGain(Ptr<PropagationLossModel> chain,
           Ptr<MobilityModel> ap,
           Ptr<MobilityModel> ue,
           bool first)
{
    // Up to ns-3.38, UMi takes the first node's height for the UE's unless one of the two is 10 m.
    if (ChainHas<ThreeGppUmiStreetCanyonPropagationLossModel>(chain) &&
        ap->GetPosition().z > ue->GetPosition().z && ap->GetPosition().z != 10)
    {
        std::swap(ap, ue);
    }
    // TR 38.901's shadowing stores the wrong place on a link's first call, and so is redrawn on its
    // second.
    if (first && ChainHas<ThreeGppPropagationLossModel>(chain))
    {
        chain->CalcRxPower(0, ap, ue);
    }
    const double gainDb = chain->CalcRxPower(0, ap, ue);
    if (std::isnan(gainDb))
    {
        throw Error(chain->GetInstanceTypeId().GetName(),
                    " gives no loss between ",
                    ap->GetPosition(),
                    " and ",
                    ue->GetPosition(),
                    "; check the nodes' heights");
    }
    // Far-field formulas give more than was sent as the distance goes to zero.
    return std::min(FromDb(gainDb), 1.0);
}

ChannelModel::Heights
FindHeights(Ptr<PropagationLossModel> chain, ChannelModel::Heights otherwise)
{
    // TR 38.901, tables 7.2-1 to 7.2-3.
    if (ChainHas<ThreeGppUmaPropagationLossModel>(chain))
    {
        return {25, 1.5};
    }
    if (ChainHas<ThreeGppRmaPropagationLossModel>(chain))
    {
        return {35, 1.5};
    }
    return ChainHas<ThreeGppIndoorOfficePropagationLossModel>(chain) ? ChannelModel::Heights{3, 1}
                                                                     : otherwise;
}

int64_t
AssignLossStreams(Ptr<PropagationLossModel> chain, int64_t stream)
{
    int64_t taken = chain->AssignStreams(stream);
    for (auto model = chain; model; model = model->GetNext())
    {
        PointerValue condition;
        if (model->GetAttributeFailSafe("ChannelConditionModel", condition) &&
            condition.GetObject())
        {
            taken += condition.Get<ChannelConditionModel>()->AssignStreams(stream + taken);
        }
    }
    return taken;
}

double
FreeSpaceLossDb(double frequencyHz, double metres)
{
    return -ToDb(FreeSpaceGain(frequencyHz) / metres / metres);
}

} // namespace ns3::cran
