// SPDX-License-Identifier: MIT

#include "cran-estimation.h"

#include <algorithm>

namespace ns3::cran
{

Estimation::Estimation(const RadioParts& parts, Ptr<CsiModel> csi)
    : m_parts(parts),
      m_csi(csi)
{
}

RealVector
Estimation::InvertNoises(const Slot& slot, const std::vector<Beam>& ports) const
{
    RealVector perNoise(ports.size());
    std::transform(ports.begin(), ports.end(), perNoise.begin(), [&](const Beam& port) {
        return 1 / (m_parts.GetApNoise(m_parts.channel->GetApOf(port.stream)) +
                    slot.backgroundMilliwatts);
    });
    return perNoise;
}

void
Estimation::Observe(const Slot& slot,
                    const std::vector<Beam>& ports,
                    const std::vector<uint32_t>& ues,
                    ChannelEstimate& known)
{
    m_csi->Observe(*m_parts.channel, slot.radiation, ports, ues, known);
    if (slot.direction == Direction::UPLINK)
    {
        const RealVector perNoise = InvertNoises(slot, ports);
        ScalePorts(known.channel, perNoise);
        known.meanGain.array().colwise() *= perNoise.array();
        known.errorVariance.array().colwise() *= perNoise.array();
        return;
    }
    for (Eigen::Index k = 0; k < known.meanGain.cols(); ++k)
    {
        if (const double noise = m_parts.GetNoise(ues[k]) + slot.backgroundMilliwatts; noise != 1)
        {
            known.ScaleUe(k, noise);
        }
    }
}

const ChannelEstimate&
Estimation::Survey(const Slot& slot,
                   const std::vector<Beam>& ports,
                   const std::vector<uint32_t>& ues)
{
    m_surveyed = slot.decision;
    m_ports = ports;
    m_ues = ues;
    Observe(slot, ports, ues, m_survey);
    return m_survey;
}

bool
Estimation::TakeFromSurvey(Slot& slot)
{
    const auto same = [](const Beam& a, const Beam& b) {
        return a.stream == b.stream && a.aim == b.aim;
    };
    if (m_surveyed != slot.decision ||
        !std::equal(m_ports.begin(), m_ports.end(), slot.ports.begin(), slot.ports.end(), same))
    {
        return false;
    }
    if (m_ues == slot.ues)
    {
        std::swap(slot.known, m_survey);
        return true;
    }
    // The slot's UEs are some of the survey's, in the same order.
    m_columns.clear();
    auto next = m_ues.begin();
    for (const uint32_t ue : slot.ues)
    {
        next = std::find(next, m_ues.end(), ue);
        m_columns.push_back(next - m_ues.begin());
    }

    slot.known.Select(m_survey, m_columns);
    return true;
}

void
Estimation::Run(Slot& slot)
{
    if (!TakeFromSurvey(slot))
    {
        Observe(slot, slot.ports, slot.ues, slot.known);
    }
    slot.knownIsTrue = m_csi->IsIdeal();
    if (slot.knownIsTrue)
    {
        return;
    }
    m_parts.channel->Fill(slot.radiation, slot.ports, slot.ues, slot.truth);
    if (slot.direction == Direction::UPLINK)
    {
        ScalePorts(slot.truth, InvertNoises(slot, slot.ports));
        return;
    }
    const auto ues = Eigen::Index(slot.ues.size());
    for (Eigen::Index k = 0; k < ues; ++k)
    {
        ScaleSubbands(slot.truth,
                      ues,
                      k,
                      m_parts.GetNoise(slot.ues[k]) + slot.backgroundMilliwatts);
    }
}

} // namespace ns3::cran
