// SPDX-License-Identifier: MIT

#ifndef CRAN_GAUSSIANS_H
#define CRAN_GAUSSIANS_H

#include "cran-complex-lanes.h"
#include "cran-random.h"

namespace ns3::cran
{

/// @return KeyedRandom::Gaussian() in lanes, from its two uniform draws and for these variances
inline ComplexLanes
ToGaussians(const Lanes<double>& first, const Lanes<double>& second, const Lanes<double>& variance)
{
    const Lanes<double> radius = (-variance * (1 - first).log()).sqrt();
    const ComplexLanes phase = Turn(second - 0.5);
    return {radius * phase.re, radius * phase.im};
}

/// Fills a column with a generator's next draws from CN(0, 1).
void DrawGaussians(KeyedRandom random, Eigen::Ref<Eigen::VectorXcd> values);

} // namespace ns3::cran

#endif // CRAN_GAUSSIANS_H
