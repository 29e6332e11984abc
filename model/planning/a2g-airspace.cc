// SPDX-License-Identifier: MIT

#include "a2g-airspace.h"

#include "ns3/a2g-hex-grid.h"
#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-random.h"
#include "ns3/cran-statistics.h"

#include <algorithm>
#include <set>

namespace ns3::cran
{

namespace
{

Ecef
PointToEcef(const TrackPoint& point)
{
    return ToEcef({point.latitudeDeg, point.longitudeDeg, point.altitudeMetres});
}

double
SumAirborneSeconds(const std::vector<Flight>& flights)
{
    double seconds = 0;
    for (const Flight& flight : flights)
    {
        seconds += flight.GetSeconds();
    }
    return seconds;
}

} // namespace

GeoPoint
FindPlace(const Flight& flight, double unixSeconds)
{
    const auto after = std::upper_bound(
        flight.points.begin() + 1,
        flight.points.end() - 1,
        unixSeconds,
        [](double time, const TrackPoint& point) { return time < point.unixSeconds; });
    const double part =
        (unixSeconds - after[-1].unixSeconds) / (after->unixSeconds - after[-1].unixSeconds);
    Ecef position = PointToEcef(after[-1]);
    const Ecef next = PointToEcef(*after);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        position[axis] += part * (next[axis] - position[axis]);
    }
    // The chord between two points runs below them.
    GeoPoint place = FromEcef(position);
    place.heightMetres =
        after[-1].altitudeMetres + part * (after->altitudeMetres - after[-1].altitudeMetres);
    return place;
}

std::vector<GeoPoint>
SampleFlights(const std::vector<Flight>& flights, int count)
{
    const double spacing = SumAirborneSeconds(flights) / count;
    std::vector<GeoPoint> places;
    double before = 0;
    for (const Flight& flight : flights)
    {
        const auto next = [&] { return (double(places.size()) + 0.5) * spacing - before; };
        while (next() < flight.GetSeconds())
        {
            places.push_back(FindPlace(flight, flight.points[0].unixSeconds + next()));
        }
        before += flight.GetSeconds();
    }
    return places;
}

double
CountMeanAirborne(const std::vector<Flight>& flights)
{
    std::vector<std::pair<double, int>> changes;
    for (const Flight& flight : flights)
    {
        changes.insert(changes.end(),
                       {{flight.points[0].unixSeconds, 1}, {flight.points.back().unixSeconds, -1}});
    }
    std::sort(changes.begin(), changes.end());
    double squares = 0;
    double airborne = 0;
    for (std::size_t n = 0; n + 1 < changes.size(); ++n)
    {
        airborne += changes[n].second;
        squares += airborne * airborne * (changes[n + 1].first - changes[n].first);
    }
    return squares / SumAirborneSeconds(flights);
}

std::vector<GeoPoint>
SampleAroundSites(const A2gSystem& system, const std::vector<GeoPoint>& sites, int count)
{
    const std::vector<GroundFrame> frames(sites.begin(), sites.end());
    const auto findNearest = [&](const GeoPoint& place, std::size_t except) {
        const Ecef footprint = ToFootprint(place);
        std::pair<double, std::size_t> nearest{MAX_ISD_METRES, except};
        for (std::size_t n = 0; n < frames.size(); ++n)
        {
            if (n != except)
            {
                nearest = std::min(nearest, {std::abs(frames[n].OffsetTo(footprint)), n});
            }
        }
        return nearest;
    };
    std::vector<double> spacings;
    for (std::size_t n = 0; n < sites.size(); ++n)
    {
        spacings.push_back(findNearest(sites[n], n).first);
    }
    // This reaches the corners of a hexagonal cell.
    const double reach = std::max(Percentile(spacings, 50), MIN_ISD_METRES) / std::sqrt(3);
    KeyedRandom random{5};
    std::vector<GeoPoint> places;
    while (int(places.size()) < count)
    {
        const auto site = std::size_t(random.Integer(0, int(sites.size()) - 1));
        GeoPoint place = frames[site].PlaceAt(reach * random.InDisc());
        place.heightMetres = system.altitudeMetres;
        // Where discs overlap only the nearest site's counts, which keeps the density even.
        if (findNearest(place, sites.size()).second == site)
        {
            places.push_back(place);
        }
    }
    return places;
}

std::vector<GeoPoint>
LayGridOverFlights(const std::vector<Flight>& flights, double isdMetres, int sectors)
{
    const std::vector<GeoPoint> places =
        SampleFlights(flights, int(std::clamp(SumAirborneSeconds(flights) / 10, 100.0, 1e6)));
    Ecef sum{};
    for (const GeoPoint& place : places)
    {
        const Ecef footprint = ToFootprint(place);
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
            sum[axis] += footprint[axis] / double(places.size());
        }
    }
    const GroundFrame frame(FromEcef(sum));
    const HexGrid grid(isdMetres, 1);
    std::set<std::pair<long, long>> offsets;
    for (const GeoPoint& place : places)
    {
        const HexGrid::Point offset = frame.OffsetTo(ToFootprint(place));
        // Beyond this the flat grid would be stretched by more than 4%.
        if (std::abs(offset) > 3000e3)
        {
            throw Error("the tracks reach more than 3000 km from their centre, too far for one "
                        "grid; cut them to a region or give a list of sites");
        }
        for (int site = 0; site < grid.CountSites(); ++site)
        {
            const HexGrid::Point image = grid.FindImage(site, offset);
            offsets.emplace(std::lround(image.imag()), std::lround(image.real()));
        }
        if (offsets.size() * sectors > MAX_STREAMS)
        {
            throw Error("a grid over these tracks needs more than the limit of ",
                        MAX_STREAMS,
                        " sectors; use a larger ISD, a smaller region or a list of sites");
        }
    }
    std::vector<GeoPoint> sites;
    sites.reserve(offsets.size());
    for (const auto& [north, east] : offsets)
    {
        sites.push_back(frame.PlaceAt({double(east), double(north)}));
    }
    return sites;
}

} // namespace ns3::cran
