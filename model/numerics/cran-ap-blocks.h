// SPDX-License-Identifier: MIT

#ifndef CRAN_AP_BLOCKS_H
#define CRAN_AP_BLOCKS_H

#include "cran-matrix.h"

#include <vector>

namespace ns3::cran
{

/**
 * out = B in, for a matrix B that has a square block for each AP on its diagonal.
 * @param blocks those, side by side
 * @param ends the row after each AP's last
 * @param in a value for each port
 * @param out likewise, elsewhere
 */
void MultiplyApBlocks(const ComplexMatrix& blocks,
                      const std::vector<int>& ends,
                      const Complex* in,
                      Complex* out);

} // namespace ns3::cran

#endif // CRAN_AP_BLOCKS_H
