// SPDX-License-Identifier: MIT

#include "cran-precoding.h"

#include "cran-posing.h"

namespace ns3::cran
{

Precoding::Precoding(const RadioParts& parts)
    : m_parts(parts),
      m_problems(parts.clusters.size())
{
}

void
Precoding::Pose(const Slot& slot,
                const Transmission& transmission,
                const Receiver& receiver,
                std::vector<Problem>& problems) const
{
    PoseProblems(m_parts, slot, transmission, m_parts.bundle, problems);
    for (Problem& problem : problems)
    {
        for (int k = 0; k < problem.Ues(); ++k)
        {
            // What other clusters have lately added is part of the noise.
            if (const double noise = 1 + receiver.GetOutsideInterference(problem.ues[k]);
                noise != 1)
            {
                problem.channel.col(k) *= 1 / std::sqrt(noise);
                problem.meanGain.col(k) *= 1 / noise;
                problem.errorVariance.col(k) *= 1 / noise;
            }
        }
    }
}

void
Precoding::Run(Slot& slot, const Receiver& receiver)
{
    for (Transmission& transmission : slot.transmissions)
    {
        auto& batches = m_problems[transmission.cluster];
        std::vector<Problem>& problems =
            batches.at(std::min<std::size_t>(transmission.ues, batches.size()) - 1);
        Pose(slot, transmission, receiver, problems);
        transmission.solutions = m_parts.clusters[transmission.cluster]->Decide(problems);
    }
}

void
Precoding::Report(const Slot& slot)
{
    m_outcome.start = slot.radiation;
    for (const Transmission& transmission : slot.transmissions)
    {
        const auto first = slot.report.ues.begin() + transmission.firstUe;
        m_outcome.ues.assign(first, first + transmission.ues);
        m_parts.clusters[transmission.cluster]->GetController()->HearOutcome(m_outcome);
    }
}

} // namespace ns3::cran
