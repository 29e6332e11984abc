// SPDX-License-Identifier: MIT

#ifndef CRAN_HARQ_H
#define CRAN_HARQ_H

#include "cran-link-adaptation.h"
#include "cran-rlc.h"

namespace ns3::cran
{

struct TransportBlock
{
    enum State
    {
        IN_FLIGHT,
        WAITING,
        DONE
    };

    uint64_t number;
    TransportFormat format; ///< with the bytes that it really holds
    State state{IN_FLIGHT};
    uint32_t attempt{0}; ///< 0 for the first transmission
    double information{0};
    bool abandoned{false}; ///< whether its packets were dropped while it was in flight
    Time ready{};          ///< when a block that waits may be sent again
};

/// One UE's transport blocks, from their first transmission until they decode or are given up, and
/// its outer loop.
class Harq
{
  public:
    explicit Harq(Rlc& rlc)
        : m_rlc(rlc)
    {
    }

    /// @return the bytes that are not sent yet or wait to be sent again
    uint64_t GetBacklog() const
    {
        return m_rlc.GetBacklog() + m_waitingBytes;
    }

    /// @return whether a block could be sent now
    bool IsReady(const LinkAdaptation& link, Time now);

    /**
     * @return the block for a slot in which it is ready: the oldest retransmission that is due, or
     * a new block, or null if the SINRs carry nothing. It stays valid until it is received.
     */
    TransportBlock* Send(const LinkAdaptation& link,
                         Time now,
                         const Sinrs& predicted,
                         double share);

    /**
     * Decodes a block or not, and tells the RLC once its fate is final.
     * @param link the block-error model
     * @param block from Send()
     * @param predicted as it was sent with
     * @param sinrs the true ones
     * @param share of the band that those sub-bands make up
     * @param draw a uniform random number from [0, 1)
     * @return whether it decoded
     */
    bool Receive(const LinkAdaptation& link,
                 TransportBlock& block,
                 const Sinrs& predicted,
                 const Sinrs& sinrs,
                 double share,
                 double draw);

    /// Gives up every block, and drops every packet.
    void Flush(DropReason reason);

  private:
    TransportBlock* FindDue(Time now);
    /// Ends a block, whose process is free from the given time.
    void Close(TransportBlock& block, Time free);
    void ForgetClosed();

    Rlc& m_rlc;
    std::deque<TransportBlock> m_blocks;
    std::deque<LinkReport> m_reports;
    std::deque<Time> m_releases; ///< of the processes whose last feedback is on its way
    uint64_t m_nextBlock{0};
    uint32_t m_open{0}; ///< blocks that are not done
    uint64_t m_waitingBytes{0};
    OuterLoop m_loop;
};

} // namespace ns3::cran

#endif // CRAN_HARQ_H
