// SPDX-License-Identifier: MIT

#ifndef CRAN_HELPER_H
#define CRAN_HELPER_H

#include "cran-internet.h"

#include "ns3/cran-central-net-device.h"
#include "ns3/cran-radio-network.h"
#include "ns3/cran-ue-net-device.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::cran
{

/**
 * @ingroup cran
 * Builds a cloud RAN. The defaults are the paper's: one cluster under WMMSE, the one-ring channel,
 * 20 dB, C = 10, ideal CSI and Shannon rates. Types go by TypeId name or by short name, and may be
 * followed by pairs of an attribute's name and value.
 */
class CranHelper
{
  public:
    CranHelper();

    /// Sets up the cell-free textbook's system. Later calls change it, and so do defaults that have
    /// been set.
    void UseCellFree();

    template <typename... Attributes>
    void SetController(const std::string& type, Attributes&&... attributes)
    {
        m_controller = ObjectFactory(BeamformingController::Find(type).GetName(),
                                     std::forward<Attributes>(attributes)...);
    }

    void SetController(const ObjectFactory& factory);

    /// Chooses what receives a radio uplink; by default p-mmse.
    template <typename... Attributes>
    void SetCombiner(const std::string& type, Attributes&&... attributes)
    {
        m_combiner =
            ObjectFactory(Combiner::Find(type).GetName(), std::forward<Attributes>(attributes)...);
    }

    void SetCombiner(const ObjectFactory& factory);

    template <typename... Attributes>
    void SetAssociation(const std::string& type, Attributes&&... attributes)
    {
        m_association = ObjectFactory(Association::Find(type).GetName(),
                                      std::forward<Attributes>(attributes)...);
    }

    template <typename... Attributes>
    void SetScheduler(const std::string& type, Attributes&&... attributes)
    {
        m_scheduler = ObjectFactory(UeScheduler::Find(type).GetName(),
                                    std::forward<Attributes>(attributes)...);
    }

    template <typename... Attributes>
    void SetLinkAdaptation(const std::string& type, Attributes&&... attributes)
    {
        m_link = ObjectFactory(LinkAdaptation::Find(type).GetName(),
                               std::forward<Attributes>(attributes)...);
    }

    template <typename... Attributes>
    void SetChannelModel(const std::string& type, Attributes&&... attributes)
    {
        m_channel = ObjectFactory(ChannelModel::Find(type).GetName(),
                                  std::forward<Attributes>(attributes)...);
        m_channelModel = nullptr;
    }

    /// Gives the next Install() a model that is already made.
    void SetChannelModel(Ptr<ChannelModel> model);

    /// Chooses the estimator, a CsiModel or a subclass; SetCsiAttribute() gives its attributes.
    void SetCsiModel(const std::string& type);

    void SetChannelAttribute(const std::string& name, const AttributeValue& value);
    void SetNetworkAttribute(const std::string& name, const AttributeValue& value);
    void SetApAttribute(const std::string& name, const AttributeValue& value);
    void SetFronthaulAttribute(const std::string& name, const AttributeValue& value);
    void SetUeAttribute(const std::string& name, const AttributeValue& value);
    void SetCsiAttribute(const std::string& name, const AttributeValue& value);
    void SetHandoverAttribute(const std::string& name, const AttributeValue& value);

    /// An AP to be installed.
    struct ApSpec
    {
        Ptr<Node> node;
        uint32_t cluster{0};         ///< counted from 0, without gaps
        Ptr<AntennaModel> antenna{}; ///< for a steered array
    };

    /// @return the central device, then one device for each UE; they belong on one subnet
    NetDeviceContainer Install(Ptr<Node> central,
                               const NodeContainer& aps,
                               const NodeContainer& ues);
    /// As above, with the APs in several clusters.
    NetDeviceContainer Install(Ptr<Node> central,
                               const std::vector<ApSpec>& aps,
                               const NodeContainer& ues);

    /// @return the network of the last Install(), for its parts and trace sources
    Ptr<RadioNetwork> GetNetwork() const;

    /// Fixes the random streams of the last network. @return how many it took
    int64_t AssignStreams(int64_t stream);

    /**
     * Writes packets.csv, slots.csv, fronthaul.csv and handovers.csv of the last network into a
     * folder. They appear at Simulator::Destroy(). Files that exist are refused.
     */
    void EnableTraces(const std::string& folder);

    /// Writes central.pcap and ueN.pcap of the last network into a folder, likewise.
    void EnablePcap(const std::string& folder);

    /**
     * Writes the last network's true channels from now on into a .npy, likewise: one problem for
     * each coherence time, or for each slot if they change within one.
     */
    void SaveChannels(const std::string& path);

  private:
    ObjectFactory m_controller;
    ObjectFactory m_combiner;
    ObjectFactory m_association;
    ObjectFactory m_scheduler;
    ObjectFactory m_link;
    ObjectFactory m_channel;
    ObjectFactory m_networkFactory;
    ObjectFactory m_ap;
    ObjectFactory m_fronthaul;
    ObjectFactory m_ue;
    ObjectFactory m_csi;
    ObjectFactory m_handover;
    Ptr<ChannelModel> m_channelModel;
    Ptr<RadioNetwork> m_network;
};

} // namespace ns3::cran

#endif // CRAN_HELPER_H
