// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-site-file.h"
#include "ns3/a2g-track-file.h"
#include "ns3/cran-text.h"

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(a2g_tracks)

const std::string OPENSKY = "time,icao24,lat,lon,onground,baroaltitude,geoaltitude,lastposupdate\n";

BOOST_AUTO_TEST_CASE(EveryLayoutAndTimeUnitGivesTheSameFlight)
{
    const std::string traffic = "timestamp,icao24,latitude,longitude,altitude\n";
    for (
        const std::string& text :
        {OPENSKY + "1711368000,abc,48,11,False,3048,3100,1711368000\n1711368010,abc,48,11.03,"
                   "False,,3048,\n",
         OPENSKY + "1711368000000,abc,48,11,0,3048,,\n1711368010000,abc,48,11.03,0,3048,,\n",
         traffic + "2024-03-25 12:00:00+00:00,abc,48,11,10000\n2024-03-25 "
                   "12:00:10+00:00,ABC,48,11.03,10000\n",
         traffic + "1711368010000,abc,48,11.03,10000\n1711368000000,abc,48,11,10000\n",
         traffic + "1711368000,abc,48,11,10000\n1711368010,abc,48,11.03,10000\n",
         std::string(
             R"([{"timestamp":1711368000000,"icao24":"abc","latitude":48,"longitude":11,"altitude":1e4,"x":[{}]},)"
             R"({"timestamp":"2024-03-25T12:00:10.000Z","icao24":"abc","latitude":48,"longitude":11.03,"altitude":10000,"onground":null}])"),
         std::string("Timestamp,UTC,Callsign,Position,Altitude\n1711368000,x,,\"48,11\","
                     "10000\n1711368010,x,abc,\"48,11.03\",10000\n")})
    {
        const TrackSet set = ParseTracks("test", text);
        BOOST_TEST_REQUIRE(set.flights.size() == 1U, text);
        const Flight& flight = set.flights[0];
        BOOST_TEST((flight.name == "abc" && flight.points[0].unixSeconds == 1711368000 &&
                    flight.GetSeconds() == 10 && flight.points[1].longitudeDeg == 11.03),
                   text);
        BOOST_TEST(flight.points[0].altitudeMetres == 3048, boost::test_tools::tolerance(1e-12));
        BOOST_TEST(flight.points[1].altitudeMetres == 3048, boost::test_tools::tolerance(1e-12));
    }
}

BOOST_AUTO_TEST_CASE(EveryRowIsFlownOrCounted)
{
    const TrackSet set = ParseTracks(
        "test",
        OPENSKY + "120,a,0,-179.99,False,9000,,120\n" // across the 180th meridian, and out of order
                  "100,a,0,179.97,False,9000,,100\n"
                  "100,a,0,179.97,False,9000,,100\n"
                  "110,a,0,179.97,False,9000,,100\n"
                  "130,a,30,30,False,9000,,130\n"
                  "140,a,0,-179.95,False,9000,,140\n"
                  "150,a,,,False,9000,,\n"
                  "160,a,0,-179.9,False,,,160\n"
                  "9000,a,0,170,False,9000,,9000\n"
                  "9010,a,0,170.02,False,9000,,9010\n"
                  "9020,a,0,170.04,True,,,9020\n"
                  "105,b,5,5,False,9000,,105\n"
                  ",c,5,5,False,9000,,\n");
    BOOST_TEST_REQUIRE(set.flights.size() == 2U);
    BOOST_TEST((set.flights[0].GetSeconds() == 40 && set.flights[1].name == "a-2" &&
                set.flights[1].GetSeconds() == 10));
    BOOST_TEST(DescribeSkipped(set.rows, set.skipped) ==
               "skipped 8 of 13 rows (1 impossible jump, 1 lone position, 1 no altitude, 1 no "
               "position, 1 no time, 1 on the ground, 1 repeated, 1 stale position)");
}

BOOST_AUTO_TEST_CASE(GlitchesAndANewCallsignLeaveOneFlight)
{
    std::string text = "Timestamp,Callsign,Position,Altitude\n";
    for (int n = 0; n <= 100; ++n)
    {
        text += Concat(5 * n,
                       n / 10 == 5 ? ",DLH1A,\"" : ",DLH1,\"",
                       n == 20 || n == 21 ? 0 : 48,
                       ",",
                       0.01 * n,
                       "\",",
                       n == 70 ? 100 : 35000,
                       "\n");
    }
    const TrackSet set = ParseTracks("f", text);
    BOOST_TEST((set.flights.size() == 1 && set.flights[0].name == "DLH1" &&
                set.flights[0].GetSeconds() == 500 && set.skipped.at("impossible jump") == 3));
}

