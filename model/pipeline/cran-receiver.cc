// SPDX-License-Identifier: MIT

#include "cran-receiver.h"

namespace ns3::cran
{

Receiver::Receiver(const RadioParts& parts)
    : m_parts(parts),
      m_interference(parts.ues.size())
{
}

void
Receiver::Listen(const ComplexMatrix& channel,
                 const RealMatrix* errorVariance,
                 Slot& slot,
                 RealMatrix& sinrs)
{
    const auto ues = Eigen::Index(slot.ues.size());
    sinrs.resize(m_parts.channel->CountSubbands(), ues);
    slot.interClusterPowers.resizeLike(sinrs);
    for (Eigen::Index band = 0; band < sinrs.rows(); ++band)
    {
        m_reception.Reset(ues);
        for (const Transmission& transmission : slot.transmissions)
        {
            const Solution& solution = (*transmission.solutions)[band / m_parts.bundle];
            m_reception.Add(channel.middleCols(band * ues, ues),
                            transmission.firstPort,
                            transmission.firstUe,
                            solution);
            if (errorVariance != nullptr)
            {
                m_reception.AddLeakage(*errorVariance,
                                       transmission.firstPort,
                                       transmission.firstUe,
                                       solution);
            }
        }
        for (Eigen::Index k = 0; k < ues; ++k)
        {
            slot.interClusterPowers(band, k) = m_reception.outside[k];
            if (errorVariance != nullptr)
            {
                m_reception.outside[k] = m_interference.GetPower(slot.ues[k], band);
            }
            sinrs(band, k) = m_reception.Sinr(k);
        }
    }
}

void
Receiver::Predict(Slot& slot)
{
    Listen(slot.known.channel,
           slot.knownIsTrue ? nullptr : &slot.known.errorVariance,
           slot,
           slot.predictedSinrs);
}

void
Receiver::CountPower(Slot& slot)
{
    const uint32_t subbands = m_parts.channel->CountSubbands();
    m_radiating.setOnes(Eigen::Index(slot.ports.size()));
    m_radiating(slot.silentPorts).setZero();
    for (const auto& [cluster, firstPort, ports, firstUe, ues, solutions] : slot.transmissions)
    {
        const auto radiating = m_radiating.segment(firstPort, ports);
        m_powers.setZero(ues);
        double noise = 0;
        for (uint32_t first = 0; first < subbands; first += m_parts.bundle)
        {
            const Solution& solution = (*solutions)[first / m_parts.bundle];
            const double share = double(std::min(m_parts.bundle, subbands - first)) / subbands;
            for (Eigen::Index k = 0; k < ues; ++k)
            {
                m_powers[k] += share * solution.beams.col(k).cwiseAbs2().dot(radiating);
            }
            noise += share * solution.omega.dot(radiating);
        }
        const double beams = m_powers.sum();
        for (Eigen::Index k = 0; k < ues; ++k)
        {
            slot.report.ues[firstUe + k].milliwatts =
                m_parts.dataShare * (beams + noise) *
                (beams > 0 ? m_powers[k] / beams : 1 / double(ues));
        }
    }
}

void
Receiver::Hear(Slot& slot)
{
    if (!slot.knownIsTrue || !slot.silentPorts.empty())
    {
        ComplexMatrix& channel = slot.knownIsTrue ? slot.known.channel : slot.truth;
        for (const Eigen::Index port : slot.silentPorts)
        {
            channel.row(port).setZero();
        }
        Listen(channel, nullptr, slot, slot.sinrs);
    }
    else
    {
        slot.sinrs = slot.predictedSinrs;
    }
    CountPower(slot);
    if (m_parts.clusters.size() > 1)
    {
        m_interference.AddMeasurement(slot.ues, slot.interClusterPowers);
    }
}

} // namespace ns3::cran
