// SPDX-License-Identifier: MIT

#ifndef CRAN_NPZ_H
#define CRAN_NPZ_H

#include "cran-array.h"

#include <string_view>

namespace ns3::cran
{

/// @return whether the bytes start as a zip archive does
bool IsNpz(std::string_view bytes);

/// Opens one variable of a NumPy .npz, compressed or not.
ArrayStream OpenNpz(const ArrayRequest& request);

} // namespace ns3::cran

#endif // CRAN_NPZ_H
