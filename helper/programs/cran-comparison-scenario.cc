// SPDX-License-Identifier: MIT

#include "cran-comparison-scenario.h"

#include "cran-comparison-inputs.h"
#include "cran-scenario-placement.h"

#include "ns3/cran-array-options.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-csi-model.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-loss-model.h"
#include "ns3/cran-nr-numerology.h"
#include "ns3/cran-path-loss-channel-model.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-radio-network.h"
#include "ns3/cran-text.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/propagation-loss-model.h"

namespace ns3::cran
{

namespace
{

void
SetLossModel(const ComparisonOptions& options)
{
    const auto model =
        ReadFactory(options.Get("lossModel"), [](const std::string& name) {
            return FindType(PropagationLossModel::GetTypeId(), "PropagationLossModel", name);
        }).Create();
    // The model follows the carrier, unless the user has set its own parameter.
    const double carrier = GetDefaultNumber(AttributePath("RayChannelModel::Frequency"));
    DoubleValue metres(1);
    model->GetAttributeFailSafe("ReferenceDistance", metres);
    model->GetAttributeFailSafe("Distance0", metres);
    for (const auto& [name, value] : {std::pair("Frequency", carrier),
                                      {"ReferenceLoss", FreeSpaceLossDb(carrier, metres.Get())}})
    {
        DoubleValue own;
        if (model->GetAttributeFailSafe(name, own) &&
            options.Get("lossModel").find(Concat(name, "=")) == std::string::npos &&
            !HasNewDefault(Concat(model->GetInstanceTypeId().GetName(), "::", name)))
        {
            model->SetAttribute(name, DoubleValue(value));
        }
    }
    options.Exclude("lossModel", AttributePath("PathLossChannelModel::LossModel"));
    const auto [owner, index] = FindDeclaration(PathLossChannelModel::GetTypeId(), "LossModel");
    SetWatchedDefault(owner, index, Create<PointerValue>(model), "--lossModel");
}

/// @return the TypeId name of the channel model that the options ask for
std::string
ChooseChannel(const ComparisonOptions& options)
{
    if (options.Has("lossModel"))
    {
        SetLossModel(options);
    }
    const auto channel = CreateDerived<ChannelModel>(ChannelModel::Find(options.GetChannel()));
    if (channel->IsSteered())
    {
        throw Error("--channel=",
                    options.Get("channel"),
                    " needs sectors; use a2g-plan or a2g-fly");
    }

    if (DynamicCast<FileChannelModel>(channel))
    {
        throw Error("name a channel file with --channels=FILE");
    }
    return channel->GetInstanceTypeId().GetName();
}

/// The realistic profile has four resource blocks to a sub-band on a physical channel.
void
ChooseSubbands(const ComparisonOptions& options, const std::string& channel)
{
    const std::string path = AttributePath("ChannelModel::Subbands");
    const TypeId type = ChannelModel::Find(channel);
    const TypeId physical = PathLossChannelModel::GetTypeId();
    if (options.HasProfile("realistic") && !HasNewDefault(path) &&
        (type == physical || type.IsChildOf(physical)))
    {
        const uint32_t blocks = CountResourceBlocks(
            GetDefaultNumber(AttributePath("RadioNetwork::Bandwidth")),
            Seconds(GetDefaultNumber(AttributePath("RadioNetwork::SlotDuration"))));
        SetDefault(path, std::to_string((blocks + 3) / 4), "");
    }
}

/// @return the side that the user gave the wrapped square, if any
std::optional<double>
ReadWrap(const ComparisonOptions& options)
{
    if (!options.HasEither("wrap", "ChannelModel::Wrap"))
    {
        return std::nullopt;
    }
    const std::string text = options.GetEither("wrap", "ChannelModel::Wrap");
    return ParseNumber(text) ? ReadNumber("--wrap", text, 0, 1e7)
                             : ReadLength("--wrap", text, 0, 1e7);
}

void
ReadGeometry(const ComparisonOptions& options, Scenario& scenario)
{
    std::optional<double> wrap = ReadWrap(options);
    const std::string layout =
        !options.Has("layout") && wrap > 0 ? "square" : options.Get("layout");
    scenario.shape = ToLower(layout);
    if (!IsShape(layout))
    {
        scenario.layout = ReadLayoutOnce(layout);
    }
    const bool disc = scenario.shape == "disc";
    const bool wrapsItself =
        !wrap && !disc && options.HasProfile("cell-free") && CreateChannel(scenario)->CanWrap();
    if (disc || wrapsItself || (!scenario.layout && !(wrap > 0)))
    {
        scenario.radiusMetres =
            ReadNumber("--radius", options.GetEither("radius", "ChannelModel::DropRadius"), 0, 1e6);
    }
    wrap = wrapsItself ? 2 * scenario.radiusMetres : wrap.value_or(0);
    if (*wrap > 0)
    {
        const Rectangle bounds = scenario.layout
                                     ? FindBounds(*scenario.layout)
                                     : Rectangle(0, disc ? 2 * scenario.radiusMetres : 0, 0, 0);
        if (const double span = std::max(bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin);
            span > *wrap)
        {
            throw Error("the layout spans ",
                        span,
                        " m, more than the wrapped square's ",
                        *wrap,
                        " m; give --wrap a longer side, or 0");
        }
        if (scenario.layout && wrapsItself)
        {
            options.Note(Concat("The layout repeats every ",
                                *wrap,
                                " m, as the profile's does; --wrap=0 ends that."));
        }
        scenario.radiusMetres = disc ? scenario.radiusMetres : *wrap / 2;
        SetDefault(AttributePath("ChannelModel::Wrap"),
                   FormatNumber(*wrap),
                   options.Has("wrap") ? "--wrap" : "");
    }
    if (options.HasEither("gains", "ChannelModel::Gains"))
    {
        const std::string path = AttributePath("ChannelModel::Gains");
        options.Exclude("gains", path);
        scenario.gains =
            ReadGainsOnce(options.Has(path) ? options.GetGiven().at(path) : options.Get("gains"));
    }
}

TrafficSpec
ReadTraffic(const ComparisonOptions& options)
{
    TrafficSpec traffic;
    traffic.kind = ToTrafficKind(options.Get("traffic"));
    traffic.stop = ReadTime("--duration", options.Get("duration"), 1e-3, 1e6);
    // Larger packets would be fragmented by IP.
    const int mtu = int(GetDefaultNumber(AttributePath("CranNetDevice::Mtu")));
    const int room = mtu - int(GetIpHeaderBytes(options.GetFlag("ipv6")));
    if (traffic.kind != TrafficKind::TCP)
    {
        traffic.packetBytes = options.GetWhole("packetSize", 1, room - int(UDP_HEADER_BYTES));
    }
    else if (options.Has("packetSize"))
    {
        options.Exclude("packetSize", "ns3::TcpSocket::SegmentSize");
        traffic.packetBytes = options.GetWhole("packetSize", 1, room - int(TCP_HEADER_BYTES));
        SetDefault("ns3::TcpSocket::SegmentSize", std::to_string(traffic.packetBytes), "");
    }
    return traffic;
}

std::vector<Scenario::Failure>
ReadFailures(const ComparisonOptions& options, Time duration)
{
    std::vector<Scenario::Failure> failures;
    for (const std::string& text : options.GetList("failures"))
    {
        const std::vector<std::string> parts = Split(text, ':');
        if (parts.size() < 2 || parts.size() > 3)
        {
            throw Error("--failures has ",
                        Quote(text),
                        "; write AP:START:END or AP:START, like 0:1s:1.5s");
        }
        const Time start = ReadTime("--failures", parts[1], 0, duration.GetSeconds());
        failures.push_back({uint32_t(ReadWhole("--failures", parts[0], 0, MAX_STREAMS)),
                            start,
                            parts.size() == 3
                                ? ReadTime("--failures", parts[2], start.GetSeconds(), 1e7)
                                : Seconds(1e7)});
    }
    return failures;
}

} // namespace

Scenario
ReadCommonScenario(const ComparisonOptions& options)
{
    Scenario scenario;
    scenario.scheduler = UeScheduler::Find(options.Get("scheduler")).GetName();
    scenario.linkAdaptation = LinkAdaptation::Find(options.Get("linkAdaptation")).GetName();
    scenario.csi = CsiModel::Find(options.Get("csiPredictor")).GetName();
    if (options.Has("channels"))
    {
        scenario.channels = ReadChannelsOnce(options.Get("channels"), ReadArrayChoice(options));
        if (scenario.channels->seconds > 0 &&
            !options.HasEither("coherenceTime", "ChannelModel::CoherenceTime"))
        {
            SetDefault(AttributePath("ChannelModel::CoherenceTime"),
                       FormatNumber(scenario.channels->seconds) + "s",
                       "");
        }
        scenario.physicalFile = options.Has("txPowerDbm") ||
                                options.HasEither("noiseFigureDb", "UeNetDevice::NoiseFigureDb");
    }
    else
    {
        scenario.channel = ChooseChannel(options);
        ChooseSubbands(options, scenario.channel);
        ReadGeometry(options, scenario);
    }
    if (options.Has("fronthaulRate"))
    {
        ReadRate("--fronthaulRate", options.Get("fronthaulRate"), 1, 1e15);
    }
    scenario.ethernet = options.GetChoice("fronthaul", {"ideal", "ethernet"}) == "ethernet";
    scenario.traffic = ReadTraffic(options);
    scenario.use = ApplyUplinkOptions(options, scenario.traffic.kind);
    for (const char* option :
         {"capacity", "failures", "fronthaul", "linkAdaptation", "quantiser", "scheduler"})
    {
        if (!scenario.use.packets.downlink && !scenario.use.radio && options.Has(option))
        {
            throw Error("--", option, " would have no effect here: the pipe passes by the radio");
        }
    }
    scenario.association = Association::Find(options.Get("association")).GetName();
    scenario.ipv6 = options.GetFlag("ipv6");
    scenario.failures = ReadFailures(options, scenario.traffic.stop);
    return scenario;
}

} // namespace ns3::cran
