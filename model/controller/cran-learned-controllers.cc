// SPDX-License-Identifier: MIT

#include "cran-learned-controllers.h"

#include "ns3/cran-input-files.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-multivariate.h"
#include "ns3/cran-seen-problems.h"
#include "ns3/cran-text.h"
#include "ns3/cran-wmmse.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(DiLearnController);
NS_OBJECT_ENSURE_REGISTERED(LearnedController);
NS_OBJECT_ENSURE_REGISTERED(UnrolledController);
NS_OBJECT_ENSURE_REGISTERED(UnrolledMultivariateController);

TypeId
NeuralController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::NeuralController")
                                  .SetParent<BeamformingController>()
                                  .SetGroupName("Cran");
    return tid;
}

TypeId
NeuralController::AddAttributes(TypeId type)
{
    return type.SetParent<NeuralController>()
        .SetGroupName("Cran")
        .AddAttribute("Weights",
                      "A file from cran-train; empty for the weights that are built in.",
                      StringValue(""),
                      Revising(MakeStringAccessor(&NeuralController::SetWeights,
                                                  &NeuralController::GetWeights)),
                      MakeStringChecker())
        .AddAttribute("RefineSteps",
                      "WMMSE iterations after the network.",
                      UintegerValue(0),
                      Revising(MakeUintegerAccessor(&NeuralController::m_refineSteps)),
                      MakeUintegerChecker<uint32_t>(0, 100000));
}

NeuralController::NeuralController(LearnedKind kind)
    : m_kind(kind)
{
}

void
NeuralController::SetWeights(std::string path)
{
    m_weights = std::move(path);
    m_beamformer.reset();
}

std::string
NeuralController::GetWeights() const
{
    return m_weights;
}

std::string
NeuralController::GetFingerprint() const
{
    return m_weights.empty() ? Fingerprint(GetShippedWeights(m_kind))
                             : Fingerprint(ReadInputFile(m_weights));
}

void
NeuralController::MarkSeen(const std::string& path,
                           const ChannelSet& channels,
                           std::vector<bool>& seen) const
{
    if (!m_weights.empty())
    {
        MarkSeenProblems(m_weights, path, channels, seen);
    }
}

int
NeuralController::Prepare(int streams, int ues)
{
    if (!m_beamformer)
    {
        m_beamformer = std::make_unique<LearnedBeamformer>(m_kind, m_weights, streams, ues);
    }
    const ModelShape& shape = m_beamformer->GetShape();
    if (streams != shape.aps)
    {
        m_beamformer->RequireSize(streams, ues);
    }
    return IsUnrolled(m_kind) ? MAX_PROBLEM_UES : shape.ues;
}

Solution
NeuralController::Solve(const Problem& problem)
{
    Prepare(problem.Streams(), problem.Ues());
    Solution solution = m_beamformer->Solve(problem);
    Finish(problem, solution);
    return solution;
}

void
NeuralController::Finish(const Problem& problem, Solution& solution) const
{
    const bool correlated = solution.root.size() > 0;
    // A correlated answer is at the limits already.
    if (problem.powerByAp && !correlated)
    {
        solution = ScaleToLimits(problem, std::move(solution.beams));
    }
    if (m_refineSteps > 0)
    {
        solution =
            (correlated ? RefineMultivariate : RefineWmmse)(problem, solution, int(m_refineSteps));
    }
}

bool
NeuralController::HonoursMask() const
{
    return false;
}

std::vector<Solution>
NeuralController::SolveTogether(const std::vector<Problem>& problems)
{
    Prepare(problems[0].Streams(), problems[0].Ues());
    std::vector<Solution> solutions = m_beamformer->Solve(problems);
    for (std::size_t n = 0; n < problems.size(); ++n)
    {
        Finish(problems[n], solutions[n]);
    }
    return solutions;
}

bool
NeuralController::IsRepeatable() const
{
    return true;
}

TypeId
DiLearnController::GetTypeId()
{
    static const TypeId tid =
        AddAttributes(TypeId("ns3::cran::DiLearnController")).AddConstructor<DiLearnController>();
    return tid;
}

DiLearnController::DiLearnController()
    : NeuralController(LearnedKind::DILEARN)
{
}

TypeId
LearnedController::GetTypeId()
{
    static const TypeId tid =
        AddAttributes(TypeId("ns3::cran::LearnedController")).AddConstructor<LearnedController>();
    return tid;
}

LearnedController::LearnedController()
    : NeuralController(LearnedKind::LEARNED)
{
}

TypeId
UnrolledController::GetTypeId()
{
    static const TypeId tid =
        AddAttributes(TypeId("ns3::cran::UnrolledController")).AddConstructor<UnrolledController>();
    return tid;
}

UnrolledController::UnrolledController()
    : NeuralController(LearnedKind::UNROLLED)
{
}

std::vector<Solution>
UnrolledController::SolveBatch(const std::vector<Problem>& problems)
{
    // A subclass may have a Solve() of its own.
    return problems.size() > 1 && typeid(*this) == typeid(UnrolledController)
               ? SolveTogether(problems)
               : NeuralController::SolveBatch(problems);
}

TypeId
UnrolledMultivariateController::GetTypeId()
{
    static const TypeId tid = AddAttributes(TypeId("ns3::cran::UnrolledMultivariateController"))
                                  .AddConstructor<UnrolledMultivariateController>();
    return tid;
}

UnrolledMultivariateController::UnrolledMultivariateController()
    : NeuralController(LearnedKind::UNROLLED_MULTIVARIATE)
{
}

} // namespace ns3::cran
