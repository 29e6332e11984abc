// SPDX-License-Identifier: MIT

#ifndef CRAN_PLACEMENT_H
#define CRAN_PLACEMENT_H

#include "ns3/cran-layout-file.h"
#include "ns3/node-container.h"

namespace ns3::cran
{

/// @return so many places, evenly spread in rows over the square from 0 to a side
std::vector<Layout::Place> LayGrid(uint32_t count, double sideMetres);

/**
 * Puts nodes at places, as LayGrid() or ReadLayout() gives them.
 * @param nodes each stands still unless it has a mobility model
 * @param places one for each
 * @param heightMetres of a place that has none
 */
void PlaceNodes(const NodeContainer& nodes,
                const std::vector<Layout::Place>& places,
                double heightMetres);

} // namespace ns3::cran

#endif // CRAN_PLACEMENT_H
