// SPDX-License-Identifier: MIT

#include "cran-uplink-options.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-radio-network.h"
#include "ns3/cran-shorthand.h"
#include "ns3/cran-text.h"
#include "ns3/cran-ue-net-device.h"

namespace ns3::cran
{

namespace
{

constexpr std::array<Shorthand, 5> UPLINK_SHORTHANDS{{
    {"uplink",
     "RadioNetwork::Uplink",
     "pipe, or radio, which a --direction with the uplink implies"},
    {"uplinkShare",
     "RadioNetwork::UplinkShare",
     "a radio uplink's share of the slots; by default 0.5"},
    {"powerControl",
     "RadioNetwork::PowerControl",
     "the exponent of its fractional power control, from 0 to 1"},
    {"uePowerDbm",
     "UeNetDevice::TxPowerDbm",
     "the most that a UE sends; by default 20, 40 for an aircraft, and --snrDb under a normalised "
     "channel"},
    {"apNoiseFigureDb", "AccessPoint::NoiseFigureDb", "the APs' noise figure; by default the UEs'"},
}};

} // namespace

void
AddUplinkOptions(Options& options)
{
    options.Add("direction", "of the traffic: downlink, uplink or both", "downlink");
    options.Add("combiner",
                "what receives a radio uplink: mmse, p-mmse, lp-mmse, mr or a TypeId name",
                "p-mmse");
    for (const Shorthand& shorthand : UPLINK_SHORTHANDS)
    {
        shorthand.AddTo(options);
    }
}

UplinkUse
ApplyUplinkOptions(const Options& options, TrafficKind kind)
{
    const std::string direction =
        ChooseWord("--direction", options.Get("direction"), {"downlink", "uplink", "both"});
    UplinkUse use;
    use.traffic = {direction != "uplink", direction != "downlink"};
    use.packets = kind == TrafficKind::TCP ? ByDirection<bool>{true, true} : use.traffic;
    const std::string path = AttributePath("RadioNetwork::Uplink");
    if (use.traffic.uplink && !options.Has(path))
    {
        SetDefault(path, "radio", "");
    }
    for (const Shorthand& shorthand : UPLINK_SHORTHANDS)
    {
        shorthand.Apply(options);
    }
    use.radio = ChooseWord("--uplink", GetDefaultText(path), {"pipe", "radio"}) == "radio";
    const double share = GetDefaultNumber(AttributePath("RadioNetwork::UplinkShare"));
    if (use.radio && ((share == 0 && use.packets.uplink) || (share == 1 && use.packets.downlink)))
    {
        throw Error("--uplinkShare=",
                    share,
                    " leaves no slots for the ",
                    share == 0 ? "uplink" : "downlink",
                    kind == TrafficKind::TCP ? ", which TCP needs for its data or acknowledgements"
                                             : ", which --direction asks for");
    }
    return use;
}

void
UplinkUse::NoteUnused() const
{
    if (!packets.uplink)
    {
        const std::string reason =
            "nothing is sent back; that takes --traffic=tcp or a --direction with the uplink";
        cran::NoteUnused(UeNetDevice::GetTypeId(),
                         {"UplinkRate", "UplinkDelay", "UplinkQueuePackets"},
                         reason);
        cran::NoteUnused(RadioNetwork::GetTypeId(), {"PowerControl"}, reason);
        if (GetDefaultNumber(AttributePath("CsiModel::Pilots")) == 0)
        {
            cran::NoteUnused(UeNetDevice::GetTypeId(), {"TxPowerDbm"}, reason);
            cran::NoteUnused(AccessPoint::GetTypeId(), {"NoiseFigureDb"}, reason);
        }
    }
    if (!packets.downlink)
    {
        const std::string reason = "there is no downlink traffic";
        cran::NoteUnused(UeNetDevice::GetTypeId(), {"DownlinkQueueSize"}, reason);
        cran::NoteUnused(RadioNetwork::GetTypeId(), {"Bundle", "PowerLimit"}, reason);
        if (GetDefaultNumber(AttributePath("AccessPoint::NoiseFigureDb")) >= 0)
        {
            cran::NoteUnused(UeNetDevice::GetTypeId(), {"NoiseFigureDb"}, reason);
        }
    }
}

} // namespace ns3::cran
