// SPDX-License-Identifier: MIT

#include "cran-comparison-options.h"

#include "cran-uplink-options.h"

#include "ns3/cran-array-options.h"
#include "ns3/cran-association.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-cell-free.h"
#include "ns3/cran-csi-model.h"
#include "ns3/cran-defaults.h"
#include "ns3/cran-error.h"
#include "ns3/cran-link-adaptation.h"
#include "ns3/cran-local-scattering-channel-model.h"
#include "ns3/cran-quantiser.h"
#include "ns3/cran-scheduler.h"
#include "ns3/cran-text.h"
#include "ns3/cran-type-lookup.h"

#include <array>

namespace ns3::cran
{

namespace
{

constexpr std::array<Shorthand, 25> SHORTHANDS{{
    {"coherenceTime",
     "ChannelModel::CoherenceTime",
     "how long scatterers, or one problem of a file, last"},
    {"csiPeriod", "CsiModel::Period", "the time between CSI measurements"},
    {"csiDelay", "CsiModel::Delay", "from a measurement until it can be used"},
    {"csiErrorDb", "CsiModel::ErrorDb", "the CSI error relative to a link's mean gain"},
    {"controllerLatency", "BeamformingController::Latency", "the time that a decision takes"},
    {"harq", "LinkAdaptation::MaxRetransmissions", "HARQ retransmissions of a block"},
    {"rlc", "UeNetDevice::RlcMode", "um drops a block that HARQ gives up, and am sends it again"},
    {"subbands",
     "ChannelModel::Subbands",
     "points in frequency; under --profile=realistic a physical channel has one for every four "
     "resource blocks"},
    {"bundle", "RadioNetwork::Bundle", "how many sub-bands share one precoder"},
    {"targetBler", "NrLinkAdaptation::TargetBler", "the outer loop's target under nr"},
    {"maxUes", "UeScheduler::MaxUes", "the most UEs in a slot"},
    {"fronthaulRate",
     "FronthaulLink::DataRate",
     "each link's capacity as a rate, in place of --capacity"},
    {"fronthaulLatency", "FronthaulLink::Latency", "each link's delay"},
    {"fronthaulJitter", "FronthaulLink::Jitter", "each block's random extra delay, at most"},
    {"timingAdvance", "RadioNetwork::TimingAdvance", "the time that a block has to cross its link"},
    {"antennas", "AccessPoint::Antennas", "antennas of each AP"},
    {"bandwidth", "RadioNetwork::Bandwidth", "like 100MHz"},
    {"frequency", "RayChannelModel::Frequency", "the carrier, like 3.5GHz"},
    {"apHeight", "ChannelModel::ApHeight", "in metres"},
    {"ueHeight", "ChannelModel::UeHeight", "in metres"},
    {"sequence",
     "FileChannelModel::Sequence",
     "with --channels: auto, unrelated drops, or a series over which CSI ages"},
    {"noiseFigureDb",
     "UeNetDevice::NoiseFigureDb",
     "the UEs' noise figure, under a physical channel"},
    {"scenario",
     "Tr38901ChannelModel::Scenario",
     "under --channel=tr38901: UMi-StreetCanyon, UMa, RMa, ..."},
    {"pilots", "CsiModel::Pilots", "estimate the channels from so many orthogonal pilots"},
    {"powerLimit",
     "RadioNetwork::PowerLimit",
     "antenna, or ap to let an AP's antennas share its power"},
}};

constexpr std::array<std::array<const char*, 2>, 11> REALISTIC{{{"coherenceTime", "200ms"},
                                                                {"csiPeriod", "5ms"},
                                                                {"csiDelay", "1ms"},
                                                                {"csiErrorDb", "-25"},
                                                                {"controllerLatency", "250us"},
                                                                {"rlc", "am"},
                                                                {"fronthaulLatency", "100us"},
                                                                {"scheduler", "pf"},
                                                                {"linkAdaptation", "nr"},
                                                                {"quantiser", "bfp"},
                                                                {"speed", "3km/h"}}};

TypeId
FindQuantiser(const std::string& name)
{
    return FindType(Quantiser::GetTypeId(), "Quantiser", name);
}

} // namespace

ComparisonOptions::ComparisonOptions(const std::string& program)
    : Options(program,
              "Compares beamforming controllers in packets, on the same channels and "
              "arrivals.\nA list in any option or attribute is swept. The same command resumes a "
              "campaign, and one with more values or runs adds to it.")
{
    Add("controllers",
        "any of mrt, rzf, wmmse, dilearn, learned, unrolled, multivariate, unrolled-multivariate, "
        "p-mmse, lp-mmse, mr, max-min, TypeId names, or like wmmse[Restarts=4]",
        "wmmse,rzf,mrt");
    Add("aps", "the number of APs", Concat(DEFAULT_APS));
    Add("ues", "the number of UEs", Concat(DEFAULT_UES));
    Add("snrDb",
        "each AP's power over the noise; a physical channel takes --txPowerDbm",
        Concat(DEFAULT_POWER_DB));
    Add("capacity", "each link's capacity in bit/symbol, or inf", Concat(DEFAULT_CAPACITY));
    Add("capacityPerAntenna", "the same for each antenna, in place of --capacity");
    Add("runs", "runs at each point, with RngRun counting up, or auto; with --channels, 1", "5");
    Add("precision",
        "under --runs=auto: half the 95% interval of each paired difference from the first "
        "controller, in percent of that one's mean, or in the metric's unit",
        "1%");
    Add("maxRuns", "under --runs=auto: the most at a point", "1000");
    Add("metric",
        "the column of runs.csv that --runs=auto and the report's finding go by; by default the "
        "goodput");
    AddFlag("plots", "also write the report, and save its figures in the output's folder plots");
    Add("duration", "of a run", "2s");
    Add("warmUp",
        "simulated before that and left out of rates and delays; by default one for all points: 1s "
        "if a queue or loop has to settle at any");
    Add("traffic", "udp, tcp, ftp or fullbuffer", "fullbuffer");
    Add("rate",
        "the offered rate for each UE under --traffic=udp, ftp or tcp; without it tcp sends "
        "all that it can",
        "10Mbps");
    Add("packetSize",
        "payload bytes of a UDP packet, or if given of a TCP segment",
        Concat(DEFAULT_PACKET_BYTES));
    Add("activeUes", "only so many UEs have traffic");
    AddFlag("ipv6", "use IPv6");
    Add("output", "the results folder; without it the table is only printed");
    AddFlag("traces", "write each run's packets, slots and fronthaul blocks");
    AddFlag("saveChannels", "write each run's true channels, for --channels or for training");
    AddFlag("pcap", "write each run's captures");
    Add("jobs", "runs at a time on each rank; by default one for each core");
    Add("runTimeout", "the wall-clock time after which a run fails, like 60s; by default none");
    Add("weights", "list of files from cran-train, at most one for each learned controller");
    Add("channels", "replay this channel file, one problem in each coherence time");
    AddArrayOptions(*this);
    Add("channel",
        "without --channels: one-ring, or in physical units path-loss, tr38901 or local-scattering",
        "one-ring");
    Add("lossModel", "an ns-3 PropagationLossModel for --channel=path-loss");
    Add("txPowerDbm",
        "each AP's power, under a physical channel or for a file of physical gains",
        Concat(DEFAULT_POWER_DB));
    Add("gains",
        "a file ap,ue,gain_db of mean gains in place of a loss model, which sets the sizes");
    Add("layout",
        "disc, square, grid (APs in rows over the square), or a file kind,x_m,y_m[,z_m][,cluster], "
        "which sets the sizes",
        "disc");
    Add("radius",
        "of the disc in which nodes are dropped, or half the square's side, in metres; not for a "
        "channel file",
        Concat(DEFAULT_RADIUS_METRES));
    Add("wrap", "the side of a square that repeats without edges, like 1km; 0 for none");
    Add("association", "cluster, user-centric, or a TypeId name", "cluster");
    Add("speed", "the UEs' speed, in m/s or like 30km/h; not for a channel file", "0");
    Add("clusters", "split the APs into so many clusters", "1");
    Add("profile",
        "paper; realistic: stale CSI, walking UEs, sub-bands, NR, RLC AM, pf, bfp, latencies; or "
        "cell-free: the textbook's 100 APs of 4 antennas and 40 UEs",
        "paper");
    Add("scheduler",
        "sum-rate, pf, queue-weighted, round-robin or a TypeId name; it and the other parts take "
        "attributes, as in pf[MaxUes=4]",
        "sum-rate");
    Add("linkAdaptation", "shannon or nr", "shannon");
    Add("csiPredictor", "none, wiener, or the TypeId name of a CsiModel", "none");
    Add("quantiser", "gaussian, uniform, bfp, which rounds, or bfp-truncating", "gaussian");
    Add("fronthaul",
        "ideal, or ethernet: real packets through one switch with a shared trunk",
        "ideal");
    Add("trunkRate",
        "that trunk's rate under --fronthaul=ethernet; by default 10Gbps, or four times "
        "the need");
    Add("crossLoad", "the share of that trunk that bursts of other traffic take", "0");
    Add("linkCapacities", "one capacity for each link, in bit/symbol or like 200Mbps");
    Add("failures", "links that go down, each as AP:START:END, like 0:1s:1.5s");
    for (const Shorthand& shorthand : SHORTHANDS)
    {
        shorthand.AddTo(*this);
    }
    AddUplinkOptions(*this);
}

void
ComparisonOptions::TakeProfile()
{
    if (HasProfile("realistic"))
    {
        for (const auto& [option, value] : REALISTIC)
        {
            SetInitial(option, value);
        }
    }
    if (HasProfile("cell-free"))
    {
        TakeCellFreeValues();
    }
}

void
ComparisonOptions::TakeCellFreeValues()
{
    SetInitial("controllers", Concat(CellFreeSystem::CONTROLLER, ",lp-mmse,mr"));
    SetInitial("aps", "100");
    SetInitial("ues", "40");
    SetInitial("channel", CellFreeSystem::CHANNEL);
    SetInitial("association", CellFreeSystem::ASSOCIATION);
    SetInitial("layout", "square");
    SetInitial("radius", FormatNumber(CellFreeSystem::SIDE_METRES / 2));
    std::map<std::string, std::string> options{{"AccessPoint::TxPowerDbm", "txPowerDbm"},
                                               {"FronthaulLink::Capacity", "capacity"},
                                               {"RadioNetwork::Uplink", "uplink"}};
    for (const Shorthand& shorthand : SHORTHANDS)
    {
        options[shorthand.attribute] = shorthand.option;
    }
    for (const auto& [type, name, value] : CellFreeSystem::ATTRIBUTES)
    {
        SetInitial(options.at(Concat(type, "::", name)), value);
    }
}

bool
ComparisonOptions::HasProfile(const std::string& profile) const
{
    return GetChoice("profile", {"paper", "realistic", "cell-free"}) == profile;
}

bool
ComparisonOptions::HasEither(const std::string& option, const std::string& attribute) const
{
    return Has(option) || Has(AttributePath(attribute));
}

std::string
ComparisonOptions::GetChannel() const
{
    if (!Has("channel") && HasEither("scenario", "Tr38901ChannelModel::Scenario"))
    {
        return "tr38901";
    }
    const bool physical = HasEither("lossModel", "PathLossChannelModel::LossModel") ||
                          (HasEither("gains", "ChannelModel::Gains") && !HasProfile("cell-free"));
    return !Has("channel") && physical ? "path-loss" : Get("channel");
}

std::string
ComparisonOptions::GetEither(const std::string& option, const std::string& attribute) const
{
    const std::string path = AttributePath(attribute);
    Exclude(option, path);
    NoteTaken(path);
    return Has(path) ? GetGiven().at(path) : Get(option);
}

/// A network has one type of each of these parts, so what its brackets give becomes the default.
void
ComparisonOptions::ExpandBrackets()
{
    const std::map<std::string, std::function<TypeId(const std::string&)>> parts{
        {"scheduler", UeScheduler::Find},
        {"linkAdaptation", LinkAdaptation::Find},
        {"csiPredictor", CsiModel::Find},
        {"association", Association::Find},
        {"channel", ChannelModel::Find},
        {"quantiser", FindQuantiser}};
    for (const auto& [option, find] : parts)
    {
        const std::string text = Has(option) ? GetGiven().at(option) : "";
        for (const auto& [name, value] : ListBracketed(text))
        {
            Give(option, text.substr(0, text.find('[')));
            const auto [owner, index] = FindDeclaration(find(GetGiven().at(option)), name);
            const std::string path = owner.GetAttributeFullName(index);
            if (Has(path))
            {
                throw Error(path, " is given twice, once in --", option, "=", text);
            }
            Give(path, value);
        }
    }
}

void
ComparisonOptions::SetDefaults()
{
    TakeProfile();
    ExpandBrackets();
    ApplyAttributes();
    const bool local = !Has("channels") &&
                       ChannelModel::Find(GetChannel()) == LocalScatteringChannelModel::GetTypeId();
    for (Shorthand shorthand : SHORTHANDS)
    {
        if (local && shorthand.option == std::string("frequency"))
        {
            shorthand.attribute = "LocalScatteringChannelModel::Frequency";
        }
        shorthand.Apply(*this);
    }
    const std::string quantiser = AttributePath("FronthaulLink::Quantiser");
    Exclude("quantiser", quantiser);
    const std::string label = Has(quantiser) ? "--" + quantiser : "--quantiser";
    const std::string name = Has(quantiser) ? GetGiven().at(quantiser) : Get("quantiser");
    SetDefault(quantiser,
               FindQuantiser(name).GetName(),
               Has(quantiser) || Has("quantiser") ? label : "");
}

} // namespace ns3::cran
