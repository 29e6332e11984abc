// SPDX-License-Identifier: MIT

#include "cran-comparison-point.h"

#include "cran-comparison-scenario.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-learned-controllers.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-link-adaptation.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-radio-network.h"
#include "ns3/cran-text.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/string.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

double
GetCranDefault(const std::string& attribute)
{
    return GetDefaultNumber(AttributePath(attribute));
}

double
GetFronthaulSymbolRate(const Scenario& scenario)
{
    return CreateDerived<LinkAdaptation>(LinkAdaptation::Find(scenario.linkAdaptation))
        ->GetFronthaulSymbolRate(GetCranDefault("RadioNetwork::Bandwidth"),
                                 Seconds(GetCranDefault("RadioNetwork::SlotDuration")));
}

} // namespace

ComparisonPoint::ComparisonPoint(ComparisonOptions& options,
                                 const std::vector<std::string>& controllers)
    : m_options(options)
{
    options.SetDefaults();
    m_scenario = ReadCommonScenario(options);
    m_physical = !CreateChannel(m_scenario)->IsNormalised();
    ReadControllers(controllers);
    ReadSizes();
    ReadRadio();
    ReadCapacities();
    ChooseWarmUp();
    if (m_scenario.channels)
    {
        LeaveOutSeen();
    }
}

ComparisonRun
ComparisonPoint::MakeRun(const std::string& controller, const std::string& combiner) const
{
    ComparisonRun run{controller,
                      m_scenario.use.Combines() ? combiner : "",
                      m_physical,
                      m_scenario};
    run.scenario.controller = m_controllers.at(controller);
    if (!run.combiner.empty())
    {
        m_options.Get("combiner");
        run.scenario.combiner = ReadFactory(combiner, Combiner::Find);
    }
    return run;
}

void
ComparisonPoint::ReadControllers(const std::vector<std::string>& names)
{
    m_options.Get("controllers");
    std::set<std::string> learned;
    for (const std::string& text : names)
    {
        const TypeId type =
            (m_controllers[text] = ReadFactory(text, BeamformingController::Find)).GetTypeId();
        if (type.IsChildOf(NeuralController::GetTypeId()))
        {
            learned.insert(type.GetName());
        }
    }
    std::set<std::string> given;
    for (const std::string& path : m_options.GetList("weights"))
    {
        // With one candidate, a wrong or damaged file gets that controller's refusal.
        const std::string type =
            learned.size() == 1
                ? *learned.begin()
                : BeamformingController::Find(ToString(ReadLearnedKind(path))).GetName();
        if (learned.count(type) == 0 || !given.insert(type).second)
        {
            throw Error("--weights has ",
                        path,
                        ", for ",
                        type,
                        ", which is not among --controllers or has weights already");
        }
        m_options.Exclude("weights", type + "::Weights");
        const auto [owner, index] = FindDeclaration(TypeId::LookupByName(type), "Weights");
        SetWatchedDefault(owner, index, Create<StringValue>(path), "--weights");
    }
}

/// @return the number of APs or UEs: that of the files, which must agree, or else the option's
uint32_t
ComparisonPoint::ReadSize(const std::string& option,
                          const std::map<std::string, std::size_t>& inFiles,
                          int most) const
{
    const char* nodes = option == "aps" ? "APs" : "UEs";
    std::string text = m_options.Get(option);
    std::string source = m_options.Has(option) ? option : "";
    for (const auto& [file, size] : inFiles)
    {
        if (size == 0)
        {
            continue;
        }
        if (!source.empty() && ParseNumber(text) != double(size))
        {
            throw Error(m_options.Has(file) ? m_options.Get(file) : file,
                        " has ",
                        size,
                        " ",
                        nodes,
                        ", not the ",
                        text,
                        " of --",
                        source,
                        source == option ? "; leave out --aps and --ues" : "");
        }
        text = std::to_string(size);
        source = file;
    }
    const bool inFile = !source.empty() && source != option;
    return uint32_t(
        ReadWhole(inFile ? Concat("the number of ", nodes, " in --", source) : "--" + option,
                  text,
                  1,
                  most));
}

