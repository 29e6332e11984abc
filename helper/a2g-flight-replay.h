// SPDX-License-Identifier: MIT

#ifndef A2G_FLIGHT_REPLAY_H
#define A2G_FLIGHT_REPLAY_H

#include "a2g-scenario-helper.h"
#include "cran-traffic.h"

#include "ns3/cran-statistics.h"

namespace ns3::cran
{

class AchievableRates;

/// @return a node for each flight, which follows it in Earth-centred coordinates from time zero at
/// the origin
NodeContainer InstallFlights(const std::vector<Flight>& flights, double originUnixSeconds);

/// @ingroup cran
/// Flights over a plan's sites, each with its flows while it is in the air. SINRs and outage are
/// the downlink's, unless only the uplink has a flow.
class FlightReplay
{
  public:
    /// What one flight met in one interval.
    struct Sample
    {
        std::size_t flight;
        double startSeconds; ///< since the first departure
        double seconds;
        GeoPoint place; ///< at its end
        double goodputMbps;
        double sinrDb;     ///< the mean in dB over its slots; NaN without any
        int servingSector; ///< at its end; -1 out of coverage
        uint32_t handovers;
        double outageSeconds;
        double uplinkGoodputMbps{0};
        /// The payload that it could get if it asked for all that it can, and the others for what
        /// they do.
        double achievableMbps{0};
    };

    struct Summary
    {
        double airborneSeconds;
        double goodputMbps;
        double medianSinrDb; ///< over its slots; NaN without any
        uint32_t handovers;
        double outageSeconds;      ///< out of coverage, or at an SINR that carries nothing
        double interruptedSeconds; ///< by handovers
        double uplinkGoodputMbps{0};
        double achievableMbps{0};
    };

    /**
     * Builds the network; Run() flies it.
     * @param helper with any cooperation set
     * @param plan with real sites
     * @param flights in order of departure
     * @param traffic for each flight; its start and stop are ignored
     * @param directions in which that flows
     */
    FlightReplay(A2gScenarioHelper& helper,
                 const A2gPlan& plan,
                 const std::vector<Flight>& flights,
                 TrafficSpec traffic,
                 ByDirection<bool> directions = {true, false});

    /// Runs the simulation to the last landing, with a sample of each flight in every interval.
    void Run(Time interval, const std::function<void(const Sample&)>& record = {});

    Summary GetSummary(std::size_t flight) const;

    const A2gNetwork& GetNetwork() const
    {
        return m_network;
    }

    /// @return when the last flight lands
    Time GetEnd() const
    {
        return m_end;
    }

  private:
    struct Log
    {
        Time departure;
        Time landing;
        ByDirection<std::optional<std::size_t>> flows; ///< their numbers in the traffic
        LogHistogram sinr;
        uint32_t handovers{0};
        Time outage;
        std::optional<Time> outageSince;
        bool covered{true};
        bool starved{false}; ///< whether its last slot carried nothing
        Time interrupted;
        Time resumes;
        // At the last sample, or since it.
        Time sampled;
        ByDirection<uint64_t> sampledBytes{0, 0};
        uint32_t sampledHandovers{0};
        Time sampledOutage;
        double sumDb{0};
        double slots{0};
        Time sampledInterrupted;
        double skippedSeconds{0}; ///< of an empty sky before it, which the simulation leaves out
        double achievableMegabits{0};
    };

    /// Flights as the simulation flies them, and for each the time that is left out before it.
    using Timetable = std::pair<std::vector<Flight>, std::vector<double>>;

    FlightReplay(A2gScenarioHelper& helper,
                 const A2gPlan& plan,
                 const std::vector<Flight>& given,
                 const Timetable& shortened,
                 TrafficSpec traffic,
                 ByDirection<bool> directions);

    void Depart(std::size_t flight);
    void TakeSample(std::size_t flight);
    static void UpdateOutage(Log& log);

    NodeContainer m_aircraft;
    A2gNetwork m_network;
    Traffic m_traffic;
    std::vector<Log> m_logs;
    std::shared_ptr<AchievableRates> m_achievable;
    Time m_end;
    Time m_interval;
    std::function<void(const Sample&)> m_record;
};

} // namespace ns3::cran

#endif // A2G_FLIGHT_REPLAY_H
