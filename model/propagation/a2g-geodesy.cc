// SPDX-License-Identifier: MIT

#include "a2g-geodesy.h"

#include "a2g-link-budget.h"

#include "ns3/cran-units.h"

#include <GeographicLib/Geocentric.hpp>
#include <GeographicLib/Geodesic.hpp>
#include <algorithm>

namespace ns3::cran
{

Ecef
ToEcef(const GeoPoint& point)
{
    Ecef position{};
    GeographicLib::Geocentric::WGS84().Forward(point.latitudeDeg,
                                               point.longitudeDeg,
                                               point.heightMetres,
                                               position[0],
                                               position[1],
                                               position[2]);
    return position;
}

GeoPoint
FromEcef(const Ecef& position)
{
    GeoPoint point;
    GeographicLib::Geocentric::WGS84().Reverse(position[0],
                                               position[1],
                                               position[2],
                                               point.latitudeDeg,
                                               point.longitudeDeg,
                                               point.heightMetres);
    return point;
}

Ecef
ToFootprint(GeoPoint point)
{
    point.heightMetres = 0;
    return ToEcef(point);
}

GroundFrame::GroundFrame(const GeoPoint& origin)
    : m_origin(origin)
{
    std::vector<double> rotation(9);
    GeographicLib::Geocentric::WGS84().Forward(origin.latitudeDeg,
                                               origin.longitudeDeg,
                                               0,
                                               m_footprint[0],
                                               m_footprint[1],
                                               m_footprint[2],
                                               rotation);
    m_east = {rotation[0], rotation[3], rotation[6]};
    m_north = {rotation[1], rotation[4], rotation[7]};
}

std::complex<double>
GroundFrame::OffsetTo(const Ecef& footprint) const
{
    // Solving the geodesic for every link would cost more than the packets do.
    constexpr double DIAMETER_METRES = 2 * EARTH_RADIUS_METRES;
    std::complex<double> level;
    double chordSquare = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        const double step = footprint[axis] - m_footprint[axis];
        level += step * std::complex<double>(m_east[axis], m_north[axis]);
        chordSquare += step * step;
    }
    const double arc =
        DIAMETER_METRES * std::asin(std::min(1.0, std::sqrt(chordSquare) / DIAMETER_METRES));
    return std::norm(level) > 0 ? level * (arc / std::sqrt(std::norm(level))) : arc;
}

GeoPoint
GroundFrame::PlaceAt(std::complex<double> offset) const
{
    GeoPoint place;
    GeographicLib::Geodesic::WGS84().Direct(m_origin.latitudeDeg,
                                            m_origin.longitudeDeg,
                                            90 - std::arg(offset) / DEGREE,
                                            std::abs(offset),
                                            place.latitudeDeg,
                                            place.longitudeDeg);
    return place;
}

} // namespace ns3::cran
