// SPDX-License-Identifier: MIT

#include "cran-watchdog.h"

#include "ns3/cran-error.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-units.h"

#include <iostream>

namespace ns3::cran
{

Watchdog::Watchdog(std::string name, double timeoutSeconds)
    : m_name(std::move(name)),
      m_timeoutSeconds(timeoutSeconds)
{
}

bool
Watchdog::Poll(double quietSeconds)
{
    const double seconds = GetSeconds();
    if (seconds >= std::max(m_nextReportSeconds, quietSeconds))
    {
        m_nextReportSeconds = 2 * seconds;
        std::cerr << Concat(m_name,
                            " is still running after ",
                            int64_t(seconds),
                            " s",
                            m_timeoutSeconds == INF ? "; --runTimeout would limit that" : "",
                            "\n");
    }
    return seconds >= m_timeoutSeconds;
}

double
ReadRunTimeout(const std::string& text)
{
    return text.empty() ? INF : ReadTime("--runTimeout", text, 1e-3, 8e6).GetSeconds();
}

} // namespace ns3::cran
