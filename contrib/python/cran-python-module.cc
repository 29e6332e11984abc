// SPDX-License-Identifier: MIT

// cran._core, the compiled part of the Python package.

#include "cran-python-controller.h"

#include "ns3/cran-campaign.h"
#include "ns3/cran-channels-program.h"
#include "ns3/cran-comparison.h"
#include "ns3/cran-error.h"
#include "ns3/cran-foreman.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-solve-program.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <algorithm>
#include <csignal>
#include <pybind11/eigen.h>
#include <pybind11/stl.h>
#include <sys/prctl.h>

namespace ns3::cran
{

namespace
{

/// @return so many values, from as many or from one for all
RealVector
Spread(const std::vector<double>& values, Eigen::Index size, const char* what)
{
    if (values.size() != 1 && Eigen::Index(values.size()) != size)
    {
        throw Error(what, " has ", values.size(), " values; give one, or ", size);
    }
    return RealVector::NullaryExpr(size, [&](Eigen::Index n) { return values[n % values.size()]; });
}

/// Solves each problem on its own. @return the problems and their answers
std::pair<ProblemView, SolutionView>
SolveArrays(const py::object& chosen,
            const ComplexInput& channels,
            const std::vector<double>& snrDb,
            const std::vector<double>& capacity,
            const std::vector<double>& weight,
            int antennaCount,
            const std::string& powerLimit)
{
    std::vector<ComplexMatrix> matrices = ToMatrices(channels, "the channels");
    Problem problem = MakeProblem(matrices[0], 1, 1);
    GroupPortsIntoAps(problem,
                      antennaCount,
                      ChooseWord("powerLimit", powerLimit, {"antenna", "ap"}) == "ap");
    const int apCount = problem.Streams() / antennaCount;
    const RealVector apPowers =
        Spread(snrDb, apCount, "snrDb").unaryExpr([](double db) { return FromDb(db); });
    const RealVector apCapacities = Spread(capacity, apCount, "capacity");
    problem.power = apPowers(problem.aps) / antennaCount;
    problem.sqnr = apCapacities(problem.aps) / antennaCount;
    if (!(problem.sqnr.array() >= 0).all())
    {
        throw Error("a capacity must be 0 or more bit/symbol, or inf");
    }
    problem.sqnr = problem.sqnr.unaryExpr(&GaussianSqnr);
    problem.weight = Spread(weight, problem.Ues(), "weight");

    Ptr<BeamformingController> controller;
    if (py::isinstance<py::str>(chosen))
    {
        controller = CreateSolver(chosen.cast<std::string>());
    }
    else
    {
        const auto own = CreateObject<PythonController>();
        own->Attach(chosen);
        controller = own;
    }
    controller->Prepare(problem.Streams(), problem.Ues());
    std::pair<ProblemView, SolutionView> all{{{}, channels.ndim() == 3},
                                             {{}, channels.ndim() == 3}};
    all.first.problems.reserve(matrices.size());
    all.second.solutions.reserve(matrices.size());
    for (ComplexMatrix& matrix : matrices)
    {
        if (PyErr_CheckSignals() != 0)
        {
            throw py::error_already_set();
        }
        problem.channel = std::move(matrix);
        AddLoneContext(problem);
        all.second.solutions.push_back(controller->SolveChecked(problem));
        // The rates need the channel alone.
        all.first.problems.emplace_back().channel = std::move(problem.channel);
    }
    return all;
}

/// @return what a function returns in a child process; nothing if it crashes or passes --runTimeout
std::optional<std::string>
CallInChild(const py::function& function, const std::string& name, const std::string& runTimeout)
{
    return AskChild([&function] { return function().cast<std::string>(); },
                    Watchdog(name, ReadRunTimeout(runTimeout)));
}

template <int (*PROGRAM)(int, char**, const std::string&)>
int
RunWithArguments(const std::string& program, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), program);
    std::vector<char*> pointers(arguments.size());
    std::transform(arguments.begin(), arguments.end(), pointers.begin(), [](std::string& word) {
        return word.data();
    });
    return PROGRAM(int(pointers.size()), pointers.data(), program);
}

} // namespace

} // namespace ns3::cran

PYBIND11_MODULE(_core, module)
{
    using namespace ns3::cran;
    py::register_exception<Error>(module, "Error", PyExc_RuntimeError).doc() =
        "A refusal. Its message names the cause.";
    BindViews(module);
    module.def("solve", &SolveArrays);
    module.def("register", &PythonController::Register);
    module.def("compare", &RunWithArguments<CompareControllers>);
    module.def("channels", &RunWithArguments<DrawChannels>);
    module.def("call_in_child", &CallInChild);
    module.def("record_input", &Campaign::RecordInput);
    module.def("count_launched", &CountLaunched);
    module.def("end_with_parent", [] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
}
