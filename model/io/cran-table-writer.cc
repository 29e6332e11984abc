// SPDX-License-Identifier: MIT

#include "cran-table-writer.h"

#include "ns3/cran-text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ns3::cran
{

Decimal
Rounded(double value, int decimals)
{
    for (int i = 0; i < decimals; ++i)
    {
        value *= 10;
    }
    return {std::llround(value), decimals};
}

TableWriter::TableWriter(const std::string& path, std::string_view header, Existing existing)
    : m_file(path, existing),
      m_buffer(header)
{
    m_buffer += '\n';
}

void
TableWriter::EndRow()
{
    m_buffer.back() = '\n';
    if (m_buffer.size() > 1 << 16)
    {
        m_file.Write(m_buffer);
        m_buffer.clear();
    }
}

void
TableWriter::Close()
{
    m_file.Write(m_buffer);
    m_file.Close();
}

void
TableWriter::Put(int64_t value)
{
    std::array<char, 24> text{};
    m_buffer.append(text.data(), std::to_chars(text.begin(), text.end(), value).ptr - text.data());
}

void
TableWriter::Put(double value)
{
    if (!std::isnan(value))
    {
        m_buffer += FormatNumber(value);
    }
}

void
TableWriter::Put(Decimal value)
{
    int64_t rest = std::abs(value.count);
    int decimals = value.decimals;
    for (; decimals > 0 && rest % 10 == 0; --decimals)
    {
        rest /= 10;
    }
    std::array<char, 48> text{};
    char* start = text.end();
    for (int digit = 0; rest > 0 || digit <= decimals; ++digit, rest /= 10)
    {
        if (digit == decimals && digit > 0)
        {
            *--start = '.';
        }
        *--start = static_cast<char>('0' + rest % 10);
    }
    if (value.count < 0)
    {
        *--start = '-';
    }
    m_buffer.append(start, text.end() - start);
}

void
TableWriter::Put(std::string_view text)
{
    AppendCell(m_buffer, text);
}

void
AppendCell(std::string& row, std::string_view text)
{
    const bool formula = !text.empty() &&
                         std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos &&
                         !ParseNumber(text);
    const auto special = [](char c) { return c == ',' || c == ';' || c == '"' || c < ' '; };
    if (!formula && std::none_of(text.begin(), text.end(), special))
    {
        row += text;
        return;
    }
    row += formula ? "\"'" : "\"";
    for (const char c : text)
    {
        row.append(c == '"' ? 2 : 1, c);
    }
    row += '"';
}

} // namespace ns3::cran
