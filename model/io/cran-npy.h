// SPDX-License-Identifier: MIT

#ifndef CRAN_NPY_H
#define CRAN_NPY_H

#include "cran-array.h"
#include "cran-file.h"

#include <string_view>

namespace ns3::cran
{

/// @return whether the bytes start as a NumPy .npy file does
bool IsNpy(std::string_view bytes);

/// Fills a buffer with the next bytes of a .npy, or throws.
using ByteReader = std::function<void(char* buffer, std::size_t size)>;

/**
 * Reads the header of a .npy, in either byte order and in C or Fortran order.
 * @param name of the file, for error messages
 * @param size of the .npy in bytes
 * @param readBytes its source, which the stream keeps
 */
ArrayStream StartNpyStream(const std::string& name, std::size_t size, ByteReader readBytes);

/// Opens a .npy file.
ArrayStream OpenNpy(const ArrayRequest& request);

/// Writes the header of a complex128 array in C order. @param seconds see ArrayStream
void WriteNpyHeader(OutputFile& file, const std::vector<std::size_t>& shape, double seconds = 0);

/// Writes some of its entries.
void WriteNpyValues(OutputFile& file, const std::vector<std::complex<double>>& values);

} // namespace ns3::cran

#endif // CRAN_NPY_H
