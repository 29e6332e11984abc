// SPDX-License-Identifier: MIT

#include "cran-estimate.h"

#include "cran-text.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

namespace ns3::cran
{

std::string
Estimate::ToText(int decimals) const
{
    return count == 0 ? "–"
                      : FormatFixed(mean, decimals) +
                            (count > 1 ? " ± " + FormatFixed(halfWidth, decimals) : "");
}

Estimate
EstimateMean(std::vector<double> values)
{
    values.erase(std::remove_if(values.begin(),
                                values.end(),
                                [](double value) { return !std::isfinite(value); }),
                 values.end());
    if (values.size() < 2)
    {
        return {values.empty() ? NAN : values[0], NAN, values.size()};
    }
    const auto count = double(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
    {
        squares += (value - mean) * (value - mean);
    }
    using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double t =
        boost::math::quantile(boost::math::students_t_distribution<double, Policy>(count - 1),
                              0.975);
    return {mean, t * std::sqrt(squares / (count - 1) / count), values.size()};
}

} // namespace ns3::cran
