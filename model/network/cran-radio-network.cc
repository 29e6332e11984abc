// SPDX-License-Identifier: MIT

#include "cran-radio-network.h"

#include "cran-central-net-device.h"
#include "cran-ue-net-device.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-slot-pipeline.h"
#include "ns3/cran-ticker.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::cran
{

RadioNetwork::RadioNetwork()
    : m_parts(std::make_unique<RadioParts>())
{
}

RadioNetwork::~RadioNetwork() = default;

void
RadioNetwork::Setup(Ptr<CentralNetDevice> central,
                    Ptr<ChannelModel> channel,
                    Ptr<CsiModel> csi,
                    Ptr<LinkAdaptation> link,
                    Ptr<HandoverManager> handover,
                    Ptr<Association> association)
{
    RequireNotStarted();
    m_central = central;
    m_central->SetNetwork(this);
    m_parts->channel = channel;
    m_parts->link = link;
    m_csi = csi;
    m_handover = handover;
    m_association = association;
}

void
RadioNetwork::RequireNotStarted() const
{
    if (HasStarted())
    {
        throw Error("a network cannot be changed once it runs; install every UE first, and use "
                    "UeNetDevice::SetActive");
    }
}

uint32_t
RadioNetwork::AddCluster(Ptr<CentralProcessor> processor)
{
    RequireNotStarted();
    m_parts->clusters.push_back(processor);
    m_parts->portsOfCluster.emplace_back();
    return CountClusters() - 1;
}

void
RadioNetwork::AddAp(Ptr<AccessPoint> ap, uint32_t cluster)
{
    RequireNotStarted();
    if (cluster >= CountClusters())
    {
        throw Error("there is no cluster ", cluster);
    }
    const uint32_t first = m_parts->channel->CountStreams();
    if (first + ap->CountAntennas() > MAX_STREAMS)
    {
        throw Error("a network is limited to ", MAX_STREAMS, " AP antennas or steered arrays");
    }
    for (uint32_t antenna = 0; antenna < ap->CountAntennas(); ++antenna)
    {
        m_parts->portsOfCluster[cluster].push_back({first + antenna, 0});
    }
    m_parts->aps.push_back(ap);
    m_parts->clusterOfAp.push_back(cluster);
    m_parts->channel->AddAp(ap->GetNode(), ap->CountAntennas(), ap->GetAntenna());
}

void
RadioNetwork::AddUe(Ptr<UeNetDevice> ue)
{
    RequireNotStarted();
    if (CountUes() == MAX_NETWORK_UES)
    {
        throw Error("a network is limited to ", MAX_NETWORK_UES, " UEs");
    }
    m_parts->ues.push_back(&ue->Join(this, CountUes()));
    m_parts->channel->AddUe(ue->GetNode());
    m_ues.push_back(ue);
}

void
RadioNetwork::Start()
{
    if (HasStarted())
    {
        return;
    }
    RadioParts& parts = *m_parts;
    if (parts.aps.empty() || m_ues.empty())
    {
        throw Error("a network needs at least one AP and one UE");
    }
    for (uint32_t cluster = 0; cluster < CountClusters(); ++cluster)
    {
        if (parts.portsOfCluster[cluster].empty())
        {
            throw Error("cluster ", cluster, " has no AP");
        }
    }
    parts.bandwidthHz = m_bandwidth;
    parts.slot = m_slotDuration;
    parts.symbols = m_bandwidth * m_slotDuration.GetSeconds();
    parts.bundle = m_bundle;
    parts.dataShare = 1 - m_csi->GetPilotOverhead(m_slotDuration);
    parts.uplinkShare = parts.radioUplink ? m_uplinkShare : 0;
    parts.powerControl = m_powerControl;
    parts.averagingTime = m_averagingTime;
    parts.central = m_central->GetNode();
    if (parts.symbols < 8)
    {
        throw Error("Bandwidth times SlotDuration is ",
                    parts.symbols,
                    " symbols, too few to carry a byte");
    }
    parts.link->Start(m_bandwidth, m_slotDuration);
    m_pipeline = std::make_unique<SlotPipeline>(
        parts,
        SlotPipeline::Setup{m_csi,
                            m_handover,
                            m_association,
                            m_errorKey,
                            m_timingAdvance,
                            [this](const SlotReport& report) { OnDecided(report); },
                            [this](const SlotReport& report) { OnEnded(report); }});
    MarkStarted();
    CheckUnits();
    NoteUnusedUplink();
    FollowLinkStates();
    for (const auto& ue : m_ues)
    {
        ue->ApplyQueueSize();
    }
}

Service
RadioNetwork::GetService()
{
    Start();
    return m_pipeline->GetService();
}

Time
RadioNetwork::GetLead()
{
    Start();
    return m_pipeline->GetLead();
}

std::vector<Complex>
RadioNetwork::GetChannel(bool overNoise)
{
    const Time radiation = Simulator::Now() + GetLead();
    ChannelModel& model = *m_parts->channel;
    if (model.IsSteered())
    {
        throw Error("steered arrays have no channel of their own: it depends on their aims");
    }
    std::vector<Beam> ports;
    while (ports.size() < model.CountStreams())
    {
        ports.push_back({uint32_t(ports.size()), 0});
    }
    std::vector<uint32_t> ues(CountUes());
    std::iota(ues.begin(), ues.end(), 0);
    ComplexMatrix channel;
    model.Fill(radiation, ports, ues, channel);
    std::vector<Complex> values;
    values.reserve(channel.size());
    for (Eigen::Index first = 0; first < channel.cols(); first += CountUes())
    {
        for (const Beam& port : ports)
        {
            for (const uint32_t ue : ues)
            {
                values.push_back(channel(port.stream, first + ue) /
                                 (overNoise ? std::sqrt(m_parts->GetNoise(ue)) : 1));
            }
        }
    }
    return values;
}

void
RadioNetwork::FollowLinkStates()
{
    const auto followUe = [this](uint32_t ue, bool covered) {
        m_ues[ue]->SetLinkUp(covered && m_ues[ue]->IsActive());
    };
    m_handover->TraceConnectWithoutContext("Coverage", Callback<void, uint32_t, bool>(followUe));
    for (uint32_t ue = 0; ue < CountUes(); ++ue)
    {
        followUe(ue, m_handover->GetServingAp(ue) != HandoverManager::NO_AP);
    }
    const auto followCentral = [this](bool) {
        m_central->SetLinkUp(
            std::any_of(m_parts->aps.begin(), m_parts->aps.end(), [](const auto& ap) {
                return ap->GetFronthaul()->IsUp();
            }));
    };
    for (const auto& ap : m_parts->aps)
    {
        ap->GetFronthaul()->TraceConnectWithoutContext("State",
                                                       Callback<void, bool>(followCentral));
    }
    followCentral(true);
}

bool
RadioNetwork::Enqueue(Direction direction, uint32_t ue, Ptr<Packet> packet, uint16_t protocol)
{
    Start();
    UeRadio& radio = *m_parts->ues[ue];
    if (!radio.active || m_parts->GetShare(direction) == 0)
    {
        GetSender(direction, ue)
            .Drop(packet, ue, radio.active ? DropReason::NO_SLOTS : DropReason::DETACHED);
        return false;
    }
    if (!radio.bearers[direction].buffer.Enqueue(packet, protocol))
    {
        return false;
    }
    m_pipeline->Wake(direction, ue);
    return true;
}

CranNetDevice&
RadioNetwork::GetSender(Direction direction, uint32_t ue) const
{
    return direction == Direction::UPLINK ? static_cast<CranNetDevice&>(*m_ues[ue]) : *m_central;
}

CranNetDevice&
RadioNetwork::GetReceiver(Direction direction, uint32_t ue) const
{
    return GetSender(direction == Direction::UPLINK ? Direction::DOWNLINK : Direction::UPLINK, ue);
}

void
RadioNetwork::NoteServed(Direction direction, uint32_t ue, uint32_t bytes)
{
    direction == Direction::UPLINK ? m_ues[ue]->NoteServed(bytes)
                                   : m_central->NoteServed(ue, bytes);
}

void
RadioNetwork::OnDecided(const SlotReport& report)
{
    for (const UeReport& ue : report.ues)
    {
        NoteServed(report.direction, ue.ue, ue.attempt == 0 ? ue.bytes : 0);
    }
}

void
RadioNetwork::OnEnded(const SlotReport& report)
{
    for (const UeReport& ue : report.ues)
    {
        if (PacketBuffer& buffer = m_parts->ues[ue.ue]->bearers[report.direction].buffer;
            buffer.HasWhole())
        {
            CranNetDevice& receiver = GetReceiver(report.direction, ue.ue);
            Simulator::ScheduleWithContext(receiver.GetNode()->GetId(),
                                           Time(),
                                           &CranNetDevice::Deliver,
                                           &receiver,
                                           &buffer,
                                           GetSender(report.direction, ue.ue).GetAddress(),
                                           ue.ue);
        }
        if (ue.bytes > 0 && !ue.decoded)
        {
            // What was dropped with the block has left the backlog.
            NoteServed(report.direction, ue.ue, 0);
        }
    }
    m_slotTrace(report);
}

int64_t
RadioNetwork::AssignStreams(int64_t stream)
{
    int64_t next = stream + m_errorKey.Assign(stream);
    next += m_csi->AssignStreams(next);
    next += m_parts->channel->AssignStreams(next);
    for (const auto& ap : m_parts->aps)
    {
        next += ap->GetFronthaul()->AssignStreams(next);
    }
    for (const auto& cluster : m_parts->clusters)
    {
        next += cluster->GetController()->AssignStreams(next);
    }
    return next - stream;
}

uint32_t
RadioNetwork::CountAps() const
{
    return uint32_t(m_parts->aps.size());
}

uint32_t
RadioNetwork::CountUes() const
{
    return uint32_t(m_ues.size());
}

uint32_t
RadioNetwork::CountClusters() const
{
    return uint32_t(m_parts->clusters.size());
}

Ptr<AccessPoint>
RadioNetwork::GetAp(uint32_t ap) const
{
    return m_parts->aps.at(ap);
}

uint32_t
RadioNetwork::GetClusterOfAp(uint32_t ap) const
{
    return m_parts->clusterOfAp.at(ap);
}

const Ptr<UeNetDevice>&
RadioNetwork::GetUe(uint32_t ue) const
{
    return m_ues.at(ue);
}

Ptr<CentralProcessor>
RadioNetwork::GetCluster(uint32_t cluster) const
{
    return m_parts->clusters.at(cluster);
}

const Ptr<CentralNetDevice>&
RadioNetwork::GetCentral() const
{
    return m_central;
}

const Ptr<ChannelModel>&
RadioNetwork::GetChannelModel() const
{
    return m_parts->channel;
}

const Ptr<LinkAdaptation>&
RadioNetwork::GetLinkAdaptation() const
{
    return m_parts->link;
}

const Ptr<HandoverManager>&
RadioNetwork::GetHandoverManager() const
{
    return m_handover;
}

double
RadioNetwork::GetBandwidth() const
{
    return m_bandwidth;
}

Time
RadioNetwork::GetSlotDuration() const
{
    return m_slotDuration;
}

double
RadioNetwork::GetFronthaulSymbolRate() const
{
    return m_parts->link->GetFronthaulSymbolRate(m_bandwidth, m_slotDuration);
}

double
RadioNetwork::GetFullBacklogBytes() const
{
    return 6 * m_bandwidth * InSeconds(m_slotDuration);
}

std::size_t
RadioNetwork::GetNDevices() const
{
    return m_ues.size() + 1;
}

Ptr<NetDevice>
RadioNetwork::GetDevice(std::size_t index) const
{
    return index == 0 ? Ptr<NetDevice>(m_central) : Ptr<NetDevice>(m_ues.at(index - 1));
}

void
RadioNetwork::DoDispose()
{
    m_pipeline.reset();
    if (m_central)
    {
        m_handover->Dispose();
        m_parts->channel->Dispose();
    }
    for (const auto& ap : m_parts->aps)
    {
        ap->Dispose();
    }
    for (const auto& cluster : m_parts->clusters)
    {
        cluster->Dispose();
    }
    m_parts->central = nullptr;
    m_parts->ues.clear();
    m_central = nullptr;
    m_ues.clear();
    Channel::DoDispose();
}

} // namespace ns3::cran
