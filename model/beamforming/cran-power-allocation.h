// SPDX-License-Identifier: MIT

#ifndef CRAN_POWER_ALLOCATION_H
#define CRAN_POWER_ALLOCATION_H

#include "cran-problem.h"

namespace ns3::cran
{

// Rules that give powers to the directions of beams, from Demir, Björnson and Sanguinetti (2021),
// chapters 6 and 7. Each meets every limit in its own slot. A direction is zero at ports that may
// not serve its UE or have no fronthaul, and one that is all zero gets nothing.

/// @return scalable fractional power: a UE's is inversely proportional to the root of its mean gain
/// and of the largest share of its beam that one power limit bears
Solution AllocateFractionally(const Problem& problem, ComplexMatrix directions);

/// @return the answer in which each AP alone shares all its power by the roots of its UEs' mean
/// gains
Solution AllocateLocally(const Problem& problem, ComplexMatrix directions);

/// @return the powers that make the lowest SINR, with errors and quantisation as noise, as high as
/// it can be
Solution AllocateMaxMin(const Problem& problem, ComplexMatrix directions);

} // namespace ns3::cran

#endif // CRAN_POWER_ALLOCATION_H
