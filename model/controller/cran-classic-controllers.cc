// SPDX-License-Identifier: MIT

#include "cran-classic-controllers.h"

#include "ns3/boolean.h"
#include "ns3/cran-linear.h"
#include "ns3/cran-multivariate.h"
#include "ns3/cran-ue-selection.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(MrtController);
NS_OBJECT_ENSURE_REGISTERED(RzfController);
NS_OBJECT_ENSURE_REGISTERED(WmmseController);
NS_OBJECT_ENSURE_REGISTERED(MultivariateController);

TypeId
LinearController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::LinearController")
                                  .SetParent<BeamformingController>()
                                  .SetGroupName("Cran");
    return tid;
}

LinearController::LinearController(Solution (*precode)(const Problem&))
    : m_precode(precode)
{
}

int
LinearController::Prepare(int streams, int ues)
{
    m_streams = streams;
    m_ues = ues;
    return BeamformingController::Prepare(streams, ues);
}

Solution
LinearController::Solve(const Problem& problem)
{
    return std::max(m_ues, problem.Ues()) > problem.Streams() ? SolveSelected(problem, m_precode)
                                                              : m_precode(problem);
}

bool
LinearController::IsRepeatable() const
{
    // For one stream, looking an answer up takes longer than finding it.
    return m_streams != 1;
}

UeChoice
LinearController::GetUeChoice() const
{
    return UeChoice::CHEAP;
}

TypeId
MrtController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::MrtController")
                                  .SetParent<LinearController>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<MrtController>();
    return tid;
}

MrtController::MrtController()
    : LinearController(SolveMrt)
{
}

TypeId
RzfController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::RzfController")
                                  .SetParent<LinearController>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<RzfController>();
    return tid;
}

RzfController::RzfController()
    : LinearController(SolveRzf)
{
}

TypeId
WmmseController::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::WmmseController")
            .SetParent<BeamformingController>()
            .SetGroupName("Cran")
            .AddConstructor<WmmseController>()
            .AddAttribute("Restarts",
                          "Further starts, from subsets of the UEs; the best result is kept.",
                          UintegerValue(WmmseOptions().restarts),
                          Revising(MakeUintegerAccessor(&WmmseController::m_restarts)),
                          MakeUintegerChecker<uint32_t>(0, 10000))
            .AddAttribute("MaxIterations",
                          "The most iterations from one start.",
                          UintegerValue(WmmseOptions().maxIterations),
                          Revising(MakeUintegerAccessor(&WmmseController::m_maxIterations)),
                          MakeUintegerChecker<uint32_t>(1, 10000000))
            .AddAttribute("Tolerance",
                          "It stops after two iterations whose relative gain is below this.",
                          DoubleValue(WmmseOptions().tolerance),
                          Revising(MakeDoubleAccessor(&WmmseController::m_tolerance)),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("WarmStart",
                          "Start from the last slot's answer, or the last sub-band's, if the UEs "
                          "are the same and the "
                          "channel is close.",
                          BooleanValue(true),
                          Revising(MakeBooleanAccessor(&WmmseController::m_warmStart)),
                          MakeBooleanChecker());
    return tid;
}

Solution
WmmseController::Solve(const Problem& problem)
{
    const WmmseOptions options{int(m_maxIterations), m_tolerance, int(m_restarts)};
    if (!m_warmStart || problem.ues.empty())
    {
        return SolveWmmse(problem, options);
    }
    // The optimum of an unrelated channel is a worse start than the matched filter.
    const auto close = [&problem](const Problem& last) {
        return problem.ues == last.ues && problem.Ues() == last.Ues() &&
               problem.Streams() == last.Streams() && problem.sqnr == last.sqnr &&
               (problem.channel - last.channel).squaredNorm() < 0.1 * problem.channel.squaredNorm();
    };
    auto& own = m_last[problem.subband];
    const auto& neighbour = m_last[std::exchange(m_lastSubband, problem.subband)];
    const auto& start = close(own.first) ? own : neighbour;
    own.second = close(start.first) ? WarmWmmse(problem, start.second, options)
                                    : SolveWmmse(problem, options);
    own.first = problem;
    return own.second;
}

std::vector<Solution>
WmmseController::SolveBatch(const std::vector<Problem>& problems)
{
    // Under a light load a few small sets of UEs take turns, and each goes on from its own last
    // answers.
    constexpr std::size_t MOST_KEPT = 4096;
    if (problems.size() < 2 || problems[0].channel.size() > 64)
    {
        return BeamformingController::SolveBatch(problems);
    }
    if (m_earlier.size() * problems.size() > MOST_KEPT)
    {
        m_earlier.clear();
    }
    Answers& own = m_earlier[problems[0].ues];
    m_last.swap(own);
    std::vector<Solution> solutions = BeamformingController::SolveBatch(problems);
    m_last.swap(own);
    return solutions;
}

bool
WmmseController::IsRepeatable() const
{
    return true;
}

TypeId
MultivariateController::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::MultivariateController")
            .SetParent<BeamformingController>()
            .SetGroupName("Cran")
            .AddConstructor<MultivariateController>()
            .AddAttribute("MaxIterations",
                          "The most iterations from one start.",
                          UintegerValue(WmmseOptions().maxIterations),
                          Revising(MakeUintegerAccessor(&MultivariateController::m_maxIterations)),
                          MakeUintegerChecker<uint32_t>(1, 10000000))
            .AddAttribute("Tolerance",
                          "It stops after two iterations whose relative gain is below this.",
                          DoubleValue(WmmseOptions().tolerance),
                          Revising(MakeDoubleAccessor(&MultivariateController::m_tolerance)),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

Solution
MultivariateController::Solve(const Problem& problem)
{
    return SolveMultivariate(problem, {int(m_maxIterations), m_tolerance, 0});
}

bool
MultivariateController::IsRepeatable() const
{
    return true;
}

bool
MultivariateController::HonoursMask() const
{
    return false;
}

} // namespace ns3::cran
