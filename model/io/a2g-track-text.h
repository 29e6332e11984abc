// SPDX-License-Identifier: MIT

#ifndef A2G_TRACK_TEXT_H
#define A2G_TRACK_TEXT_H

#include <optional>
#include <string>
#include <string_view>

namespace ns3::cran
{

/// @return the table that gzip or JSON records hold; nothing if the bytes are a table already
std::optional<std::string> UnpackTracks(const std::string& name, std::string_view bytes);

} // namespace ns3::cran

#endif // A2G_TRACK_TEXT_H
