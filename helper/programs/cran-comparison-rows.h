// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_ROWS_H
#define CRAN_COMPARISON_ROWS_H

#include "cran-comparison-point.h"

namespace ns3::cran
{

/// Writes runs.csv and details.csv of one run into its folder.
void WriteRun(const ComparisonRun& run,
              const std::string& name,
              const ScenarioResult& result,
              const std::string& folder);

} // namespace ns3::cran

#endif // CRAN_COMPARISON_ROWS_H
