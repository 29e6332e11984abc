// SPDX-License-Identifier: MIT

#ifndef TO_ARMA_H
#define TO_ARMA_H

#include "ns3/cran-matrix.h"

#include <armadillo>

namespace ns3::cran
{

inline arma::cx_mat
ToArma(const ComplexMatrix& matrix)
{
    return {matrix.data(), arma::uword(matrix.rows()), arma::uword(matrix.cols())};
}

inline arma::vec
ToArma(const RealVector& vector)
{
    return {vector.data(), arma::uword(vector.size())};
}

} // namespace ns3::cran

#endif // TO_ARMA_H
