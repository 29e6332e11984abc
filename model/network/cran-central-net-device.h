// SPDX-License-Identifier: MIT

#ifndef CRAN_CENTRAL_NET_DEVICE_H
#define CRAN_CENTRAL_NET_DEVICE_H

#include "cran-net-device.h"

#include <memory>

namespace ns3::cran
{

class FlowControl;
class UeDirectory;

/// @ingroup cran
/// One direction's packets since the start. Each is counted on its own, and tx = rx + dropped +
/// pending.
struct PacketCounts
{
    uint64_t tx{0};
    uint64_t rx{0};
    uint64_t dropped{0};
    uint64_t pending{0};
};

/**
 * @ingroup cran
 * The central node's device, on one subnet with every UE. It finds a packet's UE from the IP
 * destination, or from the gateway of its route. A broadcast or multicast is copied to each UE.
 * Traffic control sees a transmission queue for each UE, after one for all other packets.
 */
class CentralNetDevice : public CranNetDevice
{
  public:
    static TypeId GetTypeId();

    CentralNetDevice();
    ~CentralNetDevice() override;

    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    void SetQueueSize(QueueSize size) override;
    QueueSize GetQueueSize() const override;

    PacketCounts GetCounts(Direction direction = Direction::DOWNLINK) const;

    /// Offers itself to traffic control, once its network has all its UEs.
    void CreateQueues();

    /// Lets a queue disc send more for a UE, from whose backlog a slot has taken so many new bytes.
    void NoteServed(uint32_t ue, uint32_t bytes);

  protected:
    void DoInitialize() override;
    void DoDispose() override;

  private:
    bool SendTo(uint32_t ue, Ptr<Packet> packet, uint16_t protocol);

    std::unique_ptr<UeDirectory> m_directory;
    std::unique_ptr<FlowControl> m_flowControl; ///< null without a queue disc
};

} // namespace ns3::cran

#endif // CRAN_CENTRAL_NET_DEVICE_H
