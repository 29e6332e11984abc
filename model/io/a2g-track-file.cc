// SPDX-License-Identifier: MIT

#include "a2g-track-file.h"

#include "a2g-flight-builder.h"
#include "a2g-track-text.h"
#include "cran-date-time.h"
#include "cran-table-reader.h"

#include "ns3/cran-text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace ns3::cran
{

namespace
{

/// Turns the rows of any of the layouts into reports in seconds and metres.
class TrackRowReader
{
  public:
    enum Layout
    {
        OPENSKY,
        TRAFFIC,
        FLIGHTRADAR
    };

    TrackRowReader(const std::string& name, std::string_view text)
        : table(name,
                text,
                {{"time", "icao24", "lat", "lon"},
                 {"timestamp", "icao24", "latitude", "longitude", "altitude"},
                 {"Timestamp", "Callsign", "Position", "Altitude"}}),
          layout(Layout(table.GetLayout())),
          aircraft(table.GetColumn(layout == FLIGHTRADAR ? "callsign" : "icao24")),
          m_time(table.GetColumn(layout == OPENSKY ? "time" : "timestamp")),
          m_latitude(table.GetColumn(
              std::array<const char*, 3>{"lat", "latitude", "position"}.at(layout))),
          m_longitude(table.GetColumn(
              std::array<const char*, 3>{"lon", "longitude", "position"}.at(layout))),
          m_altitude(table.FindColumn(layout == OPENSKY ? "baroaltitude" : "altitude")),
          m_geoAltitude(table.FindColumn("geoaltitude")),
          m_onGround(table.FindColumn("onground")),
          m_updated(layout == OPENSKY ? table.FindColumn("lastposupdate") : std::nullopt)
    {
        if (!m_altitude && !m_geoAltitude)
        {
            throw Error(name, " has OpenSky's columns, but neither baroaltitude nor geoaltitude");
        }
    }

    /// @return why the current row is of no use; null if the report has been filled
    const char* Read(TrackReport& report)
    {
        const std::optional<double> time = ReadTime(m_time);
        const std::optional<double> updated = m_updated ? ReadTime(*m_updated) : std::nullopt;
        if (!time)
        {
            return "no time";
        }
        // The other layouts hold the barometric altitude, so it comes first here too.
        std::optional<double> altitude = m_altitude ? table.FindNumber(*m_altitude) : std::nullopt;
        if (altitude && layout != OPENSKY && table.MayBeThousands(*m_altitude))
        {
            throw table.Refuse(
                "the altitude ",
                Quote(table.GetText(*m_altitude)),
                " could be feet or thousands of feet; save it without a thousands separator");
        }
        if (!altitude && m_geoAltitude)
        {
            altitude = table.FindNumber(*m_geoAltitude);
        }
        const std::optional<bool> onGround = ReadOnGround();
        report = {{updated.value_or(*time),
                   0,
                   0,
                   altitude.value_or(0) * (layout == OPENSKY ? 1 : FOOT_METRES)},
                  onGround.value_or(altitude && *altitude <= 0),
                  updated.has_value(),
                  updated && *time - *updated > 1,
                  onGround.has_value()};
        if (report.onGround)
        {
            report.point.unixSeconds = *time;
            return nullptr;
        }
        if (!ReadPosition(report.point))
        {
            return "no position";
        }
        if (!altitude)
        {
            return "no altitude";
        }
        if (!(std::abs(report.point.latitudeDeg) <= 90 &&
              std::abs(report.point.longitudeDeg) <= 360))
        {
            return "position out of range";
        }
        return report.point.altitudeMetres <= 25000 ? nullptr : TOO_HIGH;
    }

    static constexpr const char* TOO_HIGH = "altitude above 25 km";

    TableReader table;
    const Layout layout;
    const std::size_t aircraft;

  private:
    std::optional<double> ReadTime(std::size_t column)
    {
        const std::string_view text = table.GetText(column);
        if (text.find(':') != std::string_view::npos)
        {
            const std::optional<double> seconds = ParseDateTime(text);
            if (!seconds)
            {
                throw table.Refuse("the time ",
                                   Quote(text),
                                   " is not a date, or its day could be its month; write it like "
                                   "2024-03-01 12:00:05");
            }
            return seconds;
        }
        const std::optional<double> number = table.FindNumber(column);
        if (!number)
        {
            return std::nullopt;
        }
        // The layout gives the unit, unless only the other unit puts the date in 2000 to 2100.
        const auto isRecent = [](double seconds) { return seconds > 946e6 && seconds < 4103e6; };
        const bool milliseconds =
            isRecent(*number / 1000) || (layout == TRAFFIC && !isRecent(*number));
        const double seconds = milliseconds ? *number / 1000 : *number;
        if (!(seconds >= 0 && seconds < 4103e6))
        {
            throw table.Refuse("the time ",
                               Quote(text),
                               " is neither Unix seconds nor Unix milliseconds");
        }
        return seconds;
    }

    std::optional<bool> ReadOnGround() const
    {
        const std::string flag = m_onGround ? ToLower(table.GetText(*m_onGround)) : "";
        for (const char* no : {"false", "0", "0.0", "f", "no"})
        {
            if (flag == no)
            {
                return false;
            }
        }
        for (const char* unknown : {"", "nan", "na", "n/a", "null", "none"})
        {
            if (flag == unknown)
            {
                return std::nullopt;
            }
        }
        for (const char* yes : {"true", "1", "1.0", "t", "yes"})
        {
            if (flag == yes)
            {
                return true;
            }
        }
        throw table.Refuse("onground is ", Quote(flag), "; it must be true or false");
    }

    bool ReadPosition(TrackPoint& point)
    {
        if (layout != FLIGHTRADAR)
        {
            const std::optional<double> latitude = table.FindNumber(m_latitude);
            const std::optional<double> longitude = table.FindNumber(m_longitude);
            point.latitudeDeg = latitude.value_or(0);
            point.longitudeDeg = longitude.value_or(0);
            return latitude && longitude;
        }
        const std::string_view pair = table.GetText(m_latitude);
        if (pair.empty() || pair == ",")
        {
            return false;
        }
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos || comma != pair.rfind(','))
        {
            throw table.Refuse("Position is ", Quote(pair), "; it must be like \"48.35,11.78\"");
        }
        point.latitudeDeg = table.ToNumber(pair.substr(0, comma), m_latitude);
        point.longitudeDeg = table.ToNumber(pair.substr(comma + 1), m_latitude);
        return true;
    }

    std::size_t m_time;
    std::size_t m_latitude;
    std::size_t m_longitude;
    std::optional<std::size_t> m_altitude;
    std::optional<std::size_t> m_geoAltitude;
    std::optional<std::size_t> m_onGround;
    std::optional<std::size_t> m_updated;
};

using ReportsByAircraft = std::unordered_map<std::string, std::vector<TrackReport>>;

/// A callsign may change in flight. Only rows that cannot be one aircraft's stay apart.
void
JoinIfOneTrack(ReportsByAircraft& reports, double maxGapSeconds)
{
    std::vector<TrackReport> all;
    std::pair<std::size_t, std::string> commonest;
    for (const auto& [callsign, list] : reports)
    {
        all.insert(all.end(), list.begin(), list.end());
        commonest = std::max(commonest, {list.size(), callsign});
    }
    TrackSet trial;
    std::vector<TrackReport> copy = all;
    AddFlights("", copy, maxGapSeconds, trial);
    if (trial.flights.size() == 1 &&
        20 * (trial.skipped[CONFLICTING_ROWS] + trial.skipped[JUMPING_ROWS]) <= all.size())
    {
        reports = {{commonest.second, all}};
    }
}

} // namespace

