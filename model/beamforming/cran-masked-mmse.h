// SPDX-License-Identifier: MIT

#ifndef CRAN_MASKED_MMSE_H
#define CRAN_MASKED_MMSE_H

#include "ns3/cran-cholesky.h"
#include "ns3/cran-matrix.h"

namespace ns3::cran
{

/// Whose channels a UE's vector suppresses.
enum class Interferers
{
    ALL,
    NEIGHBOURS ///< the UEs with which it shares a port
};

/**
 * MMSE vectors in white noise, each on the ports that serve its UE: u_k = (I + W W^H)^-1 w_k, where
 * W has those rows and the columns of the interferers. It solves the smaller of that form and its
 * dual in I + W^H W, once for all UEs that have the same ports.
 */
class MaskedMmse
{
  public:
    /// @param channel ports by UEs @param serves likewise, or empty @param interferers of each UE
    /// @param vectors the result
    void Solve(const ComplexPlane<double>& channel,
               const Mask& serves,
               Interferers interferers,
               ComplexPlane<double>& vectors);

  private:
    /// Finds the runs of ports that serve the same UEs, which of them serve each UE, and its
    /// interferers.
    void ReadMask(const Mask& serves, int ports, int ues, Interferers interferers);

    /// Sets W^H W for all UEs at once, in all the columns: each run's part is found once, and then
    /// only added.
    void ShareProducts(const ComplexPlane<double>& channel);

    void SolveShared(const ComplexPlane<double>& channel, ComplexPlane<double>& vectors);

    /// Gathers a UE's W, and factors the smaller form.
    void FactorAlone(const ComplexPlane<double>& channel, int ue);

    void SolveAlone(const ComplexPlane<double>& channel, int ue, ComplexPlane<double>& vectors);

    /// Sets m_vector to zeros.
    void ClearVector(int size);

    std::vector<int> m_starts;            ///< of the runs, and the end of the last
    std::vector<std::vector<int>> m_runs; ///< of each UE
    Plane<double> m_served;               ///< runs by UEs: the mask as numbers
    Plane<double> m_interferers;          ///< a row for each UE: 1 for its interferers, else 0
    std::vector<Cholesky> m_factors;      ///< one, or for each UE
    ComplexPlane<double> m_products;      ///< a row for each run
    ComplexPlane<double> m_vector;

    // Of a UE that is solved alone.
    std::vector<int> m_rows;
    std::vector<int> m_columns;
    ComplexPlane<double> m_part; ///< W, or its adjoint if that has fewer columns
};

} // namespace ns3::cran

#endif // CRAN_MASKED_MMSE_H
