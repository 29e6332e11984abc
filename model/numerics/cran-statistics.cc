// SPDX-License-Identifier: MIT

#include "cran-statistics.h"

#include "ns3/cran-units.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

constexpr double BINS_PER_NEPER = 500;

double
PercentileOfSorted(const std::vector<double>& values, double percent)
{
    const double rank = percent / 100 * double(values.size() - 1);
    const double part = rank - std::floor(rank);
    const auto below = std::size_t(rank);
    return part == 0 ? values[below] : (1 - part) * values[below] + part * values[below + 1];
}

} // namespace

double
Percentile(std::vector<double> values, double percent)
{
    if (values.empty())
    {
        return NOT_A_NUMBER;
    }
    // Only the two order statistics need be in their places.
    const auto below = values.begin() + std::ptrdiff_t(percent / 100 * double(values.size() - 1));
    std::nth_element(values.begin(), below, values.end());
    if (below + 1 != values.end())
    {
        std::iter_swap(below + 1, std::min_element(below + 1, values.end()));
    }
    return PercentileOfSorted(values, percent);
}

double
MeanAroundPercentile(std::vector<double> values, double percent, double reach)
{
    constexpr int STEPS = 10;
    std::sort(values.begin(), values.end());
    double sum = 0;
    for (int n = -STEPS; n <= STEPS; ++n)
    {
        sum +=
            values.empty() ? NOT_A_NUMBER : PercentileOfSorted(values, percent + reach * n / STEPS);
    }
    return sum / (2 * STEPS + 1);
}

double
JainIndex(const std::vector<double>& shares)
{
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    const double squares = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
    return squares > 0 ? sum * sum / (double(shares.size()) * squares) : NOT_A_NUMBER;
}

void
LogHistogram::Add(double value)
{
    AddToBin(int(std::lround(BINS_PER_NEPER * std::log(std::max(value, 1e-9)))), 1);
}

void
LogHistogram::Add(const LogHistogram& other)
{
    for (std::size_t i = 0; i < other.m_counts.size(); ++i)
    {
        AddToBin(other.m_firstBin + int(i), other.m_counts[i]);
    }
}

void
LogHistogram::AddToBin(int bin, uint64_t count)
{
    if (m_counts.empty())
    {
        m_firstBin = bin;
    }
    if (bin < m_firstBin)
    {
        m_counts.insert(m_counts.begin(), m_firstBin - bin, 0);
        m_firstBin = bin;
    }
    m_counts.resize(std::max<std::size_t>(m_counts.size(), bin - m_firstBin + 1));
    m_counts[bin - m_firstBin] += count;
    m_total += count;
}

double
LogHistogram::GetPercentile(double percent) const
{
    const double rank = std::max(1.0, std::ceil(percent * double(m_total) / 100));
    uint64_t seen = 0;
    for (std::size_t i = 0; i < m_counts.size(); ++i)
    {
        seen += m_counts[i];
        if (double(seen) >= rank)
        {
            return std::exp((m_firstBin + double(i)) / BINS_PER_NEPER);
        }
    }
    return NOT_A_NUMBER;
}

} // namespace ns3::cran
