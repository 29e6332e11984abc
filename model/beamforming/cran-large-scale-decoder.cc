// SPDX-License-Identifier: MIT

#include "cran-large-scale-decoder.h"

#include "cran-receive-vectors.h"

#include <Eigen/Cholesky>
#include <algorithm>

namespace ns3::cran
{

void
LargeScaleDecoder::Statistics::MoveTo(const std::vector<uint32_t>& serving)
{
    const auto count = Eigen::Index(serving.size());
    Statistics moved{serving,
                     senders,
                     RealVector::Zero(count),
                     RealVector::Zero(count),
                     ComplexMatrix::Zero(count, gains.cols())};
    for (Eigen::Index row = 0; row < count; ++row)
    {
        if (const Eigen::Index old = std::find(aps.begin(), aps.end(), serving[row]) - aps.begin();
            old < samples.size())
        {
            moved.samples[row] = samples[old];
            moved.powers[row] = powers[old];
            moved.gains.row(row) = gains.row(old);
        }
    }
    *this = std::move(moved);
}

Eigen::Index
LargeScaleDecoder::Statistics::FindSender(uint32_t ue)
{
    const Eigen::Index column = std::find(senders.begin(), senders.end(), ue) - senders.begin();
    if (column == gains.cols())
    {
        senders.push_back(ue);
        gains.conservativeResize(samples.size(), column + 1);
        gains.col(column).setZero();
    }
    return column;
}

void
LargeScaleDecoder::Statistics::Prune()
{
    for (Eigen::Index column = gains.cols() - 1; column > 0; --column)
    {
        if ((gains.col(column).cwiseAbs2().array() <= 1e-12 * powers.array()).all())
        {
            gains.col(column) = gains.rightCols(1);
            gains.conservativeResize(Eigen::NoChange, gains.cols() - 1);
            senders[column] = senders.back();
            senders.pop_back();
        }
    }
}

ComplexMatrix
LargeScaleDecoder::Statistics::FindWeights() const
{
    // (diag(spread) + G G^H)^-1 g_0, where G has the other senders' gains, by the inversion lemma.
    const RealVector spread = (powers - gains.rowwise().squaredNorm()).cwiseMax(1e-14 * powers);
    const ComplexMatrix scaled =
        (spread.array() > 1e-300).select(spread.array().inverse(), 0).matrix().asDiagonal() * gains;
    const Eigen::Index others = gains.cols() - 1;
    ComplexMatrix inner = gains.rightCols(others).adjoint().lazyProduct(scaled);
    inner.rightCols(others).diagonal().array() += 1;
    return scaled.col(0) -
           scaled.rightCols(others) * inner.rightCols(others).llt().solve(inner.col(0));
}

void
LargeScaleDecoder::MeasurePowers(const Problem& problem,
                                 const RealVector& uplinkPowers,
                                 const ComplexMatrix& vectors)
{
    const RealVector received = FindReceivedPowers(problem, uplinkPowers);
    m_powers.resize(problem.Streams(), problem.Ues());
    const ComplexMatrix errors = problem.SumErrors(uplinkPowers);
    ComplexMatrix covariance;
    ComplexMatrix weighted;
    for (int first = 0, size = 0; first < problem.Streams(); first += size)
    {
        size = problem.EndOfAp(first) - first;
        weighted = problem.channel.middleRows(first, size) * uplinkPowers.asDiagonal();
        covariance.noalias() = weighted * problem.channel.middleRows(first, size).adjoint();
        covariance += errors.block(0, first, size, size);
        const auto sqnr = problem.sqnr.segment(first, size).array();
        covariance.diagonal().real().array() +=
            1 + (sqnr > 0).select(received.segment(first, size).array() / sqnr, 0);
        for (int k = 0; k < problem.Ues(); ++k)
        {
            const auto vector = vectors.col(k).segment(first, size);
            m_powers(first, k) =
                vector.isZero(0) ? 0 : vector.dot(covariance.lazyProduct(vector)).real();
        }
    }
}

void
LargeScaleDecoder::Weigh(const Problem& problem, ComplexMatrix& vectors)
{
    constexpr double MEMORY = 200;
    const RealVector uplinkPowers = GetUplinkPowers(problem);
    MeasurePowers(problem, uplinkPowers, vectors);
    const auto name = [&problem](int ue) {
        return problem.ues.empty() ? uint32_t(ue) : problem.ues[ue];
    };
    std::vector<std::pair<int, int>>
        spans; // the first port and the size of each AP that serves the UE
    std::vector<uint32_t> aps;
    for (int k = 0; k < problem.Ues(); ++k)
    {
        spans.clear();
        aps.clear();
        for (int first = 0, end = 0; first < problem.Streams(); first = end)
        {
            end = problem.EndOfAp(first);
            if (m_powers(first, k) > 0)
            {
                spans.emplace_back(first, end - first);
                aps.push_back(problem.aps.empty() ? first : problem.aps[first]);
            }
        }
        Statistics& own = m_ues[name(k)];
        if (own.aps != aps)
        {
            own.MoveTo(aps);
        }
        own.FindSender(name(k));
        own.samples = (own.samples.array() + 1).min(MEMORY);
        const RealVector kept = 1 - own.samples.array().inverse();
        own.gains = kept.asDiagonal() * own.gains;
        for (Eigen::Index row = 0; row < kept.size(); ++row)
        {
            own.powers[row] =
                kept[row] * own.powers[row] + m_powers(spans[row].first, k) / own.samples[row];
        }
        for (int sender = 0; sender < problem.Ues(); ++sender)
        {
            if (sender != k &&
                (problem.pilots.empty() || problem.pilots[sender] != problem.pilots[k]))
            {
                continue;
            }
            const Eigen::Index column = own.FindSender(name(sender));
            for (Eigen::Index row = 0; row < kept.size(); ++row)
            {
                const auto [first, size] = spans[row];
                own.gains(row, column) +=
                    std::sqrt(uplinkPowers[sender]) / own.samples[row] *
                    vectors.col(k)
                        .segment(first, size)
                        .dot(problem.channel.col(sender).segment(first, size));
            }
        }
        own.Prune();
        const ComplexMatrix weights = own.FindWeights();
        for (Eigen::Index row = 0; row < kept.size(); ++row)
        {
            vectors.col(k).segment(spans[row].first, spans[row].second) *= weights(row);
        }
    }
}

} // namespace ns3::cran
