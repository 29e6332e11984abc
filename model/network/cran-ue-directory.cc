// SPDX-License-Identifier: MIT

#include "cran-ue-directory.h"

#include "cran-radio-network.h"
#include "cran-ue-net-device.h"

#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/ipv6-queue-disc-item.h"
#include "ns3/ipv6-route.h"
#include "ns3/ipv6-routing-protocol.h"
#include "ns3/ipv6.h"
#include "ns3/simulator.h"

#include <array>
#include <utility>

namespace ns3::cran
{

UeDirectory::UeDirectory(CranNetDevice& device)
    : m_device(device)
{
}

void
UeDirectory::LearnAddresses()
{
    if (std::exchange(m_learned, Simulator::Now()) == Simulator::Now())
    {
        return;
    }
    for (uint32_t ue = 0; ue < m_device.GetNetwork()->CountUes(); ++ue)
    {
        const Ptr<UeNetDevice> device = m_device.GetNetwork()->GetUe(ue);
        const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
        const int32_t interface4 = ipv4 ? ipv4->GetInterfaceForDevice(device) : -1;
        for (uint32_t n = 0; interface4 >= 0 && n < ipv4->GetNAddresses(interface4); ++n)
        {
            const Ipv4InterfaceAddress address = ipv4->GetAddress(interface4, n);
            m_byIpv4.emplace(address.GetLocal().GetSubnetDirectedBroadcast(address.GetMask()).Get(),
                             EVERY_UE);
            m_byIpv4[address.GetLocal().Get()] = ue;
        }
        const auto ipv6 = device->GetNode()->GetObject<Ipv6>();
        const int32_t interface6 = ipv6 ? ipv6->GetInterfaceForDevice(device) : -1;
        for (uint32_t n = 0; interface6 >= 0 && n < ipv6->GetNAddresses(interface6); ++n)
        {
            m_byIpv6[ipv6->GetAddress(interface6, n).GetAddress()] = ue;
        }
    }
}

uint32_t
UeDirectory::FindUe(Ipv4Address address)
{
    const auto known = m_byIpv4.find(address.Get());
    if (known != m_byIpv4.end())
    {
        return known->second;
    }
    if (address.IsBroadcast() || address.IsMulticast())
    {
        return EVERY_UE;
    }
    Ipv4Header header;
    header.SetDestination(address);
    Socket::SocketErrno error{};
    const auto stack = m_device.GetNode()->GetObject<Ipv4>();
    const auto route =
        stack ? stack->GetRoutingProtocol()->RouteOutput(nullptr, header, &m_device, error)
              : nullptr;
    const uint32_t hop =
        (route && !route->GetGateway().IsAny() ? route->GetGateway() : address).Get();
    if (m_byIpv4.count(hop) == 0)
    {
        LearnAddresses();
    }
    return m_byIpv4.count(hop) > 0 ? m_byIpv4[hop] : CranNetDevice::NO_UE;
}

uint32_t
UeDirectory::FindUe(Ipv6Address address)
{
    const auto known = m_byIpv6.find(address);
    if (known != m_byIpv6.end())
    {
        return known->second;
    }
    if (address.IsMulticast())
    {
        return EVERY_UE;
    }
    Ipv6Header header;
    header.SetDestination(address);
    Socket::SocketErrno error{};
    const auto stack = m_device.GetNode()->GetObject<Ipv6>();
    const auto route =
        stack ? stack->GetRoutingProtocol()->RouteOutput(nullptr, header, &m_device, error)
              : nullptr;
    const Ipv6Address hop = route && !route->GetGateway().IsAny() ? route->GetGateway() : address;
    if (m_byIpv6.count(hop) == 0)
    {
        LearnAddresses();
    }
    return m_byIpv6.count(hop) > 0 ? m_byIpv6[hop] : CranNetDevice::NO_UE;
}

uint32_t
UeDirectory::Classify(Ptr<const Packet> packet, const Address& destination, uint16_t protocol)
{
    // Only the destination is needed, at byte 16 of an IPv4 header and byte 24 of an IPv6 one.
    std::array<uint8_t, 40> header{};
    if (protocol == 0x0800 && packet->CopyData(header.data(), 20) == 20)
    {
        return FindUe(Ipv4Address::Deserialize(&header[16]));
    }
    if (protocol == 0x86DD && packet->CopyData(header.data(), 40) == 40)
    {
        return FindUe(Ipv6Address::Deserialize(&header[24]));
    }
    for (uint32_t ue = 0; ue < m_device.GetNetwork()->CountUes(); ++ue)
    {
        if (m_device.GetNetwork()->GetUe(ue)->GetAddress() == destination)
        {
            return ue;
        }
    }
    return destination == m_device.GetBroadcast() ? EVERY_UE : CranNetDevice::NO_UE;
}

uint32_t
UeDirectory::Classify(Ptr<QueueItem> item)
{
    if (const auto ipv4 = DynamicCast<Ipv4QueueDiscItem>(item))
    {
        return FindUe(ipv4->GetHeader().GetDestination());
    }
    const auto ipv6 = DynamicCast<Ipv6QueueDiscItem>(item);
    return ipv6 ? FindUe(ipv6->GetHeader().GetDestination()) : CranNetDevice::NO_UE;
}

} // namespace ns3::cran
