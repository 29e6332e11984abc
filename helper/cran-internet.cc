// SPDX-License-Identifier: MIT

#include "cran-internet.h"

#include "ns3/boolean.h"
#include "ns3/cran-error.h"
#include "ns3/cran-settings.h"
#include "ns3/icmpv6-l4-protocol.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-generator.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/node-list.h"

#include <array>
#include <set>

namespace ns3::cran
{

namespace
{

Ipv6Address
FindFreeIpv6Subnet()
{
    std::set<Ipv6Address> taken;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        const auto stack = (*node)->GetObject<Ipv6>();
        for (uint32_t n = 0; stack && n < stack->GetNInterfaces(); ++n)
        {
            for (uint32_t a = 0; a < stack->GetNAddresses(n); ++a)
            {
                taken.insert(stack->GetAddress(n, a).GetAddress().CombinePrefix(Ipv6Prefix(64)));
            }
        }
    }
    // ns-3 forwards nothing to the addresses for documentation, 2001:db8::/32.
    std::array<uint8_t, 16> bytes{0xfd};
    for (unsigned subnet = 1; taken.count(Ipv6Address(bytes.data())) > 0; ++subnet)
    {
        bytes[6] = subnet >> 8;
        bytes[7] = subnet & 0xff;
    }
    return {bytes.data()};
}

Ipv6Address
AssignIpv6Address(Ptr<NetDevice> device, Ipv6Address subnet)
{
    const Ptr<Node> node = device->GetNode();
    const auto stack = node->GetObject<Ipv6>();
    // Probing the addresses would put packets in every queue, and UEs reach one another only by way
    // of the centre.
    Impose(*node->GetObject<Icmpv6L4Protocol>(),
           "DAD",
           BooleanValue(false),
           "InstallInternet(), whose addresses are unique");
    Impose(*stack,
           "SendIcmpv6Redirect",
           BooleanValue(false),
           "InstallInternet(), whose UEs have no direct path");
    const int32_t known = stack->GetInterfaceForDevice(device);
    const uint32_t interface = known < 0 ? stack->AddInterface(device) : known;
    const Ipv6Address address =
        Ipv6Address::MakeAutoconfiguredAddress(device->GetAddress(), subnet);
    stack->SetUp(interface);
    stack->AddAddress(interface, Ipv6InterfaceAddress(address, Ipv6Prefix(64)));
    // As under IPv4. A node that forwards also sends no router solicitations.
    stack->SetForwarding(interface, true);
    return address;
}

} // namespace

Ipv4Address
FindFreeSubnet(Ipv4Address first, Ipv4Mask mask)
{
    std::set<uint32_t> taken;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        const auto stack = (*node)->GetObject<Ipv4>();
        for (uint32_t n = 0; stack && n < stack->GetNInterfaces(); ++n)
        {
            for (uint32_t a = 0; a < stack->GetNAddresses(n); ++a)
            {
                taken.insert(stack->GetAddress(n, a).GetLocal().CombineMask(mask).Get());
            }
        }
    }
    uint32_t subnet = first.Get();
    while (taken.count(subnet) > 0)
    {
        subnet += mask.GetInverse() + 1;
    }
    return Ipv4Address(subnet);
}

uint32_t
AssignAddress(Ptr<NetDevice> device, Ipv4Address address, Ipv4Mask mask)
{
    const auto stack = device->GetNode()->GetObject<Ipv4>();
    const int32_t known = stack->GetInterfaceForDevice(device);
    const uint32_t interface = known < 0 ? stack->AddInterface(device) : known;
    Ipv4AddressGenerator::AddAllocated(address);
    stack->AddAddress(interface, Ipv4InterfaceAddress(address, mask));
    stack->SetUp(interface);
    return interface;
}

std::vector<Address>
InstallInternet(const NetDeviceContainer& devices, bool ipv6)
{
    InternetStackHelper stack;
    stack.SetIpv4StackInstall(!ipv6);
    stack.SetIpv6StackInstall(ipv6);
    const Ipv4Mask mask("255.255.0.0");
    const uint32_t subnet = FindFreeSubnet("10.0.0.0", mask).Get();
    const Ipv6Address subnet6 = FindFreeIpv6Subnet();
    std::vector<Address> addresses;
    for (uint32_t n = 0; n < devices.GetN(); ++n)
    {
        const Ptr<Node> node = devices.Get(n)->GetNode();
        if (!node->GetObject<Ipv4>() && !node->GetObject<Ipv6>())
        {
            stack.Install(node);
        }
        if (ipv6 ? !node->GetObject<Ipv6>() : !node->GetObject<Ipv4>())
        {
            throw Error("node ", node->GetId(), " has an IP stack without IPv", ipv6 ? 6 : 4);
        }
        if (ipv6)
        {
            addresses.emplace_back(AssignIpv6Address(devices.Get(n), subnet6));
            continue;
        }
        addresses.emplace_back(Ipv4Address(subnet + n + 1));
        AssignAddress(devices.Get(n), Ipv4Address(subnet + n + 1), mask);
    }
    return addresses;
}

} // namespace ns3::cran
