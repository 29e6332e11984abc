// SPDX-License-Identifier: MIT

#ifndef CRAN_ESTIMATE_H
#define CRAN_ESTIMATE_H

#include <string>
#include <vector>

namespace ns3::cran
{

/// A mean and half the width of its 95% confidence interval, from Student's t.
struct Estimate
{
    double mean;      ///< NaN without values
    double halfWidth; ///< NaN with fewer than two
    std::size_t count;

    /// @return like "12.35 ± 0.42"
    std::string ToText(int decimals) const;
};

/// Values that are not finite are left out.
Estimate EstimateMean(std::vector<double> values);

} // namespace ns3::cran

#endif // CRAN_ESTIMATE_H
