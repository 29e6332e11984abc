// SPDX-License-Identifier: MIT

#ifndef CRAN_CHANNEL_ARRAY_H
#define CRAN_CHANNEL_ARRAY_H

#include "cran-channel-file.h"

namespace ns3::cran
{

/// So many of a file's first bytes tell whether it holds arrays.
constexpr std::size_t ARRAY_SIGNATURE_BYTES = 128;

/// @return whether a file with these first bytes is a .npy, .npz or .mat; it throws if the choice
/// has no effect on such a file
bool IsArrayFile(const std::string& name, std::string_view start, const ArrayChoice& choice);

/**
 * @param name of such a file, for error messages
 * @param path of a regular file with its contents
 * @param start its first bytes
 * @param choice the variable and its axes
 */
ChannelSet ReadChannelArray(const std::string& name,
                            const std::string& path,
                            std::string_view start,
                            const ArrayChoice& choice);

/// @return the sizes of a file's channels beside their limits; empty if they are within them
std::string FindExcess(std::size_t aps, std::size_t ues, std::size_t subbands);

} // namespace ns3::cran

#endif // CRAN_CHANNEL_ARRAY_H
