// SPDX-License-Identifier: MIT

#include "cran-switch-helper.h"

#include "cran-internet.h"

#include "ns3/cran-error.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/ppp-header.h"
#include "ns3/queue-size.h"

namespace ns3::cran
{

SwitchedFronthaul
InstallSwitchedFronthaul(Ptr<Node> central, const NodeContainer& aps, DataRate rate, Time buffer)
{
    if (rate.GetBitRate() == 0)
    {
        throw Error("a switch needs a positive rate");
    }
    SwitchedFronthaul fronthaul{CreateObject<Node>(), {}, CreateObject<Node>(), {}};
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", DataRateValue(rate));
    link.SetDeviceAttribute("InterframeGap",
                            TimeValue(rate.CalculateBytesTxTime(ETHERNET_OVERHEAD_BYTES -
                                                                PppHeader().GetSerializedSize())));
    const double bytes = std::clamp<double>(double(rate.GetBitRate()) / 8 * buffer.GetSeconds(),
                                            2 * ETHERNET_MTU_BYTES,
                                            UINT32_MAX);
    link.SetQueue("ns3::DropTailQueue",
                  "MaxSize",
                  QueueSizeValue(QueueSize(BYTES, uint32_t(bytes))));
    // With it, a packet that meets a full queue would be dropped before the device, untraced.
    link.DisableFlowControl();

    const Ipv4Mask all("255.255.0.0");
    const Ipv4Address subnet = FindFreeSubnet("172.16.0.0", all);
    InternetStackHelper stack;
    uint32_t next = subnet.Get();
    // Joins a node to the switch. @return the two devices
    const auto join = [&](Ptr<Node> node) {
        for (const Ptr<Node>& end : {node, fronthaul.node})
        {
            if (!end->GetObject<Ipv4>())
            {
                stack.SetIpv6StackInstall(end == central);
                stack.Install(end);
            }
        }
        NetDeviceContainer devices = link.Install(node, fronthaul.node);
        const Ipv4Mask pair("255.255.255.252");
        const uint32_t interface = AssignAddress(devices.Get(0), Ipv4Address(next + 1), pair);
        AssignAddress(devices.Get(1), Ipv4Address(next + 2), pair);
        const auto routing = Ipv4StaticRoutingHelper().GetStaticRouting(node->GetObject<Ipv4>());
        if (!routing)
        {
            throw Error("node ", node->GetId(), " needs static routing to reach the switch");
        }
        routing->AddNetworkRouteTo(subnet, all, Ipv4Address(next + 2), interface);
        next += 4;
        return devices;
    };
    fronthaul.centralAddress = Ipv4Address(next + 1);
    fronthaul.trunk = join(central);
    fronthaul.hostAddress = Ipv4Address(next + 1);
    join(fronthaul.host);
    for (uint32_t n = 0; n < aps.GetN(); ++n)
    {
        join(aps.Get(n));
    }
    return fronthaul;
}

} // namespace ns3::cran
