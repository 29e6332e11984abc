// SPDX-License-Identifier: MIT

#ifndef CRAN_UE_NET_DEVICE_H
#define CRAN_UE_NET_DEVICE_H

#include "cran-net-device.h"

#include "ns3/data-rate.h"

#include <memory>

namespace ns3::cran
{

class FlowControl;
class UplinkPipe;
struct UeRadio;

/**
 * @ingroup cran
 * A single-antenna UE. It holds the queues and HARQ of both its directions, which therefore move
 * with it between clusters. Unless the network's Uplink is a radio, what it sends takes a pipe: a
 * queue, a rate and a delay. Its link is up while it is switched on and in coverage.
 */
class UeNetDevice : public CranNetDevice
{
  public:
    static TypeId GetTypeId();

    UeNetDevice();
    ~UeNetDevice() override;

    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    void SetQueueSize(QueueSize size) override;
    QueueSize GetQueueSize() const override;

    /// Switches the UE on or off. Off, its packets are dropped, it sends no pilots and it is not
    /// measured.
    void SetActive(bool active);
    bool IsActive() const;

    /// Says what its traffic needs of a queue, which holds unless that one's size is set.
    void SuggestQueueBytes(uint32_t bytes, Direction direction = Direction::DOWNLINK);

    uint32_t GetIndex() const
    {
        return m_ue;
    }

    uint64_t GetBacklogBytes(Direction direction = Direction::DOWNLINK) const;
    bool HasRoom(uint32_t bytes, Direction direction = Direction::DOWNLINK) const;
    uint64_t CountPending(Direction direction = Direction::DOWNLINK) const;

    /// Becomes a network's UE of this index. @return its side of the radio
    UeRadio& Join(Ptr<RadioNetwork> network, uint32_t index);

    /// Sizes its queues for the network, whose slots are fixed by now.
    void ApplyQueueSize();

    /// Lets a queue disc send more, as an uplink slot has taken so many new bytes.
    void NoteServed(uint32_t bytes);

  protected:
    void DoInitialize() override;
    void DoDispose() override;

  private:
    void SetDownlinkQueueSize(QueueSize size);
    QueueSize GetDownlinkQueueSize() const;
    void SetUplinkQueuePackets(uint32_t packets);
    uint32_t GetUplinkQueuePackets() const;
    void SetNoiseFigureDb(double noiseFigureDb);
    double GetNoiseFigureDb() const;
    void SetTxPowerDbm(double powerDbm);
    double GetTxPowerDbm() const;
    void SetRlcMode(std::string mode);
    std::string GetRlcMode() const;
    void SetRlcStatusDelay(Time delay);
    Time GetRlcStatusDelay() const;

    bool TakesPipe(Direction direction) const;
    bool SendThroughPipe(Ptr<Packet> packet, uint16_t protocol);
    void LeavePipe(Ptr<Packet> packet, uint16_t protocol, Time sent);

    uint32_t m_ue{0};
    std::unique_ptr<UeRadio> m_radio;
    ByDirection<QueueSize> m_queueSizes;
    ByDirection<uint32_t> m_suggestedBytes{0, 0};
    bool m_fedByQueueDisc{false};
    std::unique_ptr<FlowControl> m_flowControl; ///< null without a queue disc and a radio uplink

    DataRate m_uplinkRate;
    Time m_uplinkDelay;
    std::unique_ptr<UplinkPipe> m_pipe;
    uint64_t m_inPipe{0};
};

} // namespace ns3::cran

#endif // CRAN_UE_NET_DEVICE_H
