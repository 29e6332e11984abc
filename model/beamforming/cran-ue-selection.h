// SPDX-License-Identifier: MIT

#ifndef CRAN_UE_SELECTION_H
#define CRAN_UE_SELECTION_H

#include "cran-problem.h"

#include <functional>

namespace ns3::cran
{

/**
 * Serves as many UEs as pays under a linear precoder, which cannot switch any off by itself. UEs
 * are ranked by their weight and by what is left of their channel at right angles to those before
 * them (semi-orthogonal user selection). The number that gives the best weighted sum rate is kept.
 * @param problem with any number of UEs
 * @param precode such as SolveRzf()
 */
Solution SolveSelected(const Problem& problem,
                       const std::function<Solution(const Problem&)>& precode);

} // namespace ns3::cran

#endif // CRAN_UE_SELECTION_H
