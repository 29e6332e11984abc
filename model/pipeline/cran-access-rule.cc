// SPDX-License-Identifier: MIT

#include "cran-access-rule.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// Every port of a cluster may serve any number of its UEs.
class JointRule : public AccessRule
{
  public:
    explicit JointRule(const RadioParts& parts)
        : m_parts(parts)
    {
    }

    void Rate(const Slot& slot,
              const std::vector<Contest*>& contests,
              Estimation& estimation,
              const Receiver& receiver) override
    {
        m_ports.clear();
        m_ues.clear();
        for (const Contest* contest : contests)
        {
            const std::vector<Beam>& ports = m_parts.portsOfCluster[contest->cluster];
            m_ports.insert(m_ports.end(), ports.begin(), ports.end());
            for (const Candidate& candidate : contest->candidates)
            {
                m_ues.push_back(candidate.ue);
            }
        }
        const bool uplink = slot.direction == Direction::UPLINK;
        m_powers.resize(Eigen::Index(m_ports.size()));
        for (Eigen::Index i = 0; i < m_powers.size(); ++i)
        {
            const AccessPoint& ap = m_parts.GetApOf(m_ports[i]);
            const double power = uplink ? 1 : ap.GetMilliwatts() / ap.CountAntennas();
            m_powers[i] = ap.GetFronthaul()->GetSqnr() > 0 ? power : 0;
        }
        const ComplexMatrix& known = estimation.Survey(slot, m_ports, m_ues).channel;
        const double lowest = m_parts.link->GetLowestSinr();
        const auto ues = Eigen::Index(m_ues.size());
        const Eigen::Index subbands = m_parts.channel->CountSubbands();
        m_snrs.resize(subbands);
        Eigen::Index row = 0;
        Eigen::Index column = 0;
        for (Contest* contest : contests)
        {
            const auto ports = Eigen::Index(m_parts.portsOfCluster[contest->cluster].size());
            std::size_t kept = 0;
            for (Candidate& candidate : contest->candidates)
            {
                candidate.knownChannel = &known(row, column + (subbands - 1) / 2 * ues);
                candidate.ports = ports;
                m_own = m_powers.segment(row, ports);
                for (Eigen::Index i = 0; slot.service->serves.size() > 0 && i < ports; ++i)
                {
                    m_own[i] *= double(
                        slot.service->serves(m_parts.channel->GetApOf(m_ports[row + i].stream),
                                             candidate.ue));
                }
                for (Eigen::Index band = 0; band < subbands; ++band)
                {
                    const auto heard =
                        known.col(band * ues + column).segment(row, ports).cwiseAbs2().array() *
                        m_own.array();
                    m_snrs[band] = uplink ? heard.sum() * m_parts.ues[candidate.ue]->milliwatts
                                          : std::pow(heard.sqrt().sum(), 2);
                }
                ++column;
                const bool reached = m_snrs.maxCoeff() >= lowest;
                m_snrs /= 1 + (uplink ? 0 : receiver.GetOutsideInterference(candidate.ue));
                candidate.soloRate = ShannonRate(GetEquivalentSinr(m_snrs));
                if (reached)
                {
                    contest->candidates[kept++] = candidate;
                }
            }
            contest->candidates.resize(kept);
            row += ports;
        }
    }

    bool IsExclusive() const override
    {
        return false;
    }

  private:
    const RadioParts& m_parts;
    std::vector<Beam> m_ports;
    std::vector<uint32_t> m_ues;
    RealVector m_powers; ///< of each port; in the uplink 1, or 0 without fronthaul
    RealVector m_own;    ///< the same for one UE, within its mask
    RealVector m_snrs;   ///< of one UE alone, in each sub-band
};

/// Each AP steers one beam at one of its own UEs. Handover has set aside those out of reach.
class SteeredRule : public AccessRule
{
  public:
    explicit SteeredRule(const RadioParts& parts)
        : m_parts(parts)
    {
    }

    void Rate(const Slot& slot,
              const std::vector<Contest*>& contests,
              Estimation& /*estimation*/,
              const Receiver& /*receiver*/) override
    {
        // Until the beams are aimed, all that is known is what each would give if aimed at the UE.
        std::size_t size = 0;
        for (const Contest* contest : contests)
        {
            size += contest->candidates.size() * m_parts.portsOfCluster[contest->cluster].size();
        }
        m_amplitudes.resize(size);
        const bool uplink = slot.direction == Direction::UPLINK;
        Complex* next = m_amplitudes.data();
        for (Contest* contest : contests)
        {
            for (Candidate& candidate : contest->candidates)
            {
                const double noise = uplink ? m_parts.GetApNoise(candidate.servingAp)
                                            : m_parts.GetNoise(candidate.ue);
                const double power = uplink ? m_parts.ues[candidate.ue]->milliwatts
                                            : m_parts.aps[candidate.servingAp]->GetMilliwatts();
                candidate.knownChannel = next;
                for (const Beam& port : m_parts.portsOfCluster[contest->cluster])
                {
                    const double gain =
                        m_parts.channel->GetMeanGainAt(port.stream, candidate.ue, slot.decision);
                    *next++ = std::sqrt(gain / noise);
                    if (port.stream == candidate.servingAp)
                    {
                        candidate.soloRate = ShannonRate(power * gain / noise);
                    }
                }
                candidate.ports = next - candidate.knownChannel;
            }
            // Coverage is the downlink's, and a UE sends with less power.
            const double least = uplink ? ShannonRate(m_parts.link->GetLowestSinr()) : 0;
            auto& candidates = contest->candidates;
            candidates.erase(std::remove_if(candidates.begin(),
                                            candidates.end(),
                                            [least](const Candidate& candidate) {
                                                return candidate.soloRate < least;
                                            }),
                             candidates.end());
        }
    }

    bool IsExclusive() const override
    {
        return true;
    }

  private:
    const RadioParts& m_parts;
    std::vector<Complex> m_amplitudes;
};

} // namespace

std::unique_ptr<AccessRule>
CreateAccessRule(const RadioParts& parts)
{
    if (parts.channel->IsSteered())
    {
        return std::make_unique<SteeredRule>(parts);
    }
    return std::make_unique<JointRule>(parts);
}

} // namespace ns3::cran
