// SPDX-License-Identifier: MIT

#include "cran-placement.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/cran-error.h"

#include <cmath>

namespace ns3::cran
{

std::vector<Layout::Place>
LayGrid(uint32_t count, double sideMetres)
{
    const auto rows = uint32_t(std::lround(std::sqrt(count)));
    std::vector<Layout::Place> places;
    for (uint32_t row = 0; row < rows; ++row)
    {
        const uint32_t columns = (count + rows - 1 - row) / rows;
        for (uint32_t column = 0; column < columns; ++column)
        {
            places.push_back({sideMetres * (column + 0.5) / columns,
                              sideMetres * (row + 0.5) / rows,
                              std::nullopt});
        }
    }
    return places;
}

void
PlaceNodes(const NodeContainer& nodes,
           const std::vector<Layout::Place>& places,
           double heightMetres)
{
    if (places.size() != nodes.GetN())
    {
        throw Error("there are ", places.size(), " places for ", nodes.GetN(), " nodes");
    }
    for (uint32_t n = 0; n < nodes.GetN(); ++n)
    {
        if (!nodes.Get(n)->GetObject<MobilityModel>())
        {
            nodes.Get(n)->AggregateObject(CreateObject<ConstantPositionMobilityModel>());
        }
        nodes.Get(n)->GetObject<MobilityModel>()->SetPosition(
            {places[n].xMetres, places[n].yMetres, places[n].zMetres.value_or(heightMetres)});
    }
}

} // namespace ns3::cran
