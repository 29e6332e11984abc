// SPDX-License-Identifier: MIT

#include "cran-ue-selection.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

namespace
{

/// Ranks UEs one at a time, by Gram-Schmidt in the form of a pivoted Cholesky factor of H^H H.
class OrthogonalRanking
{
  public:
    void Begin(const Problem& problem)
    {
        const int ues = problem.Ues();
        m_count = 0;
        m_channel.Resize(problem.Streams(), ues);
        m_along.Resize(std::min(problem.Streams(), ues), ues);
        m_factors.resize(problem.Streams());
        for (Plane<double>* row : {&m_weight, &m_rest, &m_rounding, &m_floor, &m_score})
        {
            row->Reset(1, ues);
        }
        std::copy_n(problem.weight.data(), ues, m_weight.Row(0));
        m_floor.All() = 1;
        for (int i = 0; i < problem.Streams(); ++i)
        {
            const double amplitude = std::sqrt(problem.BeamPower(i));
            const double distortion = problem.sqnr[i] > 0 ? std::min(1 / problem.sqnr[i], 1e12) : 0;
            for (int k = 0; k < ues; ++k)
            {
                SetEntry(m_channel,
                         i,
                         k,
                         problem.Serves(i, k) ? amplitude * problem.channel(i, k) : 0);
            }
            for (int b = 0; b < m_rest.Blocks(); ++b)
            {
                m_rest[0][b] += m_channel.Power(i, b);
                m_floor[0][b] += distortion * m_channel.Power(i, b);
            }
        }
        m_rounding.All() = 1e-14 * m_rest.All();
    }

    /// @return the next UE; -1 if no other can gain anything
    [[gnu::flatten]] int Next()
    {
        for (int b = 0; b < m_score.Blocks(); ++b)
        {
            // Past the channel's rank, the strongest come first.
            const Lanes<double> snr =
                (m_rest[0][b] - m_rounding[0][b]).max(1e-10 * m_rounding[0][b]) / m_floor[0][b];
            // The second form holds where 1 + snr rounds to 1.
            m_score[0][b] = m_weight[0][b] * (1 + snr).log().max(snr / (1 + snr));
        }
        const double* scores = m_score.Row(0);
        const int best = int(std::max_element(scores, scores + m_score.Columns()) - scores);
        if (!(scores[best] > 0))
        {
            return -1;
        }
        m_weight(0, best) = 0;
        if (m_rest(0, best) <= m_rounding(0, best))
        {
            return best;
        }
        const double perLength = 1 / std::sqrt(m_rest(0, best));
        for (int i = 0; i < m_channel.re.Rows(); ++i)
        {
            m_factors[i] = perLength * std::conj(GetEntry(m_channel, i, best));
        }
        CombineRows(m_factors.data(), m_channel, m_channel.re.Rows(), m_along, m_count, false);
        for (int n = 0; n < m_count; ++n)
        {
            m_factors[n] = -perLength * std::conj(GetEntry(m_along, n, best));
        }
        CombineRows(m_factors.data(), m_along, m_count, m_along, m_count, true);
        for (int b = 0; b < m_rest.Blocks(); ++b)
        {
            m_rest[0][b] -= m_along.Power(m_count, b);
        }
        ++m_count;
        return best;
    }

  private:
    int m_count{0};
    ComplexPlane<double> m_channel;
    ComplexPlane<double>
        m_along; ///< a row for each ranked UE: all channels along its new direction
    std::vector<Complex> m_factors;
    // One row each.
    Plane<double> m_weight;
    Plane<double> m_rest;     ///< the power of each channel at right angles to those directions
    Plane<double> m_rounding; ///< below which that is noise
    Plane<double> m_floor;    ///< each UE's noise and quantisation noise at full power
    Plane<double> m_score;
};

} // namespace

Solution
SolveSelected(const Problem& problem, const std::function<Solution(const Problem&)>& precode)
{
    if (problem.Ues() == 1)
    {
        return precode(problem);
    }
    thread_local OrthogonalRanking ranking;
    ranking.Begin(problem);
    std::vector<int> order;
    Problem part{{}, problem.power, problem.sqnr, {}, {}, problem.aps, problem.powerByAp};
    Solution best{ComplexMatrix(problem.Streams(), 0), RealVector::Zero(problem.Streams())};
    double bestRate = 0;
    // The rate rises and then falls with the number of UEs, so large numbers are tried in strides.
    for (int misses = 0; misses < 2 && int(order.size()) < problem.Streams();)
    {
        const std::size_t before = order.size();
        const std::size_t wanted =
            std::min<std::size_t>(before + 1 + before / 4, problem.Streams());
        for (int next = 0; order.size() < wanted && (next = ranking.Next()) >= 0;)
        {
            order.push_back(next);
        }
        if (order.size() == before)
        {
            break;
        }
        part.channel = problem.channel(Eigen::indexing::all, order);
        part.weight = problem.weight(order);
        if (problem.serves.size() > 0)
        {
            part.serves = problem.serves(Eigen::indexing::all, order);
        }
        Solution solution = precode(part);
        const double rate = Rates(part, solution).dot(part.weight);
        misses = rate > bestRate ? 0 : misses + 1;
        if (rate > bestRate)
        {
            bestRate = rate;
            best = std::move(solution);
        }
    }
    if (problem.Ues() <= problem.Streams() && int(order.size()) < problem.Ues())
    {
        Solution all = precode(problem);
        if (Rates(problem, all).dot(problem.weight) > bestRate)
        {
            return all;
        }
    }
    ComplexMatrix beams = ComplexMatrix::Zero(problem.Streams(), problem.Ues());
    for (Eigen::Index n = 0; n < best.beams.cols(); ++n)
    {
        beams.col(order[n]) = best.beams.col(n);
    }
    return {std::move(beams), std::move(best.omega)};
}

} // namespace ns3::cran
