// SPDX-License-Identifier: MIT

#include "cran-traffic.h"

#include "ns3/config.h"
#include "ns3/cran-error.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/cran-radio-network.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-tcp-source.h"
#include "ns3/cran-text.h"
#include "ns3/cran-traffic-sink.h"
#include "ns3/cran-traffic-sources.h"
#include "ns3/cran-ue-net-device.h"
#include "ns3/double.h"
#include "ns3/inet-socket-address.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

Address
AtPort(const Address& address, uint16_t port)
{
    if (Ipv6Address::IsMatchingType(address))
    {
        return Inet6SocketAddress(Ipv6Address::ConvertFrom(address), port);
    }
    return InetSocketAddress(Ipv4Address::ConvertFrom(address), port);
}

/// The two ends of a flow.
struct FlowEnds
{
    Ptr<Node> source;
    Ptr<Node> sink;
    Ptr<UeNetDevice> ue; ///< null if the far node has none
    Direction direction;
    Address remote;
    Address local;
    int64_t stream;
};

/// An application counts its times from when it is installed.
void
SetTimes(Application& sender, Time start, Time stop)
{
    sender.SetStartTime(start - Simulator::Now());
    sender.SetStopTime(stop - Simulator::Now());
}

std::function<FlowTotals()>
InstallTcpFlow(const TrafficSpec& spec, const FlowEnds& ends)
{
    Traffic::TuneTcp(Inet6SocketAddress::IsMatchingType(ends.remote),
                     ends.ue ? ends.ue->GetNetwork()->GetBandwidth() : 0);
    const auto receiver = DynamicCast<PacketSink>(
        PacketSinkHelper("ns3::TcpSocketFactory", ends.local).Install(ends.sink).Get(0));
    const auto sender = CreateObject<TcpSource>(ends.remote, spec.bitsPerSecond, spec.packetBytes);
    ends.source->AddApplication(sender);
    const auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(ends.stream);
    SetTimes(*sender, spec.start + Seconds(random->GetValue(0, 1e-3)), spec.stop);
    return [sender, receiver] {
        return FlowTotals{sender->GetSentBytes(), receiver->GetTotalRx()};
    };
}

std::function<FlowTotals()>
InstallUdpFlow(const TrafficSpec& spec, const FlowEnds& ends)
{
    const auto receiver =
        CreateObjectWithAttributes<TrafficSink>("Local", AddressValue(ends.local));
    ObjectFactory factory(spec.kind == TrafficKind::UDP   ? "ns3::cran::PacedSource"
                          : spec.kind == TrafficKind::FTP ? "ns3::cran::FileSource"
                                                          : "ns3::cran::FullBufferSource",
                          "Remote",
                          AddressValue(ends.remote),
                          "PacketBytes",
                          UintegerValue(spec.packetBytes));
    if (spec.kind != TrafficKind::FULL_BUFFER)
    {
        factory.Set("BitsPerSecond", DoubleValue(spec.bitsPerSecond));
    }
    if (spec.kind == TrafficKind::FTP)
    {
        factory.Set("FileBytes", UintegerValue(spec.fileBytes));
    }
    const auto sender = factory.Create<TrafficSource>();
    if (const auto full = DynamicCast<FullBufferSource>(sender))
    {
        full->SetUe(ends.ue, ends.direction);
    }
    sender->TraceConnectWithoutContext("File", MakeCallback(&TrafficSink::ExpectFile, receiver));
    sender->AssignStream(ends.stream);
    SetTimes(*sender, spec.start, spec.stop);
    if (spec.live)
    {
        // ns-3 searches a node's open sockets for each packet, and thousands of flights may share a
        // node.
        SetTimes(*receiver, spec.start, spec.stop + Minutes(1));
    }
    ends.sink->AddApplication(receiver);
    ends.source->AddApplication(sender);
    return [sender, receiver] {
        const TrafficSink::Totals& totals = receiver->GetTotals();
        return FlowTotals{sender->CountBytes(),
                          totals.bytes,
                          totals.filesExpected,
                          totals.filesDone,
                          totals.transferSeconds};
    };
}

/// @return the queue that a flow needs; 0 leaves the device's own choice
uint32_t
ChooseQueueBytes(const TrafficSpec& spec)
{
    if (spec.kind == TrafficKind::FULL_BUFFER)
    {
        return UINT32_MAX;
    }
    if (spec.kind == TrafficKind::FTP)
    {
        return uint32_t(std::clamp<double>(64.0 * spec.fileBytes, 2e6, UINT32_MAX));
    }
    return spec.live ? uint32_t(std::clamp(spec.bitsPerSecond / 8, 5e5, 32e6)) : 0;
}

} // namespace

