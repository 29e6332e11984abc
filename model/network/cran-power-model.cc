// SPDX-License-Identifier: MIT

#include "cran-power-model.h"

#include "ns3/double.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(PowerModel);

TypeId
PowerModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::PowerModel")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddConstructor<PowerModel>()
            .AddAttribute("AmplifierEfficiency",
                          "The share of an amplifier's power that is radiated.",
                          DoubleValue(0.4),
                          MakeDoubleAccessor(&PowerModel::m_efficiency),
                          MakeDoubleChecker<double>(1e-3, 1))
            .AddAttribute("AntennaWatts",
                          "What the circuits of each AP antenna draw.",
                          DoubleValue(0.2),
                          MakeDoubleAccessor(&PowerModel::m_antennaWatts),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("LinkWatts",
                          "What each fronthaul link draws when idle.",
                          DoubleValue(0.825),
                          MakeDoubleAccessor(&PowerModel::m_linkWatts),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("WattsPerGbps",
                          "What the fronthaul draws for each Gbit/s that it carries.",
                          DoubleValue(0.25),
                          MakeDoubleAccessor(&PowerModel::m_wattsPerGbps),
                          MakeDoubleChecker<double>(0, 1e6));
    return tid;
}

double
PowerModel::GetWatts(const Use& use) const
{
    return use.radiatedWatts / m_efficiency + use.antennas * m_antennaWatts +
           use.links * m_linkWatts +
           (m_wattsPerGbps > 0 ? use.fronthaulBitsPerSecond / 1e9 * m_wattsPerGbps : 0);
}

} // namespace ns3::cran
