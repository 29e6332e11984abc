// SPDX-License-Identifier: MIT

#ifndef CRAN_CHANNEL_FILE_H
#define CRAN_CHANNEL_FILE_H

#include <complex>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// The channels of a file: one AP-by-UE matrix for each problem and sub-band.
struct ChannelSet
{
    int aps{0};
    int ues{0};
    int firstIndex{0};                        ///< the file's number for its first AP and UE: 0 or 1
    std::vector<int> numbers;                 ///< the file's number for each problem, ascending
    std::vector<std::complex<double>> values; ///< by problem, then sub-band, then AP, then UE
    int subbands{1};
    double seconds{0}; ///< from one problem to the next, in a file that a run saved; otherwise 0

    /// @return the values of one problem
    std::size_t CountValues() const
    {
        return std::size_t(subbands) * aps * ues;
    }

    std::complex<double> At(std::size_t problem, int ap, int ue, int subband = 0) const
    {
        return values[((problem * subbands + subband) * aps + ap) * ues + ue];
    }

    std::string NameCell(int problem, int subband, int ap, int ue) const;

    /// @return a copy without the problems that are marked
    ChannelSet Without(const std::vector<bool>& marked) const;
};

/// @ingroup cran
/// What to take from a file of arrays.
struct ArrayChoice
{
    /// What each axis is, like "ue,_,ap,ap,problem,subband". Without it, a NumPy array is
    /// (problems, APs, UEs) or (problems, sub-bands, APs, UEs), unless its shape has another common
    /// reading.
    std::string axes{};
    std::string variable{}; ///< in a .npz or .mat that has several, like H or H{1} or setup.H
};

/// Reads a table with the columns problem,ap,ue,re,im and perhaps subband, or a complex array from
/// a .npy, .npz or .mat.
ChannelSet ParseChannels(const std::string& name,
                         std::string_view bytes,
                         const ArrayChoice& choice = {});

/// As ParseChannels() on a file, of which an array is never in memory twice.
ChannelSet ReadChannels(const std::string& path, const ArrayChoice& choice = {});

} // namespace ns3::cran

#endif // CRAN_CHANNEL_FILE_H
