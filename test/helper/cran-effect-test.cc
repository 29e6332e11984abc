// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-system.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-text.h"

#include <filesystem>
#include <regex>
#include <set>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_effect)

/// A setting, a command in which it changes the results, and perhaps one that must refuse it.
struct EffectRow
{
    std::string setting;
    std::string effective;
    std::string refusing{};
};

/// In a command, @ stands for the setting. Each writes its results into the directory o.
std::string
InCompare(const std::string& options = "")
{
    const bool downlink = !Contains(options, "--direction=uplink");
    return Concat("cran-compare --runs=1 --duration=30ms --warmUp=0s --output=o ",
                  downlink ? "--controllers=wmmse " : "",
                  options,
                  " @");
}

std::string
InSolve(const std::string& options = "")
{
    return "mkdir o && cran-solve --channels=h.csv --summary=o/summary.csv " + options + " @";
}

std::string
InTrain(const std::string& options = "--controller=unrolled --steps=1")
{
    return "mkdir o && cran-train --output=o/w --aps=8 --ues=8 --layers=2 --width=4 --batch=8 " +
           options + " @";
}

std::string
InPlan(const std::string& options = "--duration=0s")
{
    return "a2g-plan --isd=80km --tilts=30 --ns3::cran::A2gSystem::Rings=1 --output=o " + options +
           " @";
}

std::string
InFly(const std::string& options = "")
{
    return "a2g-fly --tracks=t.csv --output=o " + options + " @";
}

