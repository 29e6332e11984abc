// SPDX-License-Identifier: MIT

#ifndef A2G_SCENARIO_HELPER_H
#define A2G_SCENARIO_HELPER_H

#include "cran-helper.h"

#include "ns3/a2g-airspace.h"
#include "ns3/a2g-planner.h"
#include "ns3/a2g-site-selection.h"
#include "ns3/a2g-system-attributes.h"
#include "ns3/a2g-terrain.h"

namespace ns3::cran
{

class KeyedRandom;

/// @ingroup cran
/// An installed air-to-ground network. Sector s of site n is AP n * sectors + s.
struct A2gNetwork
{
    Ptr<Node> central;
    NodeContainer sites;
    NetDeviceContainer devices; ///< the central device, then each aircraft's
    Ptr<RadioNetwork> radio;
};

/// @ingroup cran
/// Plans an air-to-ground network, and builds it on the radio stack: sectors are APs, aircraft UEs.
class A2gScenarioHelper
{
  public:
    /// Takes the system's parameters from the attributes' defaults.
    A2gScenarioHelper();

    void SetSectors(int sectors);
    void SetPercentile(double percentile);
    void FixIsd(double isdMetres);
    void FixTilts(const std::vector<double>& tiltsDeg);
    /// The load on each sector, which is 10 Mbit/s unless it is set; empty to optimise it.
    void SetLoad(std::optional<double> loadMbps);
    /// The load on 1000 square km, in place of that on a sector.
    void SetAreaLoad(double loadMbps);
    /// Asks for the largest ISD that reaches a throughput at the area load.
    void SetTarget(double throughputMbps);

    /**
     * Plans for real places in place of the endless grid.
     * @param sites at the height of the ground; if empty, a grid of the fixed ISD over the flights
     * @param flights where aircraft fly; if empty, evenly around the sites
     */
    void SetAirspace(const std::vector<GeoPoint>& sites, const std::vector<Flight>& flights);

    /// After SetAirspace(): puts the sites into a terrain. One whose height is NaN stands on its
    /// ground.
    /// @return the horizons, and what the terrain lacked
    TerrainSurvey SetTerrain(const std::string& path);

    /// Takes the loss from a table distance_km,altitude_m,loss_db, in place of free space.
    void SetLossTable(const std::string& path);

    /// All that has been set, and the settings that have no setter.
    A2gRequest& GetRequest()
    {
        return m_request;
    }

    /// Surrogate, optimiser, verification. For saved data sets and surrogates, use A2gPlanner.
    A2gPlan Plan() const;

    /**
     * Lets clusters of neighbouring sectors transmit jointly. Without this each sector is alone.
     * @param controller any controller that serves every size
     * @param capacity of each sector's fronthaul, in bit/symbol
     * @param clusterSectors the sectors in a cluster
     */
    void SetCooperation(const ObjectFactory& controller, double capacity, uint32_t clusterSectors);

    /// The speed of the aircraft that Install() places; 250 m/s unless it is set.
    void SetCruiseSpeed(double metresPerSecond);

    /// Gives a node a place on the grid, and a random heading at the cruise speed.
    void PlaceAircraft(const A2gPlan& plan,
                       Ptr<Node> aircraft,
                       HexGrid::Point place,
                       KeyedRandom& random) const;

    /// For the scheduler, handover, CSI and queues before Install(), and the traces after it.
    CranHelper& GetRadioHelper()
    {
        return m_radio;
    }

    /**
     * Builds a plan. On the grid, positions are metres east, north and up, the sites wrap around,
     * and aircraft without a mobility model are spread evenly and fly on random headings. With
     * real sites, positions are Earth-centred, and each aircraft needs a mobility model.
     */
    A2gNetwork Install(const A2gPlan& plan, const NodeContainer& aircraft);

  private:
    void ConfigureRadio(const A2gPlan& plan);
    void SpreadAircraft(const A2gPlan& plan, const NodeContainer& aircraft) const;

    A2gRequest m_request;
    CranHelper m_radio;
    uint32_t m_clusterSectors{1};
    double m_cruiseSpeed{250};
};

/// Puts the sites whose height is NaN on a terrain's ground, and refuses one where it has none.
/// @return the horizons of their masts
TerrainSurvey SurveySites(const Terrain& terrain,
                          const A2gSystem& system,
                          std::vector<GeoPoint>& sites);

/// @return for each sector of a site on the grid, the far sites' interference over the noise if
/// always on
std::vector<double> FindFarInterference(const A2gPlan& plan);

} // namespace ns3::cran

#endif // A2G_SCENARIO_HELPER_H
