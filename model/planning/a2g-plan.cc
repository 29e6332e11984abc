// SPDX-License-Identifier: MIT

#include "a2g-plan.h"

#include "ns3/a2g-loss-table.h"
#include "ns3/cran-error.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::cran
{

namespace
{

/// Version 2 adds terrain, a table of losses and bearings. A plan without them stays at 1.
constexpr int PLAN_VERSION = 2;

constexpr std::array<std::pair<const char*, std::optional<double> A2gPlan::*>, 9> PLAN_FIGURES{
    {{"predicted_mbps", &A2gPlan::predictedMbps},
     {"verified_mbps", &A2gPlan::verifiedMbps},
     {"packet_level_mbps", &A2gPlan::packetLevelMbps},
     {"packet_level_s", &A2gPlan::packetLevelSeconds},
     {"same_aircraft_mbps", &A2gPlan::sameAircraftMbps},
     {"surrogate_p95_error_mbps", &A2gPlan::surrogateP95ErrorMbps},
     {"peak_utilisation", &A2gPlan::peakUtilisation},
     {"unserved_share", &A2gPlan::unservedShare},
     {"files_per_aircraft", &A2gPlan::filesPerAircraft}}};

void
ReadPlanFields(const nlohmann::json& json, A2gPlan& plan)
{
    const auto read = [&json](const char* key, auto& value) {
        if (json.contains(key) && !json[key].is_null())
        {
            json[key].get_to(value);
        }
    };
    if (const double version = json.value("format_version", 1.0);
        version != 1 && version != PLAN_VERSION)
    {
        throw Error("it has format version ",
                    json["format_version"].dump(),
                    " and this release reads versions up to ",
                    PLAN_VERSION);
    }
    json.at("tilts_deg").get_to(plan.config.tiltsDeg);
    if (json.at("sectors") != plan.CountSectors())
    {
        throw Error("it has ",
                    plan.CountSectors(),
                    " tilts for ",
                    json["sectors"].dump(),
                    " sectors");
    }
    plan.config.isdMetres = json.at("isd_m").is_null() ? 0 : json["isd_m"].get<double>();
    read("load_mbps", plan.config.loadMbps);
    read("percentile", plan.percentile);
    read("packet_level_cooperation", plan.packetLevelCooperation);
    read("external_data", plan.externalData);
    read("site_tilts_deg", plan.siteTiltsDeg);
    read("site_azimuths_deg", plan.siteBearingsDeg);
    read("site_names", plan.siteNames);
    read("terrain", plan.terrain);
    std::vector<double> interval;
    read("packet_level_interval_mbps", interval);
    if (interval.size() == 2)
    {
        plan.packetLevelIntervalMbps = {interval[0], interval[1]};
    }
    std::vector<LossTable::Row> losses;
    read("loss_table", losses);
    if (!losses.empty())
    {
        plan.system.lossTable = std::make_shared<LossTable>(losses);
    }
    std::vector<std::array<double, 3>> sites;
    read("sites", sites);
    for (const auto& site : sites)
    {
        plan.sites.push_back({site[0], site[1], site[2]});
    }
    for (const auto& [key, member] : PLAN_FIGURES)
    {
        if (json.contains(key) && !json[key].is_null())
        {
            plan.*member = json[key].get<double>();
        }
    }
    plan.dataSetCalls = int(std::clamp(json.value("data_set_calls", 0.0), 0.0, 2e9));
    plan.searchCalls = int(std::clamp(json.value("search_calls", 0.0), 0.0, 2e9));
    std::map<std::string, double> system;
    read("system", system);
    for (const A2gSystem::Field& field : A2gSystem::ListFields())
    {
        if (const auto entry = system.extract(field.name))
        {
            plan.system.*field.member = entry.mapped();
        }
    }
    if (!system.empty())
    {
        throw Error("its system has the unknown parameter ", system.begin()->first);
    }
}

} // namespace

double
A2gPlan::GetTilt(int site, int sector) const
{
    return siteTiltsDeg.empty() ? config.tiltsDeg.at(sector)
                                : siteTiltsDeg.at(site * CountSectors() + sector);
}

Panel
A2gPlan::GetPanel(int site, int sector) const
{
    return system.GetPanel(sector,
                           CountSectors(),
                           GetTilt(site, sector),
                           siteBearingsDeg.empty() ? std::nullopt
                                                   : std::optional(siteBearingsDeg.at(site)));
}

void
A2gPlan::Validate() const
{
    system.Validate();
    if (CountSectors() < 1 || CountSectors() > MAX_SECTORS)
    {
        throw Error("a site must have from 1 to ", MAX_SECTORS, " sectors, each with a tilt");
    }
    if (sites.empty() &&
        !(config.isdMetres >= MIN_ISD_METRES && config.isdMetres <= MAX_ISD_METRES))
    {
        throw Error("the ISD is ",
                    config.isdMetres,
                    " m; it must be from ",
                    MIN_ISD_METRES,
                    " to ",
                    MAX_ISD_METRES);
    }
    if (!siteTiltsDeg.empty() && siteTiltsDeg.size() != sites.size() * CountSectors())
    {
        throw Error("there are ",
                    siteTiltsDeg.size(),
                    " site tilts for ",
                    sites.size(),
                    " sites of ",
                    CountSectors(),
                    " sectors");
    }
    for (const std::size_t count :
         {siteBearingsDeg.size(), siteNames.size(), horizons ? horizons->size() : 0})
    {
        if (count != 0 && count != sites.size())
        {
            throw Error("there are ",
                        count,
                        " azimuths, names or horizons for ",
                        sites.size(),
                        " sites");
        }
    }
    if (sites.empty() && !terrain.empty())
    {
        throw Error("terrain needs real sites");
    }
    for (const auto* tilts : {&config.tiltsDeg, &siteTiltsDeg})
    {
        for (const double tilt : *tilts)
        {
            if (!(tilt >= 0 && tilt <= MAX_TILT_DEG))
            {
                throw Error("a tilt is ",
                            tilt,
                            "; it must be from 0 to 90 degrees above the horizon");
            }
        }
    }
    for (const GeoPoint& site : sites)
    {
        if (!(std::abs(site.latitudeDeg) <= 90 && std::abs(site.longitudeDeg) <= 360 &&
              std::abs(site.heightMetres) < 1e4))
        {
            throw Error("a site's latitude, longitude or height is out of range");
        }
    }
    if (!(config.loadMbps > 0 && config.loadMbps < 1e9))
    {
        throw Error("the load is ", config.loadMbps, " Mbit/s; it must be positive");
    }
    if (!(percentile >= 0 && percentile <= 100))
    {
        throw Error("the percentile is ", percentile, "; it must be from 0 to 100");
    }
}

std::string
A2gPlan::ToJson() const
{
    using Json = nlohmann::ordered_json;
    const bool plain = terrain.empty() && !system.lossTable && siteBearingsDeg.empty();
    Json json{{"format_version", plain ? 1 : PLAN_VERSION},
              {"sectors", CountSectors()},
              {"isd_m", config.isdMetres > 0 ? Json(config.isdMetres) : Json()},
              {"tilts_deg", config.tiltsDeg},
              {"load_mbps", config.loadMbps},
              {"percentile", percentile}};
    for (const auto& [key, member] : PLAN_FIGURES)
    {
        json[key] = this->*member ? Json(*(this->*member)) : Json();
    }
    json["packet_level_interval_mbps"] =
        packetLevelIntervalMbps ? Json(*packetLevelIntervalMbps) : Json();
    json["packet_level_cooperation"] =
        packetLevelCooperation.empty() ? Json() : Json(packetLevelCooperation);
    json["external_data"] = externalData;
    json["data_set_calls"] = dataSetCalls;
    json["search_calls"] = searchCalls;
    for (const GeoPoint& site : sites)
    {
        json["sites"].push_back({site.latitudeDeg, site.longitudeDeg, site.heightMetres});
    }
    if (!siteTiltsDeg.empty())
    {
        json["site_tilts_deg"] = siteTiltsDeg;
    }
    if (!siteBearingsDeg.empty())
    {
        json["site_azimuths_deg"] = siteBearingsDeg;
    }
    if (!siteNames.empty())
    {
        json["site_names"] = siteNames;
    }
    if (!terrain.empty())
    {
        json["terrain"] = terrain;
    }
    for (const A2gSystem::Field& field : A2gSystem::ListFields())
    {
        json["system"][field.name] = system.*field.member;
    }
    if (system.lossTable)
    {
        json["loss_table"] = system.lossTable->GetRows();
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

A2gPlan
A2gPlan::FromJson(const std::string& name, std::string_view text)
{
    A2gPlan plan;
    try
    {
        // The depth limit keeps a hostile file from overflowing the stack when a value is printed.
        const auto shallow = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
            return depth < 8;
        };
        ReadPlanFields(nlohmann::json::parse(text, shallow), plan);
        plan.Validate();
    }
    catch (const std::exception& error)
    {
        throw Error("cannot use the plan ", name, ": ", error.what());
    }
    return plan;
}

} // namespace ns3::cran
