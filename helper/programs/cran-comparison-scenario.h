// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_SCENARIO_H
#define CRAN_COMPARISON_SCENARIO_H

#include "cran-comparison-options.h"
#include "cran-scenario.h"

namespace ns3::cran
{

/// @return the channel, geometry and traffic of a point; the options' defaults must have been set
Scenario ReadCommonScenario(const ComparisonOptions& options);

} // namespace ns3::cran

#endif // CRAN_COMPARISON_SCENARIO_H
