// SPDX-License-Identifier: MIT

#ifndef CRAN_CHANNEL_ESTIMATE_H
#define CRAN_CHANNEL_ESTIMATE_H

#include "cran-channel-model.h"

namespace ns3::cran
{

/// Puts one of so many UEs of a channel over a noise power, in every sub-band.
inline void
ScaleSubbands(ComplexMatrix& channel, Eigen::Index ues, Eigen::Index ue, double noise)
{
    const double scale = 1 / std::sqrt(noise);
    for (Eigen::Index column = ue; column < channel.cols(); column += ues)
    {
        channel.col(column) *= scale;
    }
}

/// Multiplies the power in each row of a matrix by a factor.
inline void
ScalePorts(ComplexMatrix& channel, const RealVector& factors)
{
    const RealVector scales = factors.cwiseSqrt();
    channel = scales.asDiagonal() * channel;
}

/// @ingroup cran
/// What is known of a channel. The three matrices have a row for each port and a column for each
/// UE.
struct ChannelEstimate
{
    ComplexMatrix channel; ///< whose columns follow again for each further sub-band
    RealMatrix meanGain;
    RealMatrix errorVariance;
    std::vector<std::shared_ptr<const ComplexMatrix>>
        errorShapes; ///< as Problem has them, or empty

    /// Takes a size, and leaves the values to be set.
    void Resize(std::size_t ports, std::size_t ues, uint32_t subbands);

    /// Sets one UE at some ports, from what is known of it alone at all ports.
    void SetUe(Eigen::Index ue, const std::vector<Beam>& beams, const ChannelEstimate& whole);

    /// Becomes some of the UEs of another estimate.
    void Select(const ChannelEstimate& from, const std::vector<Eigen::Index>& ues);

    /// Puts one UE over a noise power.
    void ScaleUe(Eigen::Index ue, double noise)
    {
        ScaleSubbands(channel, meanGain.cols(), ue, noise);
        meanGain.col(ue) *= 1 / noise;
        errorVariance.col(ue) *= 1 / noise;
    }
};

} // namespace ns3::cran

#endif // CRAN_CHANNEL_ESTIMATE_H
