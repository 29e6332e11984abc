// SPDX-License-Identifier: MIT

#include "a2g-options.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-units.h"

#include <iostream>

namespace ns3::cran
{

void
AddA2gOptions(Options& options)
{
    options.Add("output", "the results folder");
    options.Add("sectors", "of a site", Concat(DEFAULT_SECTORS));
    options.Add("isd", "the distance between sites, 20km to 160km");
    options.Add("tilts", "one for each sector, 0 to 90 degrees above the horizon");
    options.Add("sites",
                "real sites: latitude_deg,longitude_deg[,name,elevation_m or elevation_ft]");
    options.Add("tracks",
                "flights: OpenSky state vectors, an export of Flightradar24, or of traffic as a "
                "table or JSON; also in gzip");
    options.Add("terrain",
                "around real sites: SRTM tiles, zipped or not, a GeoTIFF, or a folder of them");
    options.Add("lossTable", "distance_km,altitude_m,loss_db, in place of free space");
    options.Add("maxGap",
                "a longer gap in a track of --tracks ends a flight",
                Concat(DEFAULT_MAX_GAP_SECONDS, "s"));
    options.Add(
        "rate",
        "offered to each aircraft of --tracks, unless its buffer is kept full or --load is given",
        "1Mbps");
    options.Add("controller",
                "in packets, let clusters of sectors transmit jointly under this controller");
    options.Add("capacity",
                "with --controller, each sector's fronthaul in bit/symbol, or inf",
                Concat(DEFAULT_CAPACITY));
    options.Add("clusterSize",
                "with --controller, the sectors in a cluster; by default those of three sites");
    options.Add("scheduler",
                "in packets: round-robin, pf, queue-weighted or sum-rate",
                "round-robin");
}

void
ApplyRadioOptions(const Options& options, int sectors, A2gScenarioHelper& helper)
{
    helper.GetRadioHelper().SetScheduler(options.Get("scheduler"));
    if (!options.Has("controller"))
    {
        return;
    }
    const ObjectFactory controller =
        ReadFactory(options.Get("controller"), BeamformingController::Find);
    const int size =
        options.Has("clusterSize") ? options.GetWhole("clusterSize", 1, MAX_STREAMS) : 3 * sectors;
    controller.Create<BeamformingController>()->Prepare(size, size);
    if (options.Has("capacity"))
    {
        Watch("ns3::cran::FronthaulLink::Capacity", "--capacity");
    }
    helper.SetCooperation(controller, options.GetNumber("capacity", 0, INF), size);
}

std::vector<double>
ReadTilts(const Options& options)
{
    std::vector<double> tilts;
    for (const std::string& text : options.GetList("tilts"))
    {
        tilts.push_back(ReadNumber("--tilts", text, 0, MAX_TILT_DEG));
    }
    return tilts;
}

double
ReadIsd(const Options& options)
{
    return ReadLength("--isd", options.Get("isd"), MIN_ISD_METRES, MAX_ISD_METRES);
}

TrackSet
LoadTracks(const Options& options)
{
    const std::string& path = options.Require("tracks");
    TrackSet tracks =
        ParseTracks(path,
                    ReadInputFile(path),
                    ReadTime("--maxGap", options.Get("maxGap"), 1, 3600).GetSeconds());
    std::cout << "Tracks: " << tracks.flights.size() << " flights in the " << tracks.layout
              << " layout; " << DescribeSkipped(tracks.rows, tracks.skipped) << std::endl;
    return tracks;
}

NamedSites
NumberSites(std::vector<GeoPoint> places, bool onTerrain)
{
    NamedSites sites{std::move(places), {}};
    for (GeoPoint& place : sites.places)
    {
        place.heightMetres = onTerrain && place.heightMetres == 0 ? NAN : place.heightMetres;
        sites.names.push_back(Concat("site", sites.names.size()));
    }
    return sites;
}

NamedSites
LoadSites(const Options& options, const std::string& option, bool onTerrain)
{
    const std::string text = ReadInputFile(options.Get(option));
    const SiteList list = ParseSites(options.Get(option), text);
    if (text.find("sector0_tilt_deg") != std::string::npos && !options.Has("plan"))
    {
        std::cout << "The azimuths and tilts in " << options.Get(option)
                  << " are not read; --plan gives those of a plan\n";
    }
    std::cout << "Sites: " << list.sites.size() << "; " << DescribeSkipped(list.rows, list.skipped)
              << (list.withoutElevation > 0
                      ? Concat("; ",
                               list.withoutElevation,
                               " have no elevation_m or elevation_ft, and ",
                               onTerrain ? "take the terrain's" : "stand at sea level")
                      : "")
              << std::endl;
    NamedSites sites;
    for (const SiteList::Site& site : list.sites)
    {
        sites.places.push_back({site.latitudeDeg,
                                site.longitudeDeg,
                                site.hasElevation || !onTerrain ? site.elevationMetres : NAN});
        sites.names.push_back(site.name);
    }
    return sites;
}

} // namespace ns3::cran
