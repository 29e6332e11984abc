// SPDX-License-Identifier: MIT

#ifndef CRAN_LINEAR_H
#define CRAN_LINEAR_H

#include "cran-problem.h"

namespace ns3::cran
{

/// @return maximum ratio transmission, V proportional to H within the mask, scaled by (15)
Solution SolveMrt(const Problem& problem);

/**
 * @return regularised zero forcing with equal beam powers, scaled by (15). It is the recovery (10)
 * with lambda = M / K, regularised by the noise and the quantisation noise. Under a mask each beam
 * is that of its own ports.
 */
Solution SolveRzf(const Problem& problem);

} // namespace ns3::cran

#endif // CRAN_LINEAR_H
