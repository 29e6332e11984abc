// SPDX-License-Identifier: MIT

#ifndef CRAN_LIMITS_H
#define CRAN_LIMITS_H

#include <cstddef>

namespace ns3::cran
{

// The sizes past which input is refused before memory is spent on it.

constexpr int MAX_STREAMS = 1024;      ///< AP antennas or steered arrays in a network
constexpr int MAX_PROBLEM_UES = 1024;  ///< UEs in one beamforming problem
constexpr int MAX_NETWORK_UES = 10000; ///< UEs or flights in a network
constexpr int MAX_SUBBANDS = 4096;     ///< points in frequency: more than a carrier has subcarriers
constexpr double MAX_CHANNEL_ENTRIES = 1 << 24;              ///< ports times UEs times sub-bands
constexpr int MAX_RUNS = 100000;                             ///< runs in a campaign
constexpr std::size_t MAX_FILE_BYTES = std::size_t{2} << 30; ///< any input file

} // namespace ns3::cran

#endif // CRAN_LIMITS_H
