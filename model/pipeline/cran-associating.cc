// SPDX-License-Identifier: MIT

#include "cran-associating.h"

#include "ns3/cran-error.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-ticker.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

constexpr int64_t UNCOVERED = -1;
constexpr int64_t SWITCHED_OFF = -2;

} // namespace

Associating::Associating(const RadioParts& parts,
                         const HandoverManager& handover,
                         Ptr<Association> association,
                         Ptr<CsiModel> csi)
    : m_parts(parts),
      m_handover(handover),
      m_association(association),
      m_csi(csi),
      m_needed(association->HasMask() || csi->CountPilots() > 0)
{
    if (csi->CountPilots() > 0 && parts.channel->IsSteered())
    {
        throw Error("Pilots need a fading channel; that of steered arrays depends on their aim");
    }
    for (const auto& cluster : parts.clusters)
    {
        if (association->HasMask() && parts.GetShare(Direction::DOWNLINK) > 0)
        {
            cluster->GetController()->RequireMask();
        }
    }
    if (!m_needed)
    {
        NoteUnused(Association::GetTypeId(), "it needs --pilots or user-centric clusters");
    }
    association->MarkStarted();
}

bool
Associating::State::operator==(const State& other) const
{
    return std::tie(period, working, clusters, levels.ueMilliwatts, levels.apNoise) ==
           std::tie(other.period,
                    other.working,
                    other.clusters,
                    other.levels.ueMilliwatts,
                    other.levels.apNoise);
}

void
Associating::Read(Time radiation, State& state) const
{
    state.period = {CountPeriods(radiation, m_association->GetPeriod()),
                    m_parts.channel->HasDrops() ? m_parts.channel->FindRedraw(radiation) : Time()};
    state.working.clear();
    state.levels.apNoise.clear();
    for (uint32_t ap = 0; ap < m_parts.aps.size(); ++ap)
    {
        state.working.push_back(m_parts.aps[ap]->GetFronthaul()->GetSqnr() > 0);
        state.levels.apNoise.push_back(m_parts.GetApNoise(ap));
    }
    state.clusters.clear();
    state.levels.ueMilliwatts.clear();
    for (uint32_t ue = 0; ue < m_parts.ues.size(); ++ue)
    {
        const uint32_t ap = m_handover.GetServingAp(ue);
        const int64_t cluster = ap == HandoverManager::NO_AP ? UNCOVERED : m_parts.clusterOfAp[ap];
        state.clusters.push_back(m_parts.ues[ue]->active ? cluster : SWITCHED_OFF);
        state.levels.ueMilliwatts.push_back(m_parts.ues[ue]->milliwatts);
    }
}

void
Associating::Run(Time radiation)
{
    if (!m_needed)
    {
        return;
    }
    Read(radiation, m_present);
    if (!(m_present == m_reviewed))
    {
        m_reviewed = m_present;
        Review(radiation);
    }
}

std::vector<int>
Associating::AssignPilots(const RealMatrix& gains) const
{
    std::vector<int> senders;
    for (int ue = 0; ue < gains.cols(); ++ue)
    {
        if (m_reviewed.clusters[ue] != SWITCHED_OFF)
        {
            senders.push_back(ue);
        }
    }
    const Eigen::Map<const RealVector> milliwatts(m_reviewed.levels.ueMilliwatts.data(),
                                                  gains.cols());
    const int count = int(m_csi->CountPilots());
    const std::vector<int> chosen = m_association->AssignPilots(
        gains(Eigen::indexing::all, senders) * milliwatts(senders).eval().asDiagonal(),
        count);
    if (chosen.size() != senders.size() ||
        !std::all_of(chosen.begin(), chosen.end(), [count](int pilot) {
            return pilot >= 0 && pilot < count;
        }))
    {
        throw Error(m_association->GetInstanceTypeId().GetName(),
                    " must give each UE a pilot from 0 to ",
                    count - 1);
    }
    std::vector<int> pilots(gains.cols(), -1);
    for (std::size_t n = 0; n < senders.size(); ++n)
    {
        pilots[senders[n]] = chosen[n];
    }
    return pilots;
}

void
Associating::Review(Time radiation)
{
    RealMatrix gains =
        RealMatrix::Zero(Eigen::Index(m_parts.aps.size()), Eigen::Index(m_parts.ues.size()));
    for (uint32_t ue = 0; ue < gains.cols(); ++ue)
    {
        for (uint32_t ap = 0; ap < gains.rows() && m_reviewed.clusters[ue] != SWITCHED_OFF; ++ap)
        {
            gains(ap, ue) =
                m_reviewed.working[ap] ? m_parts.channel->GetStrength(ap, ue, radiation) : 0;
        }
    }
    Service service;
    if (m_csi->CountPilots() > 0)
    {
        PilotPlan plan = m_reviewed.levels;
        plan.pilots = service.pilots = AssignPilots(gains);
        m_csi->SetPilots(plan);
    }
    if (m_association->HasMask())
    {
        for (uint32_t ue = 0; ue < gains.cols(); ++ue)
        {
            for (uint32_t ap = 0; ap < gains.rows(); ++ap)
            {
                gains(ap, ue) *= double(m_reviewed.clusters[ue] == m_parts.clusterOfAp[ap]);
            }
        }
        service.serves = m_association->Choose(gains, service.pilots);
        if (service.serves.rows() != gains.rows() || service.serves.cols() != gains.cols())
        {
            throw Error(m_association->GetInstanceTypeId().GetName(),
                        " must give a mask of ",
                        gains.rows(),
                        " APs by ",
                        gains.cols(),
                        " UEs");
        }
    }
    m_service = std::make_shared<const Service>(std::move(service));
}

} // namespace ns3::cran
