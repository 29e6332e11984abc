// SPDX-License-Identifier: MIT

#ifndef CRAN_INTERFERENCE_HISTORY_H
#define CRAN_INTERFERENCE_HISTORY_H

#include "ns3/cran-matrix.h"
#include "ns3/nstime.h"

#include <deque>
#include <vector>

namespace ns3::cran
{

/**
 * Each receiver's moving average of the power from other clusters, by sub-band and over its noise.
 * A receiver is a UE in the downlink and a port in the uplink. It measures in the slots in which it
 * takes part, and its measurements become usable with the CSI's period and delay.
 */
class InterferenceHistory
{
  public:
    explicit InterferenceHistory(std::size_t receiverCount);

    /// Stores the measurement of a slot that has ended now.
    /// @param receivers their indices @param powers sub-bands by those receivers
    void AddMeasurement(std::vector<uint32_t> receivers, RealMatrix powers);

    /// Takes the measurements that were made up to a time into the averages.
    void AdvanceTo(Time measurementTime);

    /// @return the average in one sub-band; 0 before the first measurement
    double GetPower(uint32_t receiver, Eigen::Index subband) const
    {
        return m_averages[receiver].size() > 0 ? m_averages[receiver][subband] : 0;
    }

    /// @return the mean of that over the band
    double GetWidebandPower(uint32_t receiver) const
    {
        return m_averages[receiver].size() > 0 ? m_averages[receiver].mean() : 0;
    }

  private:
    struct Measurement
    {
        Time time;
        std::vector<uint32_t> receivers;
        RealMatrix powers;
    };

    std::deque<Measurement> m_pending;
    std::vector<RealVector> m_averages;
};

} // namespace ns3::cran

#endif // CRAN_INTERFERENCE_HISTORY_H
