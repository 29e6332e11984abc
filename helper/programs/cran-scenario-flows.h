// SPDX-License-Identifier: MIT

#ifndef CRAN_SCENARIO_FLOWS_H
#define CRAN_SCENARIO_FLOWS_H

#include "cran-scenario.h"

#include "ns3/application.h"

namespace ns3::cran
{

/// The flows of a run, and what they carry.
class ScenarioFlows
{
  public:
    /// @param scenario the run @param network its radio @param ues the UEs' nodes
    /// @param addresses those of InstallInternet() @param active the UEs with traffic
    ScenarioFlows(const Scenario& scenario,
                  const RadioNetwork& network,
                  const NodeContainer& ues,
                  const std::vector<Address>& addresses,
                  const std::vector<int>& active);

    /// Counts from now on into a result, which must outlive the simulation.
    void Begin(ScenarioResult& result);
    void Finish() const;

  private:
    struct Flow
    {
        Direction direction;
        uint32_t ue;
        Ptr<Application> sink;
        FlowTotals before{};
    };

    /// Tells the sinks of files about the packets that the devices drop.
    void ConnectDrops(const RadioNetwork& network) const;

    /// Sets the transfer times of a direction, with the files that are still under way.
    void FinishFiles(Direction direction) const;

    TrafficSpec m_spec;
    Traffic m_traffic;
    std::vector<Flow> m_flows;
    Time m_start;
    ByDirection<double> m_finishedFileMs{
        0,
        0}; ///< the time that finished files were under way since m_start
    ScenarioResult* m_result{nullptr};
};

} // namespace ns3::cran

#endif // CRAN_SCENARIO_FLOWS_H
