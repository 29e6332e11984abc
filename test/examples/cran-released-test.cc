// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-plan.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_released)

/// Copies the files that release 0.1.0 wrote into a folder.
void
CopyReleased(const TestFolder& folder)
{
    folder.Run("cp -r " + ShellWord(CRAN_RELEASED) + "/0.1.0/* .");
}

BOOST_AUTO_TEST_CASE(WeightsGiveTheRatesThatTheyGave)
{
    const TestFolder folder;
    CopyReleased(folder);
    for (const std::string name : {"learned", "unrolled"})
    {
        const auto outcome = folder.Run(
            Concat("cran-solve --channels=channels.csv --overwrite --summary=now.csv --controller=",
                   name,
                   " --weights=",
                   name,
                   ".safetensors"));
        BOOST_TEST(ReadColumn(folder / "now.csv", "sum_rate") ==
                       ReadColumn(folder / (name + "-rates.csv"), "sum_rate"),
                   boost::test_tools::tolerance(1e-3) << boost::test_tools::per_element());
        BOOST_TEST(Contains(outcome.out, "over the 1 problems") == (name == "unrolled"));
    }
}

BOOST_AUTO_TEST_CASE(APlanItsSurrogateAndItsDataOpen)
{
    const TestFolder folder;
    CopyReleased(folder);
    const auto read = [&folder](const std::string& name) {
        return A2gPlan::FromJson(name, ReadFile(folder / (name + "/plan.json")));
    };
    const std::string plan = "a2g-plan --sectors=1 --isd=50km --duration=0s ";
    folder.Put(
        "t.csv",
        "time,icao24,lat,lon,baroaltitude\n1700000000,a,48,11,9000\n1700000002,a,48,11.006,9000\n");
    const auto outcome = folder.Run(
        Concat(plan,
               "--preset=paper --surrogate=plan/surrogate.safetensors --output=a && ",
               plan,
               "--preset=paper --dataset=plan/dataset.csv --output=b && ",
               plan,
               "--tilts=66.3 --output=c && ",
               "a2g-fly --plan=plan/plan.json --tracks=t.csv --output=f && cran-report plan"));
    BOOST_TEST(read("plan").config.tiltsDeg == std::vector{66.3});
    BOOST_TEST(std::abs(read("a").config.tiltsDeg[0] - 66.3) < 0.5);
    BOOST_TEST(Contains(ReadFile(folder / "b/plan.json"), "\"external_data\": false"));
    BOOST_TEST(Contains(outcome.out, "evaluator: 278.3"), outcome.out);
}

BOOST_AUTO_TEST_CASE(AResultsFolderOpensAndItsNumbersStand)
{
    const TestFolder folder;
    CopyReleased(folder);
    const std::string command =
        "cran-compare --controllers=wmmse,rzf --runs=2 --duration=50ms --output=";
    const std::string stored = ReadFile(folder / "comparison/runs.csv");
    folder.Run("cran-report comparison && " + command + "now");
    BOOST_TEST(Contains(ReadFile(folder / "comparison/report.html"), "473.57"));
    for (const char* column : {"goodput_mbps", "sum_rate", "jain"})
    {
        BOOST_TEST(ReadColumn(folder / "now/runs.csv", column) ==
                       ReadColumn(folder / "comparison/runs.csv", column),
                   boost::test_tools::tolerance(1e-3) << boost::test_tools::per_element());
    }
    folder.RunFailing(command + "comparison");
    BOOST_TEST(ReadFile(folder / "comparison/runs.csv") == stored);
}

BOOST_AUTO_TEST_CASE(SecondReleaseFilesGiveTheirResults, *boost::unit_test::tolerance(1e-3))
{
    const TestFolder folder;
    folder.Run("cp -r " + ShellWord(CRAN_RELEASED) + "/0.2.0/* .");
    // The saved channels have a shape that would need --axes in a file from elsewhere.
    folder.Run("cran-solve --channels=channels.npy --controller=unrolled "
               "--weights=unrolled.safetensors --summary=now.csv");
    BOOST_TEST(ReadColumn(folder / "now.csv", "sum_rate") ==
                   ReadColumn(folder / "unrolled-rates.csv", "sum_rate"),
               boost::test_tools::per_element());
    BOOST_TEST(
        CompareColumn(folder, "--controllers=rzf --channels=channels.npy --duration=20ms").at(0) ==
        ReadColumn(folder / "comparison/runs.csv", "goodput_mbps").at(0));
    BOOST_TEST(
        Contains(folder.Run("cran-report comparison && cat comparison/report.html").out, "253.92"));
    folder.Run("a2g-fly --plan=plan.json --tracks=tracks.csv --output=flown");
    BOOST_TEST(ReadColumn(folder / "flown/flights.csv", "median_sinr_db").at(0) ==
               ReadColumn(folder / "flights.csv", "median_sinr_db").at(0));
}

BOOST_AUTO_TEST_SUITE_END()
