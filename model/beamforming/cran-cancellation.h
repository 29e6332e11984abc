// SPDX-License-Identifier: MIT

#ifndef CRAN_CANCELLATION_H
#define CRAN_CANCELLATION_H

#include "cran-recovery.h"

namespace ns3::cran
{

/**
 * Multivariate compression at given prices, and its gradient. The rows are quantised in their
 * order. With a_i the conjugate of row i of H, the error of row j is best fed into each later row i
 * by T_ij = -a_i^H g_j / d_i, where g_j = (diag(1 / lambda) + sum_{i > j} a_i a_i^H / d_i)^-1 a_j.
 * What is left of it then costs t_j = a_j^H g_j, and so a unit of row j's load costs d_j = mu_j +
 * t_j / beta_j.
 */
template <typename T>
class Cancellation
{
  public:
    /// Must come first for each problem.
    void Begin(const UnitProblem<T>& problem);

    /// Finds T. @return the parameters with d in place of mu, from which the beams are recovered
    const BeamParameters<T>& Price(const UnitProblem<T>& problem,
                                   const BeamParameters<T>& parameters);

    /// Adds the errors that are fed into each row to its load. With `clips`, a row's own is that of
    /// a load of at most 1.
    void AddLoads(const UnitProblem<T>& problem, bool clips, Plane<T>& loads);

    /**
     * @param problem as before
     * @param scales one row: the factor that clipping has given each row's feedback; null without
     * clipping
     * @param loads one row, within the limits
     * @param heard set to one row: the quantisation noise at each UE
     */
    void Hear(const UnitProblem<T>& problem,
              const Plane<T>* scales,
              const Plane<T>& loads,
              Plane<T>& heard);

    /// Sets row j of a plane to column j of L without its diagonal, for the arguments of Hear().
    void GetFeedback(const UnitProblem<T>& problem,
                     const Plane<T>* scales,
                     const Plane<T>& loads,
                     ComplexPlane<T>& feedback) const;

    // The three steps backwards, in this order. Each adds to the gradients that it is given.

    void HearBackward(const UnitProblem<T>& problem,
                      const Plane<T>* scales,
                      const Plane<T>& loads,
                      const Plane<T>& heardGradient,
                      Plane<T>& loadsGradient,
                      Plane<T>& scalesGradient);

    /// @param loads as AddLoads() left them @param gradient at those, and then at the beams' loads
    void AddLoadsBackward(const UnitProblem<T>& problem,
                          bool clips,
                          const Plane<T>& loads,
                          Plane<T>& gradient);

    /// @param priced the gradient at the result of Price() @param gradient at its argument
    void PriceBackward(const UnitProblem<T>& problem,
                       const BeamParameters<T>& priced,
                       BeamParameters<T>& gradient);

    const BeamParameters<T>& GetPriced() const
    {
        return m_priced;
    }

  private:
    ComplexPlane<T> m_transposed; ///< of H
    BeamParameters<T> m_priced;
    ComplexPlane<T>
        m_inverse; ///< the transpose of the inverse above, as it grows; backwards, its gradient
    ComplexPlane<T> m_gains;   ///< row j is g_j
    Plane<T> m_perPrice;       ///< one row: 1 / d
    Plane<T> m_perPivot;       ///< one row: 1 / (d + t)
    ComplexPlane<T> m_weights; ///< row j is column j of T
    ComplexPlane<T> m_columns; ///< the same as clipped, with a diagonal of ones
    ComplexPlane<T>
        m_residue; ///< row j: the conjugate of what each UE hears of a unit of row j's error
    ComplexPlane<T> m_weightsGradient;
    ComplexPlane<T> m_gainsGradient;
};

} // namespace ns3::cran

#endif // CRAN_CANCELLATION_H
