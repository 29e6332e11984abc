// SPDX-License-Identifier: MIT

#include "cran-python-controller.h"

#include "ns3/cran-campaign.h"
#include "ns3/cran-error.h"
#include "ns3/cran-text.h"
#include "ns3/simulator.h"

#include <map>

namespace ns3::cran
{

namespace
{

struct Registration
{
    py::handle make; ///< never released, because a static object would outlive the interpreter
    std::string fingerprint;
};

std::map<TypeId, Registration> g_registrations;

void
FinishPythonRun()
{
    py::module_::import("cran._sources").attr("flush_files")();
    try
    {
        py::module_::import("cran._inputs").attr("record_run_inputs")();
    }
    catch (py::error_already_set& error)
    {
        throw Error(std::string(py::str(error.value())));
    }
}

} // namespace

TypeId
PythonController::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::PythonController").SetParent<BeamformingController>();
    return tid;
}

void
PythonController::Register(const std::string& name, py::function make, std::string fingerprint)
{
    bool taken = true;
    try
    {
        Find(name);
    }
    catch (const Error&)
    {
        taken = false;
    }
    if (taken)
    {
        throw Error("there is a controller ", Quote(name), " already; give yours another name");
    }
    const TypeId type =
        TypeId(name.c_str()).SetParent(GetTypeId()).AddConstructor<PythonController>();
    g_registrations[type] = {make.release(), std::move(fingerprint)};
}

template <typename... Arguments>
py::object
PythonController::Call(const py::object& function, const Arguments&... arguments) const
{
    try
    {
        return function(arguments...);
    }
    catch (py::error_already_set& error)
    {
        if (!Campaign::IsInRun())
        {
            throw;
        }
        const py::object trace = error.trace() ? error.trace() : py::none();
        const py::object lines = py::module_::import("traceback")
                                     .attr("format_exception")(error.type(), error.value(), trace);
        throw Error(GetInstanceTypeId().GetName(),
                    " raised an exception\n",
                    std::string(py::str(py::str("").attr("join")(lines).attr("rstrip")())));
    }
}

void
PythonController::Attach(const py::object& controller)
{
    const py::object base = py::module_::import("cran").attr("Controller");
    const auto own = [&](const char* name) {
        py::object method = controller.attr(name);
        return py::getattr(method, "__func__", method).is(base.attr(name)) ? py::object() : method;
    };
    m_controller = controller;
    m_solve = controller.attr("solve");
    m_solveBatch = own("solve_batch");
    m_hearOutcome = own("hear_outcome");
    m_repeatable = py::bool_(controller.attr("repeatable"));
    m_honoursMask = py::bool_(controller.attr("honours_mask"));
    m_choice = py::bool_(controller.attr("chooses_ues")) ? UeChoice::WEIGHTED : UeChoice::NONE;
}

int
PythonController::Prepare(int streams, int ues)
{
    if (!m_controller && Campaign::IsInRun())
    {
        // A run ends without shutting the interpreter down.
        Simulator::ScheduleDestroy(&FinishPythonRun);
        const py::handle make = g_registrations.at(GetInstanceTypeId()).make;
        Attach(Call(py::reinterpret_borrow<py::object>(make), uint32_t(m_key.Get() >> 32)));
    }
    const py::object most =
        m_controller ? Call(m_controller.attr("prepare"), streams, ues) : py::none();
    if (most.is_none())
    {
        return BeamformingController::Prepare(streams, ues);
    }
    if (PyIndex_Check(most.ptr()) == 0 || most < py::int_(1))
    {
        throw Error("prepare() must return None or a number of UEs, not ",
                    std::string(py::repr(most)));
    }
    return most.cast<int>();
}

std::vector<Solution>
PythonController::Ask(const py::object& method,
                      const Problem* problems,
                      std::size_t count,
                      bool batch)
{
    if (!m_problem || m_problem.ref_count() > 1)
    {
        m_problem = py::cast(ProblemView());
        m_view = m_problem.cast<ProblemView*>();
    }
    m_view->problems.assign(problems, problems + count);
    m_view->batch = batch;
    const py::object answer = Call(method, m_problem);
    SolutionView* view = nullptr;
    try
    {
        view = answer.cast<SolutionView*>();
    }
    catch (const py::cast_error&)
    {
        view = nullptr;
    }
    if (view == nullptr || view->solutions.size() != count)
    {
        throw Error(batch ? "solve_batch()" : "solve()",
                    " must return the Solution of its problem, as "
                    "cran.scale_to_limits(problem, beams) does, and not this ",
                    Py_TYPE(answer.ptr())->tp_name);
    }
    if (answer.ref_count() > 1)
    {
        return view->solutions;
    }
    return std::move(view->solutions);
}

Solution
PythonController::Solve(const Problem& problem)
{
    if (!m_controller)
    {
        return ScaleToLimits(problem, problem.channel);
    }
    return std::move(
        Ask(m_solveBatch ? m_solveBatch : m_solve, &problem, 1, bool(m_solveBatch))[0]);
}

std::vector<Solution>
PythonController::SolveBatch(const std::vector<Problem>& problems)
{
    return m_solveBatch ? Ask(m_solveBatch, problems.data(), problems.size(), true)
                        : BeamformingController::SolveBatch(problems);
}

void
PythonController::HearOutcome(const SlotReport& outcome)
{
    if (m_hearOutcome)
    {
        Call(m_hearOutcome, py::cast(outcome, py::return_value_policy::copy));
    }
}

bool
PythonController::IsRepeatable() const
{
    return m_repeatable;
}

bool
PythonController::HonoursMask() const
{
    return m_honoursMask;
}

UeChoice
PythonController::GetUeChoice() const
{
    return m_choice;
}

int64_t
PythonController::AssignStreams(int64_t stream)
{
    return m_key.Assign(stream);
}

std::string
PythonController::GetFingerprint() const
{
    return g_registrations.at(GetInstanceTypeId()).fingerprint;
}

} // namespace ns3::cran
