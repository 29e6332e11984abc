// SPDX-License-Identifier: MIT

#ifndef CRAN_PLANE_H
#define CRAN_PLANE_H

#include <Eigen/Core>
#include <algorithm>
#include <vector>

namespace ns3::cran
{

/// The values in one vector register of the processor that the library is built for.
template <typename T>
constexpr int LANES = std::max(16, EIGEN_MAX_STATIC_ALIGN_BYTES) / sizeof(T);

template <typename T>
using Lanes = Eigen::Array<T, LANES<T>, 1>;

/// @return lanes that hold 1 at a position and 0 elsewhere
template <typename T>
Lanes<T>
UnitLane(int position)
{
    static constexpr T WINDOW[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    return Eigen::Map<const Lanes<T>>(WINDOW + 16 - position);
}

/// @return 1 in so many first lanes, which may be fewer than none or more than all, and 0 in the
/// others
template <typename T>
Lanes<T>
FirstLanes(int count)
{
    static constexpr T WINDOW[32] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    return Eigen::Map<const Lanes<T>>(WINDOW + 16 - std::clamp(count, 0, LANES<T>));
}

/// A matrix read entry by entry, so a transpose costs nothing.
template <typename T>
struct Strided
{
    const T* data;
    int rows;
    std::ptrdiff_t rowStep;
    std::ptrdiff_t columnStep;
};

/**
 * A real matrix whose rows are padded to whole vector registers, called blocks. At the sizes of a
 * cluster this is several times faster than general matrices, whose loops spend most of their
 * time on remainders. Its layout depends on -march, so it never appears in a public header.
 */
template <typename T>
class Plane
{
  public:
    Plane() = default;

    Plane(int rows, int columns)
    {
        Resize(rows, columns);
    }

    /// A new shape sets every entry and the padding to zero; the same shape changes nothing.
    void Resize(int rows, int columns)
    {
        if (rows != m_rows || columns != m_columns)
        {
            Reset(rows, columns);
        }
    }

    /// Takes a shape and sets every entry to zero.
    void Reset(int rows, int columns);

    int Rows() const
    {
        return m_rows;
    }

    int Columns() const
    {
        return m_columns;
    }

    int Blocks() const
    {
        return m_blocks;
    }

    /// @return the blocks of a row
    Lanes<T>* operator[](int row)
    {
        return m_data.data() + std::ptrdiff_t(row) * m_blocks;
    }

    const Lanes<T>* operator[](int row) const
    {
        return m_data.data() + std::ptrdiff_t(row) * m_blocks;
    }

    /// @return the entries of a row
    T* Row(int row)
    {
        return reinterpret_cast<T*>((*this)[row]);
    }

    const T* Row(int row) const
    {
        return reinterpret_cast<const T*>((*this)[row]);
    }

    T& operator()(int row, int column)
    {
        return Row(row)[column];
    }

    T operator()(int row, int column) const
    {
        return Row(row)[column];
    }

    /// @return every entry and the padding as one Eigen array
    auto All()
    {
        return Eigen::Map<Eigen::Array<T, Eigen::Dynamic, 1>, Eigen::AlignedMax>(Row(0), Size());
    }

    auto All() const
    {
        return Eigen::Map<const Eigen::Array<T, Eigen::Dynamic, 1>, Eigen::AlignedMax>(Row(0),
                                                                                       Size());
    }

    Strided<T> Plain() const
    {
        return {Row(0), m_rows, m_blocks * LANES<T>, 1};
    }

    Strided<T> Transposed() const
    {
        return {Row(0), m_columns, 1, m_blocks * LANES<T>};
    }

  private:
    Eigen::Index Size() const
    {
        return Eigen::Index(m_rows) * m_blocks * LANES<T>;
    }

    std::vector<Lanes<T>> m_data;
    int m_rows{0};
    int m_columns{0};
    int m_blocks{0};
};

/// @return the sum of x[b] * y[b] over the blocks of two rows
template <typename T>
T
Dot(const Lanes<T>* x, const Lanes<T>* y, int blocks)
{
    Lanes<T> sum = x[0] * y[0];
    for (int b = 1; b < blocks; ++b)
    {
        sum += x[b] * y[b];
    }
    return sum.sum();
}

/// to = from transposed
template <typename T>
void Transpose(const Plane<T>& from, Plane<T>& to);

/// c = a b, plus a row of blocks on every row if one is given; negative results are scaled by slope
template <typename T>
void Multiply(Strided<T> a,
              const Plane<T>& b,
              Plane<T>& c,
              const Lanes<T>* bias = nullptr,
              T slope = 1);

/// As Multiply(), with a bias for each row: one block, which all of its blocks share.
template <typename T>
void MultiplyBiasedRows(Strided<T> a,
                        const Plane<T>& b,
                        Plane<T>& c,
                        const Lanes<T>* bias,
                        T slope);

/// c += a b
template <typename T>
void MultiplyAdd(Strided<T> a, const Plane<T>& b, Plane<T>& c);

/// While one lives, this thread treats denormal numbers, which are very slow, as zero.
class FlushDenormals
{
  public:
    FlushDenormals();
    ~FlushDenormals();
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

  private:
    unsigned m_saved{0};
};

} // namespace ns3::cran

#endif // CRAN_PLANE_H
