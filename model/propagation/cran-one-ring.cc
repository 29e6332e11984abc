// SPDX-License-Identifier: MIT

#include "cran-one-ring.h"

#include <vector>

namespace ns3::cran
{

Complex
Lag(double turns)
{
    return std::polar(1.0, -2 * M_PI * (turns - std::rint(turns)));
}

double
OneRing::Gain(double pathMetres) const
{
    const double ratio = pathMetres / referenceMetres;
    return 1 / (1 + (exponent == 3 ? ratio * ratio * ratio : std::pow(ratio, exponent)));
}

double
OneRing::Path(Complex offset, double riseMetres, const Scatterer& scatterer) const
{
    return ringMetres +
           std::sqrt(std::norm(offset - ringMetres * scatterer.bearing) + riseMetres * riseMetres);
}

Complex
OneRing::Ray(double pathMetres, const Scatterer& scatterer) const
{
    return std::sqrt(Gain(pathMetres) / scatterers) * Lag(pathMetres / wavelengthMetres) *
           scatterer.phase;
}

ComplexMatrix
OneRing::Drop(int streams, int ues, KeyedRandom& random, double radiusMetres, int antennas) const
{
    std::vector<Complex> aps(streams);
    for (int i = 0; i < streams; ++i)
    {
        aps[i] =
            i % antennas == 0 ? radiusMetres * random.InDisc() : aps[i - 1] + wavelengthMetres / 2;
    }
    ComplexMatrix channel = ComplexMatrix::Zero(streams, ues);
    for (int k = 0; k < ues; ++k)
    {
        const Complex ue = radiusMetres * random.InDisc();
        for (int n = 0; n < scatterers; ++n)
        {
            const Scatterer scatterer = Scatterer::Draw(random);
            for (int i = 0; i < streams; ++i)
            {
                channel(i, k) += Ray(Path(aps[i] - ue, 0, scatterer), scatterer);
            }
        }
    }
    return channel;
}

} // namespace ns3::cran
