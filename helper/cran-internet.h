// SPDX-License-Identifier: MIT

#ifndef CRAN_INTERNET_H
#define CRAN_INTERNET_H

#include "ns3/address.h"
#include "ns3/net-device-container.h"
#include "ns3/node.h"

#include <vector>

namespace ns3::cran
{

/**
 * Installs IP where it is missing and puts the devices on 10.0.0.0/16, or with ipv6 on fd00::/64,
 * or on the next such subnet that is free. Unlike ns-3's address helpers it installs no queue disc.
 * @return the address of each device, in order
 */
std::vector<Address> InstallInternet(const NetDeviceContainer& devices, bool ipv6 = false);

/// Gives a device an IPv4 address, and no queue disc. @return its interface
uint32_t AssignAddress(Ptr<NetDevice> device, Ipv4Address address, Ipv4Mask mask);

/// @return the first of the subnets of this mask, from a first one on, in which no node has an
/// address
Ipv4Address FindFreeSubnet(Ipv4Address first, Ipv4Mask mask);

} // namespace ns3::cran

#endif // CRAN_INTERNET_H
