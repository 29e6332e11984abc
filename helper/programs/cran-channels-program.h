// SPDX-License-Identifier: MIT

#ifndef CRAN_CHANNELS_PROGRAM_H
#define CRAN_CHANNELS_PROGRAM_H

#include <string>

namespace ns3::cran
{

/**
 * Writes the .npy that --output names: the channels of --runs drops, over the noise, under those
 * options of cran-compare that shape them. No comparison meets these drops.
 * @return the exit status
 */
int DrawChannels(int argc, char** argv, const std::string& program);

} // namespace ns3::cran

#endif // CRAN_CHANNELS_PROGRAM_H
