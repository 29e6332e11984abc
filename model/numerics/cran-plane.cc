// SPDX-License-Identifier: MIT

#include "cran-plane.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace ns3::cran
{

namespace
{

/// The operands of one product. Sums start from `start`, whose rows lie startStep blocks apart.
template <typename T>
struct PlaneProduct
{
    Strided<T> a;
    const Lanes<T>* b;
    Lanes<T>* c;
    const Lanes<T>* start;
    std::ptrdiff_t startStep;
    std::ptrdiff_t blocks;
    int depth;
    T slope;
    std::ptrdiff_t startBlockStep{1};
};

/// Computes ROWS by BLOCKS registers of the result without touching memory for the sums.
template <typename T, int ROWS, int BLOCKS>
[[gnu::flatten]] void
ProductTile(const PlaneProduct<T>& p, int row, int block)
{
    Lanes<T> sum[ROWS][BLOCKS];
#pragma GCC unroll 32
    for (int i = 0; i < ROWS * BLOCKS; ++i)
    {
        const int r = i / BLOCKS;
        if (p.start != nullptr)
        {
            sum[r][i % BLOCKS] =
                p.start[(row + r) * p.startStep + (block + i % BLOCKS) * p.startBlockStep];
        }
        else
        {
            sum[r][i % BLOCKS].setZero();
        }
    }
    const T* a = p.a.data + row * p.a.rowStep;
    const Lanes<T>* b = p.b + block;
    for (int d = 0; d < p.depth; ++d, a += p.a.columnStep, b += p.blocks)
    {
#pragma GCC unroll 32
        for (int i = 0; i < ROWS * BLOCKS; ++i)
        {
            sum[i / BLOCKS][i % BLOCKS] += a[i / BLOCKS * p.a.rowStep] * b[i % BLOCKS];
        }
    }
    Lanes<T>* c = p.c + row * p.blocks + block;
    const std::ptrdiff_t step = p.blocks;
    const T slope = p.slope;
#pragma GCC unroll 32
    for (int i = 0; i < ROWS * BLOCKS; ++i)
    {
        const Lanes<T>& value = sum[i / BLOCKS][i % BLOCKS];
        c[i / BLOCKS * step + i % BLOCKS] = value.max(slope * value);
    }
}

template <typename T, int BLOCKS>
void
ProductStrip(const PlaneProduct<T>& p, int block)
{
    int row = 0;
    for (; row + 6 <= p.a.rows; row += 6)
    {
        ProductTile<T, 6, BLOCKS>(p, row, block);
    }
    for (; row + 4 <= p.a.rows; row += 4)
    {
        ProductTile<T, 4, BLOCKS>(p, row, block);
    }
    for (; row + 3 <= p.a.rows; row += 3)
    {
        ProductTile<T, 3, BLOCKS>(p, row, block);
    }
    for (; row + 2 <= p.a.rows; row += 2)
    {
        ProductTile<T, 2, BLOCKS>(p, row, block);
    }
    for (; row < p.a.rows; ++row)
    {
        ProductTile<T, 1, BLOCKS>(p, row, block);
    }
}

template <typename T>
void
RunProduct(const PlaneProduct<T>& p)
{
    int block = 0;
    for (; p.a.rows == 1 && block + 8 <= p.blocks; block += 8)
    {
        ProductTile<T, 1, 8>(p, 0, block);
    }
    if constexpr (sizeof(Lanes<T>) == 64)
    {
        // Only AVX-512 has the 32 registers that this tile needs.
        for (; block + 4 <= p.blocks; block += 4)
        {
            ProductStrip<T, 4>(p, block);
        }
    }
    for (; block + 2 <= p.blocks; block += 2)
    {
        ProductStrip<T, 2>(p, block);
    }
    if (block < p.blocks)
    {
        ProductStrip<T, 1>(p, block);
    }
}

} // namespace

template <typename T>
void
Plane<T>::Reset(int rows, int columns)
{
    m_rows = rows;
    m_columns = columns;
    m_blocks = (columns + LANES<T> - 1) / LANES<T>;
    m_data.resize(std::size_t(rows) * m_blocks);
    std::fill_n(Row(0), Size(), T(0));
}

template <typename T>
void
Transpose(const Plane<T>& from, Plane<T>& to)
{
    to.Resize(from.Columns(), from.Rows());
    // Strips of a cache line keep the strided side in the first cache.
    constexpr int STRIP = 16;
    const std::ptrdiff_t step = from.Plain().rowStep;
    for (int first = 0; first < from.Rows(); first += STRIP)
    {
        const int count = std::min(STRIP, from.Rows() - first);
        for (int c = 0; c < from.Columns(); ++c)
        {
            const T* source = from.Row(first) + c;
            T* target = to.Row(c) + first;
            for (int r = 0; r < count; ++r)
            {
                target[r] = source[r * step];
            }
        }
    }
}

template <typename T>
void
Multiply(Strided<T> a, const Plane<T>& b, Plane<T>& c, const Lanes<T>* bias, T slope)
{
    c.Resize(a.rows, b.Columns());
    RunProduct<T>({a, b[0], c[0], bias, 0, b.Blocks(), b.Rows(), slope});
}

template <typename T>
void
MultiplyBiasedRows(Strided<T> a, const Plane<T>& b, Plane<T>& c, const Lanes<T>* bias, T slope)
{
    c.Resize(a.rows, b.Columns());
    const PlaneProduct<T> product{a, b[0], c[0], bias, 1, b.Blocks(), b.Rows(), slope, 0};
    if (sizeof(Lanes<T>) < 64 || a.rows % 8 != 0)
    {
        RunProduct(product);
        return;
    }
    // Layers are a multiple of eight wide, and tall tiles waste less on their few blocks.
    for (int block = 0, width = 0; block < b.Blocks(); block += width)
    {
        const int left = b.Blocks() - block;
        width = left == 4 ? 2 : std::min(left, 3);
        const auto tile =
            std::array{ProductTile<T, 8, 1>, ProductTile<T, 8, 2>, ProductTile<T, 8, 3>}[width - 1];
        for (int row = 0; row < a.rows; row += 8)
        {
            tile(product, row, block);
        }
    }
}

template <typename T>
void
MultiplyAdd(Strided<T> a, const Plane<T>& b, Plane<T>& c)
{
    constexpr int DEPTH = 128; // rows of b that stay in the first cache
    for (int first = 0; first < b.Rows(); first += DEPTH, a.data += DEPTH * a.columnStep)
    {
        RunProduct<T>({a,
                       b[first],
                       c[0],
                       c[0],
                       b.Blocks(),
                       b.Blocks(),
                       std::min(DEPTH, b.Rows() - first),
                       1});
    }
}

FlushDenormals::FlushDenormals()
{
#ifdef __SSE2__
    m_saved = _mm_getcsr();
    _mm_setcsr(m_saved | 0x8040); // flush to zero, denormals are zero
#endif
}

FlushDenormals::~FlushDenormals()
{
#ifdef __SSE2__
    _mm_setcsr(m_saved);
#endif
}

template class Plane<float>;
template class Plane<double>;
template void Transpose(const Plane<float>&, Plane<float>&);
template void Transpose(const Plane<double>&, Plane<double>&);
template void Multiply(Strided<float>,
                       const Plane<float>&,
                       Plane<float>&,
                       const Lanes<float>*,
                       float);
template void Multiply(Strided<double>,
                       const Plane<double>&,
                       Plane<double>&,
                       const Lanes<double>*,
                       double);
template void MultiplyBiasedRows(Strided<float>,
                                 const Plane<float>&,
                                 Plane<float>&,
                                 const Lanes<float>*,
                                 float);
template void MultiplyAdd(Strided<float>, const Plane<float>&, Plane<float>&);
template void MultiplyAdd(Strided<double>, const Plane<double>&, Plane<double>&);

} // namespace ns3::cran
