// SPDX-License-Identifier: MIT

#ifndef CRAN_CHOLESKY_H
#define CRAN_CHOLESKY_H

#include "cran-complex-plane.h"

namespace ns3::cran
{

/// A Hermitian positive definite matrix as U^H U, for solving with it.
class Cholesky
{
  public:
    /// Set its upper triangle, and call Factor(), which overwrites it.
    ComplexPlane<double> matrix;

    /// Factors the matrix plus a multiple of the identity. One that rounding has left singular is
    /// taken as barely regular.
    void Factor(double shift);

    /// Multiplies the column that a plane's first row holds by the inverse.
    void Solve(ComplexPlane<double>& vector) const;

    /// Multiplies as many rows of a plane as the matrix has, from a first one, by the inverse of
    /// U^H.
    void SolveLower(ComplexPlane<double>& rows, int first) const;

    /// Likewise by the inverse of U.
    void SolveUpper(ComplexPlane<double>& rows, int first) const;

  private:
    std::vector<double> m_inverseDiagonal; ///< of U, whose other entries the matrix holds
};

} // namespace ns3::cran

#endif // CRAN_CHOLESKY_H
