// SPDX-License-Identifier: MIT

#ifndef CRAN_RADIO_NETWORK_H
#define CRAN_RADIO_NETWORK_H

#include "ns3/channel.h"
#include "ns3/cran-access-point.h"
#include "ns3/cran-association.h"
#include "ns3/cran-central-processor.h"
#include "ns3/cran-csi-model.h"
#include "ns3/cran-handover-manager.h"
#include "ns3/cran-link-adaptation.h"
#include "ns3/cran-slot-report.h"

namespace ns3::cran
{

/**
 * @defgroup cran Cloud RAN
 * Access points that transmit jointly over limited fronthaul, packet by packet.
 */

class CentralNetDevice;
class CranNetDevice;
class SlotPipeline;
class UeNetDevice;

/**
 * @ingroup cran
 * One carrier and all that shares it: clusters of APs, UEs, and the central device. It is the
 * ns-3 Channel of those devices, and joins them to the slot pipeline.
 */
class RadioNetwork : public Channel, public Startable
{
  public:
    static TypeId GetTypeId();
    using SlotCallback = void (*)(const SlotReport& report);

    RadioNetwork();
    ~RadioNetwork() override;

    void Setup(Ptr<CentralNetDevice> central,
               Ptr<ChannelModel> channel,
               Ptr<CsiModel> csi,
               Ptr<LinkAdaptation> link,
               Ptr<HandoverManager> handover,
               Ptr<Association> association);

    /// @return the new cluster's index
    uint32_t AddCluster(Ptr<CentralProcessor> processor);
    void AddAp(Ptr<AccessPoint> ap, uint32_t cluster);
    void AddUe(Ptr<UeNetDevice> ue);

    /// Fixes the layout and the timing. It happens by itself as the simulation starts.
    void Start();

    /// Queues a UE's packet for the radio. @return false if it was dropped
    bool Enqueue(Direction direction, uint32_t ue, Ptr<Packet> packet, uint16_t protocol);

    /// @return how many streams it took; the controllers' come last, so that they shift no others
    int64_t AssignStreams(int64_t stream);

    uint32_t CountAps() const;
    uint32_t CountUes() const;
    uint32_t CountClusters() const;
    Ptr<AccessPoint> GetAp(uint32_t ap) const;
    uint32_t GetClusterOfAp(uint32_t ap) const;
    const Ptr<UeNetDevice>& GetUe(uint32_t ue) const;
    Ptr<CentralProcessor> GetCluster(uint32_t cluster) const;

    /// @return the device that sends a UE's packets of a direction
    CranNetDevice& GetSender(Direction direction, uint32_t ue) const;
    CranNetDevice& GetReceiver(Direction direction, uint32_t ue) const;

    const Ptr<CentralNetDevice>& GetCentral() const;
    const Ptr<ChannelModel>& GetChannelModel() const;
    const Ptr<LinkAdaptation>& GetLinkAdaptation() const;
    const Ptr<HandoverManager>& GetHandoverManager() const;
    /// @return each UE's pilot and serving APs now; it starts the network
    Service GetService();

    /// @return the time from a decision until its slot radiates; it starts the network
    Time GetLead();

    /// @return the true channel of a slot that was decided now, by sub-band, then port, then UE; it
    /// starts the network
    /// @param overNoise whether it is divided by the root of each UE's noise, as controllers see it
    std::vector<Complex> GetChannel(bool overNoise);

    bool HasRadioUplink() const;
    double GetBandwidth() const;
    Time GetSlotDuration() const;

    /// @return the I/Q samples of one port that the fronthaul carries in a second of busy slots
    double GetFronthaulSymbolRate() const;

    /// @return a backlog that fills any slot: two slots at 24 bit/symbol
    double GetFullBacklogBytes() const;

    std::size_t GetNDevices() const override;
    /// @return the central device, then the UEs'
    Ptr<NetDevice> GetDevice(std::size_t index) const override;

  protected:
    void DoDispose() override;

  private:
    void RequireNotStarted() const;
    void SetUplink(std::string uplink);
    std::string GetUplink() const;
    void SetPowerLimit(std::string limit);
    std::string GetPowerLimit() const;
    void CheckUnits() const;
    void NoteUnusedUplink() const;
    void FollowLinkStates();
    void NoteServed(Direction direction, uint32_t ue, uint32_t bytes);
    void OnDecided(const SlotReport& report);
    void OnEnded(const SlotReport& report);

    double m_bandwidth{0};
    Time m_slotDuration;
    Time m_timingAdvance;
    uint32_t m_bundle{1};
    Time m_averagingTime;
    double m_uplinkShare{0};
    double m_powerControl{0};
    std::unique_ptr<RadioParts> m_parts;
    Ptr<CentralNetDevice> m_central;
    Ptr<CsiModel> m_csi;
    Ptr<HandoverManager> m_handover;
    Ptr<Association> m_association;
    std::vector<Ptr<UeNetDevice>> m_ues;
    StreamKey m_errorKey;
    std::unique_ptr<SlotPipeline> m_pipeline;
    TracedCallback<const SlotReport&> m_slotTrace;
};

} // namespace ns3::cran

#endif // CRAN_RADIO_NETWORK_H
