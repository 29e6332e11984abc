// SPDX-License-Identifier: MIT

#include "cran-scenario-placement.h"

#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-placement.h"
#include "ns3/cran-random.h"
#include "ns3/cran-row-clusters.h"
#include "ns3/cran-settings.h"
#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/random-walk-2d-mobility-model.h"
#include "ns3/string.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

constexpr int64_t MOBILITY_STREAMS = 100;

/// @return where nodes are dropped, or the square around that disc
Rectangle
FindArea(const Scenario& scenario, double wrap)
{
    const double radius = scenario.radiusMetres;
    if (scenario.layout)
    {
        const Rectangle bounds = FindBounds(*scenario.layout);
        return wrap > 0
                   ? Rectangle(bounds.xMin, bounds.xMin + wrap, bounds.yMin, bounds.yMin + wrap)
                   : bounds;
    }
    return scenario.shape == "disc" ? Rectangle(-radius, radius, -radius, radius)
                                    : Rectangle(0, 2 * radius, 0, 2 * radius);
}

std::vector<Layout::Place>
DropPlaces(const Scenario& scenario, const Rectangle& area, uint32_t count, KeyedRandom random)
{
    std::vector<Layout::Place> places(count);
    for (Layout::Place& place : places)
    {
        if (!scenario.layout && scenario.shape == "disc")
        {
            const Complex spot = scenario.radiusMetres * random.InDisc();
            place = {spot.real(), spot.imag(), std::nullopt};
        }
        else
        {
            place = {random.Uniform(area.xMin, area.xMax),
                     random.Uniform(area.yMin, area.yMax),
                     std::nullopt};
        }
    }
    return places;
}

/// Makes nodes move in straight lines, which rebound from a rectangle.
void
SetMoving(const NodeContainer& nodes, double speed, const Rectangle& bounds)
{
    NoteUnused(RandomWalk2dMobilityModel::GetTypeId(), {"Distance"}, "UEs move in straight lines");
    for (uint32_t n = 0; n < nodes.GetN(); ++n)
    {
        const auto constant =
            CreateObjectWithAttributes<ConstantRandomVariable>("Constant", DoubleValue(speed));
        const auto mobility =
            CreateObjectWithAttributes<RandomWalk2dMobilityModel>("Bounds",
                                                                  RectangleValue(bounds),
                                                                  "Mode",
                                                                  StringValue("Time"),
                                                                  "Time",
                                                                  TimeValue(Days(100)),
                                                                  "Speed",
                                                                  PointerValue(constant));
        mobility->AssignStreams(MOBILITY_STREAMS + int64_t{2} * n);
        nodes.Get(n)->AggregateObject(mobility);
    }
}

/// Clusters are slices about the middle of the area, with equal numbers of APs.
std::vector<CranHelper::ApSpec>
SliceIntoClusters(const NodeContainer& aps, uint32_t clusters, const Rectangle& area)
{
    std::vector<std::pair<double, uint32_t>> bearings;
    for (uint32_t n = 0; n < aps.GetN(); ++n)
    {
        const Vector position = aps.Get(n)->GetObject<MobilityModel>()->GetPosition();
        bearings.emplace_back(std::atan2(position.y - (area.yMin + area.yMax) / 2,
                                         position.x - (area.xMin + area.xMax) / 2),
                              n);
    }
    std::sort(bearings.begin(), bearings.end());
    std::vector<CranHelper::ApSpec> specs(aps.GetN());
    for (uint32_t rank = 0; rank < aps.GetN(); ++rank)
    {
        specs[bearings[rank].second] = {aps.Get(bearings[rank].second),
                                        rank * clusters / aps.GetN()};
    }
    return specs;
}

/// Groups the APs of a channel file, and where each of its drops is grouped anew, sorts its rows.
std::vector<CranHelper::ApSpec>
ClusterFile(const Scenario& scenario, const NodeContainer& aps, FileChannelModel& model)
{
    const ChannelSet& file = *scenario.channels;
    // With capacities or failures of their own, the APs must stay who they are.
    const bool anew =
        !model.ReplaysSeries() && scenario.capacities.size() == 1 && scenario.failures.empty();
    const std::vector<uint32_t> clusters =
        ClusterRows(file, scenario.aps, scenario.clusters, 0, anew ? 0 : file.numbers.size());
    if (anew)
    {
        model.SetChannels(
            std::make_shared<ChannelSet>(SortRowsByCluster(file, scenario.aps, scenario.clusters)));
    }
    std::vector<CranHelper::ApSpec> specs;
    for (uint32_t ap = 0; ap < scenario.aps; ++ap)
    {
        specs.push_back({aps.Get(ap), clusters[ap]});
    }
    return specs;
}

} // namespace

Rectangle
FindBounds(const Layout& layout)
{
    Rectangle bounds(HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL);
    for (const auto* places : {&layout.aps, &layout.ues})
    {
        for (const auto& [x, y, z] : *places)
        {
            bounds = {std::min(bounds.xMin, x),
                      std::max(bounds.xMax, x),
                      std::min(bounds.yMin, y),
                      std::max(bounds.yMax, y)};
        }
    }
    return {bounds.xMin,
            std::max(bounds.xMax, bounds.xMin + 1),
            bounds.yMin,
            std::max(bounds.yMax, bounds.yMin + 1)};
}

std::vector<CranHelper::ApSpec>
PlaceScenario(const Scenario& scenario,
              uint64_t key,
              ChannelModel& channel,
              const NodeContainer& aps,
              const NodeContainer& ues)
{
    constexpr double ENDLESS_METRES = 1e9;
    const Rectangle area = FindArea(scenario, channel.GetWrap());
    Layout layout = scenario.layout ? *scenario.layout : Layout();
    if (layout.aps.empty())
    {
        layout.aps = scenario.shape == "grid" ? LayGrid(aps.GetN(), 2 * scenario.radiusMetres)
                                              : DropPlaces(scenario, area, aps.GetN(), {key, 0});
    }
    if (layout.ues.empty())
    {
        layout.ues = DropPlaces(scenario, area, ues.GetN(), {key, 1});
    }
    if (scenario.speedMps > 0)
    {
        SetMoving(ues,
                  scenario.speedMps,
                  channel.GetWrap() > 0
                      ? Rectangle(-ENDLESS_METRES, ENDLESS_METRES, -ENDLESS_METRES, ENDLESS_METRES)
                      : area);
    }
    const ChannelModel::Heights heights = channel.GetHeights();
    const auto place = [](const NodeContainer& nodes,
                          const std::vector<Layout::Place>& places,
                          double height,
                          const char* attribute) {
        PlaceNodes(nodes, places, height);
        if (std::all_of(places.begin(), places.end(), [](const Layout::Place& own) {
                return own.zMetres.has_value();
            }))
        {
            NoteUnused(ChannelModel::GetTypeId(), {attribute}, "the layout has the heights");
        }
    };
    place(aps, layout.aps, heights.apMetres, "ApHeight");
    place(ues, layout.ues, heights.ueMetres, "UeHeight");
    if (scenario.channels && scenario.clusters > 1)
    {
        return ClusterFile(scenario, aps, dynamic_cast<FileChannelModel&>(channel));
    }
    std::vector<CranHelper::ApSpec> specs = SliceIntoClusters(aps, scenario.clusters, area);
    for (std::size_t ap = 0; ap < layout.clusters.size(); ++ap)
    {
        specs[ap].cluster = layout.clusters[ap];
    }
    return specs;
}

} // namespace ns3::cran
