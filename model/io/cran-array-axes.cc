// SPDX-License-Identifier: MIT

#include "cran-array-axes.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ns3::cran
{

namespace
{

/// In the order of a ChannelSet's real numbers.
constexpr std::array<std::string_view, 5> AXIS_NAMES{"problem", "subband", "ap", "ue", "re_im"};

/// @return whether (UEs, UE antennas, AP antennas, subcarriers) is a usual reading of four axes too
bool
MayBeDeepMimoShape(const std::vector<std::size_t>& shape)
{
    const std::size_t ueAntennas = shape[1];
    const std::size_t subcarriers = shape[3];
    const bool powerOfTwo = (ueAntennas & (ueAntennas - 1)) == 0;
    return ueAntennas == 1 ||
           (powerOfTwo && (shape[2] % 4 == 0 || subcarriers == 1 || subcarriers >= 8));
}

/// @return the word of --axes for each of the array's axes
std::vector<std::string>
NameAxes(const std::string& name, const ArrayStream& array, const std::string& axes, bool matlab)
{
    const std::size_t rank = array.head.shape.size();
    if (axes.empty() && !matlab && (rank == 3 || rank == 4))
    {
        if (rank == 4 && !array.hasModuleAxes && MayBeDeepMimoShape(array.head.shape))
        {
            throw Error(
                name,
                " holds ",
                array.head.Describe(),
                ", which has two common readings; give --axes=problem,subband,ap,ue, or for "
                "DeepMIMO's (UEs, UE antennas, AP antennas, subcarriers) --axes=ue,0,ap,subband");
        }
        return Split(rank == 3 ? "problem,ap,ue" : "problem,subband,ap,ue", ',');
    }
    std::vector<std::string> words = Split(ToLower(axes), ',');
    if (axes.empty() || words.size() < rank || (words.size() > rank && !matlab))
    {
        throw Error(
            name,
            " holds ",
            array.head.Describe(),
            "; name its ",
            rank,
            " axes in --axes, each as problem, subband, ap, ue, a range like ue=0:10, re_im, "
            "an index to keep, or _ for an axis of one entry");
    }
    return words;
}

/// @return an integer from 0 to a maximum; nothing if the text is no such number
std::optional<std::size_t>
ParseAxisIndex(const std::string& text, std::size_t maximum)
{
    const double index = ParseNumber(text).value_or(-1);
    return index >= 0 && index <= double(maximum) && index == std::floor(index)
               ? std::optional(std::size_t(index))
               : std::nullopt;
}

/// Sets the range of an axis. @return the index of its name in AXIS_NAMES, or that array's size
std::size_t
ParseAxis(const std::string& word, const std::string& context, AxisMapping::Axis& axis)
{
    const std::vector<std::string> parts = Split(word, '=');
    const std::size_t target =
        std::find(AXIS_NAMES.begin(), AXIS_NAMES.end(), parts.empty() ? "" : parts[0]) -
        AXIS_NAMES.begin();
    if (target == AXIS_NAMES.size())
    {
        if (word == "_" && axis.extent > 1)
        {
            throw Error(context,
                        " an axis of ",
                        axis.extent,
                        " entries would be left out; name it, again if it belongs to another such "
                        "as ap, or give the index to keep");
        }
        const auto index = ParseAxisIndex(word == "_" ? "0" : word, axis.extent - 1);
        if (!index)
        {
            throw Error(context,
                        " the axis ",
                        Quote(word),
                        " is none of problem, subband, ap, ue, re_im, _ or an index from 0 to ",
                        axis.extent - 1);
        }
        axis.first = *index;
        axis.end = *index + 1;
    }
    else if (parts.size() > 1)
    {
        const std::vector<std::string> ends = Split(parts[1], ':');
        const bool range = parts.size() == 2 && ends.size() == 2;
        const auto first =
            range && ends[0].empty() ? 0 : ParseAxisIndex(range ? ends[0] : "", axis.extent);
        const auto end = range && ends[1].empty()
                             ? axis.extent
                             : ParseAxisIndex(range ? ends[1] : "", axis.extent);
        if (!first || !end || *first >= *end)
        {
            throw Error(context,
                        " the range ",
                        Quote(word),
                        " must be FIRST:END with 0 <= FIRST < END <= ",
                        axis.extent,
                        "; END is not included");
        }
        axis.first = *first;
        axis.end = *end;
    }
    return target;
}

} // namespace

bool
HasPartsAxis(const std::string& axes)
{
    return ToLower(axes).find(AXIS_NAMES.back()) != std::string::npos;
}

AxisMapping
MapAxes(const std::string& name, const ArrayStream& array, const std::string& axes, bool matlab)
{
    const std::vector<std::string> words = NameAxes(name, array, axes, matlab);
    const std::string context =
        Concat(name, " holds ", array.head.Describe(), ", and as ", Join(words, ","));
    AxisMapping mapping{};
    std::vector<std::size_t> targets;
    for (std::size_t n = 0; n < words.size(); ++n)
    {
        const std::size_t extent = n < array.head.shape.size() ? array.head.shape[n] : 1;
        mapping.axes.push_back({extent, 0, extent, 0});
        targets.push_back(ParseAxis(words[n], context, mapping.axes.back()));
    }
    // Of the axes that share a name, the first runs slowest.
    std::size_t stride = array.head.type == EntryType::COMPLEX ? 2 : 1;
    for (std::size_t target = AXIS_NAMES.size(); target-- > 0;)
    {
        const std::size_t innerStride = stride;
        for (std::size_t n = words.size(); n-- > 0;)
        {
            if (AxisMapping::Axis& axis = mapping.axes[n]; targets[n] == target)
            {
                axis.stride = stride;
                stride *= axis.end - axis.first;
            }
        }
        if (target < mapping.shape.size())
        {
            mapping.shape.at(target) = stride / innerStride;
        }
        else if (stride != 2)
        {
            throw Error(context, " re_im has ", stride, " entries; expected 2");
        }
    }
    return mapping;
}

} // namespace ns3::cran
