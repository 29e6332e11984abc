// SPDX-License-Identifier: MIT

#include "cran-scheduler.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranScheduler");

NS_OBJECT_ENSURE_REGISTERED(SumRateScheduler);
NS_OBJECT_ENSURE_REGISTERED(ProportionalFairScheduler);
NS_OBJECT_ENSURE_REGISTERED(QueueWeightedScheduler);
NS_OBJECT_ENSURE_REGISTERED(RoundRobinScheduler);

TypeId
UeScheduler::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::UeScheduler")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddAttribute(
                "MaxUes",
                "The most UEs in a slot. 0 means all for sum rate, which selects among them in an "
                "uplink with more UEs than ports; one a stream for round robin, "
                "in the uplink and for a controller that serves all; and otherwise two a stream "
                "and at least 32, or for mrt and rzf four times as many.",
                UintegerValue(0),
                MakeUintegerAccessor(&UeScheduler::m_maxUes),
                MakeUintegerChecker<uint32_t>(0, MAX_PROBLEM_UES));
    return tid;
}

TypeId
UeScheduler::Find(const std::string& name)
{
    return ToLower(name) == "pf" ? ProportionalFairScheduler::GetTypeId()
                                 : FindType(GetTypeId(), "Scheduler", name);
}

double
UeScheduler::GetPriority(const Candidate& candidate) const
{
    return candidate.weight * candidate.soloRate;
}

uint32_t
UeScheduler::GetMaxUes(uint32_t streams, UeChoice choice) const
{
    const uint32_t own = m_maxUes > 0 ? m_maxUes : GetDefaultMaxUes(streams);
    if (own > 0 || choice == UeChoice::NONE)
    {
        return own > 0 ? own : streams;
    }
    // A controller gains from a choice of UEs, most of all with few streams.
    return std::max(2 * streams, 32U) * (choice == UeChoice::CHEAP ? 4 : 1);
}

uint32_t
UeScheduler::GetDefaultMaxUes(uint32_t /*streams*/) const
{
    return 0;
}

void
UeScheduler::Pick(std::vector<Candidate>& candidates, std::size_t most, bool onePerAp)
{
    for (Candidate& candidate : candidates)
    {
        candidate.weight = GetWeight(candidate);
        if (!(candidate.weight >= 0) || std::isinf(candidate.weight))
        {
            throw Error(GetInstanceTypeId().GetName(),
                        " gave UE ",
                        candidate.ue,
                        " the weight ",
                        candidate.weight,
                        "; it must be finite and not negative");
        }
    }
    if (candidates.size() <= (onePerAp ? 1 : most))
    {
        return;
    }
    m_ranking.clear();
    for (std::size_t n = 0; n < candidates.size(); ++n)
    {
        m_ranking.emplace_back(-GetPriority(candidates[n]), n);
        if (std::isnan(m_ranking.back().first))
        {
            throw Error(GetInstanceTypeId().GetName(),
                        " gave UE ",
                        candidates[n].ue,
                        " the priority NaN");
        }
    }
    std::sort(m_ranking.begin(), m_ranking.end());
    m_picked.clear();
    for (auto rank = m_ranking.begin(); rank != m_ranking.end() && m_picked.size() < most; ++rank)
    {
        const Candidate& candidate = candidates[rank->second];
        const auto sameAp = [&candidate](const Candidate& other) {
            return other.servingAp == candidate.servingAp;
        };
        if (!onePerAp || std::none_of(m_picked.begin(), m_picked.end(), sameAp))
        {
            m_picked.push_back(candidate);
        }
    }
    std::sort(m_picked.begin(), m_picked.end(), [](const Candidate& a, const Candidate& b) {
        return a.ue < b.ue;
    });
    NS_LOG_INFO("picked " << m_picked.size() << " of " << candidates.size() << " UEs");
    candidates.swap(m_picked);
}

TypeId
SumRateScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::SumRateScheduler")
                                  .SetParent<UeScheduler>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<SumRateScheduler>();
    return tid;
}

double
SumRateScheduler::GetWeight(const Candidate& /*candidate*/) const
{
    return 1;
}

uint32_t
SumRateScheduler::GetDefaultMaxUes(uint32_t /*streams*/) const
{
    return ALL;
}

TypeId
ProportionalFairScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::ProportionalFairScheduler")
                                  .SetParent<UeScheduler>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<ProportionalFairScheduler>();
    return tid;
}

double
ProportionalFairScheduler::GetWeight(const Candidate& candidate) const
{
    // The floor bounds the weight of a UE that has had nothing.
    return 1 / (candidate.averageRate + 1e-3);
}

TypeId
QueueWeightedScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::QueueWeightedScheduler")
                                  .SetParent<UeScheduler>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<QueueWeightedScheduler>();
    return tid;
}

double
QueueWeightedScheduler::GetWeight(const Candidate& candidate) const
{
    return double(candidate.queuedBytes);
}

TypeId
RoundRobinScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::RoundRobinScheduler")
                                  .SetParent<UeScheduler>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<RoundRobinScheduler>();
    return tid;
}

double
RoundRobinScheduler::GetWeight(const Candidate& /*candidate*/) const
{
    return 1;
}

double
RoundRobinScheduler::GetPriority(const Candidate& candidate) const
{
    return -double(candidate.lastScheduled.GetTimeStep());
}

uint32_t
RoundRobinScheduler::GetDefaultMaxUes(uint32_t streams) const
{
    return streams;
}

} // namespace ns3::cran
