// SPDX-License-Identifier: MIT

#include "a2g-track-text.h"

#include "cran-table-writer.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"

#include <array>
#include <nlohmann/json.hpp>

#define ZLIB_CONST
#include <zlib.h>

namespace ns3::cran
{

namespace
{

/// Unpacks a gzip file, and keeps its text while that is within the capacity of a string.
/// @return the size of all its text
std::size_t
Inflate(const std::string& name, std::string_view bytes, std::string& text)
{
    z_stream stream{};
    inflateInit2(&stream, 16 + MAX_WBITS);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = uInt(bytes.size());
    std::size_t size = 0;
    for (std::array<char, 1 << 16> chunk{};;)
    {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        size += chunk.size() - stream.avail_out;
        if (size <= text.capacity())
        {
            text.append(chunk.data(), chunk.size() - stream.avail_out);
        }
        if (size > MAX_FILE_BYTES)
        {
            throw Error(name,
                        " unpacks to more than the limit of ",
                        MAX_FILE_BYTES >> 30,
                        " GiB; split it");
        }
        if (status == Z_STREAM_END && stream.avail_in == 0)
        {
            return size;
        }
        // Another member may follow.
        if (status != Z_OK && (status != Z_STREAM_END || inflateReset(&stream) != Z_OK))
        {
            throw Error(name, " is a gzip file that is cut short or damaged");
        }
    }
}

/// A text that is larger than usual is measured first, so that no memory is spent on one past the
/// limit.
std::string
Gunzip(const std::string& name, std::string_view bytes)
{
    constexpr std::size_t USUAL_RATIO = 16;
    std::string text;
    text.reserve(std::min(USUAL_RATIO * bytes.size(), MAX_FILE_BYTES));
    if (const std::size_t size = Inflate(name, bytes, text); size > text.size())
    {
        text.clear();
        text.reserve(size);
        Inflate(name, bytes, text);
    }
    return text;
}

/// Turns an array of the traffic library's records into its table, one record at a time.
std::string
TabulateRecords(const std::string& name, std::string_view text)
{
    using Json = nlohmann::json;
    const std::vector<std::string> columns{"timestamp",
                                           "icao24",
                                           "latitude",
                                           "longitude",
                                           "altitude",
                                           "geoaltitude",
                                           "onground"};
    std::string table = Join(columns, ",") + "\n";
    bool any = false;
    const auto take = [&](int depth, Json::parse_event_t event, Json& record) {
        if (depth != 1 || event != Json::parse_event_t::object_end)
        {
            return depth <= 2;
        }
        any = any || (record.contains("timestamp") && record.contains("icao24"));
        for (const std::string& column : columns)
        {
            const Json& value = record[column];
            AppendCell(table,
                       value.is_string()                          ? value.get<std::string>()
                       : value.is_primitive() && !value.is_null() ? value.dump()
                                                                  : "");
            table += &column == &columns.back() ? '\n' : ',';
        }
        return false;
    };
    try
    {
        any = Json::parse(text, take).is_array() && any;
    }
    catch (const Json::exception& error)
    {
        throw Error("cannot read the JSON of ", name, ": ", error.what());
    }
    if (!any)
    {
        throw Error(name,
                    " is JSON, but no list of records with a timestamp and an icao24, as the "
                    "traffic library's to_json(orient='records') writes");
    }
    return table;
}

} // namespace

std::optional<std::string>
UnpackTracks(const std::string& name, std::string_view bytes)
{
    std::optional<std::string> text;
    if (bytes.substr(0, 2) == "\x1f\x8b")
    {
        bytes = text.emplace(Gunzip(name, bytes));
    }
    // A table's title may begin with a bracket too.
    const std::size_t first =
        std::min(bytes.find_first_not_of("\xEF\xBB\xBF[ \t\r\n"), bytes.size());
    if (bytes.substr(first, 1) == "{" && Trim(bytes.substr(first + 1, 100)).substr(0, 1) == "\"")
    {
        return TabulateRecords(name, bytes);
    }
    return text;
}

} // namespace ns3::cran
