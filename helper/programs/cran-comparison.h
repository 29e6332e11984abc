// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_H
#define CRAN_COMPARISON_H

#include <string>

namespace ns3::cran
{

/**
 * The whole of cran-compare. A program that defines its own controller and calls this from main()
 * can compare it with the others by name.
 * @return the exit status
 */
int CompareControllers(int argc, char** argv, const std::string& program = "cran-compare");

} // namespace ns3::cran

#endif // CRAN_COMPARISON_H
