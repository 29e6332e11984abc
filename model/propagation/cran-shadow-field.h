// SPDX-License-Identifier: MIT

#ifndef CRAN_SHADOW_FIELD_H
#define CRAN_SHADOW_FIELD_H

#include "ns3/cran-plane.h"
#include "ns3/cran-random.h"

namespace ns3::cran
{

/// Shadowing over the ground, as a sum of waves: nearly Gaussian, of unit variance, and correlated
/// as 2^(-distance / halving).
class ShadowField
{
  public:
    /// @param random its draws @param halvingMetres at which the correlation is a half
    /// @param periodMetres after which it repeats in x and y; 0 if it does not
    ShadowField(KeyedRandom random, double halvingMetres, double periodMetres);

    double At(double xMetres, double yMetres) const;

  private:
    static constexpr int WAVES = 64;

    Plane<double> m_waves{3, WAVES}; ///< turns for each metre of x and of y, and at the origin
};

} // namespace ns3::cran

#endif // CRAN_SHADOW_FIELD_H
