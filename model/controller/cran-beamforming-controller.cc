// SPDX-License-Identifier: MIT

#include "cran-beamforming-controller.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-type-lookup.h"

#include <algorithm>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(BeamformingController);

TypeId
BeamformingController::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::BeamformingController")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddAttribute("Latency",
                          "The simulated time that a decision takes.",
                          TimeValue(Seconds(0)),
                          Fixed(MakeTimeAccessor(&BeamformingController::m_latency)),
                          MakeTimeChecker(Seconds(0), Seconds(1)));
    return tid;
}

TypeId
BeamformingController::Find(const std::string& name)
{
    return FindType(GetTypeId(), "Controller", name);
}

std::vector<Solution>
BeamformingController::SolveBatch(const std::vector<Problem>& problems)
{
    std::vector<Solution> solutions;
    solutions.reserve(problems.size());
    for (const Problem& problem : problems)
    {
        solutions.push_back(Solve(problem));
    }
    return solutions;
}

void
BeamformingController::RequireFeasible(const Problem& problem, const Solution& solution) const
{
    const std::string violation = FindViolation(problem, solution);
    if (!violation.empty())
    {
        throw Error("the answer of ", GetInstanceTypeId().GetName(), " is infeasible: ", violation);
    }
}

Solution
BeamformingController::SolveChecked(const Problem& problem)
{
    Validate(problem);
    if (problem.serves.size() > 0)
    {
        RequireMask();
    }
    Solution solution = Solve(problem);
    RequireFeasible(problem, solution);
    return solution;
}

std::vector<Solution>
BeamformingController::SolveChecked(const std::vector<Problem>& problems)
{
    std::for_each(problems.begin(), problems.end(), Validate);
    if (!problems.empty() && problems[0].serves.size() > 0)
    {
        RequireMask();
    }
    std::vector<Solution> solutions = SolveBatch(problems);
    if (solutions.size() != problems.size())
    {
        throw Error(GetInstanceTypeId().GetName(),
                    " gave ",
                    solutions.size(),
                    " answers to ",
                    problems.size(),
                    " problems");
    }
    for (std::size_t n = 0; n < problems.size(); ++n)
    {
        RequireFeasible(problems[n], solutions[n]);
    }
    return solutions;
}

int
BeamformingController::Prepare(int /*streams*/, int /*ues*/)
{
    return MAX_PROBLEM_UES;
}

bool
BeamformingController::IsRepeatable() const
{
    return false;
}

int64_t
BeamformingController::AssignStreams(int64_t /*stream*/)
{
    return 0;
}

std::string
BeamformingController::GetFingerprint() const
{
    return {};
}

Time
BeamformingController::GetLatency() const
{
    return m_latency;
}

Ptr<const AttributeAccessor>
BeamformingController::Revising(Ptr<const AttributeAccessor> accessor)
{
    return BeforeSetting(accessor, [](ObjectBase& object, const std::string&) {
        ++dynamic_cast<BeamformingController&>(object).m_revision;
    });
}

UeChoice
BeamformingController::GetUeChoice() const
{
    return UeChoice::WEIGHTED;
}

bool
BeamformingController::HonoursMask() const
{
    return true;
}

void
BeamformingController::RequireMask() const
{
    if (!HonoursMask())
    {
        throw Error(GetInstanceTypeId().GetName(),
                    " cannot honour the mask of user-centric clusters; use --association=cluster, "
                    "or a controller that can, such as wmmse or p-mmse");
    }
}

void
BeamformingController::HearOutcome(const SlotReport& /*outcome*/)
{
}

} // namespace ns3::cran
