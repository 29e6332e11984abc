// SPDX-License-Identifier: MIT

#ifndef CRAN_TABLE_WRITER_H
#define CRAN_TABLE_WRITER_H

#include "cran-file.h"

#include <cstdint>
#include <type_traits>

namespace ns3::cran
{

/// @ingroup cran
/// A table cell that holds a count of small units as a decimal: {1500, 3} is 1.5.
struct Decimal
{
    int64_t count;
    int decimals;
};

/// @return the value rounded to so many decimals, which is much quicker to write than a double
Decimal Rounded(double value, int decimals);

/// Appends text as a cell of a CSV file, which a spreadsheet shows and does not run.
void AppendCell(std::string& row, std::string_view text);

/**
 * @ingroup cran
 * Writes a CSV file through an OutputFile. Numbers read back exactly, NaN is an empty cell, and
 * text that a spreadsheet would run as a formula gets a leading apostrophe.
 */
class TableWriter
{
  public:
    /**
     * @param path the file
     * @param header the column names, with commas between them
     * @param existing what to do if the file holds something
     */
    TableWriter(const std::string& path,
                std::string_view header,
                Existing existing = Existing::REFUSE);

    template <typename... Cells>
    void Row(const Cells&... cells)
    {
        (Cell(cells), ...);
        EndRow();
    }

    template <typename Value>
    void Cell(const Value& value)
    {
        if constexpr (std::is_integral_v<Value>)
        {
            Put(static_cast<int64_t>(value));
        }
        else
        {
            Put(value);
        }
        m_buffer += ',';
    }

    void EndRow();
    /// Makes the file appear under its name.
    void Close();

  private:
    void Put(int64_t value);
    void Put(double value);
    void Put(Decimal value);
    void Put(std::string_view text);

    OutputFile m_file;
    std::string m_buffer;
};

} // namespace ns3::cran

#endif // CRAN_TABLE_WRITER_H
