// SPDX-License-Identifier: MIT

#ifndef CRAN_BACKGROUND_H
#define CRAN_BACKGROUND_H

#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The recent mean of what one direction's receivers hear from beyond the simulated area, which is
/// as busy as the network.
class Background
{
  public:
    Background(const RadioParts& parts, Direction direction);

    /// Gives it to a new slot.
    void Open(Slot& slot);

    /// Adds a slot that is decided.
    void Account(const Slot& slot);

  private:
    const RadioParts& m_parts;
    double m_slotShare; ///< the weight of one slot in the mean over its direction's slots
    Time m_opened;
    double m_milliwatts{0};
};

} // namespace ns3::cran

#endif // CRAN_BACKGROUND_H
