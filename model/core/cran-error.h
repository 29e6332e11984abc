// SPDX-License-Identifier: MIT

#ifndef CRAN_ERROR_H
#define CRAN_ERROR_H

#include <sstream>
#include <stdexcept>
#include <string>

namespace ns3::cran
{

/// Joins anything that streams into one string.
template <typename... Parts>
std::string
Concat(const Parts&... parts)
{
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

/// @ingroup cran
/// A refusal. Its message names the cause and, where there is one, the remedy.
class Error : public std::runtime_error
{
  public:
    template <typename... Parts>
    explicit Error(const Parts&... parts)
        : std::runtime_error(Concat(parts...))
    {
    }
};

} // namespace ns3::cran

#endif // CRAN_ERROR_H
