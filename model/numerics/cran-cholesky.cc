// SPDX-License-Identifier: MIT

#include "cran-cholesky.h"

#include "cran-complex-lanes.h"

namespace ns3::cran
{

[[gnu::flatten]] void
Cholesky::Factor(double shift)
{
    constexpr double LEAST_PIVOT = 1e-14; // of its diagonal entry
    const int size = matrix.re.Rows();

    m_inverseDiagonal.resize(size);
    for (int p = 0; p < size; ++p)
    {
        const int home = p / LANES<double>;
        const int lane = p % LANES<double>;
        const double diagonal = matrix.re(p, p) + shift;
        for (int b = home; b < matrix.re.Blocks(); ++b)
        {
            // Four sums, so that none waits for the one before.
            ComplexLanes straight = LoadBlock(matrix, p, b);
            ComplexLanes crossed{Lanes<double>::Zero(), Lanes<double>::Zero()};
            for (int q = 0; q < p; ++q)
            {
                const ComplexLanes above = LoadBlock(matrix, q, b);
                straight.re -= matrix.re(q, p) * above.re;
                straight.im -= matrix.re(q, p) * above.im;
                crossed.re -= matrix.im(q, p) * above.im;
                crossed.im += matrix.im(q, p) * above.re;
            }
            const ComplexLanes rest{straight.re + crossed.re, straight.im + crossed.im};
            Lanes<double> factor;
            if (b == home)
            {
                const double pivot = rest.re[lane] + shift;
                const bool lost = !(pivot > LEAST_PIVOT * diagonal);
                m_inverseDiagonal[p] = 1 / std::sqrt(std::max(lost ? diagonal : pivot, 1e-300));
                factor = (1 - FirstLanes<double>(lane + 1)) * m_inverseDiagonal[p];
            }
            else
            {
                factor.setConstant(m_inverseDiagonal[p]);
            }
            StoreBlock(matrix, p, b, rest, factor);
        }
    }
}

[[gnu::flatten]] void
Cholesky::Solve(ComplexPlane<double>& vector) const
{
    const int size = matrix.re.Rows();
    const int blocks = matrix.re.Blocks();
    Lanes<double>* re = vector.re[0];
    Lanes<double>* im = vector.im[0];
    for (int p = 0; p < size; ++p)
    {
        // Entry p stays as it is, and so lacks one factor of the diagonal.
        const Complex y = GetEntry(vector, 0, p) * m_inverseDiagonal[p];
        for (int b = p / LANES<double>; b < blocks; ++b)
        {
            re[b] -= y.real() * matrix.re[p][b] + y.imag() * matrix.im[p][b];
            im[b] -= y.imag() * matrix.re[p][b] - y.real() * matrix.im[p][b];
        }
    }
    for (int p = size - 1; p >= 0; --p)
    {
        const int home = p / LANES<double>;
        const Complex known = DotRows(matrix, p, vector, 0, home);
        const double inverse = m_inverseDiagonal[p];
        const Complex x = (GetEntry(vector, 0, p) * inverse - known) * inverse;
        const Lanes<double> unit = UnitLane<double>(p % LANES<double>);
        re[home] = re[home] * (1 - unit) + x.real() * unit;
        im[home] = im[home] * (1 - unit) + x.imag() * unit;
    }
}

[[gnu::flatten]] void
Cholesky::SolveLower(ComplexPlane<double>& rows, int first) const
{
    for (int p = 0; p < matrix.re.Rows(); ++p)
    {
        for (int b = 0; b < rows.re.Blocks(); ++b)
        {
            ComplexLanes rest = LoadBlock(rows, first + p, b);
            for (int q = 0; q < p; ++q)
            {
                rest.AddProduct({-matrix.re(q, p), matrix.im(q, p)}, LoadBlock(rows, first + q, b));
            }
            StoreBlock(rows, first + p, b, rest, m_inverseDiagonal[p]);
        }
    }
}

[[gnu::flatten]] void
Cholesky::SolveUpper(ComplexPlane<double>& rows, int first) const
{
    for (int p = matrix.re.Rows() - 1; p >= 0; --p)
    {
        for (int b = 0; b < rows.re.Blocks(); ++b)
        {
            ComplexLanes rest = LoadBlock(rows, first + p, b);
            for (int q = p + 1; q < matrix.re.Rows(); ++q)
            {
                rest.AddProduct({-matrix.re(p, q), -matrix.im(p, q)},
                                LoadBlock(rows, first + q, b));
            }
            StoreBlock(rows, first + p, b, rest, m_inverseDiagonal[p]);
        }
    }
}

} // namespace ns3::cran
