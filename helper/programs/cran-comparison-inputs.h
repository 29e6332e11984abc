// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_INPUTS_H
#define CRAN_COMPARISON_INPUTS_H

#include "ns3/cran-channel-file.h"
#include "ns3/cran-layout-file.h"

#include <memory>

namespace ns3::cran
{

class Sweep;

// A comparison's files are read once. Runs are forks, and so share what was read before them.

std::shared_ptr<const ChannelSet> ReadChannelsOnce(const std::string& path,
                                                   const ArrayChoice& choice);
std::shared_ptr<const Layout> ReadLayoutOnce(const std::string& path);
std::shared_ptr<const GainTable> ReadGainsOnce(const std::string& path);

/// @return whether the text of --layout names a shape, and not a file
bool IsShape(const std::string& layout);

/// Reads all that the points of a sweep name.
void ReadInputs(const Sweep& sweep, const std::string& axes);

} // namespace ns3::cran

#endif // CRAN_COMPARISON_INPUTS_H
