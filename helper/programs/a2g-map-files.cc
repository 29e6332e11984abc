// SPDX-License-Identifier: MIT

#include "a2g-map-files.h"

#include "ns3/cran-error.h"
#include "ns3/cran-table-writer.h"

#include <functional>
#include <nlohmann/json.hpp>

namespace ns3::cran
{

namespace
{

using GeoJson = nlohmann::json;

GeoJson
ToPosition(double longitudeDeg, double latitudeDeg, double heightMetres)
{
    return {std::rint(longitudeDeg * 1e6) / 1e6,
            std::rint(latitudeDeg * 1e6) / 1e6,
            std::rint(heightMetres * 10) / 10};
}

/// Writes a FeatureCollection, one feature at a time.
void
WriteFeatures(const std::string& path,
              std::size_t count,
              const std::function<void(std::size_t, GeoJson&)>& fill)
{
    OutputFile file(path, Existing::REPLACE);
    file.Write(R"({"type":"FeatureCollection","features":[)");
    for (std::size_t n = 0; n < count; ++n)
    {
        GeoJson feature{{"type", "Feature"}};
        fill(n, feature);
        file.Write((n > 0 ? ",\n" : "\n") +
                   feature.dump(-1, ' ', false, GeoJson::error_handler_t::replace));
    }
    file.Write("\n]}\n");
    file.Close();
}

/// @return a flight's line, at most a point every 10 s, and cut at the 180th meridian as RFC 7946
/// asks
GeoJson
ToLine(const Flight& flight)
{
    GeoJson lines = GeoJson::array({GeoJson::array()});
    const TrackPoint* last = nullptr;
    for (const TrackPoint& point : flight.points)
    {
        if (last != nullptr && point.unixSeconds < last->unixSeconds + 10 &&
            &point != &flight.points.back())
        {
            continue;
        }
        const double east = std::remainder(point.longitudeDeg, 360);
        if (const double before = last != nullptr ? std::remainder(last->longitudeDeg, 360) : east;
            last != nullptr && std::abs(east - before) > 180)
        {
            const double edge = std::copysign(180.0, before);
            const double part =
                edge == before ? 0 : (edge - before) / std::remainder(east - before, 360);
            const double north = last->latitudeDeg + part * (point.latitudeDeg - last->latitudeDeg);
            lines.back().push_back(ToPosition(edge, north, point.altitudeMetres));
            lines.push_back(GeoJson::array({ToPosition(-edge, north, point.altitudeMetres)}));
        }
        lines.back().push_back(ToPosition(east, point.latitudeDeg, point.altitudeMetres));
        last = &point;
    }
    return {{"type", lines.size() > 1 ? "MultiLineString" : "LineString"},
            {"coordinates", lines.size() > 1 ? lines : lines[0]}};
}

double
GetBearingDeg(const Panel& panel)
{
    return 90 - panel.azimuthDeg - 360 * std::floor((90 - panel.azimuthDeg) / 360);
}

} // namespace

void
WriteSites(const A2gPlan& plan, const std::string& folder)
{
    std::string header = "site,name,latitude_deg,longitude_deg,elevation_m";
    for (int sector = 0; sector < plan.CountSectors(); ++sector)
    {
        header += Concat(",sector", sector, "_azimuth_deg,sector", sector, "_tilt_deg");
    }
    TableWriter table(folder + "/sites.csv", header, Existing::REPLACE);
    WriteFeatures(folder + "/sites.geojson",
                  plan.sites.size(),
                  [&](std::size_t n, GeoJson& feature) {
                      const auto [north, east, height] = plan.sites[n];
                      feature["geometry"] = {
                          {"type", "Point"},
                          {"coordinates", ToPosition(std::remainder(east, 360), north, height)}};
                      GeoJson& properties = feature["properties"] = {{"site", n},
                                                                     {"name", plan.siteNames.at(n)},
                                                                     {"elevation_m", height}};
                      table.Cell(n);
                      table.Cell(plan.siteNames[n]);
                      for (const double value : {north, east, height})
                      {
                          table.Cell(value);
                      }
                      for (int sector = 0; sector < plan.CountSectors(); ++sector)
                      {
                          const Panel panel = plan.GetPanel(int(n), sector);
                          properties[Concat("sector", sector, "_azimuth_deg")] =
                              GetBearingDeg(panel);
                          properties[Concat("sector", sector, "_tilt_deg")] = panel.tiltDeg;
                          table.Cell(GetBearingDeg(panel));
                          table.Cell(panel.tiltDeg);
                      }
                      table.EndRow();
                  });
    table.Close();
}

void
WriteTracks(const std::vector<Flight>& flights,
            const std::vector<std::map<std::string, double>>& figures,
            const std::string& folder)
{
    WriteFeatures(folder + "/tracks.geojson", flights.size(), [&](std::size_t n, GeoJson& feature) {
        feature["geometry"] = ToLine(flights[n]);
        GeoJson& properties = feature["properties"] =
            figures.empty() ? GeoJson::object() : GeoJson(figures[n]);
        properties["flight"] = flights[n].name;
        properties["departure_unix_s"] = flights[n].points[0].unixSeconds;
    });
}

} // namespace ns3::cran
