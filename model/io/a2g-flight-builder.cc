// SPDX-License-Identifier: MIT

#include "a2g-flight-builder.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace ns3::cran
{

namespace
{

bool
SamePosition(const TrackPoint& a, const TrackPoint& b)
{
    return a.latitudeDeg == b.latitudeDeg && a.longitudeDeg == b.longitudeDeg;
}

/// @return roughly the distance along the ground
double
MetresBetween(const TrackPoint& from, const TrackPoint& to)
{
    constexpr double METRES_PER_DEGREE = 111e3;
    const double north = to.latitudeDeg - from.latitudeDeg;
    const double east =
        std::remainder(to.longitudeDeg - from.longitudeDeg, 360) *
        std::cos(std::max(std::abs(from.latitudeDeg), std::abs(to.latitudeDeg)) * M_PI / 180);
    return METRES_PER_DEGREE * std::sqrt(north * north + east * east);
}

/// @return whether going from one to the other needs over 1000 m/s, or a climb of 150 m/s, errors
/// aside
bool
IsJump(const TrackPoint& from, const TrackPoint& to)
{
    const double seconds = to.unixSeconds - from.unixSeconds;
    return MetresBetween(from, to) > 2000 + 1000 * seconds ||
           std::abs(to.altitudeMetres - from.altitudeMetres) > 1000 + 150 * seconds;
}

/// @return the last row from one on, in one direction, that keeps its altitude, as on a runway;
/// nothing if that goes on further than any runway does
std::optional<std::size_t>
FindRunwayEnd(const std::vector<TrackReport>& reports, std::size_t from, int way)
{
    constexpr double LONGEST_METRES = 5000;
    const TrackPoint& start = reports[from].point;
    std::size_t end = from;
    for (std::size_t n = from + way;
         n < reports.size() && !reports[n].told && !reports[n].onGround &&
         std::abs(reports[n].point.altitudeMetres - start.altitudeMetres) < 16 &&
         std::abs(reports[n].point.unixSeconds - start.unixSeconds) < 120;
         n += way)
    {
        if (MetresBetween(start, reports[n].point) > LONGEST_METRES)
        {
            return std::nullopt;
        }
        end = n;
    }
    return end;
}

/// Where the file does not say, an aircraft that is slow and level at an airport's height is on the
/// ground.
void
GroundTaxiing(std::vector<TrackReport>& reports, double maxGapSeconds)
{
    const auto speed = [&](std::size_t n) {
        return MetresBetween(reports[n - 1].point, reports[n].point) /
               (reports[n].point.unixSeconds - reports[n - 1].point.unixSeconds);
    };
    bool flies = false;
    for (std::size_t n = 1; n < reports.size(); ++n)
    {
        flies = flies || (!reports[n].onGround && !reports[n - 1].onGround && speed(n) > 50);
    }
    const auto taxies = [&](std::size_t n) {
        const TrackPoint& a = reports[n - 1].point;
        const TrackPoint& b = reports[n].point;
        // What is never fast may be a drone or a helicopter, so it must be lower than most airports
        // are.
        const double ceiling = flies ? 4500 : (speed(n) > 0 ? 1700 : 1000);
        return !reports[n].told && !reports[n - 1].told && !reports[n].onGround &&
               !reports[n - 1].onGround && b.unixSeconds - a.unixSeconds <= maxGapSeconds &&
               speed(n) < 20 && b.altitudeMetres < ceiling &&
               std::abs(b.altitudeMetres - a.altitudeMetres) < 16;
    };
    std::vector<std::pair<std::size_t, std::size_t>> stretches;
    for (std::size_t n = 1; n < reports.size(); ++n)
    {
        const std::size_t first = n - 1;
        for (; n < reports.size() && taxies(n) &&
               std::abs(reports[n].point.altitudeMetres - reports[first].point.altitudeMetres) < 60;
             ++n)
        {
        }
        // One slow step within a track is a glitch of its times.
        if (n - 1 > first &&
            (first == 0 || n == reports.size() ||
             (n - 1 > first + 1 &&
              reports[n - 1].point.unixSeconds - reports[first].point.unixSeconds >= 10)))
        {
            const auto before = FindRunwayEnd(reports, first, -1);
            const auto after = FindRunwayEnd(reports, n - 1, 1);
            if (before && after)
            {
                stretches.emplace_back(*before, *after);
            }
        }
    }
    for (const auto& [first, last] : stretches)
    {
        std::for_each(&reports[first], &reports[last] + 1, [](TrackReport& report) {
            report.onGround = true;
        });
    }
}

/// Removes the rows that add no new position.
void
RemoveRepeats(std::vector<TrackReport>& reports, TrackSet& set)
{
    const auto key = [](const TrackReport& r) {
        return std::tie(r.point.unixSeconds,
                        r.onGround,
                        r.late,
                        r.point.latitudeDeg,
                        r.point.longitudeDeg,
                        r.point.altitudeMetres);
    };
    std::sort(reports.begin(), reports.end(), [&key](const TrackReport& a, const TrackReport& b) {
        return key(a) < key(b);
    });
    // Only an aircraft that moves elsewhere can have a stale position; one that never does is
    // parked.
    const bool moves =
        std::any_of(reports.begin(), reports.end(), [&reports](const TrackReport& r) {
            return !r.onGround && !SamePosition(r.point, reports[0].point);
        });
    std::size_t kept = 0;
    for (const TrackReport& report : reports)
    {
        const bool sameTime =
            kept > 0 && report.point.unixSeconds == reports[kept - 1].point.unixSeconds;
        const bool samePosition = kept > 0 && !reports[kept - 1].onGround &&
                                  SamePosition(report.point, reports[kept - 1].point);
        if (report.onGround || !(sameTime || (samePosition && moves && !report.dated)))
        {
            reports[kept++] = report;
        }
        else if (sameTime && !samePosition)
        {
            ++set.skipped[CONFLICTING_ROWS];
        }
        else
        {
            ++set.skipped[sameTime && !report.late ? "repeated" : "stale position"];
        }
    }
    reports.resize(kept);
}

} // namespace

void
AddFlights(const std::string& aircraft,
           std::vector<TrackReport>& reports,
           double maxGapSeconds,
           TrackSet& set)
{
    RemoveRepeats(reports, set);
    GroundTaxiing(reports, maxGapSeconds);
    int flown = 0;
    std::vector<TrackPoint> points;
    const auto land = [&] {
        if (points.size() == 1)
        {
            ++set.skipped["lone position"];
        }
        if (points.size() > 1)
        {
            set.flights.push_back(
                {++flown == 1 ? aircraft : aircraft + "-" + std::to_string(flown), points});
        }
        points.clear();
    };
    for (std::size_t n = 0; n < reports.size(); ++n)
    {
        const TrackPoint& point = reports[n].point;
        if (reports[n].onGround)
        {
            ++set.skipped["on the ground"];
            // One ground report in the air is a glitch, and two in a row are a landing.
            if (n > 0 && reports[n - 1].onGround)
            {
                land();
            }
            continue;
        }
        if (!points.empty() && point.unixSeconds - points.back().unixSeconds > maxGapSeconds)
        {
            land();
        }
        if (!points.empty() && IsJump(points.back(), point))
        {
            // It is a glitch if the track soon comes back, and otherwise a new flight.
            const auto returns = [&points](const TrackReport& later) {
                return !later.onGround && !IsJump(points.back(), later.point);
            };
            if (std::any_of(&reports[n] + 1,
                            reports.data() + std::min(n + 6, reports.size()),
                            returns))
            {
                ++set.skipped[JUMPING_ROWS];
                continue;
            }
            land();
        }
        points.push_back(point);
    }
    land();
}

} // namespace ns3::cran
