// SPDX-License-Identifier: MIT

#ifndef CRAN_COMBINING_H
#define CRAN_COMBINING_H

#include "cran-interference-history.h"
#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The uplink's stage in the place of Precoding and Receiver: the UEs' powers, each cluster's
/// receive vectors, and the SINRs.
class Combining
{
  public:
    explicit Combining(const RadioParts& parts);

    /// Makes the interference measurements up to a time usable.
    void AdvanceTo(Time measurementTime)
    {
        m_interference.AdvanceTo(measurementTime);
    }

    /// Sets the powers and the vectors, and the SINRs that the known channel and its error variance
    /// predict. Only under ideal CSI does it know the other clusters' UEs in this slot; otherwise
    /// it takes past measurements.
    void Predict(Slot& slot);

    /// Combines anew without the ports whose blocks did not come, and sets the SINRs on the true
    /// channel.
    void Hear(Slot& slot);

  private:
    /// Fractional power control: the weakest UE of a cluster's slot sends all that it can, and the
    /// others less.
    void ControlPowers(Slot& slot, const Transmission& transmission) const;

    void Combine(const Slot& slot, Transmission& transmission);

    /// @return the mean power that each port of a cluster expects from the UEs of the others
    RealVector EstimateInterference(const Slot& slot, const Transmission& transmission) const;

    /// Sets the predicted SINRs from an estimate of each cluster's own UEs.
    void PredictFromEstimate(Slot& slot) const;

    /// Computes the SINRs on the true channel.
    void ComputeSinrs(const ComplexMatrix& channel, const Slot& slot, RealMatrix& sinrs) const;

    /// Measures at each port what the UEs of other clusters add on the true channel.
    void MeasureInterference(const Slot& slot);

    const RadioParts& m_parts;
    InterferenceHistory m_interference;
    std::vector<Problem> m_problems; ///< kept for their memory
};

} // namespace ns3::cran

#endif // CRAN_COMBINING_H
