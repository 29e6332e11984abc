// SPDX-License-Identifier: MIT

#include "a2g-flight-replay.h"

#include "a2g-achievable-rates.h"
#include "cran-traces.h"

#include "ns3/boolean.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/waypoint-mobility-model.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

/// Unix seconds in a double are exact to a microsecond at best.
Time
SinceOrigin(double unixSeconds, double originUnixSeconds)
{
    return MicroSeconds(std::llround((unixSeconds - originUnixSeconds) * 1e6));
}

/// Throws unless the flights can be replayed.
void
CheckFlights(const std::vector<Flight>& flights, const A2gPlan& plan)
{
    if (plan.sites.empty())
    {
        throw Error("flights need a plan with real sites; LayGridOverFlights() makes some");
    }
    if (flights.empty() || flights.size() > MAX_NETWORK_UES)
    {
        throw Error("there are ",
                    flights.size(),
                    " flights; a replay takes from 1 to the limit of ",
                    MAX_NETWORK_UES);
    }
    for (const Flight& flight : flights)
    {
        if (flight.points.size() < 2 ||
            flight.points[0].unixSeconds < flights[0].points[0].unixSeconds)
        {
            throw Error("flights must be in order of departure, with at least two points each");
        }
    }
}

/// @return nothing if the flights are within the limit as they are. Otherwise they are moved
/// earlier, by whole minutes of an empty sky, and come with how far.
std::pair<std::vector<Flight>, std::vector<double>>
ShortenIdleTime(const std::vector<Flight>& flights, const A2gPlan& plan)
{
    constexpr double LONGEST_DAYS = 31;
    CheckFlights(flights, plan);
    std::vector<std::size_t> order(flights.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&flights](std::size_t a, std::size_t b) {
        return flights[a].points[0].unixSeconds < flights[b].points[0].unixSeconds;
    });
    const double origin = flights[0].points[0].unixSeconds;
    std::vector<double> skipped(flights.size());
    double end = origin;
    double idle = 0;
    double skip = 0;
    for (const std::size_t n : order)
    {
        const double gap = std::max(0.0, flights[n].points[0].unixSeconds - end);
        idle += gap;
        skipped[n] = skip += 60 * std::max(0.0, std::floor(gap / 60) - 1);
        end = std::max(end, flights[n].points.back().unixSeconds);
        if (end - origin - idle > LONGEST_DAYS * 86400)
        {
            throw Error("by the end of flight ",
                        flights[n].name,
                        " aircraft have been in the air for more than the limit of ",
                        LONGEST_DAYS,
                        " days; split the tracks");
        }
    }
    if (end - origin <= LONGEST_DAYS * 86400)
    {
        return {};
    }
    std::vector<Flight> moved = flights;
    for (std::size_t n = 0; n < moved.size(); ++n)
    {
        for (TrackPoint& point : moved[n].points)
        {
            point.unixSeconds -= skipped[n];
        }
    }
    return {moved, skipped};
}

} // namespace

NodeContainer
InstallFlights(const std::vector<Flight>& flights, double originUnixSeconds)
{
    NodeContainer nodes(flights.size());
    for (uint32_t n = 0; n < nodes.GetN(); ++n)
    {
        // Lazily it needs no event for each point.
        const auto mobility =
            CreateObjectWithAttributes<WaypointMobilityModel>("LazyNotify", BooleanValue(true));
        Time last{-1};
        const auto add = [&](double unixSeconds) {
            const Ecef position = ToEcef(FindPlace(flights[n], unixSeconds));
            last = Max(last + TimeStep(1), SinceOrigin(unixSeconds, originUnixSeconds));
            mobility->AddWaypoint({last, {position[0], position[1], position[2]}});
        };
        // Between waypoints it flies a chord, which in a minute sinks by 4 m.
        double before = flights[n].points[0].unixSeconds;
        for (const TrackPoint& point : flights[n].points)
        {
            for (int minute = 1; before + 60 * minute < point.unixSeconds - 1; ++minute)
            {
                add(before + 60 * minute);
            }
            add(before = point.unixSeconds);
        }
        nodes.Get(n)->AggregateObject(mobility);
    }
    return nodes;
}

