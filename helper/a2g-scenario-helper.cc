// SPDX-License-Identifier: MIT

#include "a2g-scenario-helper.h"

#include "ns3/a2g-channel-model.h"
#include "ns3/a2g-loss-table.h"
#include "ns3/a2g-sector-antenna.h"
#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-parallel.h"
#include "ns3/cran-random.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <numeric>

namespace ns3::cran
{

namespace
{

/// Groups sectors greedily: the first that is left, with those of the sites nearest to it.
void
GroupSectors(std::vector<CranHelper::ApSpec>& sectors, std::size_t size)
{
    std::vector<std::size_t> left(sectors.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<Vector> positions;
    positions.reserve(sectors.size());
    for (const auto& sector : sectors)
    {
        positions.push_back(sector.node->GetObject<MobilityModel>()->GetPosition());
    }
    // Starting at the edge leaves no stragglers there.
    std::stable_sort(left.begin(), left.end(), [&](std::size_t a, std::size_t b) {
        return size > 1 && positions[a].x < positions[b].x;
    });
    for (uint32_t cluster = 0; !left.empty(); ++cluster)
    {
        std::vector<std::size_t> near = left;
        const Vector origin = positions[left[0]];
        std::stable_sort(near.begin(), near.end(), [&](std::size_t a, std::size_t b) {
            return CalculateDistance(positions[a], origin) <
                   CalculateDistance(positions[b], origin);
        });
        for (std::size_t n = 0; n < std::min(size, near.size()); ++n)
        {
            sectors[near[n]].cluster = cluster;
            left.erase(std::find(left.begin(), left.end(), near[n]));
        }
    }
}

NodeContainer
CreateSites(const A2gPlan& plan)
{
    const HexGrid grid(plan.config.isdMetres, int(plan.system.rings));
    NodeContainer sites(plan.sites.empty() ? grid.CountSites() : plan.sites.size());
    for (uint32_t n = 0; n < sites.GetN(); ++n)
    {
        const auto mobility = CreateObject<ConstantPositionMobilityModel>();
        if (plan.sites.empty())
        {
            mobility->SetPosition(
                {grid.GetSite(int(n)).real(), grid.GetSite(int(n)).imag(), plan.system.mastMetres});
        }
        else
        {
            const Ecef top = ToEcef({plan.sites[n].latitudeDeg,
                                     plan.sites[n].longitudeDeg,
                                     plan.sites[n].heightMetres + plan.system.mastMetres});
            mobility->SetPosition({top[0], top[1], top[2]});
        }
        sites.Get(n)->AggregateObject(mobility);
    }
    return sites;
}

/// The radio stack knows nothing of a plan, so its parts are given the plan's parameters.
void
ImposeSystem(const A2gSystem& system, RadioNetwork& network)
{
    const std::string source = "the plan's ns3::cran::A2gSystem";
    Impose(network, "Bandwidth", DoubleValue(system.bandwidthHz), source);
    Impose(network,
           "SlotDuration",
           TimeValue(NanoSeconds(std::llround(system.slotSeconds * 1e9))),
           source);
    for (const auto& [name, value] : {std::pair("Efficiency", system.efficiency),
                                      {"MinSinrDb", system.minSinrDb},
                                      {"MaxSinrDb", system.maxSinrDb}})
    {
        Impose(*network.GetLinkAdaptation(), name, DoubleValue(value), source);
    }
    for (uint32_t ap = 0; ap < network.CountAps(); ++ap)
    {
        Impose(*network.GetAp(ap), "TxPowerDbm", DoubleValue(system.txPowerDbm), source);
    }
    for (uint32_t ue = 0; ue < network.CountUes(); ++ue)
    {
        Impose(*network.GetUe(ue), "NoiseFigureDb", DoubleValue(system.noiseFigureDb), source);
    }
}

} // namespace

TerrainSurvey
SurveySites(const Terrain& terrain, const A2gSystem& system, std::vector<GeoPoint>& sites)
{
    const auto lacksHeight = [](const GeoPoint& site) { return std::isnan(site.heightMetres); };
    const std::vector<double> ground = std::any_of(sites.begin(), sites.end(), lacksHeight)
                                           ? terrain.FindHeights(sites)
                                           : std::vector<double>();
    std::vector<GeoPoint> antennas;
    for (std::size_t n = 0; n < sites.size(); ++n)
    {
        sites[n].heightMetres = lacksHeight(sites[n]) ? ground[n] : sites[n].heightMetres;
        if (lacksHeight(sites[n]))
        {
            throw Error("the terrain has no height for the site at ",
                        sites[n].latitudeDeg,
                        ", ",
                        sites[n].longitudeDeg,
                        "; give its elevation, or add its tile");
        }
        antennas.emplace_back(sites[n]).heightMetres += system.mastMetres;
    }
    return terrain.Survey(antennas, system.GetEarth(), CountCores());
}

std::vector<double>
FindFarInterference(const A2gPlan& plan)
{
    const A2gStudy study(plan.system, plan.CountSectors(), plan.percentile);
    return A2gEvaluator(plan.system,
                        *study.GetScene(plan.config.isdMetres),
                        plan.CountSectors(),
                        plan.config.tiltsDeg)
        .GetFarOverNoise();
}

A2gScenarioHelper::A2gScenarioHelper()
{
    m_request.system = GetDefaultSystem();
    m_request.threads = CountCores();
    m_radio.SetController("mrt");
    m_radio.SetScheduler("round-robin");
    if (!HasNewDefault("ns3::cran::UeNetDevice::TxPowerDbm"))
    {
        m_radio.SetUeAttribute("TxPowerDbm", DoubleValue(40));
    }
    m_radio.SetFronthaulAttribute("Capacity", DoubleValue(INF));
}

void
A2gScenarioHelper::SetSectors(int sectors)
{
    m_request.sectors = sectors;
}

void
A2gScenarioHelper::SetPercentile(double percentile)
{
    m_request.percentile = percentile;
}

void
A2gScenarioHelper::FixIsd(double isdMetres)
{
    m_request.isdMetres = isdMetres;
}

void
A2gScenarioHelper::FixTilts(const std::vector<double>& tiltsDeg)
{
    m_request.tiltsDeg = tiltsDeg;
}

void
A2gScenarioHelper::SetLoad(std::optional<double> loadMbps)
{
    m_request.loadMbps = loadMbps;
}

void
A2gScenarioHelper::SetAreaLoad(double loadMbps)
{
    m_request.areaLoadMbps = loadMbps;
}

void
A2gScenarioHelper::SetTarget(double throughputMbps)
{
    m_request.targetMbps = throughputMbps;
}

void
A2gScenarioHelper::SetAirspace(const std::vector<GeoPoint>& sites,
                               const std::vector<Flight>& flights)
{
    constexpr int SAMPLES = 2 * A2gStudy::POINTS;
    if (sites.empty() && (flights.empty() || !m_request.isdMetres))
    {
        throw Error("an airspace needs sites, or flights and a fixed ISD");
    }
    if (m_request.horizons)
    {
        throw Error(
            "the terrain is that of the earlier sites; call SetAirspace() before SetTerrain()");
    }
    m_request.sites = sites.empty()
                          ? LayGridOverFlights(flights, *m_request.isdMetres, m_request.sectors)
                          : sites;
    m_request.aircraft = flights.empty() ? SampleAroundSites(m_request.system, sites, SAMPLES)
                                         : SampleFlights(flights, SAMPLES);
}

TerrainSurvey
A2gScenarioHelper::SetTerrain(const std::string& path)
{
    if (m_request.sites.empty())
    {
        throw Error("terrain needs real sites; call SetAirspace() first");
    }
    TerrainSurvey survey = SurveySites(Terrain(path), m_request.system, m_request.sites);
    m_request.terrain = std::filesystem::absolute(path).lexically_normal();
    m_request.horizons = std::make_shared<std::vector<Horizon>>(survey.horizons);
    return survey;
}

void
A2gScenarioHelper::SetLossTable(const std::string& path)
{
    m_request.system.lossTable =
        std::make_shared<LossTable>(LossTable::Parse(path, ReadInputFile(path)));
    if (const double own = m_request.system.lossTable->frequencyHz;
        own > 0 && std::abs(own / m_request.system.frequencyHz - 1) > 0.01)
    {
        std::cerr << path << " is for " << own / 1e6
                  << " MHz, and so the results are too; FrequencyHz is "
                  << m_request.system.frequencyHz / 1e6 << " MHz\n";
    }
}

A2gPlan
A2gScenarioHelper::Plan() const
{
    return A2gPlanner(m_request).Plan();
}

void
A2gScenarioHelper::SetCooperation(const ObjectFactory& controller,
                                  double capacity,
                                  uint32_t clusterSectors)
{
    if (clusterSectors == 0)
    {
        throw Error("a cluster needs at least one sector");
    }
    m_radio.SetController(controller);
    m_radio.SetFronthaulAttribute("Capacity", DoubleValue(capacity));
    m_clusterSectors = clusterSectors;
}

void
A2gScenarioHelper::SetCruiseSpeed(double metresPerSecond)
{
    if (!(metresPerSecond >= 0 && metresPerSecond <= 3000))
    {
        throw Error("the cruise speed is ", metresPerSecond, "; it must be from 0 to 3000 m/s");
    }
    m_cruiseSpeed = metresPerSecond;
}

void
A2gScenarioHelper::ConfigureRadio(const A2gPlan& plan)
{
    const A2gSystem& system = plan.system;
    const auto channel =
        CreateObjectWithAttributes<A2gChannelModel>("EarthCentred",
                                                    BooleanValue(!plan.sites.empty()));
    channel->SetSystem(system);
    channel->SetHorizons(plan.horizons);
    if (!plan.horizons && !plan.terrain.empty())
    {
        std::vector<GeoPoint> sites = plan.sites;
        channel->SetHorizons(std::make_shared<std::vector<Horizon>>(
            SurveySites(Terrain(plan.terrain), system, sites).horizons));
    }
    // An airliner moves 50 m in this time, a quarter of a degree as seen from below.
    if (!HasNewDefault("ns3::cran::ChannelModel::CoherenceTime"))
    {
        channel->SetAttribute("CoherenceTime", TimeValue(MilliSeconds(200)));
    }
    if (plan.sites.empty())
    {
        channel->WrapAround(HexGrid(plan.config.isdMetres, int(system.rings)));
    }
    m_radio.SetChannelModel(channel);
    m_radio.SetLinkAdaptation("shannon");
}

void
A2gScenarioHelper::PlaceAircraft(const A2gPlan& plan,
                                 Ptr<Node> aircraft,
                                 HexGrid::Point place,
                                 KeyedRandom& random) const
{
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    const Complex velocity = m_cruiseSpeed * random.Phase();
    mobility->SetPosition({place.real(), place.imag(), plan.system.altitudeMetres});
    mobility->SetVelocity({velocity.real(), velocity.imag(), 0});
    aircraft->AggregateObject(mobility);
}

void
A2gScenarioHelper::SpreadAircraft(const A2gPlan& plan, const NodeContainer& aircraft) const
{
    std::vector<Ptr<Node>> unplaced;
    std::copy_if(aircraft.Begin(),
                 aircraft.End(),
                 std::back_inserter(unplaced),
                 [](Ptr<Node> node) { return !node->GetObject<MobilityModel>(); });
    if (unplaced.empty())
    {
        return;
    }
    if (!plan.sites.empty())
    {
        throw Error("over real sites every aircraft needs a mobility model in Earth-centred "
                    "coordinates; InstallFlights() makes them");
    }
    const HexGrid grid(plan.config.isdMetres, int(plan.system.rings));
    const int count = int(unplaced.size());
    StreamKey key;
    key.Assign(0);
    KeyedRandom random{key.Get()};
    for (int site = 0; site < grid.CountSites(); ++site)
    {
        // A randomly shifted lattice is uniform too, and leaves no sector crowded by chance.
        const HexGrid::Point shift{random.Uniform(), random.Uniform()};
        for (const HexGrid::Point point :
             grid.SampleCell((count + grid.CountSites() - 1 - site) / grid.CountSites(), shift))
        {
            PlaceAircraft(plan, unplaced.back(), grid.GetSite(site) + point, random);
            unplaced.pop_back();
        }
    }
}

A2gNetwork
A2gScenarioHelper::Install(const A2gPlan& plan, const NodeContainer& aircraft)
{
    plan.Validate();
    SpreadAircraft(plan, aircraft);
    ConfigureRadio(plan);
    A2gNetwork network{CreateObject<Node>(), CreateSites(plan), {}, nullptr};
    const int sectors = plan.CountSectors();
    std::vector<CranHelper::ApSpec> specs;
    for (int n = 0; n < int(network.sites.GetN()) * sectors; ++n)
    {
        const auto antenna = CreateObject<SectorAntennaModel>();
        antenna->SetPanel(plan.GetPanel(n / sectors, n % sectors));
        specs.push_back({network.sites.Get(n / sectors), 0, antenna});
    }
    NoteUnused(SectorAntennaModel::GetTypeId(), "the plan gives each sector its azimuth and tilt");
    GroupSectors(specs, m_clusterSectors);
    network.devices = m_radio.Install(network.central, specs, aircraft);
    network.radio = m_radio.GetNetwork();
    ImposeSystem(plan.system, *network.radio);
    const std::vector<double> far =
        plan.sites.empty() ? FindFarInterference(plan) : std::vector<double>(sectors);
    for (uint32_t ap = 0; ap < network.radio->CountAps(); ++ap)
    {
        network.radio->GetAp(ap)->SetFarMilliwatts(
            far[ap % sectors] * plan.system.GetNoiseMilliwatts() / network.sites.GetN());
    }
    return network;
}

} // namespace ns3::cran
