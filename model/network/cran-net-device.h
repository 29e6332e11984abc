// SPDX-License-Identifier: MIT

#ifndef CRAN_NET_DEVICE_H
#define CRAN_NET_DEVICE_H

#include "ns3/cran-direction.h"
#include "ns3/cran-drop-reason.h"
#include "ns3/mac48-address.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/nstime.h"
#include "ns3/queue-size.h"
#include "ns3/traced-callback.h"

#include <optional>

namespace ns3::cran
{

class PacketBuffer;
class RadioNetwork;

class CranNetDevice;

/// @ingroup cran
/// A device's TxQueue, where ns-3 looks for its queue's size, and FlowMonitor for its drops.
class DropNotifier : public Object
{
  public:
    static TypeId GetTypeId();

    /// @param device which outlives it
    explicit DropNotifier(CranNetDevice& device);

    void Notify(Ptr<const Packet> packet)
    {
        m_dropTrace(packet);
    }

  private:
    void SetMaxSize(QueueSize size);
    QueueSize GetMaxSize() const;

    CranNetDevice& m_device;
    TracedCallback<Ptr<const Packet>> m_dropTrace;
};

/// @ingroup cran
/// What the devices at both ends share. They carry IP packets, and need no address resolution.
class CranNetDevice : public NetDevice
{
  public:
    static TypeId GetTypeId();
    using DropCallback = void (*)(Ptr<const Packet> packet, uint32_t ue, DropReason reason);
    using TxCallback = void (*)(Ptr<const Packet> packet, uint32_t ue);
    using RxCallback = void (*)(Ptr<const Packet> packet, uint32_t ue, Time delay);
    static constexpr uint32_t NO_UE = UINT32_MAX;

    CranNetDevice();
    ~CranNetDevice() override;

    Ptr<RadioNetwork> GetNetwork() const;

    /// Joins a network, which calls this.
    void SetNetwork(Ptr<RadioNetwork> network);

    /// Limits the queue of what it sends; at the central device, each UE's. 0 leaves it to the
    /// device.
    virtual void SetQueueSize(QueueSize size) = 0;
    virtual QueueSize GetQueueSize() const = 0;

    /// Sets what IsLinkUp() says, and tells those who have asked of a change.
    void SetLinkUp(bool up);

    /// Passes a UE's packet, which the other device took at that time, up the stack. It must be
    /// called in the context of the device's node.
    void Receive(Ptr<Packet> packet,
                 uint16_t protocol,
                 const Address& from,
                 uint32_t ue,
                 Time sent);

    /// Does so with all the packets that are whole in a UE's buffer.
    void Deliver(PacketBuffer* buffer, const Address& from, uint32_t ue);

    /// @return the packets that it was to send, once for each UE
    uint64_t CountSent() const
    {
        return m_sent;
    }

    uint64_t CountDropped() const
    {
        return m_dropped;
    }

    uint64_t CountReceived() const
    {
        return m_received;
    }

    /// Reports a packet that this device was to send.
    void Drop(Ptr<const Packet> packet, uint32_t ue, DropReason reason);

    void SetIfIndex(uint32_t index) override
    {
        m_index = index;
    }

    uint32_t GetIfIndex() const override
    {
        return m_index;
    }

    Ptr<Channel> GetChannel() const override;

    void SetAddress(Address address) override
    {
        m_address = address;
    }

    Address GetAddress() const override
    {
        return m_address;
    }

    bool SetMtu(uint16_t mtu) override;

    uint16_t GetMtu() const override
    {
        return m_mtu;
    }

    bool IsLinkUp() const override
    {
        return m_linkUp;
    }

    void AddLinkChangeCallback(Callback<void> callback) override
    {
        m_linkChanges.ConnectWithoutContext(callback);
    }

    bool IsBroadcast() const override
    {
        return true;
    }

    Address GetBroadcast() const override
    {
        return m_broadcast;
    }

    bool IsMulticast() const override
    {
        return true;
    }

    Address GetMulticast(Ipv4Address group) const override
    {
        return Mac48Address::GetMulticast(group);
    }

    Address GetMulticast(Ipv6Address group) const override
    {
        return Mac48Address::GetMulticast(group);
    }

    bool IsBridge() const override
    {
        return false;
    }

    bool IsPointToPoint() const override
    {
        return false;
    }

    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& destination,
                  uint16_t protocol) override;

    Ptr<Node> GetNode() const override
    {
        return m_node;
    }

    void SetNode(Ptr<Node> node) override
    {
        m_node = node;
    }

    bool NeedsArp() const override
    {
        return false;
    }

    void SetReceiveCallback(ReceiveCallback callback) override
    {
        m_receive = callback;
    }

    void SetPromiscReceiveCallback(PromiscReceiveCallback callback) override
    {
        m_promiscuous = callback;
    }

    bool SupportsSendFrom() const override
    {
        return false;
    }

  protected:
    void DoDispose() override;

    /// @return whether a queue disc feeds it, and if so whether one serves all its queues
    std::optional<bool> FindQueueDisc();

    /// Counts and reports a packet that it is to send.
    void NoteSent(Ptr<const Packet> packet, uint32_t ue);

    Ptr<RadioNetwork> m_network;
    TracedCallback<Ptr<const Packet>> m_snifferTrace;

  private:
    Ptr<Node> m_node;
    Address m_address;
    Address m_broadcast;
    uint32_t m_index{0};
    uint16_t m_mtu{0};
    bool m_linkUp{true};
    TracedCallback<> m_linkChanges;
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscuous;
    Ptr<DropNotifier> m_notifier;
    uint64_t m_sent{0};
    uint64_t m_dropped{0};
    uint64_t m_received{0};
    TracedCallback<Ptr<const Packet>, uint32_t> m_txTrace;
    TracedCallback<Ptr<const Packet>, uint32_t, Time> m_rxTrace;
    TracedCallback<Ptr<const Packet>, uint32_t, DropReason> m_dropTrace;
};

} // namespace ns3::cran

#endif // CRAN_NET_DEVICE_H
