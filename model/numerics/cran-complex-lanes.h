// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPLEX_LANES_H
#define CRAN_COMPLEX_LANES_H

#include "cran-complex-plane.h"
#include "cran-matrix.h"

namespace ns3::cran
{

/// A complex number in each lane.
template <typename T>
struct LanesOfComplex
{
    Lanes<T> re{Lanes<T>::Zero()};
    Lanes<T> im{Lanes<T>::Zero()};

    LanesOfComplex operator*(const LanesOfComplex& other) const
    {
        return {re * other.re - im * other.im, re * other.im + im * other.re};
    }

    LanesOfComplex Conjugate() const
    {
        return {re, -im};
    }

    void AddProduct(std::complex<T> factor, const LanesOfComplex& other)
    {
        re = re + factor.real() * other.re - factor.imag() * other.im;
        im = im + factor.real() * other.im + factor.imag() * other.re;
    }
};

using ComplexLanes = LanesOfComplex<double>;

template <typename T>
LanesOfComplex<T>
LoadBlock(const ComplexPlane<T>& plane, int row, int block)
{
    return {plane.re[row][block], plane.im[row][block]};
}

/// Sets a block to a value times a real factor, or lanes of them.
template <typename T, typename Factor>
void
StoreBlock(ComplexPlane<T>& plane,
           int row,
           int block,
           const LanesOfComplex<T>& value,
           const Factor& factor)
{
    plane.re[row][block] = value.re * factor;
    plane.im[row][block] = value.im * factor;
}

template <typename T>
std::complex<T>
GetEntry(const ComplexPlane<T>& plane, int row, int column)
{
    return {plane.re(row, column), plane.im(row, column)};
}

inline void
SetEntry(ComplexPlane<double>& plane, int row, int column, Complex value)
{
    plane.re(row, column) = value.real();
    plane.im(row, column) = value.imag();
}

/// @return the sum of the products of two rows from a first block on; with CONJUGATE, of the
/// second's conjugate
template <bool CONJUGATE = false>
Complex
DotRows(const ComplexPlane<double>& a,
        int aRow,
        const ComplexPlane<double>& b,
        int bRow,
        int firstBlock = 0)
{
    ComplexLanes sum{Lanes<double>::Zero(), Lanes<double>::Zero()};
    for (int block = firstBlock; block < a.re.Blocks(); ++block)
    {
        const ComplexLanes product =
            LoadBlock(a, aRow, block) *
            ComplexLanes{b.re[bRow][block], (CONJUGATE ? -1 : 1) * b.im[bRow][block]};
        sum = {sum.re + product.re, sum.im + product.im};
    }
    return {sum.re.sum(), sum.im.sum()};
}

/// @return exp(2 pi j turns); Eigen 3.4 has no vector sine for doubles
inline ComplexLanes
Turn(const Lanes<double>& turns)
{
    // Taylor's series for a quarter of the angle, which is then doubled twice.
    const Lanes<double> angle = M_PI_2 * (turns - turns.rint());
    const Lanes<double> square = angle.square();
    ComplexLanes point{Lanes<double>::Ones(), Lanes<double>::Ones()};
#pragma GCC unroll 8
    for (int n = 14; n > 0; n -= 2)
    {
        point.re = 1 - square * (1.0 / (n * (n - 1))) * point.re;
        point.im = 1 - square * (1.0 / (n * (n + 1))) * point.im;
    }
    point.im *= angle;
    point = point * point;
    return point * point;
}

} // namespace ns3::cran

#endif // CRAN_COMPLEX_LANES_H
