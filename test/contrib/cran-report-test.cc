// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-file.h"

#include <filesystem>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_report)

BOOST_AUTO_TEST_CASE(IntervalsMatchHandCalculationAndLabelsStayText)
{
    const TestFolder folder;
    const std::string name = "'.system('touch hacked').'<i>`touch hacked`%n";
    // a: mean 12, s = 2, t(2) = 4.303. The differences are 1, 2, 3 in run order, and run 4 has no
    // pair.
    folder.Put(name + "/runs.csv",
               Concat("controller,run,goodput_mbps\na,1,10\na,2,12\na,3,14\n",
                      name,
                      ",3,17\n",
                      name,
                      ",1,11\n",
                      name,
                      ",2,14\n",
                      name,
                      ",4,14\n"));
    folder.Run(
        "cran-report \\'* --plots=p && cd p && gnuplot *.gp && ! grep '<i>' *.svg && ! ls hacked");
    const std::string page = ReadFile(folder / (name + "/report.html"));
    BOOST_TEST(Contains(page, "<td>3</td><td>12.00 ± 4.97</td>"));
    BOOST_TEST(Contains(page, "<td>4</td><td>14.00 ± 3.90</td>"));
    BOOST_TEST(Contains(page, "<td>3</td><td>2.00 ± 2.48</td>"));
    BOOST_TEST(Contains(page, "14.00 ± 3.90 Mbit/s, but 3 paired runs do not tell it from a."));
    BOOST_TEST((!Contains(page, "<i>") && !Contains(page, "<script") && !Contains(page, "src=")));
    BOOST_TEST(!std::filesystem::exists(folder / "hacked"));
    const std::string libraries = folder.Run("ldd \"$(command -v cran-report)\"").out;
    BOOST_TEST((Contains(libraries, "libstdc++") && !Contains(libraries, "libns3")), libraries);
}

BOOST_AUTO_TEST_CASE(ADamagedManifestIsRefusedByName)
{
    const TestFolder folder;
    folder.Put("o/runs.csv", "controller,run,goodput_mbps\na,1,10\n");
    for (const char* text : {R"({"format_version":"1"})", R"({"options":{"aps":6}})", "{"})
    {
        folder.Put("o/manifest.json", text);
        const auto outcome = folder.RunFailing("cran-report o");
        BOOST_TEST(Contains(outcome.err, "o/manifest.json is damaged"), outcome.err);
    }
}

BOOST_AUTO_TEST_CASE(ASweepWithTracesGetsEveryPlot)
{
    const TestFolder folder;
    const auto outcome =
        folder.Run("cran-compare --snrDb=0,10 --capacity=2,inf --runs=2 --duration=20ms --traces "
                   "--output=out && cran-report out --plots=svg && cran-report out && ls svg");
    for (const char* plot : {"goodput_mbps-by-snr_db-2",
                             "delay_p50_ms-by-capacity-1",
                             "delay-distribution-4",
                             "ue-distribution-1",
                             "rate-by-time-1",
                             "efficiency_mbit_per_j-by-capacity-1.pdf",
                             "ue_p5_mbps-by-snr_db-1.gp",
                             "timeline.csv"})
    {
        BOOST_TEST(Contains(outcome.out, plot), plot);
    }
}

BOOST_AUTO_TEST_CASE(FiguresHoldTheMeansAndAnEditedOneIsKept)
{
    const TestFolder folder;
    const std::string compare = "cran-compare --controllers=rzf --duration=10ms --runs=1 --plots "
                                "--output=o --fronthaulLatency=0s,2ms";
    folder.Run(compare);
    const std::string figure = folder / "o/plots/goodput_mbps-by-fronthaulLatency-1";
    BOOST_TEST(ReadColumn(figure + ".csv", "y") ==
               ReadColumn(folder / "o/runs.csv", "goodput_mbps"));
    BOOST_TEST(ReadFile(figure + ".pdf").substr(0, 4) == "%PDF");
    folder.Run(compare + ",500us");
    BOOST_TEST(ReadColumn(figure + ".csv", "x") == std::vector<double>({0, 500, 2000}),
               boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());
    WriteFile(figure + ".gp", "mine", Existing::REPLACE);
    BOOST_TEST(Contains(folder.RunFailing("cran-report o --plots").err, "1 of the figures"));
    BOOST_TEST(ReadFile(figure + ".gp") == "mine");
}

BOOST_AUTO_TEST_CASE(FoldersAreJoinedByWhatTheyDifferIn)
{
    const TestFolder folder;
    const std::string compare =
        "cran-compare --duration=10ms --warmUp=0s --runs=2 --controllers=rzf,";
    folder.Run(Concat(compare,
                      "mrt --csiErrorDb=-20 --output=a; ",
                      compare,
                      "wmmse --csiErrorDb=-20 --output=b; ",
                      compare,
                      "mrt --csiErrorDb=-5 --output=c; ",
                      compare,
                      "mrt --csiErrorDb=-5 --snrDb=0 --output=d"));
    const auto join = [&folder](const std::string& other) {
        return folder.Run(Concat("cran-report a ", other, " && cat a/joint-report.html")).out;
    };
    BOOST_TEST(Contains(join("b"), "<td>wmmse − mrt</td><td>2</td>"));
    BOOST_TEST(Contains(join("c"), "CSI error (dB): means"));
    folder.Run(compare + "wmmse --controllers=wmmse --csiErrorDb=-20 --RngSeed=2 --output=e");
    BOOST_TEST(Contains(join("e"), "folder: means"));
    BOOST_TEST(Contains(join("d"), "folder: means"));
}

BOOST_AUTO_TEST_CASE(OneSlowDecisionDoesNotMakeAControllerSlow)
{
    const TestFolder folder;
    folder.Put("o/runs.csv", "controller,run,goodput_mbps,sum_rate,name\na,1,1,1,a1\na,2,1,1,a2\n");
    folder.Put("o/details.csv",
               "name,quantity,index,value\na1,ue_goodput_mbps,0,1\na1,controller_us,2,255\na1,"
               "controller_percentile_us,25,10\n"
               "a1,controller_percentile_us,75,500\na2,controller_us,6,12\n");
    BOOST_TEST(Contains(folder.Run("cran-report o && cat o/report.html").out,
                        "<td>8</td><td>10.0</td><td>12.0</td><td>500.0</td>"));
}

BOOST_AUTO_TEST_SUITE_END()