TrackSet
ParseTracks(const std::string& name, std::string_view text, double maxGapSeconds)
{
    const std::optional<std::string> unpacked = UnpackTracks(name, text);
    TrackRowReader reader(name, unpacked ? *unpacked : text);
    TrackSet set;
    set.layout =
        std::array<const char*, 3>{"OpenSky", "traffic", "Flightradar24"}.at(reader.layout);
    ReportsByAircraft reports;
    // A Flightradar24 export is one flight, whose callsign may be blank at times.
    const bool single = reader.layout == TrackRowReader::FLIGHTRADAR;
    std::string callsign;
    while (reader.table.Next())
    {
        ++set.rows;
        const std::string_view cell = reader.table.GetText(reader.aircraft);
        if (single && !cell.empty() && cell != callsign)
        {
            if (auto unnamed = reports.extract(""))
            {
                reports[std::string(cell)] = std::move(unnamed.mapped());
            }
            callsign = cell;
        }
        TrackReport report{};
        if (const char* reason = cell.empty() && !single ? "no icao24" : reader.Read(report))
        {
            ++set.skipped[reason];
        }
        else
        {
            reports[single ? callsign : ToLower(cell)].push_back(report);
        }
    }
    if (single && reports.size() > 1)
    {
        JoinIfOneTrack(reports, maxGapSeconds);
    }
    for (auto& [aircraft, list] : reports)
    {
        AddFlights(aircraft.empty() ? "flight" : aircraft, list, maxGapSeconds, set);
    }
    std::sort(set.flights.begin(), set.flights.end(), [](const Flight& a, const Flight& b) {
        return std::tie(a.points[0].unixSeconds, a.name) <
               std::tie(b.points[0].unixSeconds, b.name);
    });

    const auto many = [&set](const char* reason, double share) {
        return set.skipped.count(reason) > 0 &&
               double(set.skipped[reason]) > std::max(5.0, share * double(set.rows));
    };
    if (many(TrackRowReader::TOO_HIGH, 0.2))
    {
        throw Error(name,
                    " has many altitudes above 25 km; the ",
                    set.layout,
                    " layout takes them in ",
                    reader.layout == TrackRowReader::OPENSKY ? "metres" : "feet");
    }
    if (many(CONFLICTING_ROWS, 0.5))
    {
        throw Error(name,
                    " puts its aircraft in several places at one time; a spreadsheet may have "
                    "rounded the times, so save them with all their digits");
    }
    if (set.flights.empty())
    {
        throw Error(name,
                    " has no aircraft with two positions in the air at most ",
                    maxGapSeconds,
                    " s apart; ",
                    DescribeSkipped(set.rows, set.skipped));
    }
    if (std::all_of(set.flights.begin(), set.flights.end(), [](const Flight& flight) {
            return flight.GetSeconds() < 1;
        }))
    {
        throw Error(name,
                    " has no flight of even a second; if its times are a spreadsheet's counts of "
                    "days, format them as dates");
    }
    return set;
}

std::string
DescribeSkipped(std::size_t rows, const std::map<std::string, std::size_t>& skipped)
{
    std::vector<std::string> parts;
    std::size_t total = 0;
    for (const auto& [reason, count] : skipped)
    {
        parts.push_back(Concat(count, " ", reason));
        total += count;
    }
    return Concat("skipped ",
                  total,
                  " of ",
                  rows,
                  " rows",
                  total > 0 ? " (" + Join(parts, ", ") + ")" : "");
}

} // namespace ns3::cran