/// @return the names of the files in o, and those of their values that are results. A value that
/// repeats a setting would differ even if the setting were ignored.
std::string
ReadResults(const TestFolder& folder)
{
    const std::map<std::string, std::string> columnsByTable{
        {"runs.csv",
         "goodput_mbps,sum_rate,delay_p50_ms,delay_p99_ms,rx_packets,bler,late_blocks,power_w,"
         "uplink_goodput_mbps,uplink_sum_rate,uplink_delay_p99_ms"},
        {"summary.csv", "sum_rate"},
        {"coverage.csv", "sinr_db,throughput_mbps"},
        {"timeline.csv", "goodput_mbps,uplink_goodput_mbps,achievable_mbps,sinr_db"}};
    std::string results = folder.Run("find o -type f -printf '%f\\n' | sort").out;
    for (const auto& [table, columns] : columnsByTable)
    {
        const std::string path = folder / ("o/" + table);
        if (!std::filesystem::exists(path))
        {
            continue;
        }
        for (const std::string& column : Split(columns, ','))
        {
            for (const double value : ReadColumn(path, column))
            {
                results += FormatNumber(value) + " ";
            }
        }
    }
    if (std::filesystem::exists(folder / "o/plan.json"))
    {
        results +=
            folder.Run(R"(grep -E '"(predicted|verified|packet_level)_mbps"|"peak_' o/plan.json)")
                .out;
    }
    if (std::filesystem::exists(folder / "o/w"))
    {
        results += folder.Run(R"(grep -aoE '"checksum":"[^"]+"' o/w)").out;
    }
    return results;
}

std::vector<EffectRow>
ListCompareEffects()
{
    const std::string plain = InCompare();
    const std::string physical = InCompare("--channel=path-loss");
    const std::string file = InCompare("--channels=h.csv");
    const std::string nr = InCompare("--linkAdaptation=nr");
    const std::string tcp = InCompare("--traffic=tcp");
    const std::string ethernet = InCompare("--fronthaul=ethernet");
    const std::string moving = InCompare("--speed=5");
    const std::string roaming = InCompare(
        "--clusters=6 --speed=900 --duration=100ms --ns3::cran::HandoverManager::Period=1ms "
        "--ns3::cran::HandoverManager::TimeToTrigger=2ms");
    const std::string a = "ns3::cran::";
    std::vector<EffectRow> rows{
        {"controllers=rzf", plain},
        {"aps=5", plain},
        {"ues=5", plain},
        {"snrDb=10", plain, physical},
        {"capacity=4", plain},
        {"capacityPerAntenna=4", plain},
        {"runs=2", plain},
        {"precision=50%", InCompare("--runs=auto --maxRuns=12"), plain},
        {"maxRuns=3", InCompare("--runs=auto --precision=50%"), plain},
        {"metric=radiated_w", InCompare("--runs=auto --maxRuns=12 --precision=2"), plain},
        {"duration=20ms", plain},
        {"warmUp=10ms", plain},
        {"traffic=udp", plain},
        {"rate=1Mbps", InCompare("--traffic=udp"), plain},
        {"packetSize=500", plain},
        {"packetSize=500", tcp},
        {"activeUes=2", plain},
        {"ipv6", plain},
        {"traces", plain},
        {"pcap", plain},
        {"saveChannels", plain},
        {"axes=problem,ue,ap", InCompare("--channels=h.npy"), file},
        {"variable=h", "", plain},
        {"weights=w", InCompare("--controllers=unrolled"), plain},
        {"channels=h.csv", plain},
        {"channel=path-loss", plain, file},
        {"lossModel=Friis", physical, file},
        {"txPowerDbm=10", physical, plain},
        {"radius=50", plain, file},
        {"speed=3", plain, file},
        {"clusters=2", plain},
        {"profile=realistic", plain},
        {"scheduler=pf", plain},
        {"linkAdaptation=nr", plain},
        {"quantiser=bfp-truncating", plain},
        {"quantiser=bfp", plain, InCompare("--capacity=inf")},
        {"linkCapacities=1,2,3,4,5,6", plain},
        {"failures=0:5ms", plain},
        {"coherenceTime=5ms", plain},
        {"csiPeriod=5ms", moving},
        {"csiDelay=2ms", moving},
        {"csiErrorDb=-10", plain},
        {"controllerLatency=1ms", plain},
        {"harq=0", nr},
        {"targetBler=0.5", nr, plain},
        {"maxUes=2", plain},
        {"rlc=am", InCompare("--linkAdaptation=nr --harq=0")},
        {a + "UeNetDevice::RlcStatusDelay=1ms",
         InCompare("--linkAdaptation=nr --harq=0 --rlc=am"),
         nr},
        {a + "NrLinkAdaptation::Processes=2", nr, plain},
        {"subbands=3", plain},
        {"csiPredictor=wiener", "", InCompare("--speed=5 --csiPeriod=10ms")},
        {"bundle=2", InCompare("--subbands=4")},
        {a + "PathLossChannelModel::DelaySpread=1us",
         InCompare("--channel=path-loss --subbands=3"),
         physical},
        {"csiPredictor=wiener", InCompare("--speed=5 --csiPeriod=2ms"), plain},
        {a + "WienerCsiModel::Taps=2",
         InCompare("--speed=5 --csiPeriod=2ms --csiPredictor=wiener"),
         moving},
        {"fronthaulRate=50Mbps", plain},
        {"fronthaulLatency=1ms", plain},
        {"fronthaulJitter=1ms", plain},
        {"timingAdvance=1ms", plain},
        {"antennas=2", plain},
        {"fronthaul=ethernet", plain},
        {"trunkRate=1Gbps", ethernet, plain},
        {"crossLoad=0.95", ethernet, plain},
        {a + "PacketTransport::PayloadBytes=64",
         InCompare("--fronthaul=ethernet --trunkRate=1.5Gbps"),
         plain},
        {"bandwidth=10MHz", plain},
        {"frequency=3.5GHz", plain, file},
        {"apHeight=30", physical, file},
        {"ueHeight=5", plain, file},
        {"sequence=series", InCompare("--channels=h.csv --csiDelay=2ms"), plain},
        {"noiseFigureDb=3", physical, plain},
        {"scenario=UMa", InCompare("--channel=tr38901"), physical},
        {a + "AccessPoint::TxPowerDbm=10", plain, InSolve()},
        {a + "AccessPoint::TxPowerDbm=10", physical, InFly()},
        {a + "FronthaulLink::Capacity=4", plain, InSolve()},
        {a + "FronthaulLink::Quantiser=ns3::cran::BfpQuantiser", plain, InSolve()},
        {a + "FronthaulLink::Up=false", plain},
        {a + "PowerModel::AmplifierEfficiency=1", plain, InSolve()},
        {a + "PowerModel::AntennaWatts=1", plain},
        {a + "PowerModel::LinkWatts=1", plain},
        {a + "PowerModel::WattsPerGbps=1", plain, InFly()},
        {a + "BeamformingController::Latency=1ms", plain, InSolve()},
        {a + "FronthaulLink::DataRate=100Mbps",
         InFly("--controller=mrt"),
         InFly("--controller=mrt --capacity=6")},
        {a + "ChannelModel::DropRadius=50", plain, file},
        {a + "CranNetDevice::Mtu=1000", tcp},
        {a + "FileChannelModel::Normalised=false",
         InCompare("--channels=h.csv --ns3::cran::AccessPoint::TxPowerDbm=-70"),
         plain},
        {a + "HandoverManager::Period=7ms", roaming, plain},
        {a + "HandoverManager::HysteresisDb=0", roaming, plain},
        {a + "HandoverManager::TimeToTrigger=9ms", roaming, plain},
        {a + "HandoverManager::Interruption=1ms", roaming, plain},
        {a + "LinkAdaptation::FeedbackDelay=9ms", nr},
        {a + "PathLossChannelModel::Rays=2", physical, InCompare("--channel=tr38901")},
        {a + "PathLossChannelModel::LossModel=ns3::FriisPropagationLossModel", physical, file},
        {a + "RadioNetwork::SlotDuration=1ms", plain, InPlan("--duration=1s")},
        {a + "RadioNetwork::AveragingTime=5ms", InCompare("--scheduler=pf"), plain},
        {"ns3::LogDistancePropagationLossModel::ReferenceLoss=80", physical, plain},
        {"ns3::RandomWalk2dMobilityModel::Distance=1", "", moving},
        {"controller=wmmse[Latency=1ms]", "", InSolve()},

        {a + "UeNetDevice::DownlinkQueueSize=5p", plain},
        {a + "UeNetDevice::UplinkRate=1Mbps", tcp, plain},
        {a + "UeNetDevice::UplinkDelay=3ms", tcp, plain},
        {a + "UeNetDevice::UplinkQueuePackets=1", tcp, plain},
        {a + "WmmseController::WarmStart=false", moving, InSolve()},
        {"ns3::TcpSocketBase::MinRto=1ms",
         InCompare("--traffic=tcp --failures=0:5ms,1:5ms,2:5ms,3:5ms,4:5ms,5:5ms:25ms"),
         plain},
        {"ns3::TcpSocketBase::UseEcn=On", "", plain},
        {"ns3::ThreeGppChannelModel::UpdatePeriod=1ms",
         InCompare("--channel=tr38901 --duration=60ms"),
         plain},
        {"ns3::ThreeGppChannelModel::Scenario=RMa", "", InCompare("--channel=tr38901")},
        {"ns3::ThreeGppPropagationLossModel::Frequency=3GHz",
         InCompare("--lossModel=ThreeGppUma"),
         InCompare("--channel=tr38901")},
        // Where the programs decide these, they are refused.
        {a + "FileChannelModel::File=h.csv", "", file},
        {a + "FileChannelModel::Axes=ap,ue", "", file},
        {a + "FileChannelModel::Variable=h", "", file},
        {a + "SectorAntennaModel::AzimuthDeg=9", "", InFly()},
        {a + "SectorAntennaModel::TiltDeg=9", "", InFly()},
        {a + "FileSource::BitsPerSecond=5", "", InCompare("--traffic=ftp")},
        {a + "FileSource::FileBytes=5", "", InCompare("--traffic=ftp")},
        {a + "PacedSource::BitsPerSecond=5", "", InCompare("--traffic=udp")},
        {a + "TrafficSource::PacketBytes=5", "", plain},
        {a + "TrafficSource::Remote=01-01-00", "", plain},
        {a + "TrafficSink::Local=01-01-00", "", plain},
        {a + "FronthaulLink::Transport=ns3::cran::IdealTransport", "", ethernet},
        {a + "A2gChannelModel::EarthCentred=true", "", InFly()}};
    const auto addClass = [&](const std::string& type,
                              const std::string& effective,
                              const std::string& refusing,
                              std::initializer_list<const char*> settings) {
        for (const char* setting : settings)
        {
            rows.push_back({Concat(a, type, "::", setting), effective, refusing});
        }
    };
    addClass("NrLinkAdaptation",
             nr,
             plain,
             {"StepDb=3", "GapDb=5", "WaterfallDb=3", "Overhead=0.5"});
    addClass("ShannonLinkAdaptation", plain, nr, {"Efficiency=0.5", "MinSinrDb=10", "MaxSinrDb=5"});
    addClass("OneRingChannelModel",
             plain,
             physical,
             {"ReferenceDistance=9", "RingRadius=9", "Exponent=2", "Scatterers=5"});
    addClass("WmmseController",
             plain,
             InCompare("--controllers=rzf"),
             {"Restarts=16", "MaxIterations=1", "Tolerance=0.1"});
    addClass("MultivariateController",
             InCompare("--controllers=multivariate"),
             plain,
             {"MaxIterations=1", "Tolerance=0.1"});
    addClass("UnrolledMultivariateController",
             InCompare("--controllers=unrolled-multivariate"),
             plain,
             {"Weights=unrolled-multivariate", "RefineSteps=9"});
    addClass("UnrolledController",
             InCompare("--controllers=unrolled"),
             plain,
             {"Weights=w", "RefineSteps=9"});
    addClass("LearnedController",
             InCompare("--controllers=learned"),
             plain,
             {"Weights=learned", "RefineSteps=9"});
    addClass("DiLearnController",
             InCompare("--controllers=dilearn"),
             plain,
             {"Weights=dilearn", "RefineSteps=9"});
    return rows;
}

std::vector<EffectRow>
ListCellFreeEffects()
{
    const std::string plain = InCompare();
    const std::string file = InCompare("--channels=h.csv");
    const std::string up = InCompare("--direction=uplink");
    const std::string small =
        "--profile=cell-free --controllers=p-mmse --aps=9 --ues=5 --pilots=2 ";
    const std::string free = InCompare(small);
    const std::string moving = InCompare(small + "--speed=30 --csiDelay=1ms");
    const std::string a = "ns3::cran::";
    std::vector<EffectRow> rows{
        {"profile=cell-free", InCompare("--aps=2 --ues=2")},
        {"direction=both", plain},
        {"uplink=radio", plain},
        {"uplinkShare=0.3", up, plain},
        {"powerControl=1", up, free},
        {"uePowerDbm=10", up, plain},
        {"uePowerDbm=10", free, InCompare("--uplink=radio")},
        {"snrDb=10", up, InCompare("--direction=uplink --uePowerDbm=5")},
        {"apNoiseFigureDb=1", free, up},
        {"combiner=mr", up, free},
        {"controllers=rzf", "", up},
        {"controllers=mr", up, InCompare("--direction=uplink --combiner=mmse")},
        {"pilots=3", plain},
        {"association=user-centric", plain},
        {"powerLimit=ap", InCompare("--antennas=2"), up},
        {"layout=grid", plain, file},
        {"layout=l.csv", plain, file},
        {"wrap=300", plain, file},
        {"radius=300", free, InCompare("--wrap=300")},
        {"apHeight=3", free, InCompare("--layout=l.csv")},
        {"gains=g.csv", InCompare("--channel=path-loss"), file},
        {"frequency=1GHz", moving, free},
        {"crossLoad=0.6", InCompare("--direction=uplink --fronthaul=ethernet --trunkRate=1.3Gbps")},
        {"noiseFigureDb=3",
         InCompare(small + "--direction=uplink"),
         InCompare(small + "--direction=uplink --apNoiseFigureDb=5")},
        {"capacity=3", up, InCompare("--direction=uplink --uplink=pipe")},
        {"powerControl=1", "", InFly("--direction=uplink")},
        {"direction=both", InFly()},
        {"uplink=radio", InFly("--traffic=fullbuffer --ns3::cran::A2gSystem::BandwidthHz=1MHz")},
        {"uePowerDbm=30", InFly("--direction=uplink"), InFly()},
        {"combiner=mr", "", InFly("--direction=uplink")},
        {a + "ChannelModel::Wrap=300", plain, InSolve()},
        {a + "ChannelModel::Gains=g.csv", plain, InSolve()},
        {a + "CsiModel::BlockSymbols=20", free, plain},
        {a + "Association::Period=5ms",
         InCompare(small + "--speed=300 --channel=path-loss --radius=20"),
         plain},
        {a + "UserCentricAssociation::GainShare=0.5",
         InCompare("--association=user-centric"),
         free},
        {a + "PMmseController::FullPower=true", free, plain},
        {a + "UeNetDevice::UplinkQueuePackets=2", up},
        {a + "UeNetDevice::UplinkRate=1Mbps", InCompare("--direction=uplink --uplink=pipe"), up},
        {a + "LocalScatteringChannelModel::Frequency=1GHz", moving, plain},
        {a + "LocalScatteringChannelModel::UpdatePeriod=5ms", moving, free}};
    for (const char* setting : {"GainAtMetreDb=-40",
                                "Exponent=3",
                                "ShadowingDb=8",
                                "ShadowingDistance=50",
                                "Correlated=false",
                                "AzimuthSpreadDeg=5",
                                "ElevationSpreadDeg=5"})
    {
        rows.push_back({Concat(a, "LocalScatteringChannelModel::", setting), free, plain});
    }
    return rows;
}

std::vector<EffectRow>
ListOtherEffects()
{
    const std::string physical = InSolve("--channels=weak.csv --txPowerDbm=20");
    const std::string flown = InPlan("--duration=0.2s --ns3::cran::A2gSystem::Rings=0 "
                                     "--load=100Mbps --isd=20km --tilts=70,70,70");
    const std::string joint =
        InFly("--controller=rzf --traffic=fullbuffer --ns3::cran::A2gSystem::BandwidthHz=1MHz");
    const std::string tracked = "a2g-plan --isd=80km --tilts=30 --tracks=t.csv --output=o @";
    const std::string searched = "a2g-plan --isd=80km --sectors=1 --geometries=10 --preset=paper "
                                 "--duration=0s --ns3::cran::A2gSystem::Rings=0 --output=o @";
    std::vector<EffectRow> rows{
        {"controller=mrt", InSolve()},
        {"channels=other.csv", InSolve()},
        {"snrDb=5", InSolve(), physical},
        {"txPowerDbm=5", physical},
        {"noiseFigureDb=3", physical},
        {"bandwidth=1MHz", physical, InSolve()},
        {"capacity=2", InSolve()},
        {"antennas=2", InSolve()},
        {"powerLimit=ap", InSolve("--antennas=2")},
        {"weights=w", InSolve("--controller=unrolled"), InSolve()},
        {"beams=o/b", InSolve()},
        {"covariance=o/c", InSolve()},
        {"summary=o/s", "mkdir o && cran-solve --channels=h.csv @"},
        {"controller=learned", InTrain()},
        {"preset=paper", InTrain("--controller=learned --steps=1")},
        {"steps=2", InTrain()},
        {"snrDb=5", InTrain()},
        {"capacity=3", InTrain()},
        {"layers=3", InTrain()},
        {"width=5", InTrain()},
        {"stages=2", InTrain(), InTrain("--controller=learned --steps=1")},
        {"batch=9", InTrain()},
        {"learningRate=0.1", InTrain()},
        {"ns3::cran::OneRingChannelModel::Exponent=2", "", InTrain()},
        {"isd=50km", InPlan()},
        {"tilts=50", InPlan()},
        {"load=20Mbps", InPlan()},
        {"areaLoad=5Mbps", InPlan()},
        {"percentile=5", InPlan()},
        {"duration=0.1s", flown, tracked},
        {"speed=900", flown, InPlan()},
        {"scheduler=queue-weighted", flown, InPlan()},
        {"controller=rzf", flown, InPlan()},
        {"geometries=12", searched, InPlan()},
        {"preset=default", searched, InPlan()},
        {"rate=2Mbps", tracked, InPlan()},
        {"maxGap=1s", tracked, InPlan()},
        {"lossTable=loss.csv", InPlan()},
        {"lossTable=loss.csv", InFly()},
        {"terrain=tiles", "", InPlan()},
        {"maxSites=1",
         "a2g-plan --candidates=c.csv --maxSites=2 --tracks=two.csv --output=o @",
         InPlan()},
        {"sectors=2", InFly()},
        {"isd=30km", InFly("--tracks=two.csv")},
        {"tilts=80,80,80", InFly()},
        {"sites=s.csv", InFly()},
        {"rate=2Mbps", InFly(), joint},
        {"traffic=tcp", InFly()},
        {"interval=1s", InFly()},
        {"traces", InFly()},
        {"capacity=3", joint, InFly()},
        {"clusterSize=2", joint, InFly()},
        {"ns3::cran::A2gSystem::Rings=1", "", InFly()}};
    for (const A2gSystem::Field& field : A2gSystem::ListFields())
    {
        const double usual = A2gSystem().*field.member;
        const double other = usual == 0 || usual == -10 ? 7 : (usual == 49 ? 45 : usual / 2);
        rows.push_back({Concat("ns3::cran::A2gSystem::",
                               field.name,
                               "=",
                               field.name == std::string("Rings") ? 0 : other),
                        InPlan(),
                        InCompare()});
    }
    return rows;
}

void
CheckEffects(const std::vector<EffectRow>& rows)
{
    const TestFolder folder;
    for (const auto& [name, scale] :
         {std::pair("h.csv", 1.0), {"other.csv", 0.5}, {"weak.csv", 1e-5}})
    {
        std::string text = "problem,ap,ue,re,im\n";
        for (int n = 0; n < 18; ++n)
        {
            text += Concat(n / 6,
                           ",",
                           n / 3 % 2,
                           ",",
                           n % 3,
                           ",",
                           scale * std::sin(n * n),
                           ",",
                           scale * std::cos(n * n * n),
                           "\n");
        }
        folder.Put(name, text);
    }
    folder.Put("t.csv",
               "time,icao24,lat,lon,baroaltitude\n1700000000,a,48,11,9000\n1700000001,a,48,11.003,"
               "9000\n1700000003,a,48,11.009,9000\n");
    folder.Run(
        "cran-compare --controllers=mrt --runs=1 --duration=30ms --saveChannels --output=saved "
        "&& cp saved/runs/*/channels.npy h.npy");
    folder.Put("two.csv",
               "time,icao24,lat,lon,baroaltitude\n1700000000,a,48.3,11,9000\n1700000002,a,48.3,11."
               "006,9000\n"
               "1700000000,b,48,11.8,9000\n1700000002,b,48,11.806,9000\n");
    folder.Put("l.csv", "kind,x_m,y_m,z_m\nap,0,0,9\nap,50,0,9\nue,9,9,1\n");
    folder.Put("g.csv", "ap,ue,gain_db\n0,0,-90\n1,0,-95\n");
    folder.Put("loss.csv", "distance_km,altitude_m,loss_db\n10,9000,135\n");
    folder.Put("c.csv", "latitude_deg,longitude_deg\n48.2,11\n48,11.5\n");
    folder.Put("s.csv", "latitude_deg,longitude_deg\n48.2,11\n");
    folder.Run("cran-train --steps=1 --stages=1 --output=w; for c in learned dilearn "
               "unrolled-multivariate; do "
               "cran-train --controller=$c --steps=1 --width=4 --batch=8 --output=$c; done");
    const auto insertSetting = [](std::string command, const std::string& setting) {
        return "rm -rf o; " + command.replace(command.find('@'), 1, setting);
    };
    std::map<std::string, std::string> baselines;
    for (const auto& [setting, effective, refusing] : rows)
    {
        if (!effective.empty())
        {
            if (baselines.count(effective) == 0)
            {
                folder.Run(insertSetting(effective, ""));
                baselines[effective] = ReadResults(folder);
            }
            folder.Run(insertSetting(effective, "--" + setting));
            BOOST_TEST((ReadResults(folder) != baselines[effective]),
                       setting << " changes no result of " << effective);
        }
        if (!refusing.empty())
        {
            const auto outcome = folder.RunFailing(insertSetting(refusing, "--" + setting));
            BOOST_TEST((!Contains(outcome.out, "Mbit") &&
                        (Contains(outcome.err, "no effect") || Contains(outcome.err, "--weights"))),
                       setting << " is not rejected: " << outcome.err);
        }
    }
}

BOOST_AUTO_TEST_CASE(EachSettingOfAComparisonChangesItsResultsOrIsRefused)
{
    CheckEffects(ListCompareEffects());
}

BOOST_AUTO_TEST_CASE(EachSettingOfTheUplinkAndOfCellFreeNetworksDoesSoToo)
{
    CheckEffects(ListCellFreeEffects());
}

BOOST_AUTO_TEST_CASE(EachSettingOfTheOtherProgramsDoesSoToo)
{
    CheckEffects(ListOtherEffects());
}

BOOST_AUTO_TEST_CASE(ThoseAreAllTheSettings)
{
    // These say where and how fast, or have tests of their own.
    std::set<std::string> tested{"output",
                                 "jobs",
                                 "runTimeout",
                                 "threads",
                                 "candidates",
                                 "plots",
                                 "overwrite",
                                 "minutes",
                                 "patience",
                                 "target",
                                 "dataset",
                                 "surrogate",
                                 "tracks",
                                 "plan"};
    for (const auto& rows : {ListCompareEffects(), ListCellFreeEffects(), ListOtherEffects()})
    {
        for (const EffectRow& row : rows)
        {
            tested.insert(row.setting.substr(0, row.setting.find('=')));
        }
    }
    const TestFolder folder;
    const std::regex option(R"(^--(\w+):.*?(?:\((\w+::\w+)\))?(?: \[.*\])?$)");
    for (const char* program : {"cran-compare", "cran-solve", "cran-train", "a2g-plan", "a2g-fly"})
    {
        const std::string help = folder.Run(Concat(program, " --help")).out;
        int options = 0;
        for (const std::string& line : Split(help.substr(0, help.find("General Arguments:")), '\n'))
        {
            if (std::smatch match; std::regex_match(line, match, option))
            {
                ++options;
                BOOST_TEST(tested.count(match[1]) == 1U, program << " --" << match[1]);
                tested.insert("ns3::cran::" + match[2].str());
            }
        }
        BOOST_TEST(options > 5);
    }
    for (const auto& [path, value] : ListDefaults())
    {
        BOOST_TEST((tested.count(path) == 1 || path.rfind("ns3::cran::", 0) != 0), path);
    }
}

BOOST_AUTO_TEST_SUITE_END()
