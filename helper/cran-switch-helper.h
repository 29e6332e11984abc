// SPDX-License-Identifier: MIT

#ifndef CRAN_SWITCH_HELPER_H
#define CRAN_SWITCH_HELPER_H

#include "ns3/address.h"
#include "ns3/data-rate.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"

namespace ns3::cran
{

/// @ingroup cran
/// A switch between a central node and its APs.
struct SwitchedFronthaul
{
    Ptr<Node> node;
    NetDeviceContainer trunk; ///< the central node's end, then the switch's
    Ptr<Node> host;           ///< another node on the switch, for traffic that shares the trunk
    Address hostAddress;
    Address centralAddress{}; ///< on the trunk
};

/**
 * Links a central node to APs through one store-and-forward switch, for PacketTransport. The links
 * are full duplex, with Ethernet's overhead, drop-tail queues, and IPv4 addresses from 172.16.0.0.
 * @param central gets IPv4 and IPv6 unless it has IP
 * @param aps get IPv4 unless they have IP
 * @param rate of the shared trunk, and of each port
 * @param buffer the time for which each queue can keep its link busy
 */
SwitchedFronthaul InstallSwitchedFronthaul(Ptr<Node> central,
                                           const NodeContainer& aps,
                                           DataRate rate,
                                           Time buffer = MilliSeconds(2));

} // namespace ns3::cran

#endif // CRAN_SWITCH_HELPER_H
