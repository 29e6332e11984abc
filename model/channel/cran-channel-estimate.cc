// SPDX-License-Identifier: MIT

#include "cran-channel-estimate.h"

namespace ns3::cran
{

void
ChannelEstimate::Resize(std::size_t ports, std::size_t ues, uint32_t subbands)
{
    channel.resize(Eigen::Index(ports), Eigen::Index(ues * subbands));
    meanGain.resize(Eigen::Index(ports), Eigen::Index(ues));
    errorVariance.resize(Eigen::Index(ports), Eigen::Index(ues));
    errorShapes.clear();
}

void
ChannelEstimate::SetUe(Eigen::Index ue,
                       const std::vector<Beam>& beams,
                       const ChannelEstimate& whole)
{
    for (Eigen::Index band = 0; band < whole.channel.cols(); ++band)
    {
        GatherPorts(beams, whole.channel.col(band), channel.col(band * meanGain.cols() + ue));
    }
    GatherPorts(beams, whole.meanGain.col(0), meanGain.col(ue));
    GatherPorts(beams, whole.errorVariance.col(0), errorVariance.col(ue));
    if (!whole.errorShapes.empty())
    {
        errorShapes.resize(meanGain.cols());
        errorShapes[ue] = whole.errorShapes[0];
    }
}

void
ChannelEstimate::Select(const ChannelEstimate& from, const std::vector<Eigen::Index>& ues)
{
    const Eigen::Index all = from.meanGain.cols();
    Resize(from.channel.rows(), ues.size(), uint32_t(from.channel.cols() / all));
    for (Eigen::Index k = 0; k < meanGain.cols(); ++k)
    {
        meanGain.col(k) = from.meanGain.col(ues[k]);
        errorVariance.col(k) = from.errorVariance.col(ues[k]);
        for (Eigen::Index own = k, other = ues[k]; own < channel.cols();
             own += meanGain.cols(), other += all)
        {
            channel.col(own) = from.channel.col(other);
        }
        if (!from.errorShapes.empty())
        {
            errorShapes.push_back(from.errorShapes[ues[k]]);
        }
    }
}

} // namespace ns3::cran
