// SPDX-License-Identifier: MIT

#include "cran-combining.h"

#include "cran-posing.h"

#include "ns3/cran-units.h"
#include "ns3/cran-uplink-reception.h"

#include <algorithm>

namespace ns3::cran
{

Combining::Combining(const RadioParts& parts)
    : m_parts(parts),
      m_interference(parts.channel->CountStreams())
{
}

void
Combining::ControlPowers(Slot& slot, const Transmission& transmission) const
{
    auto powers = slot.uplinkMilliwatts.segment(transmission.firstUe, transmission.ues);
    RealVector gains = RealVector::Zero(transmission.ues);
    for (Eigen::Index k = 0; k < transmission.ues; ++k)
    {
        const uint32_t ue = slot.ues[transmission.firstUe + k];
        powers[k] =
            slot.picked[transmission.firstUe + k].weight > 0 ? m_parts.ues[ue]->milliwatts : 0;
        for (Eigen::Index i = transmission.firstPort;
             m_parts.powerControl > 0 && i < transmission.firstPort + transmission.ports;
             ++i)
        {
            const bool serves =
                slot.sqnr[i] > 0 &&
                slot.service->Serves(m_parts.channel->GetApOf(slot.ports[i].stream), ue);
            gains[k] += serves ? slot.known.meanGain(i, transmission.firstUe + k) : 0;
        }
    }
    if (m_parts.powerControl > 0)
    {
        const auto heard = gains.array() > 0 && powers.array() > 0;
        const double weakest = heard.select(gains, INF).minCoeff();
        powers =
            heard.select(powers.array() * (weakest / gains.array()).pow(m_parts.powerControl), 0)
                .eval();
    }
}

RealVector
Combining::EstimateInterference(const Slot& slot, const Transmission& transmission) const
{
    if (slot.knownIsTrue)
    {
        RealVector others = slot.uplinkMilliwatts;
        others.segment(transmission.firstUe, transmission.ues).setZero();
        return slot.known.meanGain.middleRows(transmission.firstPort, transmission.ports) * others;
    }
    return RealVector::NullaryExpr(transmission.ports, [&](Eigen::Index i) {
        return m_interference.GetWidebandPower(slot.ports[transmission.firstPort + i].stream);
    });
}

void
Combining::Combine(const Slot& slot, Transmission& transmission)
{
    const auto& [cluster, firstPort, ports, firstUe, ues, earlier] = transmission;
    PoseProblems(m_parts, slot, transmission, 1, m_problems);
    // The mean of what the UEs of other clusters add is part of the noise.
    const bool shared =
        (slot.knownIsTrue ? slot.transmissions.size() : m_parts.clusters.size()) > 1;
    RealVector perNoise;
    if (shared)
    {
        perNoise = (1 + EstimateInterference(slot, transmission).array()).inverse();
    }
    std::vector<Solution> solutions;
    for (Problem& problem : m_problems)
    {
        problem.sqnr = slot.sqnr.segment(firstPort, ports);
        problem.uplinkPower = slot.uplinkMilliwatts.segment(firstUe, ues);
        if (shared)
        {
            ScalePorts(problem.channel, perNoise);
            problem.meanGain.array().colwise() *= perNoise.array();
            problem.errorVariance.array().colwise() *= perNoise.array();
        }
        solutions.push_back(
            {m_parts.clusters[cluster]->GetCombiner()->CombineChecked(problem), {}});
        if (shared)
        {
            ScalePorts(solutions.back().beams, perNoise);
        }
    }
    transmission.solutions = std::make_shared<const std::vector<Solution>>(std::move(solutions));
}

void
Combining::PredictFromEstimate(Slot& slot) const
{
    const auto ueCount = Eigen::Index(slot.ues.size());
    slot.predictedSinrs.resize(m_parts.channel->CountSubbands(), ueCount);
    for (const auto& [cluster, firstPort, ports, firstUe, ues, solutions] : slot.transmissions)
    {
        const RealVector powers = slot.uplinkMilliwatts.segment(firstUe, ues);
        const RealMatrix errorVariance =
            slot.known.errorVariance.block(firstPort, firstUe, ports, ues);
        const RealVector errorPowers = errorVariance * powers;
        for (Eigen::Index band = 0; band < slot.predictedSinrs.rows(); ++band)
        {
            UplinkSignals signals{
                slot.known.channel.block(firstPort, band * ueCount + firstUe, ports, ues),
                powers,
                slot.sqnr.segment(firstPort, ports),
                errorPowers,
                errorVariance};
            for (Eigen::Index i = 0; i < ports; ++i)
            {
                signals.unknown[i] +=
                    m_interference.GetPower(slot.ports[firstPort + i].stream, band);
            }
            slot.predictedSinrs.row(band).segment(firstUe, ues) =
                signals.FindSinrs((*solutions)[band].beams, 0);
        }
    }
}

void
Combining::ComputeSinrs(const ComplexMatrix& channel, const Slot& slot, RealMatrix& sinrs) const
{
    const auto ueCount = Eigen::Index(slot.ues.size());
    sinrs.resize(m_parts.channel->CountSubbands(), ueCount);
    for (const auto& [cluster, firstPort, ports, firstUe, ues, solutions] : slot.transmissions)
    {
        for (Eigen::Index band = 0; band < sinrs.rows(); ++band)
        {
            const UplinkSignals signals{channel.block(firstPort, band * ueCount, ports, ueCount),
                                        slot.uplinkMilliwatts,
                                        slot.sqnr.segment(firstPort, ports),
                                        {}};
            sinrs.row(band).segment(firstUe, ues) =
                signals.FindSinrs((*solutions)[band].beams, firstUe);
        }
    }
}

void
Combining::MeasureInterference(const Slot& slot)
{
    const auto ueCount = Eigen::Index(slot.ues.size());
    RealMatrix powers = RealMatrix::Zero(m_parts.channel->CountSubbands(), slot.truth.rows());
    for (const auto& [cluster, firstPort, ports, firstUe, ues, solutions] : slot.transmissions)
    {
        RealVector others = slot.uplinkMilliwatts;
        others.segment(firstUe, ues).setZero();
        for (Eigen::Index band = 0; band < powers.rows(); ++band)
        {
            for (Eigen::Index k = 0; k < ueCount; ++k)
            {
                powers.row(band).segment(firstPort, ports) +=
                    others[k] * slot.truth.col(band * ueCount + k)
                                    .segment(firstPort, ports)
                                    .cwiseAbs2()
                                    .transpose();
            }
        }
    }
    std::vector<uint32_t> ports(slot.ports.size());
    std::transform(slot.ports.begin(), slot.ports.end(), ports.begin(), [](const Beam& port) {
        return port.stream;
    });
    m_interference.AddMeasurement(std::move(ports), std::move(powers));
}

void
Combining::Predict(Slot& slot)
{
    slot.sqnr.resize(Eigen::Index(slot.ports.size()));
    for (Eigen::Index i = 0; i < slot.sqnr.size(); ++i)
    {
        slot.sqnr[i] = m_parts.GetApOf(slot.ports[i]).GetFronthaul()->GetSqnr();
    }
    slot.uplinkMilliwatts.resize(Eigen::Index(slot.ues.size()));
    for (const Transmission& transmission : slot.transmissions)
    {
        ControlPowers(slot, transmission);
    }
    for (Transmission& transmission : slot.transmissions)
    {
        Combine(slot, transmission);
    }
    if (slot.knownIsTrue)
    {
        ComputeSinrs(slot.known.channel, slot, slot.predictedSinrs);
    }
    else
    {
        PredictFromEstimate(slot);
    }
}

void
Combining::Hear(Slot& slot)
{
    slot.sqnr(slot.silentPorts).setZero();
    for (std::size_t k = 0; k < slot.ues.size(); ++k)
    {
        slot.report.ues[k].milliwatts = m_parts.dataShare * slot.uplinkMilliwatts[Eigen::Index(k)];
    }
    for (Transmission& transmission : slot.transmissions)
    {
        const auto own = [&transmission](Eigen::Index port) {
            return port >= transmission.firstPort &&
                   port < transmission.firstPort + transmission.ports;
        };
        if (std::any_of(slot.silentPorts.begin(), slot.silentPorts.end(), own))
        {
            Combine(slot, transmission);
        }
    }
    if (slot.knownIsTrue && slot.silentPorts.empty())
    {
        slot.sinrs = slot.predictedSinrs;
    }
    else
    {
        ComputeSinrs(slot.knownIsTrue ? slot.known.channel : slot.truth, slot, slot.sinrs);
    }
    if (!slot.knownIsTrue && m_parts.clusters.size() > 1)
    {
        MeasureInterference(slot);
    }
}

} // namespace ns3::cran
