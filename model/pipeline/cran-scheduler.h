// SPDX-License-Identifier: MIT

#ifndef CRAN_SCHEDULER_H
#define CRAN_SCHEDULER_H

#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-matrix.h"
#include "ns3/nstime.h"
#include "ns3/object.h"

#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// A backlogged UE as a scheduler sees it.
struct Candidate
{
    uint32_t ue;
    uint32_t servingAp;
    uint64_t queuedBytes;
    double averageRate; ///< what it was sent lately, in bit/symbol
    Time lastScheduled;
    Time headOfLineDelay{}; ///< how long its next byte has waited
    double soloRate{0};     ///< what it could get alone, in bit/symbol
    double weight{1};       ///< set by the scheduler
    const Complex* knownChannel{nullptr};
    Eigen::Index ports{0};
    Direction direction{Direction::DOWNLINK};

    /// @return what is known of its channel from each port of its cluster, in the middle sub-band
    /// and over the root of its noise. It is valid while the scheduler is being asked.
    Eigen::Map<const Eigen::VectorXcd> GetChannel() const
    {
        return {knownChannel, ports};
    }
};

/// @ingroup cran
/// Picks the UEs of a slot and their weights. A subclass overrides GetWeight().
class UeScheduler : public Object
{
  public:
    static TypeId GetTypeId();

    static constexpr uint32_t ALL = UINT32_MAX; ///< as a number of UEs

    /// @return a scheduler's TypeId, from that name or a short one such as "pf"
    static TypeId Find(const std::string& name);

    /// @return what the UE's rate counts for in the controller's objective; finite and positive
    virtual double GetWeight(const Candidate& candidate) const = 0;

    /// @return its rank when not all can be picked; by default its weight times its solo rate
    virtual double GetPriority(const Candidate& candidate) const;

    /// @return the most UEs to offer a controller of so many streams
    uint32_t GetMaxUes(uint32_t streams, UeChoice choice) const;

    /**
     * Keeps the best candidates, in the order of their UEs, and sets their weights.
     * @param candidates the backlogged UEs, in order
     * @param most how many may stay
     * @param onePerAp whether each serving AP can take only one
     */
    void Pick(std::vector<Candidate>& candidates, std::size_t most, bool onePerAp);

  protected:
    /// @return GetMaxUes() where the MaxUes attribute is 0; 0 leaves it to the controller's needs
    virtual uint32_t GetDefaultMaxUes(uint32_t streams) const;

  private:
    uint32_t m_maxUes{0};
    std::vector<std::pair<double, std::size_t>> m_ranking;
    std::vector<Candidate> m_picked;
};

/// @ingroup cran
/// The paper's problem: every backlogged UE, with equal weights.
class SumRateScheduler : public UeScheduler
{
  public:
    static TypeId GetTypeId();
    double GetWeight(const Candidate& candidate) const override;

  protected:
    uint32_t GetDefaultMaxUes(uint32_t streams) const override;
};

/// @ingroup cran
/// Weighs each UE by the inverse of its average rate.
class ProportionalFairScheduler : public UeScheduler
{
  public:
    static TypeId GetTypeId();
    double GetWeight(const Candidate& candidate) const override;
};

/// @ingroup cran
/// Weighs each UE by its backlog: the max-weight rule, which keeps queues stable where any can.
class QueueWeightedScheduler : public UeScheduler
{
  public:
    static TypeId GetTypeId();
    double GetWeight(const Candidate& candidate) const override;
};

/// @ingroup cran
/// Picks the UEs that have waited longest, one for each stream, with equal weights.
class RoundRobinScheduler : public UeScheduler
{
  public:
    static TypeId GetTypeId();
    double GetWeight(const Candidate& candidate) const override;
    double GetPriority(const Candidate& candidate) const override;

  protected:
    uint32_t GetDefaultMaxUes(uint32_t streams) const override;
};

} // namespace ns3::cran

#endif // CRAN_SCHEDULER_H
