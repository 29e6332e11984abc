// SPDX-License-Identifier: MIT

#include "cran-rehearsal.h"

#include "cran-foreman.h"

#include "ns3/cran-settings.h"

namespace ns3::cran
{

void
Rehearse(const std::function<void()>& start)
{
    // If it crashes, so will the work itself, which then says why.
    AskChild([&start] {
        start();
        RequireEffect();
        return "";
    });
}

} // namespace ns3::cran
