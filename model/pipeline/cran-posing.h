// SPDX-License-Identifier: MIT

#ifndef CRAN_POSING_H
#define CRAN_POSING_H

#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// Sets the problems of one cluster's part of a slot, one for each bundle of so many sub-bands.
void PoseProblems(const RadioParts& parts,
                  const Slot& slot,
                  const Transmission& transmission,
                  uint32_t bundle,
                  std::vector<Problem>& problems);

} // namespace ns3::cran

#endif // CRAN_POSING_H
