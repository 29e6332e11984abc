// SPDX-License-Identifier: MIT

#ifndef CRAN_SEEN_PROBLEMS_H
#define CRAN_SEEN_PROBLEMS_H

#include "ns3/cran-channel-file.h"

namespace ns3::cran
{

struct TensorFile;

/// @return how many of a file's problems, from the first, training sees; the rest are held out
std::size_t CountTrainedOn(std::size_t problems);

/// Records in a weights file which problems it was trained on.
void RecordSeenProblems(const ChannelSet& channels, TensorFile& weights);

/**
 * Marks the problems of a channel file that a weights file was trained on.
 * @param weightsPath a file from cran-train
 * @param channelsPath the channel file
 * @param channels its contents
 * @param seen for each problem; entries are only ever set
 */
void MarkSeenProblems(const std::string& weightsPath,
                      const std::string& channelsPath,
                      const ChannelSet& channels,
                      std::vector<bool>& seen);

} // namespace ns3::cran

#endif // CRAN_SEEN_PROBLEMS_H
