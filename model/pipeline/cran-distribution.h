// SPDX-License-Identifier: MIT

#ifndef CRAN_DISTRIBUTION_H
#define CRAN_DISTRIBUTION_H

#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The stage that takes a slot's samples over the fronthaul links.
class Distribution
{
  public:
    /// Starts the links, and refuses them if none can carry a bit.
    explicit Distribution(const RadioParts& parts);

    /// @return the timing advance that the slowest link needs
    Time GetNeededAdvance() const;

    /// Sends a block over the link of each AP that radiates in the slot, or in the uplink serves
    /// one of its UEs.
    void Send(Slot& slot, Time departure, Time deadline) const;

    /// Once the slot is over, notes the ports whose blocks did not come in time.
    void Collect(Slot& slot) const;

  private:
    const RadioParts& m_parts;
    std::vector<Ptr<FronthaulLink>> m_links;
    double m_slotSymbols{0}; ///< of one port in a block
};

} // namespace ns3::cran

#endif // CRAN_DISTRIBUTION_H
