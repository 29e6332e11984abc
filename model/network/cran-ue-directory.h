// SPDX-License-Identifier: MIT

#ifndef CRAN_UE_DIRECTORY_H
#define CRAN_UE_DIRECTORY_H

#include "cran-net-device.h"

#include "ns3/queue-item.h"

#include <map>
#include <unordered_map>

namespace ns3::cran
{

/// Finds a packet's UE from its IP destination, or from the gateway of its route.
class UeDirectory
{
  public:
    static constexpr uint32_t EVERY_UE = CranNetDevice::NO_UE - 1;

    /// @param device the central one
    explicit UeDirectory(CranNetDevice& device);

    /// @return the UE of a packet with its IP header, EVERY_UE, or NO_UE
    uint32_t Classify(Ptr<const Packet> packet, const Address& destination, uint16_t protocol);

    /// As above, for a packet on its way into a queue disc.
    uint32_t Classify(Ptr<QueueItem> item);

  private:
    uint32_t FindUe(Ipv4Address address);
    uint32_t FindUe(Ipv6Address address);
    /// Reads every UE's addresses, at most once in an instant.
    void LearnAddresses();

    CranNetDevice& m_device;
    std::unordered_map<uint32_t, uint32_t> m_byIpv4;
    std::map<Ipv6Address, uint32_t> m_byIpv6;
    Time m_learned{-1};
};

} // namespace ns3::cran

#endif // CRAN_UE_DIRECTORY_H
