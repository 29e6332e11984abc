// SPDX-License-Identifier: MIT

#include "cran-tensor-file.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

namespace ns3::cran
{

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "safetensors files are little-endian");

namespace
{

constexpr const char* METADATA_KEY = "__metadata__";

std::string_view
TensorBytes(const TensorFile::Tensor& tensor)
{
    return {reinterpret_cast<const char*>(tensor.values.data()),
            tensor.values.size() * sizeof(float)};
}

/// It ignores the order of the file, so that other safetensors writers can copy one.
std::string
TensorChecksum(const TensorFile& file)
{
    std::string summary;
    for (const auto& [name, tensor] : file.tensors)
    {
        summary += name + Fingerprint(TensorBytes(tensor));
    }
    return Fingerprint(summary);
}

TensorFile::Tensor
ReadTensor(const std::string& name, const nlohmann::json& entry, std::string_view data)
{
    const auto shape = entry.at("shape").get<std::vector<uint64_t>>();
    const auto offsets = entry.at("data_offsets").get<std::vector<uint64_t>>();
    constexpr uint64_t LONGEST = 1 << 28;
    if (entry.at("dtype") != "F32" || shape.size() != 2 || shape[0] - 1 >= LONGEST ||
        shape[1] - 1 >= LONGEST)
    {
        throw Error("the tensor ", Quote(name), " is not a matrix of 32-bit floats");
    }
    if (offsets.size() != 2 || offsets[0] > offsets[1] || offsets[1] > data.size() ||
        offsets[1] - offsets[0] != shape[0] * shape[1] * sizeof(float))
    {
        throw Error("it is cut short or damaged at the tensor ", Quote(name));
    }
    TensorFile::Tensor tensor{int(shape[0]),
                              int(shape[1]),
                              std::vector<float>(shape[0] * shape[1])};
    std::memcpy(tensor.values.data(), data.data() + offsets[0], offsets[1] - offsets[0]);
    for (const float value : tensor.values)
    {
        if (!std::isfinite(value))
        {
            throw Error("the tensor ", Quote(name), " holds NaN or infinity");
        }
    }
    return tensor;
}

} // namespace

std::string
TensorFile::Serialise() const
{
    nlohmann::json header = {{METADATA_KEY, metadata}};
    header[METADATA_KEY]["checksum"] = TensorChecksum(*this);
    std::string data;
    for (const auto& [name, tensor] : tensors)
    {
        const std::size_t start = data.size();
        data += TensorBytes(tensor);
        header[name] = {{"dtype", "F32"},
                        {"shape", {tensor.rows, tensor.columns}},
                        {"data_offsets", {start, data.size()}}};
    }
    std::string text = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + data;
}

TensorFile
TensorFile::Parse(std::string_view bytes)
{
    uint64_t length = 0;
    if (bytes.size() > sizeof length)
    {
        std::memcpy(&length, bytes.data(), sizeof length);
    }
    if (length == 0 || length > bytes.size() - sizeof length || length > 1 << 20)
    {
        throw Error("it is cut short, or not a safetensors file");
    }
    const std::string_view data = bytes.substr(sizeof length + length);
    TensorFile file;
    try
    {
        const nlohmann::json header = nlohmann::json::parse(bytes.substr(sizeof length, length));
        std::size_t used = 0;
        for (const auto& [name, entry] : header.items())
        {
            if (name == METADATA_KEY)
            {
                entry.get_to(file.metadata);
            }
            else if ((used +=
                      TensorBytes(file.tensors[name] = ReadTensor(name, entry, data)).size()) >
                     data.size())
            {
                break;
            }
        }
        if (used != data.size())
        {
            throw Error("its tensors do not fill its data exactly");
        }
    }
    catch (const nlohmann::json::exception&)
    {
        throw Error("its safetensors header is damaged");
    }
    const auto checksum = file.metadata.find("checksum");
    if (checksum != file.metadata.end() && checksum->second != TensorChecksum(file))
    {
        throw Error("its tensors do not match its checksum, so it is damaged or has been edited; "
                    "after an edit, remove 'checksum' from its metadata");
    }
    return file;
}

const std::string&
TensorFile::GetText(const std::string& key) const
{
    const auto entry = metadata.find(key);
    if (entry == metadata.end())
    {
        throw Error("its metadata lacks '", key, "'");
    }
    return entry->second;
}

double
TensorFile::GetNumber(const std::string& key, double low, double high) const
{
    const std::optional<double> value = ParseNumber(GetText(key));
    if (!value || !(*value >= low && *value <= high))
    {
        throw Error("its '",
                    key,
                    "' is ",
                    Quote(GetText(key)),
                    ", not a number from ",
                    low,
                    " to ",
                    high);
    }
    return *value;
}

void
TensorFile::SetFormat(const std::string& kind, int version)
{
    metadata["kind"] = kind;
    metadata["version"] = std::to_string(version);
}

int
TensorFile::RequireFormat(const std::string& kind, int newest) const
{
    if (GetText("kind") != kind)
    {
        throw Error("it is a ", Quote(GetText("kind")), " file, not a '", kind, "' file");
    }
    for (int version = 1; version <= newest; ++version)
    {
        if (GetText("version") == std::to_string(version))
        {
            return version;
        }
    }
    throw Error("it has format version ",
                Quote(GetText("version")),
                " and this release reads up to version ",
                newest);
}

} // namespace ns3::cran
