// SPDX-License-Identifier: MIT

#include "cran-pilot-estimator.h"

#include "ns3/cran-ap-blocks.h"
#include "ns3/cran-gaussians.h"

#include <Eigen/Cholesky>
#include <algorithm>

namespace ns3::cran
{

PilotEstimator::PilotEstimator(uint32_t pilots)
    : m_pilots(pilots)
{
}

void
PilotEstimator::Assign(const PilotPlan& plan)
{
    std::vector<std::vector<uint32_t>> senders(m_pilots.size());
    for (uint32_t ue = 0; ue < plan.pilots.size(); ++ue)
    {
        if (plan.pilots[ue] >= 0)
        {
            senders[plan.pilots[ue]].push_back(ue);
        }
    }
    const bool sameLevels =
        plan.ueMilliwatts == m_plan.ueMilliwatts && plan.apNoise == m_plan.apNoise;
    for (std::size_t pilot = 0; pilot < m_pilots.size(); ++pilot)
    {
        if (!sameLevels || m_pilots[pilot].ues != senders[pilot])
        {
            m_pilots[pilot] = {senders[pilot], std::vector<Filter>(senders[pilot].size())};
        }
    }
    m_plan = plan;
}

void
PilotEstimator::FitUncorrelated(Pilot& pilot) const
{
    // The others are summed apart from each UE, because a difference would lose a small error.
    RealVector before = m_noise;
    for (std::size_t n = 0; n < pilot.ues.size(); ++n)
    {
        pilot.filters[n].known.errorVariance = before;
        before += GetEnergy(pilot.ues[n]) * pilot.filters[n].known.meanGain;
    }
    RealVector after = RealVector::Zero(m_noise.size());
    for (std::size_t n = pilot.ues.size(); n-- > 0;)
    {
        ChannelEstimate& known = pilot.filters[n].known;
        const RealVector share = known.meanGain.cwiseQuotient(before);
        pilot.filters[n].weights = std::sqrt(GetEnergy(pilot.ues[n])) * share;
        pilot.filters[n].noiseVariance =
            GetEnergy(pilot.ues[n]) * share.cwiseAbs2().cwiseProduct(m_noise);
        known.errorVariance =
            share.cwiseProduct(known.errorVariance + after) + m_furtherError * known.meanGain;
        after += GetEnergy(pilot.ues[n]) * known.meanGain;
    }
}

void
PilotEstimator::FitCorrelated(const ChannelModel& model, Pilot& pilot) const
{
    const ComplexMatrix none =
        ComplexMatrix::Zero(pilot.filters[0].correlations->rows(), m_noise.size());
    std::vector<ComplexMatrix> shapes(pilot.ues.size(), none);
    for (Filter& filter : pilot.filters)
    {
        filter.weights = none;
        filter.noiseVariance.resize(m_noise.size());
    }
    Eigen::LLT<ComplexMatrix> inverse;
    ComplexMatrix sum;
    ComplexMatrix solved;
    ComplexMatrix error;
    int first = 0;
    for (const int end : model.GetApEnds())
    {
        const int size = end - first;
        const auto own = [first, size](auto& blocks) { return blocks.block(0, first, size, size); };
        sum = m_noise[first] * ComplexMatrix::Identity(size, size);
        for (std::size_t n = 0; n < pilot.ues.size(); ++n)
        {
            own(shapes[n]) = sum;
            sum += GetEnergy(pilot.ues[n]) * own(*pilot.filters[n].correlations);
        }
        inverse.compute(sum);
        sum.setZero();
        for (std::size_t n = pilot.ues.size(); n-- > 0;)
        {
            Filter& filter = pilot.filters[n];
            solved = inverse.solve(own(*filter.correlations));
            own(filter.weights) = std::sqrt(GetEnergy(pilot.ues[n])) * solved.adjoint();
            filter.noiseVariance.segment(first, size) =
                m_noise[first] * own(filter.weights).rowwise().squaredNorm();
            own(shapes[n]) += sum;
            error.noalias() = solved.adjoint() * own(shapes[n]);
            error.diagonal().array() += m_furtherError * filter.known.meanGain(first);
            filter.known.errorVariance.middleRows(first, size) =
                error.diagonal().real().cwiseMax(0);
            own(shapes[n]) =
                (error + error.adjoint()) * (error(0).real() > 1e-300 ? 0.5 / error(0).real() : 0);
            sum += GetEnergy(pilot.ues[n]) * own(*filter.correlations);
        }
        first = end;
    }
    for (std::size_t n = 0; n < pilot.ues.size(); ++n)
    {
        pilot.filters[n].known.errorShapes = {
            std::make_shared<const ComplexMatrix>(std::move(shapes[n]))};
    }
}

void
PilotEstimator::Fit(const Sounding& sounding, Pilot& pilot)
{
    bool changed = false;
    for (std::size_t n = 0; n < pilot.ues.size(); ++n)
    {
        Filter& filter = pilot.filters[n];
        auto correlations = sounding.model.GetCorrelations(pilot.ues[n], sounding.radiation);
        if (correlations && correlations == filter.correlations)
        {
            continue;
        }
        const RealVector& gains = sounding.gains(pilot.ues[n]);
        if (correlations || filter.weights.size() == 0 || filter.known.meanGain != gains)
        {
            changed = true;
            filter.correlations = std::move(correlations);
            filter.known.Resize(gains.size(), 1, sounding.model.CountSubbands());
            filter.known.meanGain = gains;
        }
    }
    if (changed)
    {
        pilot.filters[0].correlations ? FitCorrelated(sounding.model, pilot)
                                      : FitUncorrelated(pilot);
    }
}

void
PilotEstimator::Observe(const Sounding& sounding, uint32_t pilot)
{
    const std::vector<uint32_t>& ues = m_pilots[pilot].ues;
    sounding.model.FillAged(sounding.time, sounding.radiation, sounding.ports, ues, m_channels);
    m_observed.resize(m_noise.size(), sounding.model.CountSubbands());
    DrawGaussians({sounding.key, pilot, uint64_t(sounding.time.GetTimeStep())},
                  m_observed.reshaped());
    for (Eigen::Index band = 0; band < m_observed.cols(); ++band)
    {
        m_observed.col(band).array() *= m_noise.array().sqrt();
        for (std::size_t n = 0; n < ues.size(); ++n)
        {
            m_observed.col(band) +=
                std::sqrt(GetEnergy(ues[n])) * m_channels.col(Eigen::Index(band * ues.size() + n));
        }
    }
}

std::size_t
PilotEstimator::GetIndexInPilot(uint32_t ue) const
{
    const std::vector<uint32_t>& ues = m_pilots[m_plan.pilots[ue]].ues;
    return std::lower_bound(ues.begin(), ues.end(), ue) - ues.begin();
}

const RealVector&
PilotEstimator::GetNoiseVariance(uint32_t ue) const
{
    return m_pilots[m_plan.pilots[ue]].filters[GetIndexInPilot(ue)].noiseVariance;
}

void
PilotEstimator::Estimate(const Sounding& sounding,
                         const std::vector<Beam>& beams,
                         const std::vector<uint32_t>& ues,
                         ChannelEstimate& known)
{
    m_noise.resize(Eigen::Index(sounding.ports.size()));
    for (uint32_t port = 0; port < m_noise.size(); ++port)
    {
        m_noise[port] = m_plan.apNoise[sounding.model.GetApOf(port)];
    }
    if (std::exchange(m_furtherError, sounding.furtherError) != sounding.furtherError)
    {
        for (Pilot& pilot : m_pilots)
        {
            pilot.filters.assign(pilot.ues.size(), {});
        }
    }
    m_order.clear();
    for (const uint32_t ue : ues)
    {
        m_order.emplace_back(m_plan.pilots[ue], m_order.size());
    }
    std::sort(m_order.begin(), m_order.end());
    int observed = -1;
    for (const auto& [number, column] : m_order)
    {
        Pilot& pilot = m_pilots.at(number);
        if (std::exchange(observed, number) != number)
        {
            Fit(sounding, pilot);
            Observe(sounding, number);
        }
        Filter& filter = pilot.filters[GetIndexInPilot(ues[column])];
        for (Eigen::Index band = 0; band < m_observed.cols(); ++band)
        {
            if (filter.correlations)
            {
                MultiplyApBlocks(filter.weights,
                                 sounding.model.GetApEnds(),
                                 &m_observed(0, band),
                                 &filter.known.channel(0, band));
            }
            else
            {
                filter.known.channel.col(band) = filter.weights.cwiseProduct(m_observed.col(band));
            }
        }
        known.SetUe(column, beams, filter.known);
    }
}

} // namespace ns3::cran
