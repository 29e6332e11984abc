// SPDX-License-Identifier: MIT

#ifndef CRAN_QUANTITIES_H
#define CRAN_QUANTITIES_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"

#include <string>

namespace ns3::cran
{

// Readers of what users type. Each refusal names the option, the text and the form it expects.

/// @return a number in the range, which may reach infinity
double ReadNumber(const std::string& name, const std::string& text, double low, double high);

/// @return a whole number in the range
int64_t ReadWhole(const std::string& name, const std::string& text, int64_t low, int64_t high);

/// @return true or false, also spelled 1, 0, yes, no, on or off
bool ReadFlag(const std::string& name, const std::string& text);

/// @return a time such as "2s" or "0.5ms" in the range of seconds; a bare number is seconds
Time ReadTime(const std::string& name,
              const std::string& text,
              double lowSeconds,
              double highSeconds);

/// @return a rate such as "10Mbps", in bit/s; a bare number below 1000 is refused as ambiguous
double ReadRate(const std::string& name, const std::string& text, double low, double high);

/// @return a length such as "80km", in metres; a bare number below 1000 is refused as ambiguous
double ReadLength(const std::string& name, const std::string& text, double low, double high);

/// @return a frequency such as "100MHz", in Hz, which a bare number is too
double ReadFrequency(const std::string& name, const std::string& text, double low, double high);

/// @return a speed such as "30km/h", in m/s; a bare number is m/s
double ReadSpeed(const std::string& name, const std::string& text, double high);

} // namespace ns3::cran

#endif // CRAN_QUANTITIES_H
