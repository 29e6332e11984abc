// SPDX-License-Identifier: MIT

#include "cran-coding.h"

#include "ns3/cran-random.h"

namespace ns3::cran
{

namespace
{

/// @return a UE's SINRs in the sub-bands of its block, which are put in some memory
Eigen::VectorBlock<RealVector>
GatherAllocated(const Slot& slot, const RealMatrix& sinrs, Eigen::Index ue, RealVector& memory)
{
    memory.resize(sinrs.rows());
    Eigen::Index count = 0;
    for (Eigen::Index band = 0; band < sinrs.rows(); ++band)
    {
        memory[count] = sinrs(band, ue);
        count += slot.allocation(band, ue) ? 1 : 0;
    }
    return memory.head(count);
}

} // namespace

Coding::Coding(const RadioParts& parts, StreamKey& key)
    : m_parts(parts),
      m_key(key)
{
}

void
Coding::Allocate(Slot& slot)
{
    constexpr double WEAK_BEAM = 0.1; // of the UE's strongest
    const double lowest = m_parts.link->GetLowestSinr();
    const RealMatrix& sinrs = slot.predictedSinrs;
    slot.allocation.setConstant(sinrs.rows(), sinrs.cols(), true);
    if (slot.direction == Direction::UPLINK)
    {
        return;
    }
    m_powers.resize(sinrs.rows());
    for (const Transmission& transmission : slot.transmissions)
    {
        for (Eigen::Index k = 0; k < transmission.ues; ++k)
        {
            const auto own = sinrs.col(transmission.firstUe + k);

            if (own.minCoeff() >= lowest)
            {
                continue;
            }
            for (Eigen::Index band = 0; band < own.size(); ++band)
            {
                m_powers[band] =
                    (*transmission.solutions)[band / m_parts.bundle].beams.col(k).squaredNorm();
            }
            slot.allocation.col(transmission.firstUe + k) =
                own.array() >= lowest || m_powers.array() >= WEAK_BEAM * m_powers.maxCoeff();
        }
    }
}

void
Coding::Encode(Slot& slot)
{
    Allocate(slot);
    for (std::size_t k = 0; k < slot.ues.size(); ++k)
    {
        UeReport& report = slot.report.ues[k];
        report.predictedSinr = GetEquivalentSinr(slot.predictedSinrs.col(Eigen::Index(k)));
        const auto predicted =
            GatherAllocated(slot, slot.predictedSinrs, Eigen::Index(k), m_predicted);
        const TransportBlock* block =
            slot.blocks.emplace_back(m_parts.ues[report.ue]->bearers[slot.direction].harq.Send(
                *m_parts.link,
                slot.decision,
                predicted,
                m_parts.dataShare * double(predicted.size()) / double(slot.allocation.rows())));
        if (block != nullptr)
        {
            report.bytes = block->format.bytes;
            report.mcs = block->format.mcs;
            report.attempt = block->attempt;
        }
    }
}

void
Coding::Decode(Slot& slot)
{
    for (std::size_t k = 0; k < slot.ues.size(); ++k)
    {
        UeReport& report = slot.report.ues[k];
        report.sinr = GetEquivalentSinr(slot.sinrs.col(Eigen::Index(k)));
        if (slot.blocks[k] != nullptr)
        {
            const double draw =
                KeyedRandom{m_key.Get(), report.ue, uint64_t(slot.decision.GetTimeStep())}
                    .Uniform();
            const auto sinrs = GatherAllocated(slot, slot.sinrs, Eigen::Index(k), m_sinrs);
            report.decoded = m_parts.ues[report.ue]->bearers[slot.direction].harq.Receive(
                *m_parts.link,
                *slot.blocks[k],
                GatherAllocated(slot, slot.predictedSinrs, Eigen::Index(k), m_predicted),
                sinrs,
                m_parts.dataShare * double(sinrs.size()) / double(slot.allocation.rows()),
                draw);
        }
    }
}

} // namespace ns3::cran
