// SPDX-License-Identifier: MIT

#ifndef CRAN_LOSS_MODEL_H
#define CRAN_LOSS_MODEL_H

#include "cran-channel-model.h"

#include "ns3/propagation-loss-model.h"

namespace ns3::cran
{

// What the module must know of ns-3's loss models. Each function takes a whole chain of them.

/// @return whether the loss follows from two positions alone, so that it can be asked for any
bool DependsOnPlaceAlone(Ptr<PropagationLossModel> chain);

/**
 * @param chain the models
 * @param ap where the link starts
 * @param ue where it ends
 * @param first whether the chain has not met this link before
 * @return the power gain, at most 1
 */
double SampleGain(Ptr<PropagationLossModel> chain,
                  Ptr<MobilityModel> ap,
                  Ptr<MobilityModel> ue,
                  bool first);

/// @return the heights of the TR 38.901 scenario that the chain models; otherwise those given
ChannelModel::Heights FindHeights(Ptr<PropagationLossModel> chain, ChannelModel::Heights otherwise);

/// As the chain's AssignStreams(), with the line-of-sight models that it leaves out.
int64_t AssignLossStreams(Ptr<PropagationLossModel> chain, int64_t stream);

/// @return the loss of free space over so many metres, as a model's ReferenceLoss
double FreeSpaceLossDb(double frequencyHz, double metres);

} // namespace ns3::cran

#endif // CRAN_LOSS_MODEL_H
