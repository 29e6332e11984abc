// SPDX-License-Identifier: MIT

#include "cran-local-scattering.h"

#include "ns3/cran-complex-lanes.h"

namespace ns3::cran
{

namespace
{

/// @return the trapezoid rule over a Gaussian angle, fine enough for the phase across so many
/// antennas
Plane<double>
SampleSpread(int antennas, double spread)
{
    constexpr double REACH = 5.5; // in standard deviations, and in cycles beyond the integrand's
    const double step = 2 * M_PI / (1.3 * M_PI * (antennas - 1) * spread + REACH + 4 * spread);
    const int half = spread > 0 && antennas > 1 ? int(REACH / step) : 0;
    Plane<double> nodes(3, 2 * half + 1);
    double sum = 0;
    for (int n = 0; n < nodes.Columns(); ++n)
    {
        const double deviation = (n - half) * step;
        nodes(0, n) = std::cos(deviation * spread);
        nodes(1, n) = std::sin(deviation * spread);
        sum += nodes(2, n) = std::exp(-deviation * deviation / 2);
    }
    Eigen::Map<RealVector>(nodes.Row(2), nodes.Columns()) /= sum;
    return nodes;
}

} // namespace

LocalScattering::LocalScattering(int antennas, double azimuthSpread, double elevationSpread)
    : m_azimuths(SampleSpread(antennas, azimuthSpread)),
      m_elevations(SampleSpread(antennas, elevationSpread))
{
}

[[gnu::flatten]] void
LocalScattering::Correlate(double azimuth,
                           double elevation,
                           Eigen::Ref<ComplexMatrix> correlation) const
{
    const int antennas = int(correlation.rows());
    const Complex across = std::polar(1.0, azimuth);
    const Complex up = std::polar(1.0, elevation);
    thread_local ComplexPlane<double> sums;
    sums.re.Reset(antennas, LANES<double>);
    sums.im.Reset(antennas, LANES<double>);
    for (int e = 0; antennas > 1 && e < m_elevations.Columns(); ++e)
    {
        const double cosine = up.real() * m_elevations(0, e) - up.imag() * m_elevations(1, e);
        for (int b = 0; b < m_azimuths.Blocks(); ++b)
        {
            const ComplexLanes step = Turn(
                cosine / 2 * (across.imag() * m_azimuths[0][b] + across.real() * m_azimuths[1][b]));
            ComplexLanes ray{m_elevations(2, e) * m_azimuths[2][b], Lanes<double>::Zero()};
            for (int lag = 1; lag < antennas; ++lag)
            {
                ray = ray * step;
                sums.re[lag][0] += ray.re;
                sums.im[lag][0] += ray.im;
            }
        }
    }
    correlation.diagonal().setOnes();
    for (int lag = 1; lag < antennas; ++lag)
    {
        const Complex mean(sums.re[lag][0].sum(), sums.im[lag][0].sum());
        correlation.diagonal(lag).setConstant(mean);
        correlation.diagonal(-lag).setConstant(std::conj(mean));
    }
}

} // namespace ns3::cran
