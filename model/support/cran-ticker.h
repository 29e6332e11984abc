// SPDX-License-Identifier: MIT

#ifndef CRAN_TICKER_H
#define CRAN_TICKER_H

#include "ns3/nstime.h"

#include <functional>

namespace ns3::cran
{

/**
 * @ingroup cran
 * Calls a function at every multiple of a period. All tickers share one event, which rests when
 * nothing else is scheduled, so that they never keep a finished simulation alive.
 */
class Ticker
{
  public:
    Ticker() = default;
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    /// @param period between ticks @param tick the function @param lead how early each tick comes
    void Start(Time period, std::function<void()> tick, Time lead = Time());

    /// As Start(), but it skips the ticks at which nothing else is scheduled.
    void StartPassive(Time period, std::function<void()> tick);

    void Stop();

    /// Ends a rest. A ticker that is overdue ticks once, at once.
    static void Resume();

  private:
    static void Fire();
    void Advance();

    Time m_period;
    Time m_lead;
    Time m_next;
    bool m_passive{false};
    std::function<void()> m_tick;
};

/// @return a time in seconds; Time::GetSeconds() divides 128-bit numbers, too slowly for every slot
inline double
InSeconds(const Time& time)
{
    static const double stepSeconds = 1 / double(Seconds(1).GetTimeStep());
    return double(time.GetTimeStep()) * stepSeconds;
}

/// @return how many whole periods have passed at a time
inline int64_t
CountPeriods(const Time& time, const Time& period)
{
    return time.GetTimeStep() / period.GetTimeStep();
}

} // namespace ns3::cran

#endif // CRAN_TICKER_H
