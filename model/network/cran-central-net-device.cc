// SPDX-License-Identifier: MIT

#include "cran-central-net-device.h"

#include "cran-flow-control.h"
#include "cran-radio-network.h"
#include "cran-ue-directory.h"
#include "cran-ue-net-device.h"

#include "ns3/socket.h"
#include "ns3/uinteger.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(CentralNetDevice);

TypeId
CentralNetDevice::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::CentralNetDevice")
                                  .SetParent<CranNetDevice>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<CentralNetDevice>();
    return tid;
}

CentralNetDevice::CentralNetDevice()
    : m_directory(std::make_unique<UeDirectory>(*this))
{
}

CentralNetDevice::~CentralNetDevice() = default;

void
CentralNetDevice::CreateQueues()
{
    const auto queues = CreateObjectWithAttributes<NetDeviceQueueInterface>(
        "NTxQueues",
        UintegerValue(m_network->CountUes() + 1));
    queues->SetSelectQueueCallback([this](Ptr<QueueItem> item) -> std::size_t {
        const uint32_t ue = m_flowControl ? m_directory->Classify(item) : NO_UE;
        return ue < UeDirectory::EVERY_UE ? ue + 1 : 0;
    });
    AggregateObject(queues);
}

void
CentralNetDevice::DoInitialize()
{
    m_network->Start();
    if (const std::optional<bool> shared = FindQueueDisc())
    {
        m_flowControl = std::make_unique<FlowControl>(GetObject<NetDeviceQueueInterface>(),
                                                      *shared,
                                                      m_network->GetSlotDuration());
    }
    CranNetDevice::DoInitialize();
}

void
CentralNetDevice::DoDispose()
{
    // It holds the queues, which are aggregated to this device.
    m_flowControl.reset();
    CranNetDevice::DoDispose();
}

void
CentralNetDevice::NoteServed(uint32_t ue, uint32_t bytes)
{
    if (m_flowControl)
    {
        m_flowControl->NoteServed(ue, bytes);
        m_flowControl->Review(ue, m_network->GetUe(ue)->GetBacklogBytes());
    }
}

void
CentralNetDevice::SetQueueSize(QueueSize size)
{
    for (uint32_t ue = 0; ue < m_network->CountUes(); ++ue)
    {
        m_network->GetUe(ue)->SetAttribute("DownlinkQueueSize", QueueSizeValue(size));
    }
}

QueueSize
CentralNetDevice::GetQueueSize() const
{
    QueueSizeValue size;
    m_network->GetUe(0)->GetAttribute("DownlinkQueueSize", size);
    return size.Get();
}

bool
CentralNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol)
{
    m_snifferTrace(packet);
    // Traffic control leaves this tag to a device with several queues.
    SocketPriorityTag priority;
    packet->RemovePacketTag(priority);
    const uint32_t target = m_directory->Classify(packet, destination, protocol);
    if (target != UeDirectory::EVERY_UE)
    {
        return SendTo(target, packet, protocol);
    }
    for (uint32_t ue = 0; ue < m_network->CountUes(); ++ue)
    {
        SendTo(ue, packet->Copy(), protocol);
    }
    return true;
}

bool
CentralNetDevice::SendTo(uint32_t ue, Ptr<Packet> packet, uint16_t protocol)
{
    NoteSent(packet, ue);
    if (ue == NO_UE || packet->GetSize() > GetMtu())
    {
        Drop(packet, ue, ue == NO_UE ? DropReason::NO_ROUTE : DropReason::TOO_BIG);
        return false;
    }
    if (!m_flowControl)
    {
        return m_network->Enqueue(Direction::DOWNLINK, ue, packet, protocol);
    }
    const UeNetDevice& device = *m_network->GetUe(ue);
    if (!m_flowControl->Admits(ue, device.GetBacklogBytes()))
    {
        Drop(packet, ue, DropReason::QUEUE_FULL);
        return false;
    }
    const bool queued = m_network->Enqueue(Direction::DOWNLINK, ue, packet, protocol);
    m_flowControl->Review(ue, device.GetBacklogBytes());
    return queued;
}

PacketCounts
CentralNetDevice::GetCounts(Direction direction) const
{
    const bool uplink = direction == Direction::UPLINK;
    PacketCounts counts = uplink ? PacketCounts{0, CountReceived(), 0, 0}
                                 : PacketCounts{CountSent(), 0, CountDropped(), 0};
    for (uint32_t ue = 0; ue < m_network->CountUes(); ++ue)
    {
        const UeNetDevice& device = *m_network->GetUe(ue);
        counts.tx += uplink ? device.CountSent() : 0;
        counts.dropped += uplink ? device.CountDropped() : 0;
        counts.rx += uplink ? 0 : device.CountReceived();
        counts.pending += device.CountPending(direction);
    }
    return counts;
}

} // namespace ns3::cran
