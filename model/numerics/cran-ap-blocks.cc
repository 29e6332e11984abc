// SPDX-License-Identifier: MIT

#include "cran-ap-blocks.h"

namespace ns3::cran
{

void
MultiplyApBlocks(const ComplexMatrix& blocks,
                 const std::vector<int>& ends,
                 const Complex* in,
                 Complex* out)
{
    // Four rows fill a register, and real factors need no shuffle until the end.
    constexpr int TILE = 4;
    using Rows = Eigen::Array<double, 2 * TILE, 1>;
    int first = 0;
    for (const int end : ends)
    {
        int row = 0;
        for (; row + TILE <= end - first; row += TILE)
        {
            Rows straight = Rows::Zero();
            Rows crossed = Rows::Zero();
            for (int j = first; j < end; ++j)
            {
                const Eigen::Map<const Rows> column(
                    reinterpret_cast<const double*>(&blocks(row, j)));
                straight += in[j].real() * column;
                crossed += in[j].imag() * column;
            }
            for (int n = 0; n < 2 * TILE; n += 2)
            {
                out[first + row + n / 2] = {straight[n] - crossed[n + 1],
                                            straight[n + 1] + crossed[n]};
            }
        }
        for (; row < end - first; ++row)
        {
            Complex sum;
            for (int j = first; j < end; ++j)
            {
                sum += blocks(row, j) * in[j];
            }
            out[first + row] = sum;
        }
        first = end;
    }
}

} // namespace ns3::cran
