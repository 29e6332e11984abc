// SPDX-License-Identifier: MIT

#ifndef A2G_ACHIEVABLE_RATES_H
#define A2G_ACHIEVABLE_RATES_H

#include "ns3/a2g-system.h"
#include "ns3/cran-slot-report.h"

#include <functional>

namespace ns3::cran
{

/// The rate that each aircraft could get: that of its slots' SINR, in all the time that its
/// sector's other aircraft leave, and at least in its turn among them.
class AchievableRates
{
  public:
    /// Gives the SNR of a sector and an aircraft, without interference.
    using Snr = std::function<double(int sector, uint32_t aircraft)>;

    /// The share is the direction's, of the slots.
    AchievableRates(const A2gSystem& system,
                    std::size_t sectors,
                    std::size_t aircraft,
                    double slotShare,
                    Snr snr);

    /// Says which sector serves an aircraft from now on; -1 for none.
    void Move(uint32_t aircraft, int sector);

    void AddSlot(const UeReport& report);

    /// Ends an aircraft's interval, of which some time was lost to outage and handover. Without a
    /// slot in it, the SINR is taken to be as far below the SNR as it last was.
    /// @return Mbit/s
    double TakeRate(uint32_t aircraft, double seconds, double lostSeconds);

  private:
    struct Sector
    {
        double slots{0};
        int aircraft{0};
        double turns{0}; ///< one aircraft's even share of those slots
    };

    struct Aircraft
    {
        int sector{-1};
        Sector mark{}; ///< its sector as that was last counted
        double ownSlots{0};
        Sector seen{};          ///< what its sectors have done in this interval
        double slots{0};        ///< those of its own that carried something
        double efficiencies{0}; ///< summed over those
        double sinrOverSnr{1};
    };

    Snr m_snr;
    RateCurve m_curve;
    double m_mbpsPerEfficiency;
    double m_slotSeconds;
    double m_slotShare;
    std::vector<Sector> m_sectors;
    std::vector<Aircraft> m_aircraft;
};

} // namespace ns3::cran

#endif // A2G_ACHIEVABLE_RATES_H
