// SPDX-License-Identifier: MIT

#include "cran-channel-array.h"

#include "cran-array-axes.h"
#include "cran-mat.h"
#include "cran-npy.h"
#include "cran-npz.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::cran
{

namespace
{

/// Counts through the entries of a stored array, and follows each one's offset in the result.
class EntryCursor
{
  public:
    /// @param axes from the one that runs fastest
    explicit EntryCursor(std::vector<AxisMapping::Axis> axes)
        : m_axes(std::move(axes)),
          m_indices(m_axes.size())
    {
        for (std::size_t n = 0; n < m_axes.size(); ++n)
        {
            AddAxis(n, 1);
        }
    }

    bool IsKept() const
    {
        return m_excludingAxisCount == 0;
    }

    std::ptrdiff_t GetOffset() const
    {
        return m_offset;
    }

    void Advance()
    {
        for (std::size_t n = 0; n < m_axes.size(); ++n)
        {
            AddAxis(n, -1);
            m_indices[n] = m_indices[n] + 1 < m_axes[n].extent ? m_indices[n] + 1 : 0;
            AddAxis(n, 1);
            if (m_indices[n] > 0)
            {
                return;
            }
        }
    }

  private:
    /// Adds or removes the contribution of one axis at its present index.
    void AddAxis(std::size_t n, std::ptrdiff_t sign)
    {
        const AxisMapping::Axis& axis = m_axes[n];
        if (m_indices[n] >= axis.first && m_indices[n] < axis.end)
        {
            m_offset += sign * std::ptrdiff_t((m_indices[n] - axis.first) * axis.stride);
        }
        else
        {
            m_excludingAxisCount += sign;
        }
    }

    std::vector<AxisMapping::Axis> m_axes;
    std::vector<std::size_t> m_indices;
    std::ptrdiff_t m_offset{0};
    std::ptrdiff_t m_excludingAxisCount{0};
};

/// Reads all of an array, and writes the entries that are kept into values of the mapping's shape.
void
ScatterEntries(const ArrayStream& array,
               AxisMapping mapping,
               std::vector<std::complex<double>>& values)
{
    constexpr std::size_t CHUNK_ENTRIES = 4096;
    if (!array.firstFastest)
    {
        std::reverse(mapping.axes.begin(), mapping.axes.end());
    }
    EntryCursor cursor(std::move(mapping.axes));
    auto* parts = reinterpret_cast<double*>(values.data());
    std::vector<std::complex<double>> chunk;
    for (std::size_t remaining = array.head.GetEntryCount(); remaining > 0;
         remaining -= chunk.size())
    {
        chunk.resize(std::min(remaining, CHUNK_ENTRIES));
        array.readEntries(chunk);
        for (const std::complex<double>& entry : chunk)
        {
            if (cursor.IsKept())
            {
                parts[cursor.GetOffset()] = entry.real();
                if (array.head.type == EntryType::COMPLEX)
                {
                    parts[cursor.GetOffset() + 1] = entry.imag();
                }
            }
            cursor.Advance();
        }
    }
}

void
RequireFiniteChannels(const std::string& name, const ChannelSet& set)
{
    const auto invalid = std::find_if(set.values.begin(), set.values.end(), [](const auto& value) {
        return !std::isfinite(value.real()) || !std::isfinite(value.imag());
    });
    if (invalid != set.values.end())
    {
        const auto index = int(invalid - set.values.begin());
        const int matrix = index / set.ues / set.aps;
        throw Error(name,
                    ": ",
                    set.NameCell(matrix / set.subbands,
                                 matrix % set.subbands,
                                 index / set.ues % set.aps,
                                 index % set.ues),
                    " is NaN or infinite");
    }
}

} // namespace

bool
IsArrayFile(const std::string& name, std::string_view start, const ArrayChoice& choice)
{
    if (IsMat(start) || IsNpz(start))
    {
        return true;
    }
    if (!choice.variable.empty())
    {
        throw Error("--variable would have no effect here: ", name, " is no .npz or .mat file");
    }
    if (!IsNpy(start) && !choice.axes.empty())
    {
        throw Error("--axes would have no effect here: ", name, " is no .npy, .npz or .mat file");
    }
    return IsNpy(start);
}

ChannelSet
ReadChannelArray(const std::string& name,
                 const std::string& path,
                 std::string_view start,
                 const ArrayChoice& choice)
{
    const ArrayRequest request{name,
                               path,
                               choice.variable,
                               HasPartsAxis(choice.axes) ? EntryType::REAL : EntryType::COMPLEX};
    const bool matlab = IsMat(start);
    const ArrayStream array = matlab         ? OpenMat(request)
                              : IsNpy(start) ? OpenNpy(request)
                                             : OpenNpz(request);
    const AxisMapping mapping = MapAxes(name, array, choice.axes, matlab);
    const auto [problems, subbands, aps, ues] = mapping.shape;
    if (const std::string excess = FindExcess(aps, ues, subbands); !excess.empty())
    {
        throw Error(name,
                    " holds ",
                    array.head.Describe(),
                    ", and so has ",
                    excess,
                    ". --axes names its axes, and keeps a range like ue=0:10");
    }
    ChannelSet
        set{int(aps), int(ues), 0, std::vector<int>(problems), {}, int(subbands), array.seconds};
    std::iota(set.numbers.begin(), set.numbers.end(), 0);
    set.values.resize(problems * set.CountValues());
    ScatterEntries(array, mapping, set.values);
    RequireFiniteChannels(name, set);
    return set;
}

std::string
FindExcess(std::size_t aps, std::size_t ues, std::size_t subbands)
{
    if (aps <= MAX_STREAMS && ues <= MAX_PROBLEM_UES && subbands <= MAX_SUBBANDS)
    {
        return {};
    }
    return Concat(aps,
                  " APs, ",
                  ues,
                  " UEs and ",
                  subbands,
                  " sub-bands; the limits are ",
                  MAX_STREAMS,
                  ", ",
                  MAX_PROBLEM_UES,
                  " and ",
                  MAX_SUBBANDS);
}

} // namespace ns3::cran
