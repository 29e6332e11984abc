// SPDX-License-Identifier: MIT

#ifndef CRAN_ARRAY_H
#define CRAN_ARRAY_H

#include <complex>
#include <functional>
#include <string>
#include <vector>

namespace ns3::cran
{

/// Of an array's entries; the first two are floating-point numbers of 32 or 64 bits.
enum class EntryType
{
    COMPLEX,
    REAL,
    OTHER
};

/// A variable of a file, as its header describes it.
struct ArrayHead
{
    std::string name; ///< empty in a file that holds just one
    std::vector<std::size_t> shape;
    EntryType type{EntryType::OTHER};
    const char* otherwise{"not complex"}; ///< what it is, if it is no complex array

    /// @return the name, the shape, and whether it is complex
    std::string Describe() const;

    /// @return the product of the shape, for a variable that ChooseVariable() has accepted
    std::size_t GetEntryCount() const;
};

/// Which variable of a file to read.
struct ArrayRequest
{
    std::string name;     ///< of the file, for error messages
    std::string path;     ///< of a regular file with its contents
    std::string variable; ///< if empty, the file must have exactly one of the type
    EntryType type;
};

/// An array in an open file. It is read piece by piece, so that it is never in memory twice.
struct ArrayStream
{
    ArrayHead head;
    /// Fills the vector with the next entries in their stored order.
    std::function<void(std::vector<std::complex<double>>& entries)> readEntries{};
    bool firstFastest{false};  ///< Fortran's and MATLAB's order
    bool hasModuleAxes{false}; ///< whether this module wrote it, so that its axes are known
    double seconds{0};         ///< between the entries of its first axis, where the file says so
};

/// @return the index of the requested variable among a file's; it is neither empty nor too large
std::size_t ChooseVariable(const ArrayRequest& request, const std::vector<ArrayHead>& heads);

} // namespace ns3::cran

#endif // CRAN_ARRAY_H