FlightReplay::FlightReplay(A2gScenarioHelper& helper,
                           const A2gPlan& plan,
                           const std::vector<Flight>& flights,
                           TrafficSpec traffic,
                           ByDirection<bool> directions)
    : FlightReplay(helper, plan, flights, ShortenIdleTime(flights, plan), traffic, directions)
{
}

FlightReplay::FlightReplay(A2gScenarioHelper& helper,
                           const A2gPlan& plan,
                           const std::vector<Flight>& given,
                           const Timetable& shortened,
                           TrafficSpec traffic,
                           ByDirection<bool> directions)
    : m_aircraft(InstallFlights(shortened.first.empty() ? given : shortened.first,
                                given[0].points[0].unixSeconds)),
      m_network(helper.Install(plan, m_aircraft)),
      m_traffic(m_network.central),
      m_logs(given.size())
{
    const std::vector<Flight>& flights = shortened.first.empty() ? given : shortened.first;
    m_network.radio->AssignStreams(100);
    const std::vector<Address> addresses = InstallInternet(m_network.devices);
    traffic.live = true;
    std::size_t flows = 0;
    for (uint32_t n = 0; n < flights.size(); ++n)
    {
        Log& log = m_logs[n];
        log.skippedSeconds = shortened.second.empty() ? 0 : shortened.second[n];
        traffic.start = log.departure =
            SinceOrigin(flights[n].points[0].unixSeconds, flights[0].points[0].unixSeconds);
        traffic.stop = log.landing = Max(
            log.departure + TimeStep(1),
            SinceOrigin(flights[n].points.back().unixSeconds, flights[0].points[0].unixSeconds));
        m_end = Max(m_end, log.landing);
        m_network.radio->GetUe(n)->SetActive(false);
        Simulator::Schedule(log.departure, &FlightReplay::Depart, this, n);
        if (directions.downlink)
        {
            m_traffic.Add(traffic, m_aircraft.Get(n), addresses[n + 1]);
            log.flows.downlink = flows++;
        }
        if (directions.uplink)
        {
            m_traffic.AddUplink(traffic, m_aircraft.Get(n), addresses[0]);
            log.flows.uplink = flows++;
        }
    }
    const Direction logged = directions.downlink ? Direction::DOWNLINK : Direction::UPLINK;
    DoubleValue uplinkShare(0);
    if (m_network.radio->HasRadioUplink())
    {
        m_network.radio->GetAttribute("UplinkShare", uplinkShare);
    }
    DoubleValue powerDbm(plan.system.txPowerDbm);
    if (!directions.downlink)
    {
        m_network.radio->GetUe(0)->GetAttribute("TxPowerDbm", powerDbm);
    }
    const double perGain = FromDb(powerDbm.Get()) / plan.system.GetNoiseMilliwatts();
    m_achievable = std::make_shared<AchievableRates>(
        plan.system,
        m_network.radio->CountAps(),
        flights.size(),
        directions.downlink ? 1 - uplinkShare.Get() : uplinkShare.Get(),
        [this, perGain](int sector, uint32_t ue) {
            return perGain * m_network.radio->GetChannelModel()->GetMeanGain(sector, ue);
        });
    Connect<const SlotReport&>(m_network.radio, "Slot", [this, logged](const SlotReport& report) {
        for (const UeReport& ue : report.ues)
        {
            Log& log = m_logs[ue.ue];
            if (report.direction != logged || Simulator::Now() > log.landing)
            {
                continue;
            }
            m_achievable->AddSlot(ue);
            if (const bool starved = ue.bytes == 0; starved != log.starved)
            {
                log.starved = starved;
                UpdateOutage(log);
            }
            if (ue.sinr == 0)
            {
                continue;
            }
            log.sinr.Add(ue.sinr);
            log.sumDb += ToDb(std::max(ue.sinr, 1e-9));
            ++log.slots;
        }
    });
    Connect<uint32_t, uint32_t, uint32_t>(
        m_network.radio->GetHandoverManager(),
        "Handover",
        [this](uint32_t ue, uint32_t, uint32_t to) {
            m_achievable->Move(ue, int(to));
            Log& log = m_logs[ue];
            ++log.handovers;
            const Time resumes =
                Min(log.landing, m_network.radio->GetHandoverManager()->GetResumption(ue));
            log.interrupted += Max(Time(), resumes - Max(Simulator::Now(), log.resumes));
            log.resumes = resumes;
        });
    Connect<uint32_t, bool>(
        m_network.radio->GetHandoverManager(),
        "Coverage",
        [this](uint32_t ue, bool covered) {
            m_logs[ue].covered = covered;
            m_achievable->Move(
                ue,
                covered ? int(m_network.radio->GetHandoverManager()->GetServingAp(ue)) : -1);
            UpdateOutage(m_logs[ue]);
        });
}

