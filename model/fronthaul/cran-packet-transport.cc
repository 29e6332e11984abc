// SPDX-License-Identifier: MIT

#include "cran-packet-transport.h"

#include "ns3/channel.h"
#include "ns3/cran-error.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/inet-socket-address.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6-route.h"
#include "ns3/ipv6-routing-protocol.h"
#include "ns3/ipv6.h"
#include "ns3/packet.h"
#include "ns3/simulator.h"
#include "ns3/udp-socket-factory.h"
#include "ns3/uinteger.h"

#include <set>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(PacketTransport);

namespace
{

/// Says which block a packet is part of.
class BlockHeader : public Header
{
  public:
    static constexpr uint32_t BYTES = 12;

    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::cran::BlockHeader")
                                      .SetParent<Header>()
                                      .SetGroupName("Cran")
                                      .AddConstructor<BlockHeader>();
        return tid;
    }

    TypeId GetInstanceTypeId() const override
    {
        return GetTypeId();
    }

    uint32_t GetSerializedSize() const override
    {
        return BYTES;
    }

    void Serialize(Buffer::Iterator start) const override
    {
        start.WriteHtonU64(block);
        start.WriteHtonU32(packets);
    }

    uint32_t Deserialize(Buffer::Iterator start) override
    {
        block = start.ReadNtohU64();
        packets = start.ReadNtohU32();
        return BYTES;
    }

    void Print(std::ostream& out) const override
    {
        out << "block " << block << " of " << packets << " packets";
    }

    uint64_t block{0};
    uint32_t packets{0}; ///< in the block
};

constexpr uint32_t USUAL_PAYLOAD_BYTES =
    ETHERNET_MTU_BYTES - GetIpHeaderBytes(true) - UDP_HEADER_BYTES - BlockHeader::BYTES;

/// @return whether a node's routes of this IP version lead to an address
template <typename Stack, typename IpHeader, typename IpAddress>
bool
HasRoute(Ptr<Node> from, IpAddress address)
{
    IpHeader header;
    header.SetDestination(address);
    Socket::SocketErrno error{};
    const auto stack = from->GetObject<Stack>();
    return stack && stack->GetRoutingProtocol()->RouteOutput(nullptr, header, nullptr, error);
}

/// @return the first address of a node to which another has a route, or else its first; invalid if
/// it has none
Address
FindReachableAddress(Ptr<Node> from, Ptr<Node> to)
{
    std::multimap<bool, Address, std::greater<>> addresses;
    // Interface 0 is the loopback.
    const auto ipv4 = to->GetObject<Ipv4>();
    for (uint32_t n = 1; ipv4 && n < ipv4->GetNInterfaces(); ++n)
    {
        if (ipv4->GetNAddresses(n) > 0)
        {
            const Ipv4Address address = ipv4->GetAddress(n, 0).GetLocal();
            addresses.emplace(HasRoute<Ipv4, Ipv4Header>(from, address), address);
        }
    }
    const auto ipv6 = to->GetObject<Ipv6>();
    for (uint32_t n = 1; ipv6 && n < ipv6->GetNInterfaces(); ++n)
    {
        for (uint32_t a = 0; a < ipv6->GetNAddresses(n); ++a)
        {
            if (const auto own = ipv6->GetAddress(n, a);
                own.GetScope() == Ipv6InterfaceAddress::GLOBAL)
            {
                addresses.emplace(HasRoute<Ipv6, Ipv6Header>(from, own.GetAddress()),
                                  own.GetAddress());
            }
        }
    }
    return addresses.empty() ? Address() : addresses.begin()->second;
}

/// @return the least sum of the channels' Delay attributes between two nodes; 0 if no wires join
/// them
Time
FindWireDelay(Ptr<Node> from, Ptr<Node> to)
{
    std::set<uint32_t> reached;
    std::multimap<Time, Ptr<Node>> frontier{{Time(), from}};
    for (; !frontier.empty() && frontier.begin()->second != to; frontier.erase(frontier.begin()))
    {
        const auto& [delay, node] = *frontier.begin();
        const bool first = reached.insert(node->GetId()).second;
        for (uint32_t n = 0; first && n < node->GetNDevices(); ++n)
        {
            const Ptr<Channel> wire = node->GetDevice(n)->GetChannel();
            TimeValue hop;
            const bool timed = wire && wire->GetAttributeFailSafe("Delay", hop);
            for (std::size_t end = 0; timed && end < wire->GetNDevices(); ++end)
            {
                frontier.emplace(delay + hop.Get(), wire->GetDevice(end)->GetNode());
            }
        }
    }
    return frontier.empty() ? Time() : frontier.begin()->first;
}

} // namespace

