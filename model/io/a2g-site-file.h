// SPDX-License-Identifier: MIT

#ifndef A2G_SITE_FILE_H
#define A2G_SITE_FILE_H

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
struct SiteList
{
    struct Site
    {
        std::string name;
        double latitudeDeg;
        double longitudeDeg;
        double elevationMetres; ///< of the ground; 0 where the file has none
        bool hasElevation{true};
    };

    std::vector<Site> sites;
    std::size_t rows{0};
    std::size_t withoutElevation{0};
    std::map<std::string, std::size_t> skipped; ///< by reason
};

/// Reads latitude_deg,longitude_deg, and if they are there name and elevation_m or elevation_ft.
SiteList ParseSites(const std::string& name, std::string_view text);

} // namespace ns3::cran

#endif // A2G_SITE_FILE_H
