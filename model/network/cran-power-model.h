// SPDX-License-Identifier: MIT

#ifndef CRAN_POWER_MODEL_H
#define CRAN_POWER_MODEL_H

#include "ns3/object.h"

namespace ns3::cran
{

/**
 * @ingroup cran
 * The power that a network draws: what is radiated over the amplifiers' efficiency, a fixed part
 * for each AP antenna and each fronthaul link, and a part for each fronthaul bit.
 */
class PowerModel : public Object
{
  public:
    static TypeId GetTypeId();

    struct Use
    {
        double radiatedWatts; ///< by APs and UEs
        double antennas;
        double links;
        double fronthaulBitsPerSecond;
    };

    double GetWatts(const Use& use) const;

  private:
    double m_efficiency{1};
    double m_antennaWatts{0};
    double m_linkWatts{0};
    double m_wattsPerGbps{0};
};

} // namespace ns3::cran

#endif // CRAN_POWER_MODEL_H
