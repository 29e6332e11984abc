// SPDX-License-Identifier: MIT

#ifndef CRAN_ROW_CLUSTERS_H
#define CRAN_ROW_CLUSTERS_H

#include "ns3/cran-channel-file.h"

#include <cstdint>

namespace ns3::cran
{

// A channel file has no geometry, so its APs are neighbours as far as the same UEs hear them. The
// clusters are of equal size, and start as runs of rows, which stay unless a swap is better.

/// @return each AP's cluster, over so many problems from a first one
std::vector<uint32_t> ClusterRows(const ChannelSet& channels,
                                  uint32_t aps,
                                  uint32_t clusters,
                                  std::size_t first,
                                  std::size_t count);

/// @return the channels with the APs of each problem in the order of their clusters in it
ChannelSet SortRowsByCluster(const ChannelSet& channels, uint32_t aps, uint32_t clusters);

} // namespace ns3::cran

#endif // CRAN_ROW_CLUSTERS_H
