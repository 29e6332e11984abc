// SPDX-License-Identifier: MIT

#include "cran-scheduling.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-uplink-selection.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

Scheduling::Scheduling(const RadioParts& parts,
                       Direction direction,
                       const HandoverManager& handover,
                       AccessRule& rule)
    : m_parts(parts),
      m_direction(direction),
      m_handover(handover),
      m_rule(rule),
      m_slotShare(1 - parts.Decay(parts.slot)),
      m_histories(parts.ues.size())
{
    for (uint32_t cluster = 0; cluster < parts.clusters.size(); ++cluster)
    {
        const int most = direction == Direction::UPLINK
                             ? MAX_PROBLEM_UES
                             : parts.clusters[cluster]->GetController()->Prepare(
                                   int(parts.portsOfCluster[cluster].size()),
                                   int(parts.ues.size()));
        m_mostUes.push_back(std::clamp(most, 1, MAX_PROBLEM_UES));
        m_contests.push_back({cluster, {}});
    }
}

void
Scheduling::List(uint32_t ue)
{
    if (!std::exchange(m_histories[ue].listed, true))
    {
        m_backlogged.insert(std::upper_bound(m_backlogged.begin(), m_backlogged.end(), ue), ue);
    }
}

bool
Scheduling::HasBacklog() const
{
    return std::any_of(m_backlogged.begin(), m_backlogged.end(), [this](uint32_t ue) {
        return m_parts.ues[ue]->bearers[m_direction].harq.GetBacklog() > 0;
    });
}

void
Scheduling::FindCandidates(Time now)
{
    m_busy.clear();
    std::size_t kept = 0;
    for (const uint32_t ue : m_backlogged)
    {
        Bearer& bearer = m_parts.ues[ue]->bearers[m_direction];
        History& history = m_histories[ue];
        history.listed = m_parts.ues[ue]->active && bearer.harq.GetBacklog() > 0;
        if (!history.listed)
        {
            continue;
        }
        m_backlogged[kept++] = ue;
        const uint32_t ap = m_handover.GetServingAp(ue);
        if (ap == HandoverManager::NO_AP || m_handover.GetResumption(ue) > now ||
            !bearer.harq.IsReady(*m_parts.link, now))
        {
            continue;
        }
        Contest& contest = m_contests[m_parts.clusterOfAp[ap]];
        if (contest.candidates.empty())
        {
            m_busy.push_back(&contest);
        }
        contest.candidates.push_back(
            {ue,
             ap,
             bearer.harq.GetBacklog(),
             history.averageRate * m_parts.Decay(now - history.lastScheduled),
             history.lastScheduled,
             now - bearer.buffer.GetHeadArrival()});
        contest.candidates.back().direction = m_direction;
    }
    m_backlogged.resize(kept);
}

void
Scheduling::SelectUplinkCandidates(std::vector<Candidate>& candidates) const
{
    ComplexMatrix channel(m_ports.size(), candidates.size());
    RealVector weights(candidates.size());
    for (Eigen::Index k = 0; k < channel.cols(); ++k)
    {
        const Candidate& candidate = candidates[k];
        channel.col(k) = std::sqrt(m_parts.ues[candidate.ue]->milliwatts) * candidate.GetChannel();
        weights[k] = candidate.weight;
    }
    const RealVector sqnr = RealVector::NullaryExpr(channel.rows(), [this](Eigen::Index i) {
        return m_parts.GetApOf(m_ports[i]).GetFronthaul()->GetSqnr();
    });
    std::size_t keptCount = 0;
    for (const int index : SelectUplinkUes(channel, sqnr, weights))
    {
        candidates[keptCount++] = candidates[index];
    }
    candidates.resize(keptCount);
}

void
Scheduling::Pick(Contest& contest, Slot& slot)
{
    const CentralProcessor& processor = *m_parts.clusters[contest.cluster];
    m_ports = m_parts.portsOfCluster[contest.cluster];
    const uint32_t wanted = processor.GetScheduler()->GetMaxUes(
        uint32_t(m_ports.size()),
        m_direction == Direction::UPLINK ? UeChoice::NONE
                                         : processor.GetController()->GetUeChoice());
    const uint32_t most = std::min(wanted, m_mostUes[contest.cluster]);
    if (wanted == UeScheduler::ALL && most == MAX_PROBLEM_UES && contest.candidates.size() > most &&
        !m_rule.IsExclusive())
    {
        throw Error("the scheduler takes all ",
                    contest.candidates.size(),
                    " backlogged UEs of a cluster, but a slot is limited to ",
                    MAX_PROBLEM_UES,
                    "; choose another scheduler, or set its MaxUes (--maxUes)");
    }
    processor.GetScheduler()->Pick(contest.candidates, most, m_rule.IsExclusive());
    if (m_direction == Direction::UPLINK && wanted == UeScheduler::ALL &&
        contest.candidates.size() > m_ports.size())
    {
        SelectUplinkCandidates(contest.candidates);
    }

    m_ues.clear();
    m_servingAps.clear();
    for (const Candidate& candidate : contest.candidates)
    {
        m_ues.push_back(candidate.ue);
        m_servingAps.push_back(candidate.servingAp);
        m_histories[candidate.ue] = {slot.decision, candidate.averageRate, true};
        slot.report.ues.push_back(
            {candidate.ue, contest.cluster, candidate.weight, 0, 0, 0, -1, 0, false});
    }
    m_parts.channel->Aim(m_ports, m_ues, m_servingAps);
    slot.transmissions.push_back({contest.cluster,
                                  Eigen::Index(slot.ports.size()),
                                  Eigen::Index(m_ports.size()),
                                  Eigen::Index(slot.ues.size()),
                                  Eigen::Index(m_ues.size()),
                                  nullptr});
    slot.ports.insert(slot.ports.end(), m_ports.begin(), m_ports.end());
    slot.ues.insert(slot.ues.end(), m_ues.begin(), m_ues.end());
    slot.picked.insert(slot.picked.end(), contest.candidates.begin(), contest.candidates.end());
    contest.candidates.clear();
}

void
Scheduling::Run(Slot& slot, Estimation& estimation, const Receiver& receiver)
{
    FindCandidates(slot.decision);
    if (!m_busy.empty())
    {
        m_rule.Rate(slot, m_busy, estimation, receiver);
    }
    for (Contest* contest : m_busy)
    {
        if (!contest->candidates.empty())
        {
            Pick(*contest, slot);
        }
    }
}

void
Scheduling::Account(const Slot& slot)
{
    for (const UeReport& report : slot.report.ues)
    {
        // Power that carried nothing still counts, or a fair scheduler would give it ever more.
        double& average = m_histories[report.ue].averageRate;
        if (report.bytes == 0)
        {
            average += m_slotShare * ShannonRate(report.predictedSinr);
        }
        else if (report.attempt == 0)
        {
            average += m_slotShare * 8 * report.bytes / m_parts.symbols;
        }
    }
}

} // namespace ns3::cran
