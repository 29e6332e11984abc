// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAJECTORY_H
#define CRAN_TRAJECTORY_H

#include "ns3/mobility-model.h"
#include "ns3/nstime.h"

#include <memory>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// Where a node is at any time near now: as it really moved, and ahead at its present velocity.
class Trajectory
{
  public:
    /// @param mobility the node's @param memory how far into the past it will be asked
    void Follow(Ptr<MobilityModel> mobility, Time memory);

    Vector At(Time time) const;

  private:
    struct Leg
    {
        Time start;
        Vector position;
        Vector velocity;
    };

    struct History
    {
        std::vector<Leg> legs;
        Leg present{Time(-1), {}, {}}; ///< the mobility model's last answer
    };

    Ptr<MobilityModel> m_mobility;
    std::shared_ptr<History> m_history; ///< shared with the model's trace source
};

} // namespace ns3::cran

#endif // CRAN_TRAJECTORY_H
