// SPDX-License-Identifier: MIT

#ifndef CRAN_CHANNEL_RECORDER_H
#define CRAN_CHANNEL_RECORDER_H

#include "ns3/cran-radio-network.h"

namespace ns3::cran
{

/// See CranHelper::SaveChannels(). @param origin the time of the first problem; those before it
/// come last
void RecordChannels(Ptr<RadioNetwork> network, const std::string& path, Time origin);

/// @return the shape of a .npy of so many problems of a network that has started
std::vector<std::size_t> GetChannelShape(const RadioNetwork& network, std::size_t problems);

} // namespace ns3::cran

#endif // CRAN_CHANNEL_RECORDER_H
