// SPDX-License-Identifier: MIT

#ifndef CRAN_HEADER_SIZES_H
#define CRAN_HEADER_SIZES_H

#include <cstdint>

namespace ns3::cran
{

constexpr uint32_t ETHERNET_MTU_BYTES = 1500;
constexpr uint32_t ETHERNET_OVERHEAD_BYTES = 38; ///< preamble, header, checksum and gap
constexpr uint32_t UDP_HEADER_BYTES = 8;
constexpr uint32_t TCP_HEADER_BYTES = 32; ///< with the timestamps that ns-3 sends

constexpr uint32_t
GetIpHeaderBytes(bool ipv6)
{
    return ipv6 ? 40 : 20;
}

} // namespace ns3::cran

#endif // CRAN_HEADER_SIZES_H
