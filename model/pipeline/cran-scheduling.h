// SPDX-License-Identifier: MIT

#ifndef CRAN_SCHEDULING_H
#define CRAN_SCHEDULING_H

#include "cran-access-rule.h"
#include "cran-handover-manager.h"

namespace ns3::cran
{

/// The stage that gives a slot of one direction its UEs, their weights, and the ports that serve
/// them.
class Scheduling
{
  public:
    /// For the downlink, it prepares each cluster's controller.
    Scheduling(const RadioParts& parts,
               Direction direction,
               const HandoverManager& handover,
               AccessRule& rule);

    /// Notes that a UE has a backlog.
    void List(uint32_t ue);

    /// @return whether any UE has one
    bool HasBacklog() const;

    void Run(Slot& slot, Estimation& estimation, const Receiver& receiver);

    /// Adds the slot's blocks, which are sized, to their UEs' average rates.
    void Account(const Slot& slot);

  private:
    struct History
    {
        Time lastScheduled{-1};
        double averageRate{0}; ///< in bit/symbol, as of lastScheduled
        bool listed{false};
    };

    void FindCandidates(Time now);
    /// Keeps those UEs that maximise the sum rate at m_ports, because no combiner can switch one
    /// off.
    void SelectUplinkCandidates(std::vector<Candidate>& candidates) const;
    void Pick(Contest& contest, Slot& slot);

    const RadioParts& m_parts;
    Direction m_direction;
    const HandoverManager& m_handover;
    AccessRule& m_rule;
    double m_slotShare; ///< the weight of one slot in an average
    std::vector<History> m_histories;
    std::vector<uint32_t> m_backlogged; ///< in order
    std::vector<Contest> m_contests;    ///< for each cluster
    std::vector<uint32_t> m_mostUes;    ///< that each cluster's controller takes
    std::vector<Contest*> m_busy;       ///< those that have candidates
    std::vector<Beam> m_ports;
    std::vector<uint32_t> m_ues;
    std::vector<uint32_t> m_servingAps;
};

} // namespace ns3::cran

#endif // CRAN_SCHEDULING_H
