// SPDX-License-Identifier: MIT

#ifndef CRAN_RATE_CURVE_H
#define CRAN_RATE_CURVE_H

#include <cmath>

namespace ns3::cran
{

/// @ingroup cran
/// The spectral efficiency that an SINR gives: efficiency * log2(1 + SINR) between two limits.
struct RateCurve
{
    double efficiency{1};
    double lowestSinr{0};         ///< below it nothing is carried
    double highestSinr{HUGE_VAL}; ///< above it the rate is flat

    /// @return bit/symbol
    double operator()(double sinr) const
    {
        return sinr < lowestSinr
                   ? 0
                   : efficiency * M_LOG2E * std::log1p(sinr < highestSinr ? sinr : highestSinr);
    }
};

} // namespace ns3::cran

#endif // CRAN_RATE_CURVE_H
