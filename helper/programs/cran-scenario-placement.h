// SPDX-License-Identifier: MIT

#ifndef CRAN_SCENARIO_PLACEMENT_H
#define CRAN_SCENARIO_PLACEMENT_H

#include "cran-scenario.h"

#include "ns3/cran-helper.h"
#include "ns3/rectangle.h"

namespace ns3::cran
{

/**
 * Puts a scenario's nodes in their places, and sets its UEs moving.
 * @param scenario the run
 * @param key from which the places are drawn
 * @param channel its model, which has not started
 * @param aps its APs
 * @param ues its UEs
 * @return the APs with their clusters
 */
std::vector<CranHelper::ApSpec> PlaceScenario(const Scenario& scenario,
                                              uint64_t key,
                                              ChannelModel& channel,
                                              const NodeContainer& aps,
                                              const NodeContainer& ues);

/// @return the least rectangle around a layout, and at least a square metre
Rectangle FindBounds(const Layout& layout);

} // namespace ns3::cran

#endif // CRAN_SCENARIO_PLACEMENT_H
