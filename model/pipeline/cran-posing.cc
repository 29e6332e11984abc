// SPDX-License-Identifier: MIT

#include "cran-posing.h"

#include "ns3/cran-ticker.h"

namespace ns3::cran
{

namespace
{

void
PosePorts(const RadioParts& parts,
          const Slot& slot,
          const Transmission& transmission,
          Problem& problem)
{
    problem.powerByAp = parts.powerByAp;
    problem.power.resize(transmission.ports);
    problem.sqnr.resize(transmission.ports);
    problem.aps.resize(transmission.ports);
    problem.ports.resize(transmission.ports);
    for (Eigen::Index i = 0; i < transmission.ports; ++i)
    {
        problem.ports[i] = slot.ports[transmission.firstPort + i].stream;
        problem.aps[i] = parts.channel->GetApOf(problem.ports[i]);
        const AccessPoint& ap = *parts.aps[problem.aps[i]];
        problem.power[i] = ap.GetMilliwatts() / ap.CountAntennas();
        problem.sqnr[i] = ap.GetFronthaul()->GetSqnr();
    }
}

void
PoseUes(const Slot& slot, const Transmission& transmission, Problem& problem)
{
    problem.weight.resize(transmission.ues);
    problem.ues.resize(transmission.ues);
    problem.backlogBytes.resize(transmission.ues);
    problem.delaySeconds.resize(transmission.ues);
    for (Eigen::Index k = 0; k < transmission.ues; ++k)
    {
        const Candidate& candidate = slot.picked[transmission.firstUe + k];
        problem.weight[k] = candidate.weight;
        problem.ues[k] = candidate.ue;
        problem.backlogBytes[k] = double(candidate.queuedBytes);
        problem.delaySeconds[k] = InSeconds(candidate.headOfLineDelay);
    }
    if (!slot.known.errorShapes.empty())
    {
        const auto first = slot.known.errorShapes.begin() + transmission.firstUe;
        problem.errorShapes.assign(first, first + transmission.ues);
    }
    else
    {
        problem.errorShapes.clear();
    }
}

/// Sets the mask and the pilots of a problem that has its ports and UEs.
void
PoseService(const RadioParts& parts, const Service& service, Problem& problem)
{
    const auto ues = Eigen::Index(problem.ues.size());
    if (service.serves.size() > 0)
    {
        problem.serves = service.serves(problem.aps, problem.ues);
    }
    if (!service.pilots.empty())
    {
        const double apNoise = parts.GetApNoise(problem.aps[0]);
        problem.pilots.resize(ues);
        problem.uplinkPower.resize(ues);
        for (Eigen::Index k = 0; k < ues; ++k)
        {
            const uint32_t ue = problem.ues[k];
            problem.pilots[k] = service.pilots[ue];
            problem.uplinkPower[k] = parts.ues[ue]->milliwatts * parts.GetNoise(ue) / apNoise;
        }
    }
}

} // namespace

void
PoseProblems(const RadioParts& parts,
             const Slot& slot,
             const Transmission& transmission,
             uint32_t bundle,
             std::vector<Problem>& problems)
{
    const auto& [cluster, firstPort, ports, firstUe, ues, solutions] = transmission;
    const uint32_t subbands = parts.channel->CountSubbands();
    problems.resize((subbands + bundle - 1) / bundle);
    Problem& shared = problems[0];
    PosePorts(parts, slot, transmission, shared);
    PoseUes(slot, transmission, shared);
    PoseService(parts, *slot.service, shared);
    shared.meanGain = slot.known.meanGain.block(firstPort, firstUe, ports, ues);
    shared.errorVariance = slot.known.errorVariance.block(firstPort, firstUe, ports, ues);
    shared.timeSeconds = InSeconds(slot.radiation);
    shared.channel.resize(ports, ues);
    std::fill(problems.begin() + 1, problems.end(), shared);
    for (uint32_t n = 0; n < problems.size(); ++n)
    {
        const uint32_t first = n * bundle;
        problems[n].subband = first + (std::min(bundle, subbands - first) - 1) / 2;
        problems[n].channel =
            slot.known.channel.block(firstPort,
                                     Eigen::Index(problems[n].subband * slot.ues.size()) + firstUe,
                                     ports,
                                     ues);
    }
}

} // namespace ns3::cran
