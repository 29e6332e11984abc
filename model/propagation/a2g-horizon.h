// SPDX-License-Identifier: MIT

#ifndef A2G_HORIZON_H
#define A2G_HORIZON_H

#include "a2g-link-budget.h"

#include <vector>

namespace ns3::cran
{

/// @return the loss of a single knife edge in dB: J(nu) of ITU-R P.526, equation (31)
double KnifeEdgeLossDb(double nu);

/// @ingroup cran
/// The terrain around a site's antenna: the highest crest of each stretch along each of its rays.
struct Horizon
{
    static constexpr int RAYS = 720; ///< evenly spaced, clockwise from north

    struct Crest
    {
        float distanceMetres; ///< along the ground
        float slope;          ///< the tangent of its elevation angle
    };

    std::vector<std::vector<Crest>> rays{RAYS}; ///< each from near to far
    double smoothSlope{0};                      ///< of the horizon of a smooth Earth

    /// @return the slope of the horizon along a ray
    double GetSlope(std::size_t ray) const;

    /// @return the horizon's elevation angle at a bearing, clockwise from north
    double GetAngleDeg(double bearingDeg) const;

    /// @return the power ratio that passes the worst of the crests before an aircraft, as a knife
    /// edge
    double FindGain(const Sightline& line, double wavelengthMetres) const;
};

} // namespace ns3::cran

#endif // A2G_HORIZON_H