BOOST_AUTO_TEST_CASE(TaxiingIsNotFlightWithoutAColumnThatSaysSo)
{
    // It taxis for 100 s, runs for 30 s, flies for 200 s, and lands the same way.
    std::string text = "time,icao24,lat,lon,baroaltitude\n";
    std::string told = "time,icao24,lat,lon,baroaltitude,onground\n";
    double metres = 0;
    for (int time = 0; time <= 460; time += 10)
    {
        const int fromEnd = std::min(time, 460 - time);
        metres += std::min(time, 470 - time) <= 100 ? 80 : 700;
        const std::string row =
            Concat(time, ",a,", 48 + metres / 111e3, ",11,", 450 + 8 * std::max(0, fromEnd - 130));
        text += row + "\n";
        told += row + ",false\n";
    }
    const TrackSet set = ParseTracks("f", text);
    BOOST_TEST((set.flights.size() == 1 && set.flights[0].points[0].unixSeconds == 140 &&
                set.flights[0].GetSeconds() == 180));
    BOOST_TEST(ParseTracks("f", told).flights[0].GetSeconds() == 460);
    // A helicopter that slows down in level flight goes further than any runway.
    std::string level = "time,icao24,lat,lon,baroaltitude\n";
    for (int time = 0; time <= 400; time += 10)
    {
        metres += time / 50 == 4 ? 100 : 600;
        level += Concat(time, ",a,", 48 + metres / 111e3, ",11,2500\n");
    }
    BOOST_TEST(ParseTracks("f", level).flights[0].GetSeconds() == 400);
}

BOOST_AUTO_TEST_CASE(GzipGivesTheSameFlightsOrIsRefused)
{
    const TestFolder folder;
    folder.Put("a", "time,icao24,lat,lon,baroaltitude\n0,a,48,11,9000\n");
    folder.Put("b", "10,a,48,11.03,9000\n");
    const std::string bytes = folder.Run("gzip -c a b").out;
    BOOST_TEST(ParseTracks("f", bytes).flights[0].GetSeconds() == 10);
    folder.Put("blank", std::string(1 << 20, '\n'));
    BOOST_TEST(ParseTracks("f", folder.Run("gzip -c a blank b").out).flights[0].GetSeconds() == 10);
    CHECK_REFUSED(ParseTracks("f", bytes.substr(0, bytes.size() - 3)), "cut short");
    CHECK_REFUSED(ParseTracks("f", R"({"timestamp":{"0":1}})"), "no list of records");
}

BOOST_AUTO_TEST_CASE(WrongLayoutsAndUnitsAreRefused)
{
    CHECK_REFUSED(ParseTracks("f", "Timestamp;Callsign;Position;Altitude\n1;X;48.1,11.2;36.000\n"),
                  "thousands");
    CHECK_REFUSED(
        ParseTracks(
            "f",
            "time,icao24,lat,lon,baroaltitude\n45366.41,a,48,11,9000\n45366.42,a,48,11,9000\n"),
        "counts of days");
    CHECK_REFUSED(ParseTracks("f", "t,x,y\n1,2,3\n"),
                  "time,icao24,lat,lon or timestamp,icao24,latitude,longitude,altitude or "
                  "Timestamp,Callsign,Position,Altitude");
    std::string feet = OPENSKY;
    std::string rounded = OPENSKY;
    for (int n = 0; n < 20; ++n)
    {
        feet += Concat(n, ",a,0,", n * 0.001, ",False,35000,,\n");
        rounded += Concat("1.71E+09,a,0,", n * 0.001, ",False,9000,,\n");
    }
    CHECK_REFUSED(ParseTracks("f", feet), "takes them in metres");
    CHECK_REFUSED(ParseTracks("f", rounded), "rounded the times");
    CHECK_REFUSED(ParseTracks("f", OPENSKY + "1711368000000000000,a,0,0,False,9000,,\n"),
                  "neither Unix seconds");
    CHECK_REFUSED(ParseTracks("f", OPENSKY + "1,a,0,0,maybe,9000,,\n"), "onground");
}

BOOST_AUTO_TEST_CASE(SitesTakeFeetAndGaps)
{
    const SiteList list =
        ParseSites("f",
                   "\"id\",\"name\",\"latitude_deg\",\"longitude_deg\",\"elevation_ft\"\n1,\"Hill, "
                   "\"\"North\"\"\",48,11,1000\n2,,49,11,\n3,x,,,\n4,y,48,11,5\n");
    BOOST_TEST_REQUIRE(list.sites.size() == 2U);
    BOOST_TEST(list.sites[0].name == "Hill, \"North\"");
    BOOST_TEST(list.sites[0].elevationMetres == 304.8, boost::test_tools::tolerance(1e-12));
    BOOST_TEST(DescribeSkipped(list.rows, list.skipped) ==
               "skipped 2 of 4 rows (1 no position, 1 repeated)");
    CHECK_REFUSED(ParseSites("f", "latitude_deg,longitude_deg\n100,0\n"), "not a latitude");
    CHECK_REFUSED(ParseSites("f", "latitude_deg,longitude_deg,elevation\n1,0,5\n"),
                  "without a unit");
}

BOOST_AUTO_TEST_SUITE_END()
