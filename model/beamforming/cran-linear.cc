// SPDX-License-Identifier: MIT

#include "cran-linear.h"

#include "cran-masked-mmse.h"
#include "cran-recovery.h"

namespace ns3::cran
{

namespace
{

/// @return the answer that beams of any common scale stand for
Solution
FinishLinear(const Problem& problem, ComplexPlane<double>& beams)
{
    ScaleUnitBeams(beams);
    Solution solution = FromUnitBeams(problem, beams);
    if (problem.powerByAp || problem.serves.size() > 0)
    {
        return ScaleToLimits(problem, std::move(solution.beams));
    }
    return solution;
}

/// Finds zero forcing's beams of unit power, each on its own ports.
void
ForceZerosInMask(const UnitProblem<double>& unit,
                 const Mask& serves,
                 double lambda,
                 ComplexPlane<double>& beams)
{
    thread_local MaskedMmse solver;
    thread_local ComplexPlane<double> white;
    const int blocks = unit.gain.Blocks();
    white.Resize(unit.streams, unit.ues);
    RealVector scales(unit.streams);
    for (int i = 0; i < unit.streams; ++i)
    {
        const double heard = Eigen::Map<const RealVector>(unit.gain.Row(i), unit.ues).sum();
        scales[i] = 1 / std::sqrt(1 / lambda +
                                  (Recovery<double>::LEAST_PRICE + unit.distortion(0, i)) * heard);
        for (int b = 0; b < blocks; ++b)
        {
            white.SetScaled(unit.h, i, b, scales[i]);
        }
    }
    solver.Solve(white, serves, Interferers::ALL, beams);
    for (int b = 0; b < blocks; ++b)
    {
        Lanes<double> power = Lanes<double>::Constant(1e-200);
        for (int i = 0; i < unit.streams; ++i)
        {
            beams.SetScaled(beams, i, b, scales[i]);
            power += beams.Power(i, b);
        }
        for (int i = 0; i < unit.streams; ++i)
        {
            beams.SetScaled(beams, i, b, Lanes<double>(power.rsqrt()));
        }
    }
}

} // namespace

Solution
SolveMrt(const Problem& problem)
{
    thread_local UnitProblem<double> unit;
    unit.Load(problem, 1, 1e200);
    return FinishLinear(problem, unit.h);
}

Solution
SolveRzf(const Problem& problem)
{
    thread_local UnitProblem<double> unit;
    thread_local BeamParameters<double> parameters;
    thread_local Recovery<double> recovery;
    thread_local ComplexPlane<double> beams;
    unit.Load(problem, 1e-9, 1e12);
    parameters.SetRzf(unit);
    if (problem.serves.size() > 0)
    {
        ForceZerosInMask(unit, problem.serves, parameters.lambda(0, 0), beams);
    }
    else
    {
        beams = recovery.Forward(unit, parameters);
    }
    return FinishLinear(problem, beams);
}

} // namespace ns3::cran
