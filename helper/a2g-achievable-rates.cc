// SPDX-License-Identifier: MIT

#include "a2g-achievable-rates.h"

#include "ns3/cran-header-sizes.h"

#include <algorithm>

namespace ns3::cran
{

AchievableRates::AchievableRates(const A2gSystem& system,
                                 std::size_t sectors,
                                 std::size_t aircraft,
                                 double slotShare,
                                 Snr snr)
    : m_snr(std::move(snr)),
      m_curve(system.GetRateCurve()),
      m_mbpsPerEfficiency(system.bandwidthHz / 1e6 * system.packetBytes /
                          (system.packetBytes + GetIpHeaderBytes(false) + UDP_HEADER_BYTES)),
      m_slotSeconds(system.slotSeconds),
      m_slotShare(slotShare),
      m_sectors(sectors),
      m_aircraft(aircraft)
{
}

void
AchievableRates::Move(uint32_t aircraft, int sector)
{
    Aircraft& own = m_aircraft[aircraft];
    if (own.sector >= 0)
    {
        own.seen.slots += m_sectors[own.sector].slots - own.mark.slots;
        own.seen.turns += m_sectors[own.sector].turns - own.mark.turns;
        --m_sectors[own.sector].aircraft;
    }
    if (own.sector = sector; sector >= 0)
    {
        own.mark = m_sectors[sector];
        ++m_sectors[sector].aircraft;
    }
}

void
AchievableRates::AddSlot(const UeReport& report)
{
    if (Aircraft& own = m_aircraft[report.ue]; own.sector >= 0)
    {
        ++m_sectors[own.sector].slots;
        m_sectors[own.sector].turns += 1.0 / m_sectors[own.sector].aircraft;
        if (own.ownSlots++ == 0)
        {
            const double snr = m_snr(own.sector, report.ue);
            own.sinrOverSnr = snr > 0 ? report.sinr / snr : 1;
        }
        // A slot that carries nothing is counted as outage.
        own.slots += report.bytes > 0 ? 1 : 0;
        own.efficiencies += report.bytes > 0 ? m_curve(report.sinr) : 0;
    }
}

double
AchievableRates::TakeRate(uint32_t aircraft, double seconds, double lostSeconds)
{
    Aircraft& own = m_aircraft[aircraft];
    Move(aircraft, own.sector);
    const double efficiency = own.slots > 0 ? own.efficiencies / own.slots
                              : own.sector >= 0
                                  ? m_curve(own.sinrOverSnr * m_snr(own.sector, aircraft))
                                  : 0;
    const double available = std::max(0.0, seconds - lostSeconds) * m_slotShare;
    const double usable = std::max(available - (own.seen.slots - own.ownSlots) * m_slotSeconds,
                                   available * own.seen.turns / std::max(1.0, own.seen.slots));
    own.seen = {};
    own.ownSlots = own.slots = own.efficiencies = 0;
    return m_mbpsPerEfficiency * efficiency * usable / seconds;
}

} // namespace ns3::cran