TypeId
PacketTransport::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::PacketTransport")
            .SetParent<FronthaulTransport>()
            .SetGroupName("Cran")
            .AddConstructor<PacketTransport>()
            .AddAttribute("PayloadBytes",
                          "The most bytes of samples in a packet.",
                          UintegerValue(USUAL_PAYLOAD_BYTES),
                          MakeUintegerAccessor(&PacketTransport::m_payloadBytes),
                          MakeUintegerChecker<uint32_t>(64, 65000));
    return tid;
}

double
PacketTransport::CountWireBits(double bits) const
{
    return bits + 8 * std::ceil(bits / 8 / m_payloadBytes) *
                      (BlockHeader::BYTES + UDP_HEADER_BYTES + GetIpHeaderBytes(false) +
                       ETHERNET_OVERHEAD_BYTES);
}

Time
PacketTransport::GetAllowance(Time slot) const
{
    // A path that can carry the blocks at all takes no longer than a slot to send one.
    return slot + FindWireDelay(m_ends.from, m_ends.to);
}

void
PacketTransport::Start(const Ends& ends)
{
    FronthaulTransport::Start(ends);
    const Address address = FindReachableAddress(ends.from, ends.to);
    if (address.IsInvalid() || !ends.from->GetObject<UdpSocketFactory>())
    {
        throw Error("fronthaul in packets needs IP on node ",
                    ends.from->GetId(),
                    ", and an address on node ",
                    ends.to->GetId(),
                    "; link them, or call InstallSwitchedFronthaul()");
    }
    m_receiver = Socket::CreateSocket(ends.to, UdpSocketFactory::GetTypeId());
    m_receiver->SetRecvCallback(MakeCallback(&PacketTransport::Receive, this));
    m_sender = Socket::CreateSocket(ends.from, UdpSocketFactory::GetTypeId());
    const bool ipv6 = Ipv6Address::IsMatchingType(address);
    Address bound;
    ipv6 ? m_receiver->Bind6() : m_receiver->Bind();
    m_receiver->GetSockName(bound);
    m_sender->Connect(
        ipv6 ? Address(Inet6SocketAddress(Ipv6Address::ConvertFrom(address),
                                          Inet6SocketAddress::ConvertFrom(bound).GetPort()))
             : Address(InetSocketAddress(Ipv4Address::ConvertFrom(address),
                                         InetSocketAddress::ConvertFrom(bound).GetPort())));
}

void
PacketTransport::Send(uint64_t block, double bits, Time departure)
{
    if (!(bits < 8e9))
    {
        throw Error(
            "packets cannot carry a fronthaul of infinite capacity, or blocks of over 1 GB");
    }
    Simulator::Schedule(departure - Simulator::Now(),
                        &PacketTransport::SendPackets,
                        this,
                        block,
                        uint64_t(std::ceil(bits / 8)));
}

void
PacketTransport::SendPackets(uint64_t block, uint64_t bytes)
{
    BlockHeader header;
    header.block = block;
    header.packets = uint32_t((bytes + m_payloadBytes - 1) / m_payloadBytes);
    for (uint64_t sent = 0; sent < bytes; sent += m_payloadBytes)
    {
        const auto packet =
            Create<Packet>(uint32_t(std::min<uint64_t>(m_payloadBytes, bytes - sent)));
        packet->AddHeader(header);
        // A route that goes away later is an outage.
        if (m_sender->Send(packet) < 0 && block == 0 &&
            m_sender->GetErrno() == Socket::ERROR_NOROUTETOHOST)
        {
            throw Error("node ",
                        m_ends.from->GetId(),
                        " has no route to node ",
                        m_ends.to->GetId(),
                        " for its fronthaul");
        }
    }
}

void
PacketTransport::Receive(Ptr<Socket> socket)
{
    BlockHeader header;
    socket->Recv()->PeekHeader(header);
    if (header.block >= m_nextBlock)
    {
        // A path that reorders may still bring the rest of the last few.
        for (const auto& [block, missing] : m_missing)
        {
            m_ends.lost(block);
        }
        for (; m_nextBlock < header.block; ++m_nextBlock)
        {
            m_ends.lost(m_nextBlock);
        }
        ++m_nextBlock;
        m_missing.erase(m_missing.begin(),
                        m_missing.lower_bound(header.block - std::min<uint64_t>(header.block, 16)));
    }
    const auto entry = m_missing.emplace(header.block, header.packets).first;
    if (--entry->second == 0)
    {
        m_missing.erase(entry);
        m_ends.arrived(header.block, Simulator::Now());
    }
}

void
PacketTransport::DoDispose()
{
    m_sender = nullptr;
    m_receiver = nullptr;
    FronthaulTransport::DoDispose();
}

} // namespace ns3::cran
