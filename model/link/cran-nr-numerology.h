// SPDX-License-Identifier: MIT

#ifndef CRAN_NR_NUMEROLOGY_H
#define CRAN_NR_NUMEROLOGY_H

#include "ns3/nstime.h"

#include <cstdint>

namespace ns3::cran
{

/// The elements of a resource block in a slot: 12 subcarriers by 14 symbols.
constexpr uint32_t ELEMENTS_PER_BLOCK = 168;

/// The elements of a resource block that carry data: 12 of a slot's 14 symbols, after control and
/// pilots.
constexpr uint32_t DATA_ELEMENTS_PER_BLOCK = 144;

/**
 * @return the resource blocks of a carrier by TS 38.101, at the subcarrier spacing whose slot lasts
 * so long. One that the standard does not list fills the same share of its band as the most alike
 * that it does.
 */
uint32_t CountResourceBlocks(double bandwidthHz, Time slot);

/// @return the transport block size in bits by TS 38.214, 5.1.3.2, for one layer
uint64_t FindTransportBlockBits(double elements, int modulationOrder, double codeRate);

/// @return the LDPC code blocks of a transport block, by TS 38.212, 5.2.2 and 7.2.2
uint64_t CountCodeBlocks(uint64_t bits, double codeRate);

} // namespace ns3::cran

#endif // CRAN_NR_NUMEROLOGY_H
