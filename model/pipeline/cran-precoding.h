// SPDX-License-Identifier: MIT

#ifndef CRAN_PRECODING_H
#define CRAN_PRECODING_H

#include "cran-receiver.h"

#include <array>

namespace ns3::cran
{

/// The stage that puts each cluster's problem to its controller, and later tells it the outcome.
class Precoding
{
  public:
    explicit Precoding(const RadioParts& parts);

    /// Gives each of the slot's transmissions its solutions.
    void Run(Slot& slot, const Receiver& receiver);

    /// Tells each controller how its UEs fared in a slot that has ended.
    void Report(const Slot& slot);

  private:
    void Pose(const Slot& slot,
              const Transmission& transmission,
              const Receiver& receiver,
              std::vector<Problem>& problems) const;
    const RadioParts& m_parts;
    /// Kept for their memory: for each cluster, a batch for each small number of UEs and one for
    /// the rest.
    std::vector<std::array<std::vector<Problem>, 16>> m_problems;
    SlotReport m_outcome;
};

} // namespace ns3::cran

#endif // CRAN_PRECODING_H
