// SPDX-License-Identifier: MIT

#ifndef CRAN_BEAMFORMING_CONTROLLER_H
#define CRAN_BEAMFORMING_CONTROLLER_H

#include "cran-slot-report.h"

#include "ns3/cran-problem.h"
#include "ns3/cran-started.h"
#include "ns3/nstime.h"
#include "ns3/object.h"

namespace ns3::cran
{

enum class UeChoice
{
    NONE,     ///< it serves all that it is offered
    WEIGHTED, ///< it switches off those that are not worth their cost
    CHEAP     ///< it picks a few from many, at little cost
};

/// @ingroup cran
/// Chooses the beams and the quantisation noise of one cluster. A subclass overrides Solve().
class BeamformingController : public Object, public Startable
{
  public:
    static TypeId GetTypeId();

    /// @return a controller's TypeId, from that name or a short one such as "wmmse"
    static TypeId Find(const std::string& name);

    /// @return an answer within (6b) and (6c); ScaleToLimits() makes one from any beams
    virtual Solution Solve(const Problem& problem) = 0;

    /// @return an answer to each of a slot's problems, which differ in their channels alone: one
    /// for each bundle of sub-bands. By default it calls Solve() on each.
    virtual std::vector<Solution> SolveBatch(const std::vector<Problem>& problems);

    /// Checks the problem, solves it, and throws if the answer is not finite and feasible.
    Solution SolveChecked(const Problem& problem);
    std::vector<Solution> SolveChecked(const std::vector<Problem>& problems);

    /**
     * Called once before the first problem. It may load what it needs, or refuse the size.
     * @return the most UEs that one problem may have
     */
    virtual int Prepare(int streams, int ues);

    /// Hears how the UEs of one of its decisions fared, as that slot ends. It does nothing by
    /// default.
    virtual void HearOutcome(const SlotReport& outcome);

    /// @return whether an answer may be used again when the same problem comes back, whatever the
    /// time and the queues
    virtual bool IsRepeatable() const;

    /// @return how it deals with more UEs than it can serve well, which tells a scheduler how many
    /// to offer
    virtual UeChoice GetUeChoice() const;

    /// @return whether it can keep to Problem::serves, as ScaleToLimits() does; if not, such
    /// networks are refused
    virtual bool HonoursMask() const;

    /// Throws unless it honours a mask.
    void RequireMask() const;

    /// @return how many random streams, from this one on, the controller has taken
    virtual int64_t AssignStreams(int64_t stream);

    /// @return a digest of whatever beside compiled code decides its answers, such as weights, so
    /// that
    /// a campaign is not resumed with another; by default nothing
    virtual std::string GetFingerprint() const;

    Time GetLatency() const;

    /// @return how often an attribute that is Revising() has been set
    uint64_t GetRevision() const
    {
        return m_revision;
    }

  protected:
    /// @return an accessor whose every use makes the earlier answers of a repeatable controller
    /// void
    static Ptr<const AttributeAccessor> Revising(Ptr<const AttributeAccessor> accessor);

  private:
    void RequireFeasible(const Problem& problem, const Solution& solution) const;

    Time m_latency;
    uint64_t m_revision{0};
};

} // namespace ns3::cran

#endif // CRAN_BEAMFORMING_CONTROLLER_H
