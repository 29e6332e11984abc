// SPDX-License-Identifier: MIT

#include "cran-distribution.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

bool
ServesAnyUe(const Slot& slot, const Transmission& transmission, uint32_t ap)
{
    const auto first = slot.ues.begin() + transmission.firstUe;
    return std::any_of(first, first + transmission.ues, [&](uint32_t ue) {
        return slot.service->Serves(ap, ue);
    });
}

/// @return whether any of some rows has a beam or quantisation noise in any sub-band
bool
RadiatesAnything(const Transmission& transmission, Eigen::Index firstRow, Eigen::Index rowCount)
{
    return std::any_of(transmission.solutions->begin(),
                       transmission.solutions->end(),
                       [&](const Solution& solution) {
                           return !solution.omega.segment(firstRow, rowCount).isZero(0) ||
                                  !solution.beams.middleRows(firstRow, rowCount).isZero(0);
                       });
}

} // namespace

Distribution::Distribution(const RadioParts& parts)
    : m_parts(parts)
{
    const double symbolRate = parts.link->GetFronthaulSymbolRate(parts.bandwidthHz, parts.slot);
    m_slotSymbols = symbolRate * parts.slot.GetSeconds();
    for (const auto& ap : parts.aps)
    {
        m_links.push_back(ap->GetFronthaul());
        m_links.back()->Start(symbolRate, ap->CountAntennas());
    }
    RequireAnyBit(m_links);
    for (const auto& ap : parts.aps)
    {
        ap->GetFronthaul()->Join(Direction::DOWNLINK, parts.central, ap->GetNode());
        if (parts.uplinkShare > 0)
        {
            ap->GetFronthaul()->Join(Direction::UPLINK, ap->GetNode(), parts.central);
        }
    }
}

Time
Distribution::GetNeededAdvance() const
{
    Time advance;
    for (const auto& ap : m_parts.aps)
    {
        advance = Max(advance, ap->GetFronthaul()->GetNeededAdvance(m_parts.slot));
    }
    return advance;
}

void
Distribution::Send(Slot& slot, Time departure, Time deadline) const
{
    for (const Transmission& transmission : slot.transmissions)
    {
        for (Eigen::Index row = 0; row < transmission.ports;)
        {
            const Eigen::Index port = transmission.firstPort + row;
            const uint32_t apIndex = m_parts.channel->GetApOf(slot.ports[port].stream);
            const AccessPoint& ap = *m_parts.aps[apIndex];
            const bool inUse = slot.direction == Direction::UPLINK
                                   ? ServesAnyUe(slot, transmission, apIndex)
                                   : RadiatesAnything(transmission, row, ap.CountAntennas());
            if (inUse && ap.GetFronthaul()->GetSqnr() > 0)
            {
                ap.GetFronthaul()->Send(slot.direction,
                                        {slot.radiation, departure, deadline},
                                        m_slotSymbols);
                slot.sentPorts.push_back(port);
            }
            row += ap.CountAntennas();
        }
    }
    if (slot.sentPorts.empty())
    {
        RequireAnyBit(m_links);
    }
}

void
Distribution::Collect(Slot& slot) const
{
    for (const Eigen::Index first : slot.sentPorts)
    {
        const AccessPoint& ap = m_parts.GetApOf(slot.ports[first]);
        const bool onTime = ap.GetFronthaul()->Collect(slot.direction);
        for (uint32_t antenna = 0; !onTime && antenna < ap.CountAntennas(); ++antenna)
        {
            slot.silentPorts.push_back(first + antenna);
        }
    }
}

} // namespace ns3::cran
