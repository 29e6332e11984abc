// SPDX-License-Identifier: MIT

#ifndef CRAN_DATE_TIME_H
#define CRAN_DATE_TIME_H

#include <optional>
#include <string_view>

namespace ns3::cran
{

/**
 * Reads a date and time as Unix seconds: ISO 8601 with T or a space, or a spreadsheet's
 * 2024/03/01, 01.03.2024 or 25/03/2024, then the time and an optional AM, PM or zone.
 * @return nothing for other text, and for a date such as 01/03/2024 whose day could be its month
 */
std::optional<double> ParseDateTime(std::string_view text);

} // namespace ns3::cran

#endif // CRAN_DATE_TIME_H
