// SPDX-License-Identifier: MIT

#ifndef CRAN_LOCAL_SCATTERING_H
#define CRAN_LOCAL_SCATTERING_H

#include "ns3/cran-matrix.h"
#include "ns3/cran-plane.h"

namespace ns3::cran
{

/**
 * The local scattering model of Demir, Björnson and Sanguinetti (2021), section 2.5.3: rays reach a
 * line of antennas half a wavelength apart from around a UE's direction, with Gaussian spreads in
 * azimuth and elevation.
 */
class LocalScattering
{
  public:
    /// The spreads are standard deviations in radians.
    LocalScattering(int antennas, double azimuthSpread, double elevationSpread);

    /// Sets the correlation of the first so many antennas, whose diagonal is 1, for an azimuth from
    /// broadside.
    void Correlate(double azimuth, double elevation, Eigen::Ref<ComplexMatrix> correlation) const;

  private:
    /// Each has rows of the cosines and sines of its nodes, and of their weights.
    Plane<double> m_azimuths;
    Plane<double> m_elevations;
};

} // namespace ns3::cran

#endif // CRAN_LOCAL_SCATTERING_H
