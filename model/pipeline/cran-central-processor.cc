// SPDX-License-Identifier: MIT

#include "cran-central-processor.h"

#include "ns3/cran-stopwatch.h"
#include "ns3/log.h"
#include "ns3/pointer.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranController");

NS_OBJECT_ENSURE_REGISTERED(CentralProcessor);

namespace
{

bool
SameProblem(const Problem& a, const Problem& b)
{
    return a.channel.size() == b.channel.size() && a.channel(0) == b.channel(0) && a.ues == b.ues &&
           a.weight == b.weight && a.channel == b.channel && a.power == b.power &&
           a.sqnr == b.sqnr && a.errorVariance == b.errorVariance && a.serves == b.serves &&
           a.uplinkPower == b.uplinkPower;
}

} // namespace

TypeId
CentralProcessor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::CentralProcessor")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddConstructor<CentralProcessor>()
            .AddAttribute("Scheduler",
                          "Its UeScheduler.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&CentralProcessor::m_scheduler),
                          MakePointerChecker<UeScheduler>())
            .AddAttribute("Controller",
                          "Its BeamformingController.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&CentralProcessor::m_controller),
                          MakePointerChecker<BeamformingController>())
            .AddAttribute("Combiner",
                          "Its Combiner.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&CentralProcessor::m_combiner),
                          MakePointerChecker<Combiner>())
            .AddTraceSource(
                "Decision",
                "Each problem of each downlink slot, as the controller saw it, and its answer.",
                MakeTraceSourceAccessor(&CentralProcessor::m_decisionTrace),
                "ns3::cran::CentralProcessor::DecisionCallback");
    return tid;
}

void
CentralProcessor::Setup(Ptr<UeScheduler> scheduler, Ptr<BeamformingController> controller)
{
    m_scheduler = scheduler;
    m_controller = controller;
}

std::shared_ptr<const std::vector<Solution>>
CentralProcessor::Decide(const std::vector<Problem>& problems)
{
    if (std::exchange(m_revision, m_controller->GetRevision()) != m_controller->GetRevision())
    {
        m_recent.clear();
    }
    const auto known =
        std::find_if(m_recent.begin(), m_recent.end(), [&problems](const Answered& answered) {
            return std::equal(problems.begin(),
                              problems.end(),
                              answered.problems.begin(),
                              answered.problems.end(),
                              SameProblem);
        });
    auto solutions = known != m_recent.end() ? known->solutions : nullptr;
    if (!solutions)
    {
        const Stopwatch stopwatch;
        solutions =
            std::make_shared<const std::vector<Solution>>(m_controller->SolveChecked(problems));
        const double seconds = stopwatch.GetSeconds();
        m_solveSeconds += seconds;
        m_solveTimes.Add(seconds);
        NS_LOG_INFO("solved " << problems[0].Streams() << " x " << problems[0].Ues()
                              << " for a weighted sum rate of "
                              << Rates(problems[0], solutions->front()).dot(problems[0].weight));
        // A batch is dear to copy, and unequal weights hardly ever recur.
        if (m_controller->IsRepeatable() && (problems.size() == 1 || problems[0].weight.isOnes()))
        {
            Remember(problems, solutions);
        }
        ++m_solves;
    }
    for (std::size_t n = 0; n < problems.size(); ++n)
    {
        m_decisionTrace(problems[n], (*solutions)[n]);
    }
    return solutions;
}

void
CentralProcessor::Remember(const std::vector<Problem>& problems,
                           std::shared_ptr<const std::vector<Solution>> solutions)
{
    m_recent.resize(
        std::min<uint64_t>(m_solves + 1, problems.size() * problems[0].Streams() <= 32 ? 16 : 2));
    Answered& oldest = m_recent[m_solves % m_recent.size()];
    oldest.problems.resize(problems.size());
    for (std::size_t n = 0; n < problems.size(); ++n)
    {
        Problem& kept = oldest.problems[n];
        kept.channel = problems[n].channel;
        kept.errorVariance = problems[n].errorVariance;
        kept.power = problems[n].power;
        kept.sqnr = problems[n].sqnr;
        kept.weight = problems[n].weight;
        kept.ues = problems[n].ues;
        kept.serves = problems[n].serves;
        kept.uplinkPower = problems[n].uplinkPower;
    }
    oldest.solutions = std::move(solutions);
}

void
CentralProcessor::DoDispose()
{
    m_scheduler = nullptr;
    m_controller = nullptr;
    m_combiner = nullptr;
    Object::DoDispose();
}

} // namespace ns3::cran
