// SPDX-License-Identifier: MIT

#include "cran-date-time.h"

#include "ns3/cran-text.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <string>

namespace ns3::cran
{

namespace
{

/// @return the date's midnight in Unix seconds, and what follows it; nothing unless the format fits
std::optional<std::pair<double, const char*>>
ReadDate(const char* text, const char* format)
{
    std::tm date{};
    const char* rest = strptime(text, format, &date);
    const int day = date.tm_mday;
    if (rest == nullptr || date.tm_year + 1900 < 1000 || (*rest != 'T' && *rest != ' '))
    {
        return std::nullopt;
    }
    // timegm moves a day that the month lacks into the next month.
    const auto midnight = double(timegm(&date));
    return date.tm_mday == day ? std::optional(std::pair(midnight, rest + 1)) : std::nullopt;
}

/// @return the seconds since midnight in UTC
std::optional<double>
ReadClock(std::string text)
{
    // strptime has no fractions of a second.
    const std::size_t mark = std::min(text.find_first_of(".,"), text.size());
    const std::size_t end = std::min(text.find_first_not_of("0123456789", mark + 1), text.size());
    const double fraction =
        ParseNumber("0." + text.substr(std::min(mark + 1, end), end - mark - 1)).value_or(0);
    text.erase(mark, end - mark);
    for (const char* format :
         {"%T %z", "%T", "%R %z", "%R", "%T UTC", "%R UTC", "%I:%M:%S %p", "%I:%M %p"})
    {
        std::tm clock{};
        if (const char* rest = strptime(text.c_str(), format, &clock);
            rest != nullptr && *rest == 0)
        {
            return double(3600 * clock.tm_hour + 60 * clock.tm_min + clock.tm_sec -
                          clock.tm_gmtoff) +
                   fraction;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<double>
ParseDateTime(std::string_view text)
{
    std::string upper(Trim(text));
    std::transform(upper.begin(), upper.end(), upper.begin(), [](unsigned char c) {
        return std::toupper(c);
    });
    // Each format with the one that it could be mistaken for.
    constexpr std::array<std::array<const char*, 2>, 9> FORMATS{{{"%Y-%m-%d"},
                                                                 {"%Y/%m/%d"},
                                                                 {"%Y.%m.%d"},
                                                                 {"%d.%m.%Y"},
                                                                 {"%d %b %Y"},
                                                                 {"%d-%b-%Y"},
                                                                 {"%b %d, %Y"},
                                                                 {"%d/%m/%Y", "%m/%d/%Y"},
                                                                 {"%d-%m-%Y", "%m-%d-%Y"}}};
    for (const auto& [format, rival] : FORMATS)
    {
        const auto one = ReadDate(upper.c_str(), format);
        const auto other = rival == nullptr ? std::nullopt : ReadDate(upper.c_str(), rival);
        if (one || other)
        {
            const auto [midnight, rest] = one ? *one : *other;
            const std::optional<double> clock = ReadClock(rest);
            return clock && (!other || other->first == midnight) ? std::optional(midnight + *clock)
                                                                 : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace ns3::cran
