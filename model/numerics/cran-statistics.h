// SPDX-License-Identifier: MIT

#ifndef CRAN_STATISTICS_H
#define CRAN_STATISTICS_H

#include <cstdint>
#include <vector>

namespace ns3::cran
{

/// @return the percentile (0 to 100), linear between order statistics; NaN without values
double Percentile(std::vector<double> values, double percent);

/// @return the mean of the percentiles within so many points of one; NaN without values
double MeanAroundPercentile(std::vector<double> values, double percent, double reach);

/// @return Jain's fairness index; NaN if all shares are zero
double JainIndex(const std::vector<double>& shares);

/// @ingroup cran
/// Percentiles of any number of positive values, to 0.1%, in bounded memory.
class LogHistogram
{
  public:
    /// Values below 1e-9 count as 1e-9.
    void Add(double value);
    void Add(const LogHistogram& other);

    uint64_t Count() const
    {
        return m_total;
    }

    /// @return the nearest-rank percentile (0 to 100); NaN without values
    double GetPercentile(double percent) const;

  private:
    void AddToBin(int bin, uint64_t count);

    std::vector<uint64_t> m_counts;
    int m_firstBin{0};
    uint64_t m_total{0};
};

} // namespace ns3::cran

#endif // CRAN_STATISTICS_H
