// SPDX-License-Identifier: MIT

#ifndef CRAN_GNUPLOT_H
#define CRAN_GNUPLOT_H

#include <string>

namespace ns3::cran
{

/// Runs gnuplot on a script, without a shell or the user's settings, here or in a folder.
/// @return what it printed
std::string RunGnuplot(const std::string& script, const std::string& folder = "");

} // namespace ns3::cran

#endif // CRAN_GNUPLOT_H
