// SPDX-License-Identifier: MIT

#include "cran-shadow-field.h"

#include "ns3/cran-complex-lanes.h"

namespace ns3::cran
{

ShadowField::ShadowField(KeyedRandom random, double halvingMetres, double periodMetres)
{
    for (int n = 0; n < WAVES; ++n)
    {
        // One wave from each equally likely ring of the spectrum of an exponential correlation.
        const double beyond = 1 - (n + random.Uniform()) / WAVES;
        const double frequency =
            std::sqrt(1 / beyond / beyond - 1) * M_LN2 / halvingMetres / (2 * M_PI);
        const Complex wave = frequency * random.Phase();
        const auto fit = [periodMetres](double turns) {
            return periodMetres > 0 ? std::rint(turns * periodMetres) / periodMetres : turns;
        };
        m_waves(0, n) = fit(wave.real());
        m_waves(1, n) = fit(wave.imag());
        m_waves(2, n) = random.Uniform();
    }
}

double
ShadowField::At(double xMetres, double yMetres) const
{
    Lanes<double> sum = Lanes<double>::Zero();
    for (int b = 0; b < m_waves.Blocks(); ++b)
    {
        sum += Turn(xMetres * m_waves[0][b] + yMetres * m_waves[1][b] + m_waves[2][b]).re;
    }
    return sum.sum() * std::sqrt(2.0 / WAVES);
}

} // namespace ns3::cran
