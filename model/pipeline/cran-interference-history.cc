// SPDX-License-Identifier: MIT

#include "cran-interference-history.h"

#include "ns3/simulator.h"

namespace ns3::cran
{

InterferenceHistory::InterferenceHistory(std::size_t receiverCount)
    : m_averages(receiverCount)
{
}

void
InterferenceHistory::AddMeasurement(std::vector<uint32_t> receivers, RealMatrix powers)
{
    m_pending.push_back({Simulator::Now(), std::move(receivers), std::move(powers)});
}

void
InterferenceHistory::AdvanceTo(Time measurementTime)
{
    constexpr double MEASUREMENT_WEIGHT = 0.1;
    for (; !m_pending.empty() && m_pending.front().time <= measurementTime; m_pending.pop_front())
    {
        const auto& [time, receivers, powers] = m_pending.front();
        for (Eigen::Index n = 0; n < powers.cols(); ++n)
        {
            RealVector& average = m_averages[receivers[n]];
            if (average.size() == 0)
            {
                average.setZero(powers.rows());
            }
            average += MEASUREMENT_WEIGHT * (powers.col(n) - average);
        }
    }
}

} // namespace ns3::cran
