// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_TABLE_H
#define CRAN_COMPARISON_TABLE_H

#include "ns3/cran-run-table.h"

#include <iosfwd>

namespace ns3::cran
{

/// Prints each controller's means at each point, with their caveats.
/// The percentages are of the controller and combiner that are given, whether or not their runs
/// succeeded.
void PrintComparison(const RunTable& table,
                     const std::string& controller,
                     const std::string& combiner,
                     std::ostream& out);

} // namespace ns3::cran

#endif // CRAN_COMPARISON_TABLE_H
