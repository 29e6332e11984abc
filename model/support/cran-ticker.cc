// SPDX-License-Identifier: MIT

#include "cran-ticker.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <vector>

namespace ns3::cran
{

namespace
{

struct SharedClock
{
    std::vector<Ticker*> tickers;
    EventId event;
};

/// Of the present simulation. A plain pointer, so that a ticker may outlive any static object.
SharedClock* g_clock = nullptr;

void
DeleteSharedClock()
{
    delete g_clock;
    g_clock = nullptr;
}

} // namespace

Ticker::~Ticker()
{
    Stop();
}

void
Ticker::Start(Time period, std::function<void()> tick, Time lead)
{
    m_period = period;
    m_lead = lead;
    m_passive = false;
    m_tick = std::move(tick);
    Advance();
    if (g_clock == nullptr)
    {
        g_clock = new SharedClock;
        Simulator::ScheduleDestroy(&DeleteSharedClock);
    }
    g_clock->tickers.push_back(this);
    Simulator::Remove(g_clock->event);
    Resume();
}

void
Ticker::StartPassive(Time period, std::function<void()> tick)
{
    Start(period, std::move(tick));
    m_passive = true;
}

void
Ticker::Stop()
{
    if (g_clock != nullptr)
    {
        std::vector<Ticker*>& all = g_clock->tickers;
        all.erase(std::remove(all.begin(), all.end(), this), all.end());
    }
}

void
Ticker::Advance()
{
    m_next = m_period * (CountPeriods(Simulator::Now() + m_lead, m_period) + 1) - m_lead;
}

void
Ticker::Resume()
{
    if (g_clock == nullptr || g_clock->tickers.empty() || !g_clock->event.IsExpired())
    {
        return;
    }
    Time next = Time::Max();
    for (const Ticker* ticker : g_clock->tickers)
    {
        next = Min(next, ticker->m_next);
    }
    g_clock->event = Simulator::Schedule(Max(Time(), next - Simulator::Now()), &Ticker::Fire);
}

void
Ticker::Fire()
{
    // A tick may start another ticker.
    for (Ticker* ticker : std::vector(g_clock->tickers))
    {
        if (ticker->m_next <= Simulator::Now() && !(ticker->m_passive && Simulator::IsFinished()))
        {
            ticker->Advance();
            ticker->m_tick();
        }
    }
    if (!Simulator::IsFinished())
    {
        Resume();
    }
}

} // namespace ns3::cran
