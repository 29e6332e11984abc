// SPDX-License-Identifier: MIT

#include "cran-trajectory.h"

#include "ns3/boolean.h"
#include "ns3/cran-ticker.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::cran
{

void
Trajectory::Follow(Ptr<MobilityModel> mobility, Time memory)
{
    m_mobility = mobility;
    m_history = std::make_shared<History>();
    // Such a model tells of a turn only when it is next asked, so its past is extrapolated too.
    BooleanValue lazy(false);
    mobility->GetAttributeFailSafe("LazyNotify", lazy);
    const auto turn =
        [history = m_history, memory, late = lazy.Get()](Ptr<const MobilityModel> model) {
            const Time now = Simulator::Now();
            history->present.start = Time(-1);
            if (late)
            {
                return;
            }
            const Leg leg{now, model->GetPosition(), model->GetVelocity()};
            std::vector<Leg>& legs = history->legs;
            if (!legs.empty() && legs.back().start == now)
            {
                legs.pop_back();
            }
            legs.push_back(leg);
            const auto needed = std::find_if(legs.begin() + 1, legs.end(), [&](const Leg& next) {
                return next.start > now - memory;
            });
            legs.erase(legs.begin(), needed - 1);
        };
    turn(mobility);
    mobility->TraceConnectWithoutContext("CourseChange",
                                         Callback<void, Ptr<const MobilityModel>>(turn));
}

Vector
Trajectory::At(Time time) const
{
    Leg& present = m_history->present;
    if (const Time now = Simulator::Now(); present.start != now)
    {
        present = {now, m_mobility->GetPosition(), m_mobility->GetVelocity()};
    }
    const std::vector<Leg>& legs = m_history->legs;
    const Leg* leg = &present;
    for (std::size_t n = legs.size(); n > 1 && time < legs[n - 1].start; --n)
    {
        leg = &legs[n - 2];
    }
    const double seconds = InSeconds(time - leg->start);
    return {leg->position.x + seconds * leg->velocity.x,
            leg->position.y + seconds * leg->velocity.y,
            leg->position.z + seconds * leg->velocity.z};
}

} // namespace ns3::cran