void
ComparisonPoint::ReadSizes()
{
    const auto antennas = int(GetCranDefault("AccessPoint::Antennas"));
    const auto& file = m_scenario.channels;
    const auto& layout = m_scenario.layout;
    const auto& gains = m_scenario.gains;
    if (file && file->aps % antennas != 0)
    {
        throw Error(m_options.Get("channels"),
                    " has ",
                    file->aps,
                    " AP antennas, which are no whole APs of ",
                    antennas,
                    " --antennas");
    }

    const uint32_t aps = m_scenario.aps = ReadSize("aps",
                                                   {{"channels", file ? file->aps / antennas : 0},
                                                    {"layout", layout ? layout->aps.size() : 0},
                                                    {"gains", gains ? gains->aps : 0}},
                                                   MAX_STREAMS);
    if (aps * antennas > MAX_STREAMS)
    {
        throw Error(aps,
                    " APs of ",
                    antennas,
                    " --antennas pass the limit of ",
                    MAX_STREAMS,
                    " AP antennas in a network");
    }
    m_scenario.ues = ReadSize("ues",
                              {{"channels", file ? file->ues : 0},
                               {"layout", layout ? layout->ues.size() : 0},
                               {"gains", gains ? gains->ues : 0}},
                              MAX_NETWORK_UES);
    m_scenario.activeUes =
        m_options.Has("activeUes") ? m_options.GetWhole("activeUes", 1, int(m_scenario.ues)) : 0;
    for (const Scenario::Failure& failure : m_scenario.failures)
    {
        ReadWhole("the AP in --failures", std::to_string(failure.ap), 0, aps - 1);
    }
    if (!layout || layout->clusters.empty())
    {
        const uint32_t clusters = m_scenario.clusters = m_options.GetWhole("clusters", 1, int(aps));
        m_clusterSizes = {aps / clusters, (aps + clusters - 1) / clusters};
        return;
    }
    m_scenario.clusters = *std::max_element(layout->clusters.begin(), layout->clusters.end()) + 1;
    std::vector<uint32_t> sizes(m_scenario.clusters);
    for (const uint32_t cluster : layout->clusters)
    {
        ++sizes[cluster];
    }
    m_clusterSizes = {sizes.begin(), sizes.end()};
}

void
ComparisonPoint::ReadRadio()
{
    const std::string power = m_physical ? "txPowerDbm" : "snrDb";
    const bool ofUes = !m_physical && !m_options.HasEither("uePowerDbm", "UeNetDevice::TxPowerDbm");
    const UplinkUse use = m_scenario.use;
    if (!use.packets.downlink && !(ofUes && use.radio) &&
        m_options.HasEither(power, "AccessPoint::TxPowerDbm"))
    {
        throw Error("--",
                    power,
                    " would have no effect here: there is no downlink traffic; a UE's power is "
                    "--uePowerDbm");
    }

    m_scenario.powerOfUes = ofUes;
    m_scenario.powerDb =
        ReadNumber("--" + power, m_options.GetEither(power, "AccessPoint::TxPowerDbm"), -300, 300);
    const TrafficKind kind = m_scenario.traffic.kind;
    if (kind == TrafficKind::TCP ? m_options.Has("rate") : kind != TrafficKind::FULL_BUFFER)
    {
        m_scenario.traffic.bitsPerSecond = ReadRate("--rate", m_options.Get("rate"), 1, 1e11);
    }
    if (!m_scenario.channels)
    {
        m_scenario.speedMps = ReadSpeed("--speed", m_options.Get("speed"), 1000);
    }
    if (m_scenario.speedMps > 0 && m_scenario.radiusMetres < 1)
    {
        throw Error("moving UEs need a --radius of at least 1");
    }
    if (m_scenario.ethernet)
    {
        m_scenario.trunkRate = m_options.Has("trunkRate")
                                   ? ReadRate("--trunkRate", m_options.Get("trunkRate"), 1e3, 1e13)
                                   : 0;
        m_scenario.crossLoad = m_options.GetNumber("crossLoad", 0, 2);
    }
}

