// SPDX-License-Identifier: MIT

#ifndef CRAN_UNITS_H
#define CRAN_UNITS_H

#include <cmath>
#include <limits>

namespace ns3::cran
{

constexpr double INF = std::numeric_limits<double>::infinity();
constexpr double NOT_A_NUMBER = std::numeric_limits<double>::quiet_NaN();
constexpr double LIGHT_METRES_PER_SECOND = 299792458;
constexpr double DEGREE = M_PI / 180; ///< in radians

/// @return the power ratio that so many decibels are
inline double
FromDb(double db)
{
    return std::exp(db * (M_LN10 / 10));
}

/// @return a power ratio in decibels
inline double
ToDb(double ratio)
{
    return std::log(ratio) * (10 / M_LN10);
}

/// @return a receiver's thermal noise in milliwatts
inline double
NoiseMilliwatts(double bandwidthHz, double noiseFigureDb)
{
    return FromDb(-174 + noiseFigureDb) * bandwidthHz;
}

/// @return the free-space power gain at one metre between isotropic antennas, (lambda / 4 pi)^2
inline double
FreeSpaceGain(double frequencyHz)
{
    const double amplitude = LIGHT_METRES_PER_SECOND / frequencyHz / (4 * M_PI);
    return amplitude * amplitude;
}

} // namespace ns3::cran

#endif // CRAN_UNITS_H
