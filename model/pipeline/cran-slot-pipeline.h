// SPDX-License-Identifier: MIT

#ifndef CRAN_SLOT_PIPELINE_H
#define CRAN_SLOT_PIPELINE_H

#include "cran-associating.h"
#include "cran-background.h"
#include "cran-coding.h"
#include "cran-combining.h"
#include "cran-distribution.h"
#include "cran-precoding.h"
#include "cran-scheduling.h"

#include "ns3/cran-ticker.h"

#include <list>

namespace ns3::cran
{

/**
 * Passes a network's slots through its stages. A slot is decided at a slot boundary, and is on the
 * air after the controllers' latency and the timing advance while later ones are decided. A
 * downlink slot is received as it ends, and an uplink slot one more timing advance later. Slots run
 * only while some UE has a backlog.
 *
 * A backlog that nothing can reach must not keep a simulation alive. So once no packet has come and
 * no block has decoded for a timeout, the slots pause briefly before each multiple of it, and go on
 * only if something else is still scheduled then.
 */
class SlotPipeline
{
  public:
    /// What it needs beyond the parts that its stages share.
    struct Setup
    {
        Ptr<CsiModel> csi;
        Ptr<HandoverManager> handover;
        Ptr<Association> association;
        StreamKey& errorKey;
        Time timingAdvance; ///< if negative, what the slowest link needs
        std::function<void(const SlotReport&)> decided; ///< called when a slot has taken its bytes
        std::function<void(const SlotReport&)> ended;
    };

    /// Starts the links, the channel and the association.
    SlotPipeline(const RadioParts& parts, Setup setup);

    /// Makes sure that slots run until the UE's backlog in a direction is gone.
    void Wake(Direction direction, uint32_t ue);

    /// @return the pilots and serving APs of a slot that was decided now
    const Service& GetService();

    /// @return the time from a decision until its slot radiates
    Time GetLead() const
    {
        return m_latency + m_advance;
    }

  private:
    /// What each direction has of its own.
    struct Way
    {
        Scheduling scheduling;
        Background background;
        std::list<Slot> underWay{};
    };

    Way MakeWay(Direction direction);

    /// @return the direction of the slot that is decided at a boundary; the uplink's are spread
    /// evenly
    Direction FindDirection(Time decision) const;

    void StartSlots();

    /// @return whether the slots have paused now, for lack of progress
    bool PauseIfStalled();

    void Begin();

    /// Takes a slot that has its UEs up to its transport blocks.
    void Decide(Slot& slot);

    void End(Direction direction);

    const RadioParts& m_parts;
    Setup m_setup;
    std::unique_ptr<AccessRule> m_rule;
    Distribution m_distribution;
    Associating m_associating;
    ByDirection<Way> m_ways;
    Estimation m_estimation;
    Precoding m_precoding;
    Receiver m_receiver;
    Combining m_combining;
    Coding m_coding;

    Time m_latency; ///< of the slowest controller
    Time m_advance;
    bool m_running{false};
    Time m_lastDecision{-1};
    Time m_lastProgress;
    Ticker m_resumeTicker;
    std::list<Slot> m_spare; ///< finished slots, kept for their memory
};

} // namespace ns3::cran

#endif // CRAN_SLOT_PIPELINE_H