void
ComparisonPoint::ReadCapacities()
{
    const std::vector<std::string> ways{"capacity",
                                        "capacityPerAntenna",
                                        "linkCapacities",
                                        "fronthaulRate",
                                        AttributePath("FronthaulLink::Capacity"),
                                        AttributePath("FronthaulLink::DataRate")};
    for (std::size_t n = 0; n < ways.size(); ++n)
    {
        for (std::size_t other = n + 1; other < ways.size(); ++other)
        {
            m_options.Exclude(ways[n], ways[other]);
        }
    }
    const bool each = m_options.Has("capacityPerAntenna");
    const std::string option = each ? "capacityPerAntenna" : "capacity";
    const double factor = each ? GetCranDefault("AccessPoint::Antennas") : 1;

    m_scenario.capacities = {
        factor *
        ReadNumber("--" + option, m_options.GetEither(option, "FronthaulLink::Capacity"), 0, INF)};
    if (!m_options.Has("linkCapacities"))
    {
        return;
    }
    m_scenario.capacities.clear();
    for (const std::string& text : m_options.GetList("linkCapacities"))
    {
        m_scenario.capacities.push_back(ParseNumber(text)
                                            ? ReadNumber("--linkCapacities", text, 0, INF)
                                            : ReadRate("--linkCapacities", text, 0, 1e15) /
                                                  GetFronthaulSymbolRate(m_scenario));
    }
    if (m_scenario.capacities.size() != m_scenario.aps)
    {
        throw Error("--linkCapacities has ",
                    m_scenario.capacities.size(),
                    " values for ",
                    m_scenario.aps,
                    " APs");
    }
}

/// It must not depend on the controller or the combiner, whose runs are paired. CheckSweep() gives
/// all points the longest of theirs, as the initial value of --warmUp.
void
ComparisonPoint::ChooseWarmUp()
{
    const TypeId scheduler = UeScheduler::Find(m_scenario.scheduler);
    const bool ages = GetCranDefault("CsiModel::Period") + GetCranDefault("CsiModel::Delay") > 0 &&
                      (m_scenario.speedMps > 0 || m_scenario.channels);
    // Below -50 dB the first report settles the margin.
    const bool settles =
        ages || GetCranDefault("CsiModel::ErrorDb") > -50 ||
        GetCranDefault("RadioNetwork::TimingAdvance") >= 0 || m_scenario.clusters > 1 ||
        m_scenario.traffic.kind != TrafficKind::FULL_BUFFER || m_scenario.crossLoad > 0 ||
        LinkAdaptation::Find(m_scenario.linkAdaptation) != ShannonLinkAdaptation::GetTypeId() ||
        (scheduler != SumRateScheduler::GetTypeId() &&
         scheduler != RoundRobinScheduler::GetTypeId());
    // Margins under pilots, and the statistics of local combiners, settle within a few hundred
    // slots.
    const double least =
        GetCranDefault("CsiModel::Pilots") > 0 || m_scenario.use.Combines() ? 0.2 : 0;
    m_scenario.warmUp = !m_options.Get("warmUp").empty()
                            ? ReadTime("--warmUp", m_options.Get("warmUp"), 0, 1e6)
                            : Seconds(settles ? 1 : least);
}

/// Leaves out the problems that any controller was trained on.
void
ComparisonPoint::LeaveOutSeen()
{
    m_seen.resize(m_scenario.channels->numbers.size());
    for (const auto& [name, factory] : m_controllers)
    {
        if (factory.GetTypeId().IsChildOf(NeuralController::GetTypeId()))
        {
            factory.Create<NeuralController>()->MarkSeen(m_options.Get("channels"),
                                                         *m_scenario.channels,
                                                         m_seen);
        }
    }
    const auto count = std::size_t(std::count(m_seen.begin(), m_seen.end(), true));
    if (count == m_seen.size())
    {
        throw Error("a controller was trained on every problem of ",
                    m_options.Get("channels"),
                    "; compare on others");
    }
    if (count > 0)
    {
        m_options.Note(Concat("A controller was trained on ",
                              count,
                              " of the file's problems, so all meet only the other ",
                              m_seen.size() - count,
                              "."));
        m_scenario.channels =
            std::make_shared<const ChannelSet>(m_scenario.channels->Without(m_seen));
    }
}

