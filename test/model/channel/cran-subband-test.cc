// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/channel-condition-model.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/pointer.h"
#include "ns3/spectrum-signal-parameters.h"
#include "ns3/three-gpp-channel-model.h"
#include "ns3/three-gpp-spectrum-propagation-loss-model.h"
#include "ns3/uniform-planar-array.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_subband, CleanSimulator)

/// One AP, and UEs on a circle around it.
struct WideLinks
{
    Ptr<ChannelModel> model;
    NodeContainer nodes{};
    int64_t streams{0};      ///< that the model took, from 0
    ComplexMatrix channel{}; ///< UEs by sub-bands; each UE's antennas follow one another

    WideLinks(const std::string& name,
              uint32_t subbands,
              double bandwidthHz,
              uint32_t ues = 1,
              double metres = 300,
              uint32_t antennas = 1)
        : model(CreateDerived<ChannelModel>(ChannelModel::Find(name)))
    {
        model->SetAttribute("Subbands", UintegerValue(subbands));
        nodes.Add(MovingNode({0, 0, 10}));
        model->AddAp(nodes.Get(0), antennas);
        std::vector<Beam> ports;
        while (ports.size() < antennas)
        {
            ports.push_back({uint32_t(ports.size()), 0});
        }
        std::vector<uint32_t> all;
        for (uint32_t ue = 0; ue < ues; ++ue)
        {
            nodes.Add(MovingNode({metres * std::cos(ue), metres * std::sin(ue), 1.5}));
            model->AddUe(nodes.Get(ue + 1));
            all.push_back(ue);
        }
        streams = model->AssignStreams(0);
        model->Start(Time(), Time(), bandwidthHz);
        model->Fill(Time(), ports, all, channel);
        channel.resize(Eigen::Index(ues) * antennas, subbands);
    }
};

BOOST_AUTO_TEST_CASE(TheMiddleSubbandIsTheFlatChannel)
{
    for (const char* name : {"one-ring", "path-loss", "tr38901"})
    {
        const ComplexMatrix flat = WideLinks(name, 1, 20e6, 3).channel;
        const ComplexMatrix wide = WideLinks(name, 13, 20e6, 3).channel;
        BOOST_TEST((wide.col(6) - flat).norm() < 1e-10 * flat.norm(), name);
        BOOST_TEST((wide.col(0) - flat).norm() > 0.1 * flat.norm(), name);
    }
}

BOOST_AUTO_TEST_CASE(PropagationTurnsThePhaseAcrossTheBand)
{
    SetCranDefault("PathLossChannelModel::Rays", "0");
    SetCranDefault("OneRingChannelModel::RingRadius", "0");
    for (const char* name : {"one-ring", "path-loss"})
    {
        const ComplexMatrix channel = WideLinks(name, 10, 14.4e6, 1, 100).channel;
        const double turns = 1.44e6 * std::hypot(100, 8.5) / LIGHT_METRES_PER_SECOND;
        BOOST_TEST(std::abs(channel(8) / channel(7) - std::polar(1.0, -2 * M_PI * turns)) < 1e-9,
                   name);
    }
}

/// Later versions of ns-3 return the whole signal.
template <typename Received>
const SpectrumValue&
GetSpectrum(const Ptr<Received>& received)
{
    if constexpr (std::is_same_v<Received, SpectrumValue>)
    {
        return *received;
    }
    else
    {
        return *received->psd;
    }
}

