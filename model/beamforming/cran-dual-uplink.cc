// SPDX-License-Identifier: MIT

#include "cran-dual-uplink.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>

namespace ns3::cran
{

[[gnu::flatten]] void
DualUplink::Begin(const UnitProblem<double>& problem,
                  const Plane<double>& lambda,
                  const Plane<double>& streamPrices,
                  const Plane<double>& floor)
{
    m_problem = &problem;
    m_served.clear();
    m_white.Resize(problem.streams, problem.ues);
    m_rows.Resize(problem.ues, problem.ues);
    for (Plane<double>* row : {&m_diagonal, &m_perDiagonal, &m_cost, &m_promise})
    {
        row->Resize(1, problem.ues);
    }
    const int blocks = lambda.Blocks();
    for (int b = 0; b < blocks; ++b)
    {
        m_diagonal[0][b].setOnes();
        m_cost[0][b] = lambda[0][b] * floor[0][b];
        m_promise[0][b] = lambda[0][b].sqrt();
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        const double scale = 1 / std::sqrt(streamPrices(0, i));
        for (int b = 0; b < blocks; ++b)
        {
            m_white.SetScaled(problem.h, i, b, Lanes<double>(scale * m_promise[0][b]));
            m_diagonal[0][b] += m_white.Power(i, b);
        }
    }
}

[[gnu::flatten]] void
DualUplink::FindRow(int ue, int row)
{
    thread_local std::vector<Complex> factors;
    factors.resize(std::max(m_problem->streams, row));
    for (int i = 0; i < m_problem->streams; ++i)
    {
        factors[i] = std::conj(GetEntry(m_white, i, ue));
    }
    CombineRows(factors.data(), m_white, m_problem->streams, m_rows, row, false);
    for (int n = 0; n < row; ++n)
    {
        factors[n] = -GetEntry(m_rows, row, m_served[n]);
    }
    CombineRows(factors.data(), m_rows, row, m_rows, row, true);
    for (int n = 0; n < row; ++n)
    {
        SetEntry(m_rows, row, m_served[n], std::conj(GetEntry(m_rows, n, ue)));
    }
    SetEntry(m_rows, row, ue, 0);
}

[[gnu::flatten]] void
DualUplink::Switch(int ue)
{
    const bool leaves = Serves(ue);
    const int own = int(std::find(m_served.begin(), m_served.end(), ue) - m_served.begin());
    if (!leaves)
    {
        FindRow(ue, own);
        m_served.push_back(ue);
    }
    const int blocks = m_diagonal.Blocks();
    const double perPivot = 1 / m_diagonal(0, ue);
    for (int n = 0; n < int(m_served.size()); ++n)
    {
        const Complex factor = GetEntry(m_rows, n, ue) * perPivot;
        for (int b = 0; n != own && b < blocks; ++b)
        {
            ComplexLanes entries = LoadBlock(m_rows, n, b);
            entries.AddProduct(-factor, LoadBlock(m_rows, own, b));
            StoreBlock(m_rows, n, b, entries, 1.0);
        }
        SetEntry(m_rows, n, ue, leaves ? -factor : factor);
        SetEntry(m_rows, n, m_served[n], 0);
    }
    const int last = leaves ? int(m_served.size()) - 1 : own;
    for (int b = 0; b < blocks; ++b)
    {
        // Rounding must not change an entry's sign, which says whether its UE is served.
        const Lanes<double> next = m_diagonal[0][b] - m_rows.Power(own, b) * perPivot;
        m_diagonal[0][b] = (m_diagonal[0][b] < 0).select(next.min(-1e-100), next.max(1));
        StoreBlock(m_rows, own, b, LoadBlock(m_rows, last, b), leaves ? 1 : perPivot);
    }
    m_diagonal(0, ue) = -perPivot;
    if (leaves)
    {
        m_served[own] = m_served.back();
        m_served.pop_back();
    }
}

[[gnu::flatten]] const Plane<double>&
DualUplink::Promise()
{
    // Among many served UEs most overlaps are small, and a rational function is as good as their
    // logarithm.
    constexpr double SMALL = 0.5; // at which it is 0.1% off
    const Plane<double>& weight = m_problem->weight;
    m_perDiagonal.All() = m_diagonal.All().inverse();
    for (int b = 0; b < weight.Blocks(); ++b)
    {
        const Lanes<double> size = m_diagonal[0][b].abs();
        const Lanes<double>& perPivot = m_perDiagonal[0][b];
        Lanes<double> gain = weight[0][b] * size.log() - m_cost[0][b] * size * perPivot;
        for (int n = 0; n < int(m_served.size()); ++n)
        {
            const Lanes<double> x = m_rows.Power(n, b) * perPivot * -m_perDiagonal(0, m_served[n]);
            const Lanes<double> loss = x.abs().maxCoeff() < SMALL
                                           ? Lanes<double>(x * (6 + 3 * x) / (6 + x * (6 + x)))
                                           : Lanes<double>((1 + x).max(1e-14).log());
            gain -= weight(0, m_served[n]) * loss;
        }
        m_promise[0][b] = gain;
    }
    return m_promise;
}

} // namespace ns3::cran