TrafficKind
ToTrafficKind(const std::string& name)
{
    static const std::map<std::string, TrafficKind> KINDS{{"udp", TrafficKind::UDP},
                                                          {"tcp", TrafficKind::TCP},
                                                          {"ftp", TrafficKind::FTP},
                                                          {"fullbuffer", TrafficKind::FULL_BUFFER}};
    const auto kind = KINDS.find(ToLower(name));
    if (kind == KINDS.end())
    {
        throw Error("unknown traffic ", Quote(name), "; use udp, tcp, ftp or fullbuffer");
    }
    return kind->second;
}

Traffic::Traffic(Ptr<Node> source, int64_t firstStream)
    : m_source(source),
      m_firstStream(firstStream)
{
}

void
Traffic::Add(const TrafficSpec& spec, Ptr<Node> sink, const Address& address)
{
    AddFlow(spec, Direction::DOWNLINK, sink, address);
}

void
Traffic::AddUplink(const TrafficSpec& spec, Ptr<Node> ue, const Address& address)
{
    AddFlow(spec, Direction::UPLINK, ue, address);
}

void
Traffic::AddFlow(const TrafficSpec& spec, Direction direction, Ptr<Node> ue, const Address& address)
{
    const Ptr<Node> sink = direction == Direction::UPLINK ? m_source : ue;
    const bool paced = spec.kind == TrafficKind::UDP || spec.kind == TrafficKind::FTP;
    if (!(spec.bitsPerSecond >= (paced ? 1 : 0) && spec.bitsPerSecond < 1e13) ||
        spec.packetBytes == 0 || spec.fileBytes == 0 || spec.start < Simulator::Now() ||
        spec.stop <= spec.start)
    {
        throw Error("traffic needs a positive rate, packet size and file size, and a start that is "
                    "not past and is before its stop");
    }
    constexpr uint16_t FIRST_PORT = 9000;
    auto& [seen, sinks] = m_sinks[sink->GetId()];
    for (; seen < sink->GetNApplications(); ++seen)
    {
        const Ptr<Application> application = sink->GetApplication(seen);
        sinks +=
            DynamicCast<TrafficSink>(application) || DynamicCast<PacketSink>(application) ? 1 : 0;
    }
    const auto port = uint16_t(FIRST_PORT + sinks);
    const Address any = Ipv6Address::IsMatchingType(address) ? Address(Ipv6Address::GetAny())
                                                             : Address(Ipv4Address::GetAny());
    FlowEnds ends{direction == Direction::UPLINK ? ue : m_source,
                  sink,
                  nullptr,
                  direction,
                  AtPort(address, port),
                  AtPort(any, port),
                  m_firstStream + int64_t(m_flows.size())};
    for (uint32_t n = 0; n < ue->GetNDevices() && !ends.ue; ++n)
    {
        ends.ue = DynamicCast<UeNetDevice>(ue->GetDevice(n));
    }
    if (ends.ue)
    {
        ends.ue->SuggestQueueBytes(ChooseQueueBytes(spec), direction);
    }
    else if (spec.kind == TrafficKind::FULL_BUFFER)
    {
        throw Error("full-buffer traffic needs a UE of a cloud RAN at its far end");
    }
    m_flows.push_back(spec.kind == TrafficKind::TCP ? InstallTcpFlow(spec, ends)
                                                    : InstallUdpFlow(spec, ends));
}

void
Traffic::Add(const TrafficSpec& spec,
             const NodeContainer& ues,
             const std::vector<Address>& addresses,
             Direction direction)
{
    if (addresses.size() != ues.GetN() + 1)
    {
        throw Error("traffic needs the source's address and then one for each of the ",
                    ues.GetN(),
                    " UEs");
    }
    for (uint32_t n = 0; n < ues.GetN(); ++n)
    {
        AddFlow(spec, direction, ues.Get(n), addresses[direction == Direction::UPLINK ? 0 : n + 1]);
    }
}

FlowTotals
Traffic::GetTotals(std::size_t flow) const
{
    return m_flows.at(flow)();
}

void
Traffic::TuneTcp(bool ipv6, double bandwidthHz)
{
    // A window of 10 ms at 16 bit/symbol.
    const auto window = uint32_t(std::max<double>(4 << 20, bandwidthHz / 50));

    const std::map<std::string, uint32_t> values{
        {"SegmentSize", ETHERNET_MTU_BYTES - GetIpHeaderBytes(ipv6) - TCP_HEADER_BYTES},
        {"SndBufSize", window},
        {"RcvBufSize", window}};
    for (const auto& [name, value] : values)
    {
        if (!HasNewDefault("ns3::TcpSocket::" + name))
        {
            Config::SetDefault("ns3::TcpSocket::" + name, UintegerValue(value));
        }
    }
}

} // namespace ns3::cran
