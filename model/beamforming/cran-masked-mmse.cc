// SPDX-License-Identifier: MIT

#include "cran-masked-mmse.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>

namespace ns3::cran
{

void
MaskedMmse::ReadMask(const Mask& serves, int ports, int ues, Interferers interferers)
{
    m_starts.assign(1, 0);
    for (int i = 1; i < serves.rows(); ++i)
    {
        if (serves.row(i) != serves.row(i - 1))
        {
            m_starts.push_back(i);
        }
    }
    const int runs = int(m_starts.size());
    m_starts.push_back(ports);
    m_served.Resize(runs, ues);
    m_runs.resize(ues);
    for (int k = 0; k < ues; ++k)
    {
        m_runs[k].resize(runs);
        std::size_t count = 0;
        for (int run = 0; run < runs; ++run)
        {
            const bool served = serves.size() == 0 || serves(m_starts[run], k);
            m_served(run, k) = double(served);
            m_runs[k][count] = run;
            count += std::size_t{served};
        }
        m_runs[k].resize(count);
    }
    m_interferers.Resize(ues, ues);
    for (int k = 0; k < ues; ++k)
    {
        for (int b = 0; b < m_served.Blocks(); ++b)
        {
            Lanes<double> shared = Lanes<double>::Constant(interferers == Interferers::ALL ? 1 : 0);
            for (const int run : m_runs[k])
            {
                shared += m_served[run][b];
            }
            m_interferers[k][b] = shared.min(1);
        }
    }
}

[[gnu::flatten]] void
MaskedMmse::ShareProducts(const ComplexPlane<double>& channel)
{
    constexpr int TILE = 2; // rows of the products at a time
    const int ues = channel.re.Columns();
    const int runs = m_served.Rows();
    m_products.Resize(runs, TILE * LANES<double>);
    for (int k = 0; k < ues; ++k)
    {
        m_factors[k].matrix.Resize(ues, ues);
    }
    const ComplexLanes zero{Lanes<double>::Zero(), Lanes<double>::Zero()};
    for (int b = 0; b < channel.re.Blocks(); ++b)
    {
        // A last row beyond the UEs reads the padding.
        for (int row = 0; row < std::min(ues, (b + 1) * LANES<double>); row += TILE)
        {
            Lanes<double>* const re = m_products.re[0];
            Lanes<double>* const im = m_products.im[0];
            for (int run = 0; run < runs; ++run)
            {
                ComplexLanes sums[TILE] = {zero, zero};
                for (int i = m_starts[run]; i < m_starts[run + 1]; ++i)
                {
                    for (int r = 0; r < TILE; ++r)
                    {
                        sums[r].AddProduct(std::conj(GetEntry(channel, i, row + r)),
                                           LoadBlock(channel, i, b));
                    }
                }
                for (int r = 0; r < TILE; ++r)
                {
                    re[TILE * run + r] = sums[r].re;
                    im[TILE * run + r] = sums[r].im;
                }
            }
            for (int k = 0; k < ues; ++k)
            {
                ComplexLanes sums[TILE] = {zero, zero};
                for (const int run : m_runs[k])
                {
                    for (int r = 0; r < TILE; ++r)
                    {
                        sums[r] = {sums[r].re + re[TILE * run + r],
                                   sums[r].im + im[TILE * run + r]};
                    }
                }
                for (int r = 0; r < std::min(TILE, ues - row); ++r)
                {
                    StoreBlock(m_factors[k].matrix,
                               row + r,
                               b,
                               sums[r],
                               Lanes<double>(m_interferers(k, row + r) * m_interferers[k][b]));
                }
            }
        }
    }
}

void
MaskedMmse::ClearVector(int size)
{
    m_vector.re.Reset(1, size);
    m_vector.im.Reset(1, size);
}

void
MaskedMmse::SolveShared(const ComplexPlane<double>& channel, ComplexPlane<double>& vectors)
{
    ShareProducts(channel);
    for (int k = 0; k < channel.re.Columns(); ++k)
    {
        ClearVector(channel.re.Columns());
        m_vector.re(0, k) = 1;
        m_factors[k].Factor(1);
        m_factors[k].Solve(m_vector);
        for (const int run : m_runs[k])
        {
            for (int i = m_starts[run]; i < m_starts[run + 1]; ++i)
            {
                SetEntry(vectors, i, k, DotRows(channel, i, m_vector, 0));
            }
        }
    }
}

void
MaskedMmse::FactorAlone(const ComplexPlane<double>& channel, int ue)
{
    m_rows.clear();
    for (const int run : m_runs[ue])
    {
        for (int i = m_starts[run]; i < m_starts[run + 1]; ++i)
        {
            m_rows.push_back(i);
        }
    }
    m_columns.clear();
    for (int k = 0; k < channel.re.Columns(); ++k)
    {
        if (m_interferers(ue, k) > 0)
        {
            m_columns.push_back(k);
        }
    }
    const int rows = int(m_rows.size());
    const int columns = int(m_columns.size());
    const bool dual = rows >= columns;
    m_part.Resize(std::max(rows, columns), std::min(rows, columns));
    for (int i = 0; i < rows; ++i)
    {
        for (int k = 0; k < columns; ++k)
        {
            const Complex entry = GetEntry(channel, m_rows[i], m_columns[k]);
            dual ? SetEntry(m_part, i, k, entry) : SetEntry(m_part, k, i, std::conj(entry));
        }
    }
    MultiplyUpper(m_part, m_factors[0].matrix);
    m_factors[0].Factor(1);
}

void
MaskedMmse::SolveAlone(const ComplexPlane<double>& channel, int ue, ComplexPlane<double>& vectors)
{
    const bool dual = m_rows.size() >= m_columns.size();
    ClearVector(m_part.re.Columns());
    if (dual)
    {
        m_vector.re(
            0,
            int(std::lower_bound(m_columns.begin(), m_columns.end(), ue) - m_columns.begin())) = 1;
    }
    for (int i = 0; !dual && i < int(m_rows.size()); ++i)
    {
        SetEntry(m_vector, 0, i, GetEntry(channel, m_rows[i], ue));
    }
    m_factors[0].Solve(m_vector);
    for (int i = 0; i < int(m_rows.size()); ++i)
    {
        SetEntry(vectors,
                 m_rows[i],
                 ue,
                 dual ? DotRows(m_part, i, m_vector, 0) : GetEntry(m_vector, 0, i));
    }
}

void
MaskedMmse::Solve(const ComplexPlane<double>& channel,
                  const Mask& serves,
                  Interferers interferers,
                  ComplexPlane<double>& vectors)
{
    constexpr int MOST_SHARING = 64; // UEs, whose matrices together still fit a cache
    const int ports = channel.re.Rows();
    const int ues = channel.re.Columns();
    vectors.re.Reset(ports, ues);
    vectors.im.Reset(ports, ues);
    ReadMask(serves, ports, ues, interferers);
    // Sharing pays where a UE has more ports than there are UEs, on average.
    const bool shares =
        m_served.Rows() > 1 && ues <= MOST_SHARING && serves.count() >= Eigen::Index{ues} * ues;
    m_factors.resize(std::max<std::size_t>(m_factors.size(), shares ? ues : 1));
    if (shares)
    {
        SolveShared(channel, vectors);
        return;
    }
    for (int k = 0; k < ues; ++k)
    {
        if (m_runs[k].empty())
        {
            continue;
        }
        if (k == 0 || m_runs[k] != m_runs[k - 1])
        {
            FactorAlone(channel, k);
        }
        SolveAlone(channel, k, vectors);
    }
}

} // namespace ns3::cran
