// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAFFIC_H
#define CRAN_TRAFFIC_H

#include "ns3/address.h"
#include "ns3/cran-defaults.h"
#include "ns3/cran-direction.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"

#include <functional>
#include <map>
#include <vector>

namespace ns3::cran
{

enum class TrafficKind
{
    UDP,         ///< evenly spaced packets, from a random phase
    TCP,         ///< one connection at a time, which sends at the rate or, at 0, all that it can
    FTP,         ///< Poisson arrivals of files, each sent as one burst of UDP packets
    FULL_BUFFER, ///< UDP packets that keep the queue from ever running dry, and never overflow it
};

/// @return the kind that "udp", "tcp", "ftp" or "fullbuffer" names
TrafficKind ToTrafficKind(const std::string& name);

/// @ingroup cran
struct TrafficSpec
{
    TrafficKind kind{TrafficKind::FULL_BUFFER};
    double bitsPerSecond{0};                    ///< of payload, for each UE
    uint32_t packetBytes{DEFAULT_PACKET_BYTES}; ///< of payload in a UDP packet
    uint32_t fileBytes{DEFAULT_FILE_BYTES};
    Time start{};
    Time stop{Seconds(1)};
    /// Whether the queue holds only a second of it, so that an outage loses the rest. Under UDP its
    /// sink then listens until a minute after the stop.
    bool live{false};
};

/// @ingroup cran
/// What one UE's flow has done. Bytes are payload.
struct FlowTotals
{
    uint64_t sentBytes{0};
    uint64_t receivedBytes{0};
    uint64_t filesStarted{0};
    uint64_t filesDone{0};     ///< with every packet received
    double transferSeconds{0}; ///< summed over the files that are done
};

/// @ingroup cran
/// Installs the applications of flows from and to one node, and reads their totals.
class Traffic
{
  public:
    /// @param source the node that sends the downlink @param firstStream flow n takes the random
    /// stream this plus n
    explicit Traffic(Ptr<Node> source, int64_t firstStream = 1000000);

    /// Adds a flow to a node at an IPv4 or IPv6 address. A node may have several.
    void Add(const TrafficSpec& spec, Ptr<Node> sink, const Address& address);

    /// Adds a flow from a UE's node to this one, which is at that address.
    void AddUplink(const TrafficSpec& spec, Ptr<Node> ue, const Address& address);

    /// Adds a flow to or from each node; the addresses are those of InstallInternet(), this node's
    /// first.
    void Add(const TrafficSpec& spec,
             const NodeContainer& ues,
             const std::vector<Address>& addresses,
             Direction direction = Direction::DOWNLINK);

    FlowTotals GetTotals(std::size_t flow) const;

    /// Makes new TCP sockets use 1448-byte segments and buffers of 4 MB, or more for a wide band,
    /// unless those defaults are changed. Add() does so for its own flows.
    static void TuneTcp(bool ipv6 = false, double bandwidthHz = 0);

  private:
    void AddFlow(const TrafficSpec& spec,
                 Direction direction,
                 Ptr<Node> ue,
                 const Address& address);

    Ptr<Node> m_source;
    int64_t m_firstStream;
    /// For each node, how many of its applications have been counted, and the sinks among them.
    std::map<uint32_t, std::pair<uint32_t, uint32_t>> m_sinks;
    std::vector<std::function<FlowTotals()>> m_flows;
};

} // namespace ns3::cran

#endif // CRAN_TRAFFIC_H
