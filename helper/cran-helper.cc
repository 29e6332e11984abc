// SPDX-License-Identifier: MIT

#include "cran-helper.h"

#include "cran-cell-free.h"
#include "cran-channel-recorder.h"
#include "cran-traces.h"

#include "ns3/cran-error.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-text.h"
#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <utility>

namespace ns3::cran
{

CranHelper::CranHelper()
    : m_controller("ns3::cran::WmmseController"),
      m_combiner("ns3::cran::PMmseCombiner"),
      m_association("ns3::cran::ClusterAssociation"),
      m_scheduler("ns3::cran::SumRateScheduler"),
      m_link("ns3::cran::ShannonLinkAdaptation"),
      m_channel("ns3::cran::OneRingChannelModel"),
      m_networkFactory("ns3::cran::RadioNetwork"),
      m_ap("ns3::cran::AccessPoint"),
      m_fronthaul("ns3::cran::FronthaulLink"),
      m_ue("ns3::cran::UeNetDevice"),
      m_csi("ns3::cran::CsiModel"),
      m_handover("ns3::cran::HandoverManager")
{
}

void
CranHelper::SetController(const ObjectFactory& factory)
{
    BeamformingController::Find(factory.GetTypeId().GetName());
    m_controller = factory;
}

void
CranHelper::UseCellFree()
{
    SetChannelModel(CellFreeSystem::CHANNEL);
    SetAssociation(CellFreeSystem::ASSOCIATION);
    SetController(CellFreeSystem::CONTROLLER);
    const std::map<std::string, ObjectFactory*> factories{{"AccessPoint", &m_ap},
                                                          {"UeNetDevice", &m_ue},
                                                          {"FronthaulLink", &m_fronthaul},
                                                          {"ChannelModel", &m_channel},
                                                          {"CsiModel", &m_csi},
                                                          {"RadioNetwork", &m_networkFactory}};
    const auto set = [&factories](const char* type, const char* name, const AttributeValue& value) {
        if (!HasNewDefault(Concat("ns3::cran::", type, "::", name)))
        {
            factories.at(type)->Set(name, value);
        }
    };
    for (const auto& [type, name, text] : CellFreeSystem::ATTRIBUTES)
    {
        // ns-3 cannot read infinity from text.
        ParseNumber(text) == HUGE_VAL ? set(type, name, DoubleValue(HUGE_VAL))
                                      : set(type, name, StringValue(text));
    }
    set("ChannelModel", "Wrap", DoubleValue(CellFreeSystem::SIDE_METRES));
}

void
CranHelper::SetCombiner(const ObjectFactory& factory)
{
    Combiner::Find(factory.GetTypeId().GetName());
    m_combiner = factory;
}

void
CranHelper::SetChannelAttribute(const std::string& name, const AttributeValue& value)
{
    m_channelModel ? m_channelModel->SetAttribute(name, value) : m_channel.Set(name, value);
}

void
CranHelper::SetChannelModel(Ptr<ChannelModel> model)
{
    m_channelModel = model;
}

void
CranHelper::SetNetworkAttribute(const std::string& name, const AttributeValue& value)
{
    m_networkFactory.Set(name, value);
}

void
CranHelper::SetApAttribute(const std::string& name, const AttributeValue& value)
{
    m_ap.Set(name, value);
}

void
CranHelper::SetFronthaulAttribute(const std::string& name, const AttributeValue& value)
{
    m_fronthaul.Set(name, value);
}

void
CranHelper::SetUeAttribute(const std::string& name, const AttributeValue& value)
{
    m_ue.Set(name, value);
}

void
CranHelper::SetCsiAttribute(const std::string& name, const AttributeValue& value)
{
    m_csi.Set(name, value);
}

void
CranHelper::SetCsiModel(const std::string& type)
{
    m_csi.SetTypeId(CsiModel::Find(type));
}

void
CranHelper::SetHandoverAttribute(const std::string& name, const AttributeValue& value)
{
    m_handover.Set(name, value);
}

NetDeviceContainer
CranHelper::Install(Ptr<Node> central, const NodeContainer& aps, const NodeContainer& ues)
{
    std::vector<ApSpec> specs;
    for (uint32_t n = 0; n < aps.GetN(); ++n)
    {
        specs.push_back({aps.Get(n)});
    }
    return Install(central, specs, ues);
}

NetDeviceContainer
CranHelper::Install(Ptr<Node> central, const std::vector<ApSpec>& aps, const NodeContainer& ues)
{
    if (!central || aps.empty() || ues.GetN() == 0)
    {
        throw Error("a network needs a central node, at least one AP and at least one UE");
    }
    const auto centralDevice = CreateObject<CentralNetDevice>();
    const Ptr<ChannelModel> channel =
        m_channelModel ? std::exchange(m_channelModel, nullptr) : m_channel.Create<ChannelModel>();
    const auto csi = m_csi.Create<CsiModel>();
    m_network = m_networkFactory.Create<RadioNetwork>();
    m_network->Setup(centralDevice,
                     channel,
                     csi,
                     m_link.Create<LinkAdaptation>(),
                     m_handover.Create<HandoverManager>(),
                     m_association.Create<Association>());
    central->AddDevice(centralDevice);

    std::vector<Ptr<CentralProcessor>> processors;
    for (const ApSpec& spec : aps)
    {
        if (spec.cluster >= aps.size())
        {
            throw Error("cluster ", spec.cluster, " leaves a gap; count clusters from 0");
        }
        while (processors.size() <= spec.cluster)
        {
            m_network->AddCluster(processors.emplace_back(CreateObject<CentralProcessor>()));
        }
        const auto ap = m_ap.Create<AccessPoint>();
        ap->Setup(spec.node, m_fronthaul.Create<FronthaulLink>(), spec.antenna);
        m_network->AddAp(ap, spec.cluster);
    }
    NetDeviceContainer devices(centralDevice);
    for (uint32_t n = 0; n < ues.GetN(); ++n)
    {
        const auto device = m_ue.Create<UeNetDevice>();
        ues.Get(n)->AddDevice(device);
        m_network->AddUe(device);
        devices.Add(device);
    }
    centralDevice->CreateQueues();
    // Controllers come last, so that one with random variables shifts none of the network's
    // streams.
    for (const auto& processor : processors)
    {
        processor->Setup(m_scheduler.Create<UeScheduler>(),
                         m_controller.Create<BeamformingController>());
        processor->SetCombiner(m_combiner.Create<Combiner>());
    }
    return devices;
}

Ptr<RadioNetwork>
CranHelper::GetNetwork() const
{
    if (!m_network)
    {
        throw Error("there is no network yet; call Install() first");
    }
    return m_network;
}

int64_t
CranHelper::AssignStreams(int64_t stream)
{
    return GetNetwork()->AssignStreams(stream);
}

void
CranHelper::EnableTraces(const std::string& folder)
{
    WriteTraces(GetNetwork(), folder);
}

void
CranHelper::EnablePcap(const std::string& folder)
{
    WritePcap(GetNetwork(), folder);
}

void
CranHelper::SaveChannels(const std::string& path)
{
    RecordChannels(GetNetwork(), path, Simulator::Now());
}

} // namespace ns3::cran
