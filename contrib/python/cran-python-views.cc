// SPDX-License-Identifier: MIT

#include "cran-python-views.h"

#include "ns3/cran-error.h"
#include "ns3/cran-slot-report.h"
#include "ns3/cran-ticker.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <pybind11/complex.h>
#include <pybind11/eigen.h>
#include <pybind11/stl.h>

namespace ns3::cran
{

namespace
{

/// @return a new array of what a function gives for each item, with a first axis for them in a
/// batch
template <typename Item, typename Get>
py::array
Stack(const std::vector<Item>& items, bool batch, Get get)
{
    using Part = std::decay_t<decltype(get(items[0]))>;
    py::array_t<typename Part::Scalar> array;
    for (std::size_t n = 0; n < items.size(); ++n)
    {
        const Part& part = get(items[n]);
        if (n == 0)
        {
            std::vector<py::ssize_t> shape{py::ssize_t(items.size()), part.rows(), part.cols()};
            array =
                decltype(array)(std::vector(shape.begin() + (batch ? 0 : 1),
                                            shape.end() - (Part::IsVectorAtCompileTime ? 1 : 0)));
        }
        using ByRows =
            Eigen::Matrix<typename Part::Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
        Eigen::Map<ByRows>(array.mutable_data() + n * part.size(), part.rows(), part.cols()) = part;
    }
    return std::move(array);
}

/// @return beams that have the shape of the problem's channel
std::vector<ComplexMatrix>
ToBeams(const ProblemView& view, const ComplexInput& beams)
{
    const Problem& problem = view.problems[0];
    const py::ssize_t first = view.batch ? 1 : 0;
    if (beams.ndim() != first + 2 ||
        (view.batch && std::size_t(beams.shape(0)) != view.problems.size()) ||
        beams.shape(first) != problem.Streams() || beams.shape(first + 1) != problem.Ues())
    {
        throw Error("the beams have the shape ",
                    std::string(py::str(beams.attr("shape"))),
                    " but the channel has (",
                    view.batch ? Concat(view.problems.size(), ", ") : "",
                    problem.Streams(),
                    ", ",
                    problem.Ues(),
                    ")");
    }
    return ToMatrices(beams, "the beams");
}

template <Solution (*FINISH)(const Problem&, ComplexMatrix)>
SolutionView
FinishBeams(const ProblemView& view, const ComplexInput& array)
{
    std::vector<ComplexMatrix> beams = ToBeams(view, array);
    SolutionView answer{{}, view.batch};
    answer.solutions.reserve(beams.size());
    for (std::size_t n = 0; n < beams.size(); ++n)
    {
        // Scaling would turn these into silence.
        if (!beams[n].allFinite())
        {
            throw Error("the beams hold NaN or infinity");
        }
        answer.solutions.push_back(FINISH(view.problems[n], std::move(beams[n])));
    }
    return answer;
}

SolutionView
ScaleWithFeedback(const ProblemView& view,
                  const ComplexInput& beams,
                  const ComplexInput& feedback,
                  const std::vector<int>& order)
{
    const std::vector<ComplexMatrix> roots = ToMatrices(feedback, "the feedback");
    const std::vector<ComplexMatrix> matrices = ToBeams(view, beams);
    if (roots.size() != matrices.size())
    {
        throw Error("there are ",
                    roots.size(),
                    " matrices of feedback for ",
                    matrices.size(),
                    " problems");
    }
    SolutionView answer{{}, view.batch};
    for (std::size_t n = 0; n < roots.size(); ++n)
    {
        answer.solutions.push_back(ScaleToLimits(view.problems[n], matrices[n], roots[n], order));
    }
    return answer;
}

py::array
FindRates(const ProblemView& view, const SolutionView& answer)
{
    const Problem& first = view.problems[0];
    if (view.problems.size() != answer.solutions.size() ||
        answer.solutions[0].beams.rows() != first.Streams() ||
        answer.solutions[0].beams.cols() != first.Ues())
    {
        throw Error("the solution is that of a problem of another shape");
    }
    return Stack(view.problems, view.batch, [&](const Problem& problem) {
        return Rates(problem, answer.solutions[&problem - &first]);
    });
}

/// Before pybind11 2.12, an array that is made from a count and not a shape has the stride 0 under
/// NumPy 2.
template <typename Value>
py::array_t<Value>
MakeVectorArray(std::size_t size)
{
    return py::array_t<Value>(std::vector{py::ssize_t(size)});
}

template <typename Value>
py::array
ToArray(const std::vector<Value>& values)
{
    py::array_t<Value> array = MakeVectorArray<Value>(values.size());
    std::copy(values.begin(), values.end(), array.mutable_data());
    return std::move(array);
}

void
BindProblem(py::module_& module)
{
    py::class_<ProblemView> type(
        module,
        "Problem",
        "M ports and K UEs; UE k receives h_k^H x plus noise of unit power.");
    const auto add = [&type](const char* name, auto member, const char* help) {
        type.def_property_readonly(
            name,
            [member](const ProblemView& view) -> const auto& { return view.problems[0].*member; },
            help);
    };
    const auto addList = [&type](const char* name, auto member, const char* help) {
        type.def_property_readonly(
            name,
            [member](const ProblemView& view) { return ToArray(view.problems[0].*member); },
            help);
    };
    type.def_property_readonly(
        "channel",
        [](const py::object& self) -> py::object {
            const auto& view = self.cast<const ProblemView&>();
            if (view.batch)
            {
                return Stack(
                    view.problems,
                    true,
                    [](const Problem& problem) -> const ComplexMatrix& { return problem.channel; });
            }
            return py::cast(view.problems[0].channel,
                            py::return_value_policy::reference_internal,
                            self);
        },
        "H as it is known, over the root of the noise: complex (M, K), or (B, M, K) in a batch.");
    add("power",
        &Problem::power,
        "(M,) each port's limit: mW, or the SNR on a normalised channel.");
    add("sqnr",
        &Problem::sqnr,
        "(M,) each port's signal over its quantisation noise, at most; 2^C - 1.");
    add("weight", &Problem::weight, "(K,) what each UE's rate counts for.");
    add("mean_gain", &Problem::meanGain, "(M, K) the mean of |h|^2 over the fading.");
    add("error_variance", &Problem::errorVariance, "(M, K) of each entry of the channel.");
    add("backlog_bytes", &Problem::backlogBytes, "(K,) each UE's queue.");
    add("delay_seconds", &Problem::delaySeconds, "(K,) how long each UE's next byte has waited.");
    add("uplink_power",
        &Problem::uplinkPower,
        "(K,) of each UE's pilot, over a port's noise; empty without pilots.");
    add("time_seconds", &Problem::timeSeconds, "When the slot radiates.");
    add("power_by_ap", &Problem::powerByAp, "Whether an AP's ports share the sum of their limits.");
    addList("ues", &Problem::ues, "(K,) the UE behind each column; empty outside a network.");
    addList("aps", &Problem::aps, "(M,) the AP behind each row.");
    addList("pilots", &Problem::pilots, "(K,) each UE's pilot; empty without pilots.");
    type.def_property_readonly(
        "serves",
        [](const ProblemView& view) -> Mask {
            const Problem& problem = view.problems[0];
            return problem.serves.size() > 0
                       ? problem.serves
                       : Mask::Constant(problem.Streams(), problem.Ues(), true);
        },
        "(M, K) whether a port may carry a UE's beam.");
    type.def_property_readonly(
        "subband",
        [](const ProblemView& view) -> py::object {
            std::vector<uint32_t> subbands(view.problems.size());
            std::transform(view.problems.begin(),
                           view.problems.end(),
                           subbands.begin(),
                           std::mem_fn(&Problem::subband));
            return view.batch ? py::object(ToArray(subbands)) : py::int_(subbands[0]);
        },
        "Whose channel it has, counted from the lowest; (B,) in a batch.");
}

void
BindSolution(py::module_& module)
{
    py::class_<SolutionView> type(
        module,
        "Solution",
        "Beams and quantisation noise. In a batch each array has a first axis B.");
    const auto add = [&type](const char* name, auto get, const char* help) {
        type.def_property_readonly(
            name,
            [get](const SolutionView& view) { return Stack(view.solutions, view.batch, get); },
            help);
    };
    add("beams",
        std::mem_fn(&Solution::beams),
        "V, complex (M, K), in the root of the power's unit.");
    add("omega",
        std::mem_fn(&Solution::omega),
        "(M,) the power of each port's quantisation noise.");
    add("covariance", std::mem_fn(&Solution::GetCovariance), "Complex (M, M): of that noise.");
}

void
BindOutcome(py::module_& module)
{
    py::class_<SlotReport> type(module,
                                "Outcome",
                                "How the K UEs of one decision fared, in its order.");
    type.def_property_readonly(
        "time_seconds",
        [](const SlotReport& slot) { return InSeconds(slot.start); },
        "That of the decision's problem.");
    const auto add = [&type](const char* name, auto member, const char* help) {
        type.def_property_readonly(
            name,
            [member](const SlotReport& slot) {
                auto values =
                    MakeVectorArray<std::decay_t<decltype(slot.ues[0].*member)>>(slot.ues.size());
                std::transform(slot.ues.begin(),
                               slot.ues.end(),
                               values.mutable_data(),
                               std::mem_fn(member));
                return values;
            },
            help);
    };
    add("ues", &UeReport::ue, "(K,) their numbers.");
    add("weight", &UeReport::weight, "(K,) the scheduler's weights.");
    add("predicted_sinr", &UeReport::predictedSinr, "(K,) linear, from the CSI.");
    add("sinr",
        &UeReport::sinr,
        "(K,) linear, on the true channel; its rate is the mean of the sub-bands'.");
    add("bytes", &UeReport::bytes, "(K,) of each transport block; 0 without one.");
    add("mcs", &UeReport::mcs, "(K,) -1 without a table.");
    add("attempt", &UeReport::attempt, "(K,) 0 for a first transmission.");
    add("decoded", &UeReport::decoded, "(K,) whether the block was decoded.");
}

} // namespace

std::vector<ComplexMatrix>
ToMatrices(const ComplexInput& array, const char* what)
{
    const py::ssize_t rank = array.ndim();
    if ((rank != 2 && rank != 3) || array.size() == 0)
    {
        throw Error(what,
                    " must have 2 or 3 axes, none of them empty, and not the shape ",
                    std::string(py::str(array.attr("shape"))));
    }
    const py::ssize_t* strides = array.strides() + rank - 2;
    std::vector<ComplexMatrix> matrices(rank == 3 ? array.shape(0) : 1);
    const auto* first = static_cast<const char*>(array.py::array::data());
    for (ComplexMatrix& matrix : matrices)
    {
        matrix.resize(array.shape(rank - 2), array.shape(rank - 1));
        for (Eigen::Index k = 0; k < matrix.cols(); ++k)
        {
            for (Eigen::Index i = 0; i < matrix.rows(); ++i)
            {
                std::memcpy(&matrix(i, k),
                            first + i * strides[0] + k * strides[1],
                            sizeof(Complex));
            }
        }
        first += rank == 3 ? array.strides(0) : 0;
    }
    return matrices;
}

void
BindViews(py::module_& module)
{
    using namespace py::literals;
    BindProblem(module);
    BindSolution(module);
    BindOutcome(module);
    module.def("scale_to_limits",
               &FinishBeams<ScaleToLimits>,
               "problem"_a,
               "beams"_a,
               "A feasible Solution from any finite beams of the channel's shape: it applies the "
               "mask, scales "
               "them all until a port is at its power, and adds the least quantisation noise.");
    module.def(
        "scale_to_limits",
        &ScaleWithFeedback,
        "problem"_a,
        "beams"_a,
        "feedback"_a,
        "order"_a,
        "The same under multivariate compression. The ports are quantised in that order, and "
        "feedback[i, j], complex (M, M), feeds port j's error of unit power into a later port i.");
    module.def("with_quantisation",
               &FinishBeams<WithQuantisation>,
               "problem"_a,
               "beams"_a,
               "A Solution from beams that fit the limits as they are, with the least quantisation "
               "noise.");
    module.def("rates",
               &FindRates,
               "problem"_a,
               "solution"_a,
               "Each UE's log2(1 + SINR) on the problem's channel, in bit/s/Hz: (K,), or (B, K) in "
               "a batch.");
}

} // namespace ns3::cran
