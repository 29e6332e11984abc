// SPDX-License-Identifier: MIT

#include "cran-quantities.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <cmath>
#include <map>

namespace ns3::cran
{

namespace
{

using UnitTable = std::map<std::string, double>;

void
RequireRange(const std::string& name,
             const std::string& text,
             double value,
             double low,
             double high,
             const std::string& unit = "",
             double scale = 1)
{
    if (value >= low && value <= high)
    {
        return;
    }
    const std::string from = FormatNumber(low / scale) + unit;
    throw Error(name,
                " is ",
                Quote(text),
                value < 0 && low >= 0 ? ", which is negative" : ", which is out of range",
                "; it must be ",
                std::isinf(high)
                    ? from + " or more"
                    : Concat("from ", from, " to the limit of ", FormatNumber(high / scale), unit));
}

/// @return the value in base units, and whether it had no unit
std::pair<double, bool>
ReadWithUnit(const std::string& name,
             const std::string& text,
             const UnitTable& units,
             const char* example)
{
    const std::size_t split = std::min(text.find_first_not_of("+-.0123456789eE "), text.size());
    const std::optional<double> number = ParseNumber(std::string_view(text).substr(0, split));
    const std::string unit(Trim(text.substr(split)));
    if (!number || (!unit.empty() && units.count(unit) == 0))
    {
        throw Error(name,
                    " is ",
                    Quote(text),
                    ", which is not a number with a known unit; write it like ",
                    example);
    }
    return {*number * (unit.empty() ? 1 : units.at(unit)), unit.empty()};
}

double
ReadWithNeededUnit(const std::string& name,
                   const std::string& text,
                   const UnitTable& units,
                   const char* example)
{
    const auto [value, bare] = ReadWithUnit(name, text, units, example);
    if (bare && value > 0 && value < 1000)
    {
        throw Error(name, " is ", Quote(text), ", which has no unit; write it like ", example);
    }
    return value;
}

} // namespace

double
ReadNumber(const std::string& name, const std::string& text, double low, double high)
{
    const std::optional<double> value = ParseNumber(text);
    if (!value || std::isnan(*value))
    {
        throw Error(name, " is ", Quote(text), ", which is not a number; write one like 2.5");
    }
    RequireRange(name, text, *value, low, high);
    return *value;
}

int64_t
ReadWhole(const std::string& name, const std::string& text, int64_t low, int64_t high)
{
    const double value = ReadNumber(name, text, double(low), double(high));
    if (value != std::floor(value))
    {
        throw Error(name, " is ", Quote(text), "; it must be a whole number");
    }
    return int64_t(value);
}

bool
ReadFlag(const std::string& name, const std::string& text)
{
    const std::string word = ToLower(text);
    if (word == "true" || word == "1" || word == "t" || word == "yes" || word == "on")
    {
        return true;
    }
    if (word == "false" || word == "0" || word == "f" || word == "no" || word == "off")
    {
        return false;
    }
    throw Error(name, " is ", Quote(text), "; it must be true or false");
}

Time
ReadTime(const std::string& name, const std::string& text, double lowSeconds, double highSeconds)
{
    static const UnitTable UNITS{{"ns", 1e-9},
                                 {"us", 1e-6},
                                 {"ms", 1e-3},
                                 {"s", 1},
                                 {"min", 60},
                                 {"h", 3600},
                                 {"d", 86400}};
    const double nanoseconds =
        std::rint(1e9 * ReadWithUnit(name, text, UNITS, "2s, 10ms or 5min").first);
    RequireRange(name, text, nanoseconds / 1e9, lowSeconds, highSeconds, "s");
    // ns-3.37 shifts a negative value left when it converts one, which is undefined.
    return Time::From(int64x64_t(int64_t(std::abs(nanoseconds))), Time::NS) *
           (nanoseconds < 0 ? -1 : 1);
}

double
ReadRate(const std::string& name, const std::string& text, double low, double high)
{
    UnitTable units;
    for (const auto& [prefix, scale] :
         UnitTable{{"", 1}, {"k", 1e3}, {"K", 1e3}, {"M", 1e6}, {"m", 1e6}, {"G", 1e9}, {"g", 1e9}})
    {
        for (const char* bits : {"bps", "b/s", "bit/s"})
        {
            units[prefix + bits] = scale;
        }
        for (const char* bytes : {"Bps", "B/s"})
        {
            units[prefix + bytes] = 8 * scale;
        }
    }
    const double rate = ReadWithNeededUnit(name, text, units, "10Mbps");
    RequireRange(name, text, rate, low, high, "Mbps", 1e6);
    return rate;
}

double
ReadLength(const std::string& name, const std::string& text, double low, double high)
{
    const double metres = ReadWithNeededUnit(name, text, {{"m", 1}, {"km", 1e3}}, "80km");
    RequireRange(name, text, metres, low, high, "km", 1e3);
    return metres;
}

double
ReadSpeed(const std::string& name, const std::string& text, double high)
{
    const double speed = ReadWithUnit(name,
                                      text,
                                      {{"m/s", 1}, {"mps", 1}, {"km/h", 1 / 3.6}, {"kmh", 1 / 3.6}},
                                      "3m/s or 30km/h")
                             .first;
    RequireRange(name, text, speed, 0, high, "m/s");
    return speed;
}

double
ReadFrequency(const std::string& name, const std::string& text, double low, double high)
{
    const double hertz = ReadWithUnit(name,
                                      ToLower(text),
                                      {{"hz", 1}, {"khz", 1e3}, {"mhz", 1e6}, {"ghz", 1e9}},
                                      "100MHz")
                             .first;
    RequireRange(name, text, hertz, low, high, "MHz", 1e6);
    return hertz;
}

} // namespace ns3::cran
