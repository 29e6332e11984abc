// SPDX-License-Identifier: MIT

#ifndef CRAN_WATCHDOG_H
#define CRAN_WATCHDOG_H

#include "ns3/cran-stopwatch.h"

#include <string>

namespace ns3::cran
{

/// Names a slow process on standard error, and tells when it has passed its timeout.
class Watchdog
{
  public:
    static constexpr int POLL_MILLISECONDS = 50;

    /// @param name like "run wmmse-run1" @param timeoutSeconds of wall-clock time from now, or
    /// infinity
    Watchdog(std::string name, double timeoutSeconds);

    /**
     * Reports the process after 10 s, and again whenever its time has doubled.
     * @param quietSeconds below which it reports nothing
     * @return whether the timeout has passed
     */
    bool Poll(double quietSeconds = 0);

    double GetSeconds() const
    {
        return m_stopwatch.GetSeconds();
    }

  private:
    std::string m_name;
    double m_timeoutSeconds;
    double m_nextReportSeconds{10};
    Stopwatch m_stopwatch;
};

/// @return the seconds in the text of --runTimeout; infinity if it is empty
double ReadRunTimeout(const std::string& text);

} // namespace ns3::cran

#endif // CRAN_WATCHDOG_H
