// SPDX-License-Identifier: MIT

#ifndef CRAN_LAYOUT_FILE_H
#define CRAN_LAYOUT_FILE_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// Where the APs and UEs of a network stand, each kind in the order of its rows.
struct Layout
{
    struct Place
    {
        double xMetres;
        double yMetres;
        std::optional<double> zMetres;
    };

    std::vector<Place> aps;
    std::vector<Place> ues;
    std::vector<uint32_t> clusters; ///< of each AP, counted from 0 in the order of their labels;
                                    ///< empty if none has one
};

/// Reads kind,x_m,y_m[,z_m][,cluster], where the kind is ap or ue.
Layout ParseLayout(const std::string& name, std::string_view text);

Layout ReadLayout(const std::string& path);

/// @ingroup cran
/// The mean power gain of each link.
struct GainTable
{
    uint32_t aps{0};
    uint32_t ues{0};
    std::vector<double> gains; ///< by UE, then AP

    double Get(uint32_t ap, uint32_t ue) const
    {
        return gains[std::size_t{ue} * aps + ap];
    }
};

/// Reads ap,ue,gain_db, which must have every link once. APs and UEs both count from 0, or both
/// from 1.
GainTable ParseGains(const std::string& name, std::string_view text);

GainTable ReadGains(const std::string& path);

} // namespace ns3::cran

#endif // CRAN_LAYOUT_FILE_H
