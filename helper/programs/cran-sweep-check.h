// SPDX-License-Identifier: MIT

#ifndef CRAN_SWEEP_CHECK_H
#define CRAN_SWEEP_CHECK_H

#include "cran-sweep.h"

namespace ns3::cran
{

/**
 * Refuses a sweep before any of its runs: a point that cannot be run, and a setting that takes
 * effect at none. Each point is tried in a process of its own; in a large sweep, only some for each
 * option.
 * @param options as collected
 * @param sweep which keeps one controller if it has no downlink
 * @param manifest which gains the attributes, weights and files that the points use
 */
void CheckSweep(ComparisonOptions& options, Sweep& sweep, Manifest& manifest);

} // namespace ns3::cran

#endif // CRAN_SWEEP_CHECK_H
