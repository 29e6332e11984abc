// SPDX-License-Identifier: MIT

#ifndef CRAN_CELL_FREE_H
#define CRAN_CELL_FREE_H

#include <array>

namespace ns3::cran
{

/// The running example of Demir, Björnson and Sanguinetti (2021), as far as it differs from the
/// defaults.
struct CellFreeSystem
{
    static constexpr const char* CHANNEL = "local-scattering";
    static constexpr const char* ASSOCIATION = "user-centric";
    static constexpr const char* CONTROLLER = "p-mmse";
    static constexpr double SIDE_METRES = 1000; ///< of its wrapped square

    /// Each is a class of ns3::cran, its attribute, and the value.
    static constexpr std::array<std::array<const char*, 3>, 8> ATTRIBUTES{{
        {"AccessPoint", "Antennas", "4"},
        {"AccessPoint", "TxPowerDbm", "23.0103"},
        {"UeNetDevice", "NoiseFigureDb", "7"},
        {"FronthaulLink", "Capacity", "inf"},
        {"ChannelModel", "CoherenceTime", "1ms"},
        {"CsiModel", "Pilots", "10"},
        {"RadioNetwork", "Uplink", "radio"},
        {"RadioNetwork", "PowerLimit", "ap"},
    }};
};

} // namespace ns3::cran

#endif // CRAN_CELL_FREE_H
