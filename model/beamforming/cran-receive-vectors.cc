// SPDX-License-Identifier: MIT

#include "cran-receive-vectors.h"

#include "cran-masked-mmse.h"

#include "ns3/cran-complex-lanes.h"

namespace ns3::cran
{

namespace
{

/// A problem's uplink in planes, and the noise of each of its APs.
class PlanarUplink
{
  public:
    /// @return this thread's, loaded with a problem
    static PlanarUplink& Begin(const Problem& problem)
    {
        thread_local PlanarUplink uplink;
        uplink.Load(problem);
        return uplink;
    }

    /// Makes each AP's noise white, solves, and takes the vectors back.
    ComplexMatrix CombineCentrally(Interferers interferers)
    {
        const Problem& problem = *m_problem;
        m_errors = problem.SumErrors(m_powers);
        m_whitening.resize(std::max<std::size_t>(m_whitening.size(), problem.Streams()));
        for (int first = 0; first < problem.Streams(); first = problem.EndOfAp(first))
        {
            GetNoise(first, m_whitening[first].matrix);
            m_whitening[first].Factor(0);
            m_whitening[first].SolveLower(m_channel, first);
        }
        m_solver.Solve(m_channel, problem.serves, interferers, m_vectors);
        for (int first = 0; first < problem.Streams(); first = problem.EndOfAp(first))
        {
            m_whitening[first].SolveUpper(m_vectors, first);
        }
        return Export(m_vectors);
    }

    ComplexMatrix CombineLocally()
    {
        const Problem& problem = *m_problem;
        m_errors = problem.SumErrors(m_powers, true);
        for (int k = 0; k < problem.Ues(); ++k)
        {
            for (int i = 0; i < problem.Streams(); ++i)
            {
                SetEntry(m_channel, i, k, problem.Serves(i, k) ? GetEntry(m_channel, i, k) : 0);
            }
        }
        for (int first = 0; first < problem.Streams(); first = problem.EndOfAp(first))
        {
            ComplexPlane<double>& covariance = m_local.matrix;
            GetNoise(first, covariance);
            for (int i = 0; i < covariance.re.Rows(); ++i)
            {
                for (int j = i; j < covariance.re.Rows(); ++j)
                {
                    SetEntry(covariance,
                             i,
                             j,
                             GetEntry(covariance, i, j) +
                                 DotRows<true>(m_channel, first + i, m_channel, first + j));
                }
            }
            m_local.Factor(0);
            m_local.SolveLower(m_channel, first);
            m_local.SolveUpper(m_channel, first);
        }
        return Export(m_channel);
    }

    ComplexMatrix GetChannel() const
    {
        return Export(m_channel);
    }

  private:
    void Load(const Problem& problem)
    {
        m_problem = &problem;
        m_powers = GetUplinkPowers(problem);
        m_received = FindReceivedPowers(problem, m_powers);
        m_live = RealVector::NullaryExpr(problem.Streams(), [&problem](Eigen::Index i) {
            return double(problem.BeamPower(int(i)) > 0);
        });
        m_channel.Resize(problem.Streams(), problem.Ues());
        for (int k = 0; k < problem.Ues(); ++k)
        {
            const double amplitude = std::sqrt(m_powers[k]);
            for (int i = 0; i < problem.Streams(); ++i)
            {
                SetEntry(m_channel, i, k, problem.channel(i, k) * (amplitude * m_live[i]));
            }
        }
    }

    /// Gives the covariance at an AP of its noise, its quantisation, and m_errors.
    void GetNoise(int first, ComplexPlane<double>& covariance) const
    {
        const Problem& problem = *m_problem;
        const int size = problem.EndOfAp(first) - first;
        covariance.Resize(size, size);
        for (int i = 0; i < size; ++i)
        {
            for (int j = i; j < size; ++j)
            {
                SetEntry(covariance,
                         i,
                         j,
                         m_errors(i, first + j) * (m_live[first + i] * m_live[first + j]));
            }
            covariance.re(i, i) +=
                1 + (m_live[first + i] > 0
                         ? std::min(m_received[first + i] / problem.sqnr[first + i], 1e250)
                         : 0);
        }
    }

    ComplexMatrix Export(const ComplexPlane<double>& vectors) const
    {
        const Problem& problem = *m_problem;
        ComplexMatrix result(problem.Streams(), problem.Ues());
        for (int k = 0; k < problem.Ues(); ++k)
        {
            for (int i = 0; i < problem.Streams(); ++i)
            {
                result(i, k) = problem.Serves(i, k) ? GetEntry(vectors, i, k) : 0;
            }
        }
        return result;
    }

    const Problem* m_problem{nullptr};
    RealVector m_powers;
    RealVector m_received;
    RealVector m_live; ///< 1 for a port that has power and fronthaul, else 0
    ComplexPlane<double> m_channel;
    ComplexPlane<double> m_vectors;
    ComplexMatrix m_errors;
    std::vector<Cholesky> m_whitening; ///< at the first port of each AP
    Cholesky m_local;
    MaskedMmse m_solver;
};

} // namespace

RealVector
GetUplinkPowers(const Problem& problem)
{
    const auto counted = problem.weight.array() > 0;
    if (problem.uplinkPower.size() > 0)
    {
        return counted.select(problem.uplinkPower, 0);
    }
    return counted.cast<double>() * problem.power.sum() /
           std::max<double>(1, double(counted.count()));
}

RealVector
FindReceivedPowers(const Problem& problem, const RealVector& uplinkPowers)
{
    RealVector received = RealVector::Ones(problem.Streams());
    for (int k = 0; k < problem.Ues(); ++k)
    {
        received += uplinkPowers[k] * problem.channel.col(k).cwiseAbs2();
        if (problem.errorVariance.size() > 0)
        {
            received += uplinkPowers[k] * problem.errorVariance.col(k);
        }
    }
    return received;
}

ComplexMatrix
CombineMmse(const Problem& problem)
{
    return PlanarUplink::Begin(problem).CombineCentrally(Interferers::ALL);
}

ComplexMatrix
CombinePartialMmse(const Problem& problem)
{
    return PlanarUplink::Begin(problem).CombineCentrally(Interferers::NEIGHBOURS);
}

ComplexMatrix
CombineLocalMmse(const Problem& problem)
{
    return PlanarUplink::Begin(problem).CombineLocally();
}

ComplexMatrix
CombineMatched(const Problem& problem)
{
    return PlanarUplink::Begin(problem).GetChannel();
}

} // namespace ns3::cran
