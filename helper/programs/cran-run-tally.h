// SPDX-License-Identifier: MIT

#ifndef CRAN_RUN_TALLY_H
#define CRAN_RUN_TALLY_H

#include "cran-scenario.h"

#include "ns3/cran-radio-network.h"

namespace ns3::cran
{

/// Adds up what a network's trace sources report from now on.
class RunTally
{
  public:
    /// @param network which must not run on after this object has gone @param result where the sums
    /// go
    RunTally(Ptr<RadioNetwork> network, ScenarioResult& result);

    /// Works out the means over a duration.
    void Finish(Time duration);

  private:
    struct Sums
    {
        PacketCounts before;
        double slots{0};
        double rate{0};
        double blocks{0};
        double errors{0};
        double milliwatts{0};
        std::vector<std::pair<double, double>> ues; ///< each one's rates and slots
    };

    void AddSlot(const SlotReport& report);
    void FinishDirection(Direction direction, Time duration);
    void FinishFronthaul(Time duration);

    Ptr<RadioNetwork> m_network;
    ScenarioResult& m_result;
    std::vector<double> m_blockCounts;       ///< of each AP
    std::vector<double> m_clusterSlotCounts; ///< in which each cluster had UEs
    ByDirection<Sums> m_sums;
    double m_fronthaulBlocks{0};
    double m_fronthaulBits{0};
    double m_late{0};
};

} // namespace ns3::cran

#endif // CRAN_RUN_TALLY_H
