// SPDX-License-Identifier: MIT

#include "cran-net-device.h"

#include "cran-radio-network.h"

#include "ns3/cran-header-sizes.h"
#include "ns3/cran-packet-buffer.h"
#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/queue-disc.h"
#include "ns3/simulator.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranNetDevice");

NS_OBJECT_ENSURE_REGISTERED(CranNetDevice);

TypeId
DropNotifier::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::DropNotifier")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddAttribute(
                "MaxSize",
                "Of an existing device: each UE's DownlinkQueueSize at the central one, and the "
                "uplink queue's limit at a UE's.",
                TypeId::ATTR_GET | TypeId::ATTR_SET,
                QueueSizeValue(),
                MakeQueueSizeAccessor(&DropNotifier::SetMaxSize, &DropNotifier::GetMaxSize),
                MakeQueueSizeChecker())
            .AddTraceSource("Drop",
                            "A packet that the device dropped, for any reason.",
                            MakeTraceSourceAccessor(&DropNotifier::m_dropTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

DropNotifier::DropNotifier(CranNetDevice& device)
    : m_device(device)
{
}

void
DropNotifier::SetMaxSize(QueueSize size)
{
    m_device.SetQueueSize(size);
}

QueueSize
DropNotifier::GetMaxSize() const
{
    return m_device.GetQueueSize();
}

TypeId
CranNetDevice::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::CranNetDevice")
            .SetParent<NetDevice>()
            .SetGroupName("Cran")
            .AddAttribute("Mtu",
                          "The largest packet in bytes.",
                          UintegerValue(ETHERNET_MTU_BYTES),
                          MakeUintegerAccessor(&CranNetDevice::m_mtu),
                          MakeUintegerChecker<uint16_t>(68))
            .AddAttribute("TxQueue",
                          "Has the size of its queue, and tells FlowMonitor of every drop.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&CranNetDevice::m_notifier),
                          MakePointerChecker<DropNotifier>())
            .AddTraceSource(
                "Drop",
                "A packet that this device was to send, its UE, and why it was dropped.",
                MakeTraceSourceAccessor(&CranNetDevice::m_dropTrace),
                "ns3::cran::CranNetDevice::DropCallback")
            .AddTraceSource("Tx",
                            "A packet that this device is to send, and its UE.",
                            MakeTraceSourceAccessor(&CranNetDevice::m_txTrace),
                            "ns3::cran::CranNetDevice::TxCallback")
            .AddTraceSource(
                "Rx",
                "A whole packet, its UE, and its time since the device at the other end took it.",
                MakeTraceSourceAccessor(&CranNetDevice::m_rxTrace),
                "ns3::cran::CranNetDevice::RxCallback")
            .AddTraceSource("Sniffer",
                            "Every packet that the stack hands to this device or gets from it.",
                            MakeTraceSourceAccessor(&CranNetDevice::m_snifferTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

CranNetDevice::CranNetDevice()
    : m_address(Mac48Address::Allocate()),
      m_broadcast(Mac48Address::GetBroadcast()),
      m_notifier(CreateObject<DropNotifier>(*this))
{
}

CranNetDevice::~CranNetDevice() = default;

Ptr<RadioNetwork>
CranNetDevice::GetNetwork() const
{
    return m_network;
}

void
CranNetDevice::SetNetwork(Ptr<RadioNetwork> network)
{
    m_network = network;
}

void
CranNetDevice::SetLinkUp(bool up)
{
    if (std::exchange(m_linkUp, up) != up)
    {
        NS_LOG_INFO("the link of node " << m_node->GetId() << " is " << (up ? "up" : "down"));
        m_linkChanges();
    }
}

std::optional<bool>
CranNetDevice::FindQueueDisc()
{
    const auto control = m_node->GetObject<TrafficControlLayer>();
    const Ptr<QueueDisc> root = control ? control->GetRootQueueDiscOnDevice(this) : nullptr;
    return root ? std::optional(root->GetWakeMode() == QueueDisc::WAKE_ROOT) : std::nullopt;
}

Ptr<Channel>
CranNetDevice::GetChannel() const
{
    return m_network;
}

bool
CranNetDevice::SetMtu(uint16_t mtu)
{
    m_mtu = mtu;
    return true;
}

bool
CranNetDevice::SendFrom(Ptr<Packet> /*packet*/,
                        const Address& /*source*/,
                        const Address& /*destination*/,
                        uint16_t /*protocol*/)
{
    return false;
}

void
CranNetDevice::NoteSent(Ptr<const Packet> packet, uint32_t ue)
{
    ++m_sent;
    m_txTrace(packet, ue);
}

void
CranNetDevice::Deliver(PacketBuffer* buffer, const Address& from, uint32_t ue)
{
    while (buffer->HasWhole())
    {
        const BufferedPacket whole = buffer->PopWhole();
        Receive(whole.packet, whole.protocol, from, ue, whole.enqueued);
    }
}

void
CranNetDevice::Receive(Ptr<Packet> packet,
                       uint16_t protocol,
                       const Address& from,
                       uint32_t ue,
                       Time sent)
{
    ++m_received;
    m_rxTrace(packet, ue, Simulator::Now() - sent);
    m_snifferTrace(packet);
    if (!m_promiscuous.IsNull())
    {
        m_promiscuous(this, packet, protocol, from, m_address, PACKET_HOST);
    }
    m_receive(this, packet, protocol, from);
}

void
CranNetDevice::Drop(Ptr<const Packet> packet, uint32_t ue, DropReason reason)
{
    NS_LOG_INFO("packet " << packet->GetUid() << " of UE " << ue
                          << " is dropped: " << ToString(reason));
    ++m_dropped;
    m_dropTrace(packet, ue, reason);
    m_notifier->Notify(packet);
}

void
CranNetDevice::DoDispose()
{
    m_network = nullptr;
    m_node = nullptr;
    m_notifier = nullptr;
    m_receive.Nullify();
    m_promiscuous.Nullify();
    NetDevice::DoDispose();
}

} // namespace ns3::cran