BOOST_AUTO_TEST_CASE(Tr38901HasTheGainsOfNs3sSpectrumModel)
{
    constexpr double CARRIER = 3.5e9;
    SetCranDefault("RayChannelModel::Frequency", "3.5e9");
    for (const double metres : {12, 300})
    {
        const WideLinks links("tr38901", 13, 20e6, 1, metres);
        // The same random streams give the same clusters.
        const auto condition = CreateObject<ThreeGppUmiStreetCanyonChannelConditionModel>();
        const auto clusters =
            CreateObjectWithAttributes<ThreeGppChannelModel>("Frequency",
                                                             DoubleValue(CARRIER),
                                                             "Scenario",
                                                             StringValue("UMi-StreetCanyon"),
                                                             "ChannelConditionModel",
                                                             PointerValue(condition));
        const int64_t first = links.streams - clusters->AssignStreams(0);
        clusters->AssignStreams(first);
        condition->AssignStreams(first - condition->AssignStreams(0));
        const auto theirs = CreateObjectWithAttributes<ThreeGppSpectrumPropagationLossModel>(
            "ChannelModel",
            PointerValue(clusters));
        std::array<Ptr<UniformPlanarArray>, 2> arrays;
        for (auto& array : arrays)
        {
            array = CreateObjectWithAttributes<UniformPlanarArray>("NumRows",
                                                                   UintegerValue(1),
                                                                   "NumColumns",
                                                                   UintegerValue(1));
            array->SetBeamformingVector(array->GetBeamformingVector(Angles(0, 0)));
        }
        std::vector<double> centres;
        for (int band = -6; band <= 6; ++band)
        {
            centres.push_back(CARRIER + band * 20e6 / 13);
        }
        const auto signal = Create<SpectrumSignalParameters>();
        signal->psd = Create<SpectrumValue>(Create<SpectrumModel>(centres));
        *signal->psd = 1;
        const auto received =
            theirs->CalcRxPowerSpectralDensity(signal,
                                               links.nodes.Get(0)->GetObject<MobilityModel>(),
                                               links.nodes.Get(1)->GetObject<MobilityModel>(),
                                               arrays[0],
                                               arrays[1]);
        for (int band = 0; band < 13; ++band)
        {
            const double gain = std::norm(links.channel(band)) / links.model->GetMeanGain(0, 0);
            BOOST_TEST(std::abs(ToDb(gain / GetSpectrum(received)[band])) < 0.01);
        }
    }
}

/// @return the median RMS delay spread of some links, from how neighbouring sub-bands correlate
double
MeasureDelaySpread(const std::string& name, uint32_t ues)
{
    constexpr int BANDS = 128;
    // The standard's spread is that of the mean powers, so many antennas average the fading out.
    constexpr Eigen::Index ANTENNAS = 16;
    constexpr double SPACING = 200e3;
    const ComplexMatrix channel =
        WideLinks(name, BANDS, BANDS * SPACING, ues, 4900, ANTENNAS).channel;
    std::vector<double> spreads;
    for (uint32_t ue = 0; ue < ues; ++ue)
    {
        const auto low = channel.block(ue * ANTENNAS, 0, ANTENNAS, BANDS - 1);
        const auto high = channel.block(ue * ANTENNAS, 1, ANTENNAS, BANDS - 1);
        spreads.push_back(
            std::sqrt(-2 * std::log(std::abs(low.conjugate().cwiseProduct(high).sum()) /
                                    low.norm() / high.norm())) /
            (2 * M_PI * SPACING));
    }
    return Percentile(spreads, 50);
}

BOOST_AUTO_TEST_CASE(TheDelaySpreadIsTheStandards)
{
    // TR 38.901, table 7.5-6: UMi at 2 GHz without a line of sight, which so far out hardly any
    // link has.
    const double spread = MeasureDelaySpread("tr38901", 3000);
    BOOST_TEST_MESSAGE("median delay spread " << spread);
    BOOST_TEST(spread == std::pow(10, -0.24 * std::log10(3) - 6.83),
               boost::test_tools::tolerance(0.1));
    SetCranDefault("PathLossChannelModel::Rays", "64");
    BOOST_TEST(MeasureDelaySpread("path-loss", 100) == 100e-9, boost::test_tools::tolerance(0.1));
}

BOOST_AUTO_TEST_CASE(EqualSubbandsAreTheFlatModelAndASharedPrecoderLoses)
{
    for (const char* link : {"shannon", "nr"})
    {
        Scenario scenario = MakeScenario("rzf", 0.05);
        scenario.linkAdaptation = link;
        scenario.clusters = 2;
        KeyedRandom random{3};
        const Problem problem = DrawUnequalProblem(6, 6, random);
        ChannelSet file{6, 6, 0, {0}, {}, 0};
        std::vector<double> goodputs;
        for (file.subbands = 1; file.subbands <= 3; ++file.subbands)
        {
            file.values.insert(file.values.end(),
                               problem.channel.data(),
                               problem.channel.data() + 36);
            scenario.channels = std::make_shared<ChannelSet>(file);
            goodputs.push_back(SumOf(RunScenario(scenario).goodputMbps));
        }
        BOOST_TEST((goodputs[0] > 0 && goodputs[2] == goodputs[0]), link);
    }
    SetCranDefault("ChannelModel::Subbands", "13");
    const double own = RunScenario(MakeScenario("unrolled", 0.05)).sumRate;
    SetCranDefault("RadioNetwork::Bundle", "4");
    BOOST_TEST(RunScenario(MakeScenario("unrolled", 0.05)).sumRate < 0.7 * own);
}

BOOST_AUTO_TEST_SUITE_END()
