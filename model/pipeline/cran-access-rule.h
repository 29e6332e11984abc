// SPDX-License-Identifier: MIT

#ifndef CRAN_ACCESS_RULE_H
#define CRAN_ACCESS_RULE_H

#include "cran-estimation.h"
#include "cran-receiver.h"

namespace ns3::cran
{

/// A cluster and its backlogged UEs.
struct Contest
{
    uint32_t cluster;
    std::vector<Candidate> candidates;
};

/// How the ports of a cluster may serve UEs, as far as scheduling and handover must know.
class AccessRule
{
  public:
    virtual ~AccessRule() = default;

    /// Gives the candidates their known channels and solo rates, and removes those out of reach.
    virtual void Rate(const Slot& slot,
                      const std::vector<Contest*>& contests,
                      Estimation& estimation,
                      const Receiver& receiver) = 0;

    /// @return whether a UE belongs to one AP, which serves one UE in a slot
    virtual bool IsExclusive() const = 0;
};

/// @return the rule that suits a network's channel
std::unique_ptr<AccessRule> CreateAccessRule(const RadioParts& parts);

} // namespace ns3::cran

#endif // CRAN_ACCESS_RULE_H
