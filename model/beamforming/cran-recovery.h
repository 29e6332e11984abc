// SPDX-License-Identifier: MIT

#ifndef CRAN_RECOVERY_H
#define CRAN_RECOVERY_H

#include "cran-unit-problem.h"

#include <limits>

namespace ns3::cran
{

/// The 2K + M numbers from which beams are recovered, or a gradient with respect to them.
template <typename T>
struct BeamParameters
{
    Plane<T> p;      ///< one row: the power of each UE's beam
    Plane<T> lambda; ///< one row: how much leakage to each UE is avoided
    Plane<T> mu;     ///< one row: the price of each stream's power

    static constexpr Plane<T> BeamParameters::*PARTS[] = {&BeamParameters::p,
                                                          &BeamParameters::lambda,
                                                          &BeamParameters::mu};

    /// Takes a size and sets everything to zero.
    void Reset(int streams, int ues);

    /// Sets the values of regularised zero forcing with equal powers.
    void SetRzf(const UnitProblem<T>& problem);
};

/**
 * Equations (10) and (12): v_k = sqrt(p_k) u_k / |u_k| with u_k = (H diag(lambda) H^H + D)^-1 h_k,
 * and its gradient. D is mu plus, if asked, the price of each stream's quantisation noise,
 * sum_k lambda_k |h_ik|^2 / beta_i. With more streams than UEs it inverts the K by K form.
 */
template <typename T>
class Recovery
{
  public:
    /// Added to 1 / beta in D, this bounds the condition number at what T can invert.
    static constexpr T LEAST_PRICE = 20 * std::numeric_limits<T>::epsilon();

    /// @return the beams, before any scaling to the limits
    const ComplexPlane<T>& Forward(const UnitProblem<T>& problem,
                                   const BeamParameters<T>& parameters,
                                   bool priceQuantisation = true);

    /**
     * Adds the gradient of the last Forward() to `gradient`.
     * @param problem as in Forward()
     * @param parameters as in Forward()
     * @param beamsGradient with respect to the beams; overwritten
     * @param gradient with respect to the parameters
     */
    void Backward(const UnitProblem<T>& problem,
                  const BeamParameters<T>& parameters,
                  ComplexPlane<T>& beamsGradient,
                  BeamParameters<T>& gradient);

    const ComplexPlane<T>& GetBeams() const
    {
        return m_beams;
    }

  private:
    void SolveByStreams(const UnitProblem<T>& problem, const Plane<T>& lambda);
    void SolveByUes(const UnitProblem<T>& problem, const Plane<T>& lambda);
    void BackwardByStreams(const UnitProblem<T>& problem,
                           const ComplexPlane<T>& directionsGradient,
                           Plane<T>& lambdaGradient);
    void BackwardByUes(const UnitProblem<T>& problem,
                       const Plane<T>& lambda,
                       const ComplexPlane<T>& directionsGradient,
                       Plane<T>& lambdaGradient);
    T QuantisationPrice(const UnitProblem<T>& problem, int stream) const;

    bool m_priceQuantisation{true};
    Plane<T> m_diagonal;
    Plane<T> m_diagonalGradient;
    Plane<T> m_length; ///< one row: |u_k|^2
    ComplexPlane<T> m_scaled;
    ComplexPlane<T> m_inverse;
    ComplexPlane<T> m_directions;
    ComplexPlane<T> m_beams;
    ComplexPlane<T> m_work[3];
};

} // namespace ns3::cran

#endif // CRAN_RECOVERY_H
