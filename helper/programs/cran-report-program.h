// SPDX-License-Identifier: MIT

#ifndef CRAN_REPORT_PROGRAM_H
#define CRAN_REPORT_PROGRAM_H

#include <string>

namespace ns3::cran
{

/// @return the path of cran-report, beside this library or on the PATH
std::string FindReportProgram();

} // namespace ns3::cran

#endif // CRAN_REPORT_PROGRAM_H