void
FlightReplay::UpdateOutage(Log& log)
{
    log.outage += Simulator::Now() - log.outageSince.value_or(Simulator::Now());
    log.outageSince = log.covered && !log.starved ? std::nullopt : std::optional(Simulator::Now());
}

void
FlightReplay::Depart(std::size_t flight)
{
    Log& log = m_logs[flight];
    log.sampled = log.departure;
    m_network.radio->GetUe(flight)->SetActive(true);
    Simulator::Schedule(Min(m_interval, log.landing - log.departure),
                        &FlightReplay::TakeSample,
                        this,
                        flight);
}

void
FlightReplay::TakeSample(std::size_t flight)
{
    Log& log = m_logs[flight];
    const Time now = Simulator::Now();
    UpdateOutage(log);

    const double seconds = (now - log.sampled).GetSeconds();
    ByDirection<double> mbps{0, 0};
    for (const Direction direction : DIRECTIONS)
    {
        const std::optional<std::size_t> flow = log.flows[direction];
        const uint64_t bytes = flow ? m_traffic.GetTotals(*flow).receivedBytes : 0;
        mbps[direction] =
            8e-6 * double(bytes - std::exchange(log.sampledBytes[direction], bytes)) / seconds;
    }
    const Vector position = m_aircraft.Get(flight)->GetObject<MobilityModel>()->GetPosition();
    const uint32_t serving = m_network.radio->GetHandoverManager()->GetServingAp(flight);
    // An interruption counts in full as it begins, so its rest belongs to the next interval.
    const Time interrupted = log.interrupted - Max(Time(), log.resumes - now);
    const Time lost = log.outage - log.sampledOutage + interrupted -
                      std::exchange(log.sampledInterrupted, interrupted);
    const double achievable = m_achievable->TakeRate(flight, seconds, lost.GetSeconds());
    log.achievableMegabits += achievable * seconds;
    if (m_record)
    {
        m_record({flight,
                  log.sampled.GetSeconds() + log.skippedSeconds,
                  seconds,
                  FromEcef({position.x, position.y, position.z}),
                  mbps.downlink,
                  log.slots > 0 ? log.sumDb / log.slots : NOT_A_NUMBER,
                  serving == HandoverManager::NO_AP ? -1 : int(serving),
                  log.handovers - log.sampledHandovers,
                  (log.outage - log.sampledOutage).GetSeconds(),
                  mbps.uplink,
                  achievable});
    }
    log.sampled = now;

    log.sampledHandovers = log.handovers;
    log.sampledOutage = log.outage;
    log.sumDb = log.slots = 0;
    if (now < log.landing)
    {
        Simulator::Schedule(Min(m_interval, log.landing - now),
                            &FlightReplay::TakeSample,
                            this,
                            flight);
    }
    else
    {
        m_network.radio->GetUe(flight)->SetActive(false);
        m_achievable->Move(flight, -1);
    }
}

void
FlightReplay::Run(Time interval, const std::function<void(const Sample&)>& record)
{
    if (!interval.IsStrictlyPositive())
    {
        throw Error("the interval between samples must be positive");
    }
    m_interval = interval;
    m_record = record;
    Simulator::Stop(m_end + TimeStep(1) - Simulator::Now());
    Simulator::Run();
}

FlightReplay::Summary
FlightReplay::GetSummary(std::size_t flight) const
{
    const Log& log = m_logs.at(flight);
    const double seconds = (log.landing - log.departure).GetSeconds();
    return {seconds,
            8e-6 * double(log.sampledBytes.downlink) / seconds,
            ToDb(log.sinr.GetPercentile(50)),
            log.handovers,
            log.outage.GetSeconds(),
            log.interrupted.GetSeconds(),
            8e-6 * double(log.sampledBytes.uplink) / seconds,
            log.achievableMegabits / seconds};
}

} // namespace ns3::cran
