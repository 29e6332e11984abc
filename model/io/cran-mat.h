// SPDX-License-Identifier: MIT

#ifndef CRAN_MAT_H
#define CRAN_MAT_H

#include "cran-array.h"

#include <string_view>

namespace ns3::cran
{

/// @return whether the bytes start as a MATLAB file of version 5 to 7.3 does
bool IsMat(std::string_view bytes);

/// Opens one array of a MATLAB file up to version 7.3. It may lie inside cells and structs, and
/// then has a name like H{1} or setup.H.
ArrayStream OpenMat(const ArrayRequest& request);

} // namespace ns3::cran

#endif // CRAN_MAT_H
