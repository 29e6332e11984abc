// SPDX-License-Identifier: MIT

#ifndef CRAN_PROCESS_H
#define CRAN_PROCESS_H

#include <string>
#include <vector>

namespace ns3::cran
{

/**
 * Runs a program, without a shell.
 * @param command its name or path, and its arguments
 * @param streams descriptors that replace its standard input, output and error, as far as given
 * @param folder where it runs; empty for here
 * @return 0 if it succeeded
 */
int RunProcess(std::vector<std::string> command,
               const std::vector<int>& streams = {},
               const std::string& folder = "");

} // namespace ns3::cran

#endif // CRAN_PROCESS_H
