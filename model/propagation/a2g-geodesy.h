// SPDX-License-Identifier: MIT

#ifndef A2G_GEODESY_H
#define A2G_GEODESY_H

#include <array>
#include <complex>

namespace ns3::cran
{

/// @ingroup cran
/// A place on the WGS 84 ellipsoid.
struct GeoPoint
{
    double latitudeDeg{0};
    double longitudeDeg{0};
    double heightMetres{0};
};

using Ecef = std::array<double, 3>; ///< Earth-centred, Earth-fixed coordinates in metres

Ecef ToEcef(const GeoPoint& point);
GeoPoint FromEcef(const Ecef& position);

/// @return the point on the ellipsoid below a place
Ecef ToFootprint(GeoPoint point);

/// @ingroup cran
/// Distances and bearings along the ground from one place, as east + j north.
class GroundFrame
{
  public:
    explicit GroundFrame(const GeoPoint& origin);

    /// @return the offset of a footprint; within 10 m of the geodesic out to 600 km
    std::complex<double> OffsetTo(const Ecef& footprint) const;

    /// @return the place at an offset along the geodesic, at height zero
    GeoPoint PlaceAt(std::complex<double> offset) const;

  private:
    GeoPoint m_origin;
    Ecef m_footprint{};
    Ecef m_east{};
    Ecef m_north{};
};

} // namespace ns3::cran

#endif // A2G_GEODESY_H
