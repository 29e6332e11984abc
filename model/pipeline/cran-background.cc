// SPDX-License-Identifier: MIT

#include "cran-background.h"

namespace ns3::cran
{

Background::Background(const RadioParts& parts, Direction direction)
    : m_parts(parts),
      m_slotShare(parts.GetShare(direction) > 0
                      ? (1 - parts.Decay(parts.slot)) / parts.GetShare(direction)
                      : 0)
{
}

void
Background::Open(Slot& slot)
{
    if (m_milliwatts > 0)
    {
        m_milliwatts *= m_parts.Decay(slot.decision - m_opened);
    }
    m_opened = slot.decision;
    slot.backgroundMilliwatts = m_milliwatts;
}

void
Background::Account(const Slot& slot)
{
    if (slot.direction == Direction::DOWNLINK)
    {
        for (const Eigen::Index port : slot.sentPorts)
        {
            m_milliwatts += m_slotShare * m_parts.GetApOf(slot.ports[port]).GetFarMilliwatts();
        }
        return;
    }
    // By reciprocity, a sector hears the far copies of a UE as a UE hears those of its sector.
    for (std::size_t k = 0; k < slot.ues.size(); ++k)
    {
        const AccessPoint& ap = *m_parts.aps[slot.picked[k].servingAp];
        m_milliwatts += m_slotShare * ap.GetFarMilliwatts() *
                        slot.uplinkMilliwatts[Eigen::Index(k)] / ap.GetMilliwatts();
    }
}

} // namespace ns3::cran
