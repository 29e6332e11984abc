// SPDX-License-Identifier: MIT

#ifndef CRAN_FRONTHAUL_LINK_H
#define CRAN_FRONTHAUL_LINK_H

#include "cran-fronthaul-transport.h"
#include "cran-quantiser.h"

#include "ns3/cran-direction.h"
#include "ns3/cran-started.h"
#include "ns3/cran-stream-key.h"
#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/traced-callback.h"

#include <deque>

namespace ns3::cran
{

/// @ingroup cran
/// What became of the samples of one slot on one link.
struct FronthaulBlock
{
    enum Outcome
    {
        DELIVERED,
        LATE,
        LOST
    };

    Time radiation; ///< when its slot was on the air
    double bits;
    double utilisation; ///< of the link's capacity during the slot; 0 if that is infinite
    Outcome outcome;
    Direction direction{Direction::DOWNLINK};
};

/**
 * @ingroup cran
 * Carries an AP's quantised samples, at most C bit/symbol, as one block in each slot. A block is on
 * time if its transport and the link's latency together bring it before its slot radiates, or in
 * the uplink within the timing advance after that slot.
 */
class FronthaulLink : public Object, public Startable
{
  public:
    static TypeId GetTypeId();
    using StateCallback = void (*)(bool up);
    using BlockCallback = void (*)(const FronthaulBlock& block);

    /// Fails or restores the link. Blocks under way are lost, and later decisions leave the AP out.
    void SetUp(bool up);
    bool IsUp() const;

    /// Tells it what it carries: so many symbols a second for each of so many ports, which share C.
    void Start(double symbolRate, uint32_t ports);

    /// @return C in bit/symbol; one that is set as a DataRate is known once the link has started
    double GetCapacity() const;

    /// @return beta for each of the AP's ports; 0 while the link is down
    double GetSqnr() const
    {
        return m_up ? m_setting.sqnr : 0;
    }

    /// @return the bit/symbol that the quantiser uses of a port's share
    double GetBitsPerPort() const
    {
        return m_setting.bits;
    }

    /// @return the cause and the remedy, if a positive capacity gives no port a bit; else nothing
    std::string DescribeShortage() const;

    /// Gives it the nodes at the two ends of a direction, and starts that one's transport.
    void Join(Direction direction, Ptr<Node> from, Ptr<Node> to);

    /// @return the timing advance that it needs, with the most jitter, for slots of this length
    Time GetNeededAdvance(Time slot) const;

    /// The times of one block.
    struct Timing
    {
        Time radiation;
        Time departure; ///< when it is ready to leave
        Time deadline;  ///< when it is needed
    };

    /// Sends the block of a decision that begins now, for a slot of so many symbols.
    void Send(Direction direction, const Timing& timing, double symbols);

    /// Settles the oldest block of a direction, whose slot is over. @return whether it was in time
    bool Collect(Direction direction);

    uint64_t CountLate() const
    {
        return m_late;
    }

    int64_t AssignStreams(int64_t stream);

  protected:
    void DoDispose() override;

  private:
    struct UnderWay
    {
        FronthaulBlock block;
        Time decision;
        Time deadline;
        double latencySteps; ///< with its jitter
    };

    /// One direction.
    struct Lane
    {
        Ptr<FronthaulTransport> transport;
        std::deque<UnderWay> underWay;
        uint64_t settled{0};

        /// @return a block that is under way; null if it has been settled
        UnderWay* Find(uint64_t block);
    };

    void Fit();
    void SetCapacity(double capacity);
    double GetPlainCapacity() const;
    void SetDataRate(DataRate rate);
    DataRate GetDataRate() const;
    void SetQuantiser(TypeId type);
    TypeId GetQuantiser() const;

    double m_capacity{0};
    DataRate m_dataRate;
    Time m_latency;
    Time m_jitter;
    TypeId m_quantiser;
    bool m_up{true};
    Time m_failed{-1};
    StreamKey m_key;
    TypeId m_transportType;
    ByDirection<Lane> m_lanes;
    TracedCallback<bool> m_stateTrace;
    uint64_t m_late{0};

    double m_symbolRate{0}; ///< 0 until it starts
    uint32_t m_ports{1};
    Quantiser::Setting m_setting{};
    TracedCallback<const FronthaulBlock&> m_blockTrace;
};

/// Refuses links, which have started, if they have capacity but none gives a port a bit.
void RequireAnyBit(const std::vector<Ptr<FronthaulLink>>& links);

} // namespace ns3::cran

#endif // CRAN_FRONTHAUL_LINK_H
