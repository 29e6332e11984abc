// SPDX-License-Identifier: MIT

#ifndef CRAN_SCENARIO_H
#define CRAN_SCENARIO_H

#include "cran-uplink-options.h"

#include "ns3/cran-association.h"
#include "ns3/cran-central-net-device.h"
#include "ns3/cran-channel-file.h"
#include "ns3/cran-channel-model.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-traffic.h"
#include "ns3/object-factory.h"

#include <optional>

namespace ns3::cran
{

class RadioNetwork;

/// One run of a comparison. What it does not name follows the attributes' defaults.
struct Scenario
{
    /// A fronthaul link that is down for a while.
    struct Failure
    {
        uint32_t ap;
        Time start;
        Time end;
    };

    ObjectFactory controller{"ns3::cran::WmmseController"};
    ObjectFactory combiner{"ns3::cran::PMmseCombiner"};
    std::string association{"cluster"};
    std::string scheduler{"sum-rate"};
    std::string linkAdaptation{"shannon"};
    std::string csi{"none"};
    std::string channel{"one-ring"};
    std::shared_ptr<const ChannelSet> channels; ///< if set, replayed in place of that model
    bool physicalFile{false}; ///< whether their gains are physical, and not over the noise
    uint32_t aps{DEFAULT_APS};
    uint32_t ues{DEFAULT_UES};
    uint32_t clusters{1};
    uint32_t activeUes{0}; ///< if not 0, only so many UEs, picked at random, have traffic
    double powerDb{
        DEFAULT_POWER_DB};  ///< the SNR in dB, or under a physical channel the power in dBm
    bool powerOfUes{false}; ///< whether it is the UEs' too
    std::vector<double> capacities{DEFAULT_CAPACITY}; ///< one for all links, or one for each
    std::string shape{"disc"};                        ///< or square, or grid
    std::shared_ptr<const Layout> layout;             ///< if set, in place of that shape
    std::shared_ptr<const GainTable> gains;           ///< if set, in place of the model's
    double radiusMetres{DEFAULT_RADIUS_METRES};       ///< or half the square's side
    double speedMps{0};
    std::vector<Failure> failures;
    bool ethernet{false}; ///< whether the fronthaul is real packets through a switch
    double trunkRate{0};  ///< of that switch, in bit/s; 0 for an ample one
    double crossLoad{0};  ///< the share of the trunk that other traffic takes
    Time warmUp; ///< comes first, and is left out of rates and delays; failures count from its end
    TrafficSpec traffic; ///< its stop is the duration that is measured
    UplinkUse use;
    bool ipv6{false};
    std::string traceFolder;  ///< empty for no traces
    std::string pcapFolder;   ///< empty for no captures
    std::string channelsFile; ///< where the true channels are saved, if anywhere
};

/// What one direction did after the warm-up.
struct DirectionResult
{
    std::vector<double> offeredMbps; ///< of payload, for each UE with traffic; empty without flows
    std::vector<double> goodputMbps; ///< likewise
    std::vector<double>
        ueRates;            ///< each UE's mean of log2(1 + SINR) over its slots; NaN without any
    double sumRate{0};      ///< the mean of (6a) over busy slots
    double busyFraction{0}; ///< of all slots
    double bler{0};         ///< of first transmissions
    LogHistogram delayMs;
    PacketCounts packets;      ///< with the warm-up
    double droppedFraction{0}; ///< of the packets
    double missingFraction{0}; ///< likewise: those that were dropped or are still under way
    int starvedUes{0};         ///< those that had something to receive, and got nothing
    double radiatedWatts{0};
    LogHistogram
        fileMs; ///< the transfer times of the files that arrived whole or are still under way
    double fileMeanMs{NAN};
    uint64_t filesDone{0};
    uint64_t filesMissing{0}; ///< of all that were sent, warm-up included
};

/// The downlink's result, and the rest.
struct ScenarioResult : DirectionResult
{
    DirectionResult uplink;
    std::vector<int> activeUes; ///< those with traffic
    Service service;            ///< as the run ended
    double capacity{0};         ///< the mean over the links, in bit/symbol
    double bitsPerAntenna{0};   ///< what the quantisers use of it, likewise
    double trunkLoad{NAN}; ///< the share of the trunk that a block for every AP in every slot and
                           ///< the cross traffic need
    uint64_t lateBlocks{0};
    double lateFraction{0};  ///< of the fronthaul's blocks, after the warm-up
    double fronthaulMbps{0}; ///< over all links and both directions
    double watts{0};         ///< by the PowerModel
    double cpuSeconds{0};
    LogHistogram solveTimes; ///< in seconds
    double solveSeconds{0};

    DirectionResult& Of(Direction direction)
    {
        return direction == Direction::UPLINK ? uplink : *this;
    }
};

/// Builds a scenario, runs it and destroys the simulation. All its random streams are fixed ones.
ScenarioResult RunScenario(const Scenario& scenario);

/// Throws what a scenario's network would refuse as it starts, and destroys the simulation.
void TryStart(const Scenario& scenario);

/// @return the network of a scenario, without IP or traffic
Ptr<RadioNetwork> BuildRadio(const Scenario& scenario);

/// @return the channel model of a scenario
Ptr<ChannelModel> CreateChannel(const Scenario& scenario);

} // namespace ns3::cran

#endif // CRAN_SCENARIO_H
