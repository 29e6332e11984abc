// SPDX-License-Identifier: MIT

#ifndef CRAN_RECEIVER_H
#define CRAN_RECEIVER_H

#include "cran-interference-history.h"
#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The downlink's stage that finds each UE's SINR, by equation (5) with the beams of every cluster.
class Receiver
{
  public:
    explicit Receiver(const RadioParts& parts);

    /// Makes the interference measurements up to a time usable.
    void AdvanceTo(Time measurementTime)
    {
        m_interference.AdvanceTo(measurementTime);
    }

    /// Sets the SINRs that the known channel and its error variance predict. Only under ideal CSI
    /// does it know the other clusters' beams in this slot; otherwise it takes past measurements.
    void Predict(Slot& slot);

    /// Sets the SINRs on the true channel, from the ports that radiated.
    void Hear(Slot& slot);

    /// @return the recent mean of what a UE hears from other clusters, over its noise
    double GetOutsideInterference(uint32_t ue) const
    {
        return m_interference.GetWidebandPower(ue);
    }

  private:
    void CountPower(Slot& slot);
    /// Finds the SINRs on the true channel, or with an error variance predicts them from an
    /// estimate.
    void Listen(const ComplexMatrix& channel,
                const RealMatrix* errorVariance,
                Slot& slot,
                RealMatrix& sinrs);

    const RadioParts& m_parts;
    Reception m_reception;
    RealVector m_radiating; ///< 1 for each port whose block came
    RealVector m_powers;
    InterferenceHistory m_interference;
};

} // namespace ns3::cran

#endif // CRAN_RECEIVER_H
