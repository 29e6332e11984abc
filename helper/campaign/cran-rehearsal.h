// SPDX-License-Identifier: MIT

#ifndef CRAN_REHEARSAL_H
#define CRAN_REHEARSAL_H

#include "ns3/nstime.h"

#include <functional>

namespace ns3::cran
{

/// @return long enough for every part to be made: TCP flows open within a millisecond
inline Time
GetRehearsalTime()
{
    return MicroSeconds(1001);
}

/**
 * Refuses, before any result is written, the attributes that would have no effect, and whatever a
 * simulation refuses as it starts. It works in a process of its own, and so changes no result.
 * @param start builds the simulation, runs its first moments and destroys it
 */
void Rehearse(const std::function<void()>& start);

} // namespace ns3::cran

#endif // CRAN_REHEARSAL_H
