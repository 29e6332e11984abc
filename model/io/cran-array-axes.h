// SPDX-License-Identifier: MIT

#ifndef CRAN_ARRAY_AXES_H
#define CRAN_ARRAY_AXES_H

#include "cran-array.h"

#include <array>

namespace ns3::cran
{

/// Where the entries of a stored array go among a ChannelSet's values.
struct AxisMapping
{
    /// One axis of the stored array.
    struct Axis
    {
        std::size_t extent;
        std::size_t first; ///< the indices from first up to, but without, end are kept
        std::size_t end;
        std::size_t stride; ///< in the result, counted in real numbers
    };

    std::vector<Axis> axes;
    std::array<std::size_t, 4> shape; ///< problems, sub-bands, APs and UEs
};

/// @return whether the text of --axes has an axis of real and imaginary parts
bool HasPartsAxis(const std::string& axes);

/**
 * @param name of the file, for error messages
 * @param array the stored array
 * @param axes the text of --axes; if empty, the default for the array's shape
 * @param matlab whether it is from a MATLAB file, which has no default and omits trailing axes of
 * one entry
 */
AxisMapping MapAxes(const std::string& name,
                    const ArrayStream& array,
                    const std::string& axes,
                    bool matlab);

} // namespace ns3::cran

#endif // CRAN_ARRAY_AXES_H
