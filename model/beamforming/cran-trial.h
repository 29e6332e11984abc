// SPDX-License-Identifier: MIT

#ifndef CRAN_TRIAL_H
#define CRAN_TRIAL_H

#include "cran-cancellation.h"
#include "cran-unit-reception.h"

namespace ns3::cran
{

/// A gradient with respect to what a Trial shows.
template <typename T>
struct TrialGradient
{
    BeamParameters<T> parameters;
    UnitReception<T> reception;
    Plane<T> share;
    Plane<T> asked;
    Plane<T> price;
    Plane<T> leakage;

    // Working memory.
    ComplexPlane<T> beams;
    Plane<T> scale;
    BeamParameters<T> priced;

    void Reset(int streams, int ues);
};

/// How a Trial makes its beams.
struct TrialRules
{
    bool correlated{false}; ///< by multivariate compression, in the order of the rows
    bool clips{true}; ///< whether only the rows over their limit are scaled down, or all by the
                      ///< factor (15)
};

/// One recovery (10) within the limits, and what it achieves.
template <typename T>
struct Trial
{
    TrialRules rules;
    BeamParameters<T> parameters; ///< the input
    Cancellation<T> cancellation;
    Recovery<T> recovery;
    Plane<T> share; ///< M by K: the beam powers before scaling
    Plane<T> asked; ///< one row: each stream's load before scaling
    Plane<T> scale; ///< one row
    ComplexPlane<T> beams;
    ComplexPlane<T> heard;
    UnitReception<T> reception;
    Plane<T> price;   ///< one row: what a unit of interference costs each UE, WMMSE's c_k
    Plane<T> leakage; ///< one row: what each beam's interference costs the others

    /// Must come first for each problem.
    void Begin(const UnitProblem<T>& problem, TrialRules newRules);

    /// Finds the beams from the parameters.
    void Recover(const UnitProblem<T>& problem);

    /// Finds what the beams achieve.
    void Assess(const UnitProblem<T>& problem);

    /// Carries a gradient back through both steps, and adds it to that of the parameters.
    void Backward(const UnitProblem<T>& problem, TrialGradient<T>& gradient);

    /// Where the noise is correlated, sets row j of a plane to column j of L without its diagonal.
    void GetFeedback(const UnitProblem<T>& problem, ComplexPlane<T>& feedback) const;

  private:
    void ScaleBackward(const UnitProblem<T>& problem, TrialGradient<T>& gradient);
};

} // namespace ns3::cran

#endif // CRAN_TRIAL_H
