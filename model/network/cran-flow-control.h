// SPDX-License-Identifier: MIT

#ifndef CRAN_FLOW_CONTROL_H
#define CRAN_FLOW_CONTROL_H

#include "ns3/net-device-queue-interface.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::cran
{

/**
 * Keeps the UEs' backlogs in a queue disc, and in the device only what the next slots need.
 * It stops and wakes one transmission queue for each UE. A single disc for all UEs waits whenever
 * its next packet's queue is stopped, so there a UE gets more room, and cannot hold up the others
 * for long: its packets are dropped instead.
 */
class FlowControl
{
  public:
    /**
     * @param queues the device's: at the central one a UE's is the one after its index, and a UE's
     * own device has one, as UE 0
     * @param shared whether one disc feeds them all
     * @param slot the network's
     */
    FlowControl(Ptr<NetDeviceQueueInterface> queues, bool shared, Time slot);

    /// @return whether a UE with this backlog takes another packet
    bool Admits(uint32_t ue, uint64_t backlog) const;

    /// Stops or wakes a UE's queue, after its backlog has changed.
    void Review(uint32_t ue, uint64_t backlog);

    /// Notes the new bytes that a slot has taken for a UE.
    void NoteServed(uint32_t ue, uint32_t bytes);

  private:
    struct Valve
    {
        double slotBytes{0}; ///< the most that a recent slot took
        Time stopped;
        Time held; ///< how long it has been stopped since its backlog was last small
        bool watched{false};
        bool stalled{false};
    };

    bool IsFull(uint32_t ue, uint64_t backlog) const;
    void CheckStall(uint32_t ue);

    Ptr<NetDeviceQueueInterface> m_queues;
    bool m_shared;
    uint32_t m_firstQueue;
    Time m_slot;
    Time m_longestStop;
    std::vector<Valve> m_valves;
};

} // namespace ns3::cran

#endif // CRAN_FLOW_CONTROL_H
