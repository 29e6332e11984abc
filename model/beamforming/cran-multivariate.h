// SPDX-License-Identifier: MIT

#ifndef CRAN_MULTIVARIATE_H
#define CRAN_MULTIVARIATE_H

#include "cran-wmmse.h"

namespace ns3::cran
{

/**
 * @return a local optimum of problem (6) under multivariate compression, never worse than
 * SolveWmmse(), whose answer it is where nothing can be gained. The problem must have no mask.
 */
Solution SolveMultivariate(const Problem& problem, const WmmseOptions& options = {});

/// @return the answer after at most so many WMMSE iterations on its beams and correlated noise,
/// which never lower its rate
Solution RefineMultivariate(const Problem& problem, const Solution& start, int steps);

} // namespace ns3::cran

#endif // CRAN_MULTIVARIATE_H
