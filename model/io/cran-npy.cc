// SPDX-License-Identifier: MIT

#include "cran-npy.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

namespace ns3::cran
{

namespace
{

constexpr std::string_view NPY_MAGIC = "\x93NUMPY";
constexpr std::string_view NPY_SECONDS = "# seconds_apart:";
constexpr std::string_view NPY_MODULE_AXES = "# axes: problem,[subband,]ap,ue ";

/// @return what stands between the delimiters after a key of the header's Python dictionary
std::string_view
NpyField(std::string_view header, std::string_view key, char open, const char* close)
{
    const std::size_t at = header.find(key);
    const std::size_t start =
        at == std::string_view::npos ? at : header.find(open, at + key.size());
    if (start == std::string_view::npos)
    {
        return {};
    }
    header.remove_prefix(start + 1);
    return Trim(header.substr(0, header.find_first_of(close)));
}

template <typename Real>
double
NpyReal(const char* bytes, bool bigEndian)
{
    std::array<char, sizeof(Real)> copy{};
    std::copy_n(bytes, copy.size(), copy.begin());
    if (bigEndian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
    {
        std::reverse(copy.begin(), copy.end());
    }
    Real value = 0;
    std::memcpy(&value, copy.data(), sizeof value);
    return value;
}

/// @return the header's dictionary, and the number of bytes after it
std::pair<std::string, std::size_t>
ReadNpyHeader(const std::string& name, std::size_t size, const ByteReader& readBytes)
{
    constexpr std::size_t MAX_HEADER_BYTES = 1 << 20;
    std::string prefix(12, '\0');
    if (size >= prefix.size())
    {
        readBytes(prefix.data(), 10);
    }
    if (!IsNpy(prefix) || prefix[6] < 1 || prefix[6] > 3)
    {
        throw Error(name, " is not a .npy file of version 1 to 3");
    }
    const std::size_t start = prefix[6] == 1 ? 10 : 12;
    readBytes(prefix.data() + 10, start - 10);
    std::size_t length = 0;
    for (std::size_t i = start; i > 8; --i)
    {
        length = length << 8 | static_cast<unsigned char>(prefix[i - 1]);
    }
    if (length > std::min(size - start, MAX_HEADER_BYTES))
    {
        throw Error(name, " is cut short or damaged inside its header");
    }
    std::string header(length, '\0');
    readBytes(header.data(), length);
    return {header, size - start - length};
}

std::vector<std::size_t>
ParseNpyShape(const std::string& name, std::string_view header)
{
    const std::string_view text = NpyField(header, "'shape'", '(', ")");
    std::vector<std::size_t> shape;
    for (const std::string& piece : Split(text, ','))
    {
        if (piece.empty())
        {
            continue;
        }
        const double extent = ParseNumber(piece).value_or(-1);
        if (!(extent >= 0 && extent < 1e15) || extent != std::floor(extent))
        {
            throw Error(name, " has the damaged shape ", Quote(text));
        }
        shape.push_back(static_cast<std::size_t>(extent));
    }
    return shape;
}

/// @return the function ArrayStream::readEntries for parts of this type
template <typename Real>
auto
MakeNpyDecoder(ByteReader readBytes, bool complex, bool bigEndian)
{
    return [readBytes = std::move(readBytes), complex, bigEndian](
               std::vector<std::complex<double>>& entries) {
        const std::size_t entryBytes = (complex ? 2 : 1) * sizeof(Real);
        std::string bytes(entries.size() * entryBytes, '\0');
        readBytes(bytes.data(), bytes.size());
        for (std::size_t n = 0; n < entries.size(); ++n)
        {
            const char* entry = bytes.data() + n * entryBytes;
            entries[n] = {NpyReal<Real>(entry, bigEndian),
                          complex ? NpyReal<Real>(entry + sizeof(Real), bigEndian) : 0};
        }
    };
}

} // namespace

bool
IsNpy(std::string_view bytes)
{
    return bytes.substr(0, NPY_MAGIC.size()) == NPY_MAGIC;
}

ArrayStream
StartNpyStream(const std::string& name, std::size_t size, ByteReader readBytes)
{
    const auto [header, dataBytes] = ReadNpyHeader(name, size, readBytes);
    ArrayStream array{{"", ParseNpyShape(name, header)}};
    const std::string_view descriptor = NpyField(header, "'descr'", '\'', "'");
    const bool bigEndian = descriptor.substr(0, 1) == ">";
    const std::string_view type =
        bigEndian || descriptor.substr(0, 1) == "<" ? descriptor.substr(1) : "";
    const bool complex = type == "c16" || type == "c8";
    const bool single = type == "c8" || type == "f4";
    if (!complex && !single && type != "f8")
    {
        return array;
    }
    array.head.type = complex ? EntryType::COMPLEX : EntryType::REAL;
    const std::string_view order = NpyField(header, "'fortran_order'", ':', ",}");
    if (order != "True" && order != "False")
    {
        throw Error(name, " has a damaged header: no fortran_order");
    }
    array.firstFastest = order == "True";
    array.seconds = ParseNumber(NpyField(header, NPY_SECONDS, ' ', "\n")).value_or(0);
    array.hasModuleAxes = array.seconds > 0 || header.find(NPY_MODULE_AXES) != std::string::npos;
    if (array.head.GetEntryCount() * (complex ? 2 : 1) * (single ? 4 : 8) != dataBytes)
    {
        throw Error(name,
                    " has ",
                    dataBytes,
                    " bytes of data, which do not fit its shape ",
                    array.head.Describe(),
                    "; it is cut short or damaged");
    }
    if (single)
    {
        array.readEntries = MakeNpyDecoder<float>(std::move(readBytes), complex, bigEndian);
    }
    else
    {
        array.readEntries = MakeNpyDecoder<double>(std::move(readBytes), complex, bigEndian);
    }
    return array;
}

ArrayStream
OpenNpy(const ArrayRequest& request)
{
    const auto file = std::make_shared<std::ifstream>(request.path, std::ios::binary);
    ArrayStream array = StartNpyStream(request.name,
                                       std::filesystem::file_size(request.path),
                                       [file, name = request.name](char* buffer, std::size_t size) {
                                           if (!file->read(buffer, std::streamsize(size)))
                                           {
                                               throw Error("cannot read ", name, " to its end");
                                           }
                                       });
    ChooseVariable(request, {array.head});
    return array;
}

void
WriteNpyHeader(OutputFile& file, const std::vector<std::size_t>& shape, double seconds)
{
    // The header is Python, which may end with a comment; NumPy allows no further keys.
    std::string header = Concat("{'descr': '<c16', 'fortran_order': False, 'shape': ",
                                ArrayHead{"", shape, EntryType::COMPLEX}.Describe(),
                                ", } ",
                                seconds > 0 ? Concat(NPY_SECONDS, " ", FormatNumber(seconds))
                                            : std::string(NPY_MODULE_AXES));
    header.resize((header.size() + 11 + 63) / 64 * 64 - 11, ' ');
    header += '\n';
    file.Write(Concat(NPY_MAGIC,
                      '\1',
                      '\0',
                      char(header.size() % 256),
                      char(header.size() / 256),
                      header));
}

void
WriteNpyValues(OutputFile& file, const std::vector<std::complex<double>>& values)
{
    file.Write({reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]});
}

} // namespace ns3::cran
