// SPDX-License-Identifier: MIT

#ifndef CRAN_PYTHON_VIEWS_H
#define CRAN_PYTHON_VIEWS_H

#include "ns3/cran-problem.h"

#include <pybind11/numpy.h>

namespace ns3::cran
{

namespace py = pybind11;

/// What Python holds of one problem, or of a slot's batch. Its arrays keep it alive.
struct ProblemView
{
    std::vector<Problem> problems;
    bool batch{false};
};

/// Likewise of the answers.
struct SolutionView
{
    std::vector<Solution> solutions;
    bool batch{false};
};

using ComplexInput = py::array_t<Complex, py::array::forcecast>;
using RealInput = py::array_t<double, py::array::forcecast>;

/// @return the matrices of an array of two or three axes
std::vector<ComplexMatrix> ToMatrices(const ComplexInput& array, const char* what);

/// Defines Problem, Solution, Outcome and the functions on them.
void BindViews(py::module_& module);

} // namespace ns3::cran

#endif // CRAN_PYTHON_VIEWS_H
