// SPDX-License-Identifier: MIT

#include "cran-uplink-reception.h"

#include "cran-heard.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

RealVector
UplinkSignals::FindSinrs(const ComplexMatrix& vectors, Eigen::Index firstUe) const
{
    RealVector noise = RealVector::Ones(channel.rows());
    if (unknown.size() > 0)
    {
        noise += unknown;
    }
    if (!sqnr.array().isInf().all())
    {
        RealVector received = noise;
        for (Eigen::Index k = 0; k < channel.cols(); ++k)
        {
            received += powers[k] * channel.col(k).cwiseAbs2();
        }
        noise.array() += (sqnr.array() > 0).select(received.array() / sqnr.array(), 0);
    }
    RealMatrix heard = FindHeardPowers(channel, vectors);
    RealVector sinrs(vectors.cols());
    for (Eigen::Index k = 0; k < vectors.cols(); ++k)
    {
        const auto vectorPowers = vectors.col(k).cwiseAbs2();
        const double ownError = errorVariance.size() > 0
                                    ? powers[firstUe + k] * vectorPowers.dot(errorVariance.col(k))
                                    : 0;
        const double signal =
            powers[firstUe + k] * std::exchange(heard(firstUe + k, k), 0) + ownError;
        // The thermal noise bounds what rounding may leave of the difference.
        const double noisePower =
            ownError > 0 ? std::max(vectorPowers.dot(noise) - ownError, vectorPowers.sum())
                         : vectorPowers.dot(noise);
        sinrs[k] = signal > 0 ? signal / (heard.col(k).dot(powers) + noisePower) : 0;
    }
    return sinrs;
}

} // namespace ns3::cran
