// SPDX-License-Identifier: MIT

#ifndef CRAN_TENSOR_FILE_H
#define CRAN_TENSOR_FILE_H

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// The contents of a safetensors file that holds only matrices of 32-bit floats.
struct TensorFile
{
    struct Tensor
    {
        int rows{0};
        int columns{0};
        std::vector<float> values; ///< row by row
    };

    std::map<std::string, std::string> metadata;
    std::map<std::string, Tensor> tensors;

    /// @return the file's bytes, with a checksum added to the metadata
    std::string Serialise() const;

    /// Throws, naming the damage, unless the bytes are whole, finite and match their checksum.
    static TensorFile Parse(std::string_view bytes);

    /// @return a metadata entry, which must be there
    const std::string& GetText(const std::string& key) const;
    /// @return a metadata entry, which must be a number in the range
    double GetNumber(const std::string& key, double low, double high) const;

    /// Records what kind of file this is, and in which version of its format.
    void SetFormat(const std::string& kind, int version);
    /// Throws unless the file is of this kind, and of a version from 1 to the newest. @return its
    /// version
    int RequireFormat(const std::string& kind, int newest) const;
};

} // namespace ns3::cran

#endif // CRAN_TENSOR_FILE_H
