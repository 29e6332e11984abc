// SPDX-License-Identifier: MIT

#include "cran-gaussians.h"

namespace ns3::cran
{

[[gnu::flatten]] void
DrawGaussians(KeyedRandom random, Eigen::Ref<Eigen::VectorXcd> values)
{
    for (Eigen::Index first = 0; first < values.size(); first += LANES<double>)
    {
        Lanes<double> draws[2];
        for (int n = 0; n < LANES<double>; ++n)
        {
            draws[0][n] = random.Uniform();
            draws[1][n] = random.Uniform();
        }
        const ComplexLanes drawn = ToGaussians(draws[0], draws[1], Lanes<double>::Ones());
        for (int n = 0; n < std::min<Eigen::Index>(LANES<double>, values.size() - first); ++n)
        {
            values[first + n] = {drawn.re[n], drawn.im[n]};
        }
    }
}

} // namespace ns3::cran
