// SPDX-License-Identifier: MIT

#include "cran-text.h"

#include "cran-error.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <iomanip>
#include <sstream>

namespace ns3::cran
{

std::string_view
Trim(std::string_view text)
{
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto kept = boost::algorithm::trim_copy_if(
        boost::make_iterator_range(text.data(), text.data() + text.size()),
        blank);
    return {kept.begin(), kept.size()};
}

std::string
ToLower(std::string_view text)
{
    return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

std::vector<std::string>
Split(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    boost::algorithm::split(pieces, text, [separator](char c) { return c == separator; });
    std::transform(pieces.begin(), pieces.end(), pieces.begin(), Trim);
    return pieces;
}

std::vector<std::string>
SplitOutsideBrackets(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t n = 0; n <= text.size(); ++n)
    {
        if (n == text.size() || (text[n] == separator && depth <= 0))
        {
            pieces.emplace_back(Trim(text.substr(start, n - start)));
            start = n + 1;
            continue;
        }
        depth += int(text[n] == '[' || text[n] == '{') - int(text[n] == ']' || text[n] == '}');
    }
    return pieces;
}

std::string
ToFileName(std::string text)
{
    std::replace_if(
        text.begin(),
        text.end(),
        [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); },
        '_');
    return text;
}

std::string
Join(const std::vector<std::string>& pieces, std::string_view separator)
{
    return boost::algorithm::join(pieces, separator);
}

std::optional<double>
ParseNumber(std::string_view text)
{
    text = Trim(text);
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
    {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string
FormatNumber(double value)
{
    std::array<char, 32> text{};
    const bool whole = value > -1e15 && value < 1e15 && value == double(int64_t(value));
    char* end = whole ? std::to_chars(text.begin(), text.end(), int64_t(value)).ptr
                      : std::to_chars(text.begin(), text.end(), value).ptr;
    return {text.data(), end};
}

std::string
FormatFixed(double value, int decimals)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

std::string
Quote(std::string_view text)
{
    constexpr std::size_t LONGEST = 80;
    std::string shown(text.substr(0, LONGEST));
    std::replace_if(
        shown.begin(),
        shown.end(),
        [](unsigned char c) { return std::iscntrl(c) != 0; },
        '?');
    return "'" + shown + (text.size() > LONGEST ? "...'" : "'");
}

std::string
ShellWord(std::string_view text)
{
    const auto plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("-_=+.,:/").find(char(c)) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), plain))
    {
        return std::string(text);
    }
    return "'" + boost::algorithm::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

std::string
Fingerprint(std::string_view bytes)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (const char c : bytes)
    {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
    std::ostringstream text;
    text << std::hex << std::setw(16) << std::setfill('0') << hash;
    return text.str();
}

std::string
ChooseWord(std::string_view name, std::string_view text, const std::vector<std::string>& words)
{
    std::string word = ToLower(text);
    if (std::find(words.begin(), words.end(), word) == words.end())
    {
        throw Error(name, " is ", Quote(text), "; use ", Join(words, " or "));
    }
    return word;
}

} // namespace ns3::cran