void
ComparisonPoint::Check() const
{
    const bool masked =
        CreateDerived<Association>(Association::Find(m_scenario.association))->HasMask();
    const auto antennas = int(GetCranDefault("AccessPoint::Antennas"));
    for (const auto& [name, factory] : m_controllers)
    {
        if (masked && m_scenario.use.packets.downlink)
        {
            factory.Create<BeamformingController>()->RequireMask();
        }
        for (const uint32_t aps : m_clusterSizes)
        {
            factory.Create<BeamformingController>()->Prepare(int(aps) * antennas,
                                                             int(m_scenario.ues));
        }
    }
    if (m_scenario.channels)
    {
        CheckFile();
    }
    CheckFronthaul();
    if (m_options.GetFlag("saveChannels"))
    {
        CheckSavedChannels();
    }
}

void
ComparisonPoint::CheckSavedChannels() const
{
    const double slot = GetCranDefault("RadioNetwork::SlotDuration");
    const double period = m_scenario.speedMps > 0
                              ? slot
                              : std::max(slot, GetCranDefault("ChannelModel::CoherenceTime"));
    const double subbands = m_scenario.channels
                                ? m_scenario.channels->subbands
                                : std::max(1.0, GetCranDefault("ChannelModel::Subbands"));
    const double problemBytes = sizeof(Complex) * subbands * m_scenario.aps *
                                GetCranDefault("AccessPoint::Antennas") * m_scenario.ues;
    const double seconds = (m_scenario.warmUp + m_scenario.traffic.stop).GetSeconds();
    if (std::floor(seconds / period + 1) * problemBytes >= MAX_FILE_BYTES)
    {
        throw Error("--saveChannels would pass the limit of ",
                    MAX_FILE_BYTES >> 30,
                    " GiB after ",
                    std::floor(MAX_FILE_BYTES / problemBytes) * period,
                    " s of a run, warm-up included; save those of a shorter one");
    }
}

void
ComparisonPoint::CheckFile() const
{
    const ChannelSet& channels = *m_scenario.channels;
    const double noise = m_physical ? NoiseMilliwatts(GetCranDefault("RadioNetwork::Bandwidth"),
                                                      GetCranDefault("UeNetDevice::NoiseFigureDb"))
                                    : 1;
    RequireChannelUnits(channels, FromDb(m_scenario.powerDb) / noise, !m_physical);
    const std::size_t count = channels.numbers.size();
    const double used = std::ceil(m_scenario.traffic.stop.GetSeconds() /
                                  GetCranDefault("ChannelModel::CoherenceTime"));
    m_options.Note(Concat(
        "Every run measures ",
        std::min(used, double(count)),
        " of ",
        count,
        " problems, from the first",
        HasNewDefault(AttributePath("FileChannelModel::Sequence")) || count == 1
            ? ""
            : Concat(", taken as ",
                     IsSeries(channels) ? "a series in time" : "unrelated drops",
                     " (--sequence)"),
        m_scenario.use.radio ? "; each direction meets those that hold in its own slots." : "."));
}

/// Shows what each antenna gets of a capacity, and refuses a point at which none gets a bit.
void
ComparisonPoint::CheckFronthaul() const
{
    std::vector<Ptr<FronthaulLink>> links;
    for (const double capacity :
         std::set(m_scenario.capacities.begin(), m_scenario.capacities.end()))
    {
        links.push_back(
            CreateObjectWithAttributes<FronthaulLink>("Capacity", DoubleValue(capacity)));
        links.back()->Start(GetFronthaulSymbolRate(m_scenario),
                            uint32_t(GetCranDefault("AccessPoint::Antennas")));
    }
    RequireAnyBit(links);
    for (const auto& link : links)
    {
        if (const double capacity = link->GetCapacity(); link->GetBitsPerPort() != capacity)
        {
            m_options.Note(Concat("Of ",
                                  capacity,
                                  " bit/symbol, each antenna uses ",
                                  FormatFixed(link->GetBitsPerPort(), 2),
                                  "."));
        }
    }
}

} // namespace ns3::cran
