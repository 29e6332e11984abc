// SPDX-License-Identifier: MIT

#ifndef CRAN_ONE_RING_H
#define CRAN_ONE_RING_H

#include "ns3/cran-matrix.h"
#include "ns3/cran-random.h"

namespace ns3::cran
{

/**
 * @ingroup cran
 * The one-ring channel of the C-RAN paper's section IV. Scatterers lie on a ring around the UE. A
 * path of length d has the power gain 1 / (1 + (d / d0)^eta), the phase of its length, and a random
 * phase that all APs share.
 */
struct OneRing
{
    double referenceMetres{30};
    double ringMetres{5};
    double exponent{3};
    double wavelengthMetres{0.15};
    int scatterers{2};

    struct Scatterer
    {
        Complex bearing; ///< the unit vector from the UE, as x + jy
        Complex phase;

        static Scatterer Draw(KeyedRandom& random)
        {
            return {random.Phase(), random.Phase()};
        }
    };

    /// @return the power gain of a path
    double Gain(double pathMetres) const;

    /**
     * @param offset from the UE to the AP, as x + jy
     * @param riseMetres the AP's height above the UE
     * @param scatterer one of the UE's scatterers
     * @return the length of the path by way of it
     */
    double Path(Complex offset, double riseMetres, const Scatterer& scatterer) const;

    /// @return a path's term of the channel, with the factor 1 / sqrt(scatterers)
    Complex Ray(double pathMetres, const Scatterer& scatterer) const;

    /**
     * @return the channel of APs and UEs dropped uniformly in a disc. Each run of `antennas` rows
     * is one AP, whose antennas lie half a wavelength apart.
     */
    ComplexMatrix Drop(int streams,
                       int ues,
                       KeyedRandom& random,
                       double radiusMetres = 100,
                       int antennas = 1) const;
};

/// @return exp(-2 pi j turns), accurate for any number of turns
Complex Lag(double turns);

} // namespace ns3::cran

#endif // CRAN_ONE_RING_H
