// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-campaign.h"
#include "ns3/cran-comparison-table.h"
#include "ns3/cran-file.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-text.h"

#include <csignal>
#include <filesystem>
#include <numeric>
#include <unistd.h>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_campaign)

const std::string COMPARE =
    "cran-compare --controllers=wmmse,mrt --traffic=udp --snrDb=0,20 --runs=3 --duration=100ms ";

/// @return runs.csv without cpu_s
std::string
StableRuns(const TestFolder& folder, const std::string& name)
{
    const auto outcome = folder.Run("cut -d, -f1-17,19- " + name + "/runs.csv");
    return outcome.out;
}

BOOST_AUTO_TEST_CASE(ResultsDependOnTheRunAndNotOnTheProcesses)
{
    const TestFolder folder;
    folder.Run(COMPARE + "--jobs=1 --output=one && " + COMPARE + "--jobs=3 --output=all && " +
               COMPARE + "--RngRun=11 --output=other");
    BOOST_TEST(StableRuns(folder, "one") == StableRuns(folder, "all"));
    BOOST_TEST(ReadColumn(folder / "one/runs.csv", "sum_rate") !=
               ReadColumn(folder / "other/runs.csv", "sum_rate"));
    const std::string losses =
        "cran-compare --controllers=rzf --lossModel=ThreeGppUmiStreetCanyon --duration=10ms ";
    folder.Run(losses + "--runs=2 --output=both && " + losses +
               "--RngRun=2 --runs=1 --output=second");
    BOOST_TEST(ReadColumn(folder / "both/runs.csv", "sum_rate").at(1) ==
               ReadColumn(folder / "second/runs.csv", "sum_rate").at(0));
#ifdef CRAN_MPIRUN
    const std::string mpirun =
        "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
        "ASAN_OPTIONS=detect_leaks=0 " CRAN_MPIRUN " --oversubscribe --mca btl self,vader -n 3 ";
    folder.Run(mpirun + COMPARE + "--output=mpi");
    BOOST_TEST(StableRuns(folder, "one") == StableRuns(folder, "mpi"));
    const std::string plan =
        "a2g-plan --sectors=1 --isd=50km --geometries=20 --preset=paper --duration=0s ";
    folder.Run(plan + "--output=p1 && " + mpirun + plan +
               "--output=p3 && cmp p1/dataset.csv p3/dataset.csv && cmp p1/plan.json p3/plan.json");
#endif
}

BOOST_AUTO_TEST_CASE(ControllersMeetTheSameChannelsAndArrivals)
{
    const TestFolder folder;
    // With one AP and one UE every controller sends at full power, so only the channel could
    // differ.
    folder.Run("cran-compare --controllers=wmmse,mrt --aps=1 --ues=1 --traffic=ftp --rate=40Mbps "
               "--speed=2 --runs=1 --duration=0.5s --traces --output=a");
    BOOST_TEST(ReadColumn(folder / "a/runs/wmmse-run1/slots.csv", "sinr_db").size() > 50U);
    BOOST_TEST(ReadColumn(folder / "a/runs/wmmse-run1/slots.csv", "sinr_db") ==
               ReadColumn(folder / "a/runs/mrt-run1/slots.csv", "sinr_db"));
    folder.Run("cran-compare --controllers=wmmse,mrt --traffic=ftp --runs=1 --duration=1s --traces "
               "--output=b");
    folder.Run("grep -c ,tx, b/runs/mrt-run1/packets.csv && cmp <(grep ,tx, "
               "b/runs/wmmse-run1/packets.csv) <(grep ,tx, b/runs/mrt-run1/packets.csv)");
}

BOOST_AUTO_TEST_CASE(AKilledCampaignResumesAndAnotherIsRefused)
{
    const TestFolder folder;
    folder.Run(COMPARE + "--output=whole");
    folder.Run(COMPARE + "--jobs=1 --output=cut & until [ -d cut/runs/wmmse-snrDb0-run2 ] || ! "
                         "kill -0 $!; do sleep 0.001; done; kill -9 $! || true; wait");
    const std::string finished = folder / "cut/runs/wmmse-snrDb0-run2/runs.csv";
    const auto written = std::filesystem::last_write_time(finished);
    BOOST_TEST(Contains(folder.Run(COMPARE + "--output=cut").err, "already finished"));
    BOOST_TEST((std::filesystem::last_write_time(finished) == written));
    BOOST_TEST(StableRuns(folder, "whole") == StableRuns(folder, "cut"));

    const auto other =
        folder.RunFailing(COMPARE + "--output=cut --ns3::cran::WmmseController::Restarts=2");
    BOOST_TEST((Contains(other.err, "another campaign") && Contains(other.err, "Restarts")),
               other.err);
    folder.Put("mine/notes.txt", "x");
    BOOST_TEST(Contains(folder.RunFailing(COMPARE + "--output=mine").err, "not empty"));
}

BOOST_AUTO_TEST_CASE(AFullDiskIsAnErrorAndLeavesNoShortFile)
{
    const TestFolder folder;
    const auto outcome = folder.RunFailing("ulimit -f 16; " + COMPARE + "--traces --output=out");
    BOOST_TEST(Contains(outcome.err, "cannot write"), outcome.err);
    BOOST_TEST(std::filesystem::is_empty(folder / "out/runs"));
}

/// @return a campaign of the runs a, b and so on, each of which writes t.csv
Campaign
MakeCampaign(std::size_t count, std::function<void(std::size_t, const std::string&)> run)
{
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return {[numbers] { return numbers; },
            [](std::size_t n) { return std::string(1, char('a' + n)); },
            std::move(run),
            {"t.csv"},
            2};
}

BOOST_AUTO_TEST_CASE(AFailedRunDoesNotStopTheRest)
{
    const TestFolder folder;
    const Campaign campaign = MakeCampaign(4, [](std::size_t index, const std::string& path) {
        if (index == 1)
        {
            throw Error("this failure is part of the test");
        }
        if (index == 2)
        {
            std::raise(SIGKILL);
        }
        WriteFile(path + "/t.csv", Concat("index\n", index, "\n"));
    });
    BOOST_TEST(campaign.Run(folder / "out", Manifest("test", Options("test", ""), {})).failed ==
               2U);
    BOOST_TEST(ReadFile(folder / "out/t.csv") == "index\n0\n3\n");
}

BOOST_AUTO_TEST_CASE(ARunWithoutResultsHasFailedAndIsDoneAgain)
{
    const TestFolder folder;
    Campaign campaign = MakeCampaign(3, [](std::size_t index, const std::string& path) {
        if (index == 0)
        {
            std::_Exit(0);
        }
        WriteFile(path + "/t.csv", index == 1 ? "" : "index\n2\n");
    });
    const Manifest manifest("test", Options("test", ""), {});
    BOOST_TEST(campaign.Run(folder / "out", manifest).failed == 2U);
    BOOST_TEST(ReadFile(folder / "out/failed.csv") == "name\na\nb\n");
    BOOST_TEST(
        Contains(folder.Run("cran-report out && cat out/report.html").out, "2 of the runs failed"));
    campaign.run = [](std::size_t, const std::string& path) {
        WriteFile(path + "/t.csv", "index\n9\n");
    };
    BOOST_TEST(campaign.Run(folder / "out", manifest).failed == 0U);
    BOOST_TEST(ReadFile(folder / "out/t.csv") == "index\n9\n9\n2\n");
    BOOST_TEST(!std::filesystem::exists(folder / "out/failed.csv"));
}

BOOST_AUTO_TEST_CASE(APercentageIsOverTheRunsThatBothHave)
{
    std::ostringstream text;
    PrintComparison(
        JoinRunTables({{"t", "controller,run,goodput_mbps\na,1,10\na,2,90\nb,1,5\n", {}}}),
        "a",
        "",
        text);
    BOOST_TEST(Contains(text.str(), "5.00         50.0"), text.str());
}

BOOST_AUTO_TEST_CASE(OtherCodeOrAnotherEnvironmentIsOtherWork)
{
    const TestFolder folder;
    const std::string options = " --controllers=PhaseOnly --runs=1 --duration=5ms --output=out";
    folder.Run("cp \"$(command -v cran-own-controller)\" own && ./own" + options);
    folder.Run("cran-own-controller" + options);
    BOOST_TEST(Contains(
        folder.RunFailing("sed -i 's/cran-own-control/cran-new-control/' own && ./own" + options)
            .err,
        "other code"));
    const std::string noisy =
        "NS_ATTRIBUTE_DEFAULT=ns3::cran::CsiModel::ErrorDb=-10 cran-own-controller";
    BOOST_TEST(Contains(folder.RunFailing(noisy + options).err, "ErrorDb"));
    BOOST_TEST(
        Contains(folder.RunFailing(noisy + options + "2 --ns3::cran::CsiModel::ErrorDb=-20").err,
                 "NS_ATTRIBUTE_DEFAULT"));
    BOOST_TEST(Contains(
        folder.RunFailing("NS_GLOBAL_VALUE=ChecksumEnabled=1 cran-own-controller" + options).err,
        "ChecksumEnabled"));
}

BOOST_AUTO_TEST_CASE(OneTrainingHoldsItsOutputAndRunsOnOneRank)
{
    const TestFolder folder;
    const std::string train = "cran-train --steps=1 --stages=1 --output=";
    {
        const FileLock other(folder / "w.lock", "w");
        BOOST_TEST(Contains(folder.RunFailing(train + "w").err, "another process is writing to w"));
    }
    BOOST_TEST(
        folder.Run("OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK=1 " + train + "w && ls").out == "");
    BOOST_TEST(
        folder.Run("OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK=0 " + train + "w >&2 && ls").out ==
        "w\nw.training.csv\n");
}

BOOST_AUTO_TEST_CASE(TheUplinksRowsNameTheirCombiner)
{
    const TestFolder folder;
    const auto outcome = folder.Run("cran-compare --controllers=rzf,mr --direction=both --runs=1 "
                                    "--duration=10ms --output=o && cran-report o");
    BOOST_TEST((Contains(outcome.out, "\nmr  ") && Contains(outcome.out, "\nmr + p-mmse  ")),
               outcome.out);
    BOOST_TEST(Contains(ReadFile(folder / "o/report.html"), "rzf + p-mmse"));
}

BOOST_AUTO_TEST_CASE(CampaignStopsWhenItsDirectoryIsReplaced)
{
    const TestFolder folder;
    const Manifest manifest("test", Options("test", ""), {});
    const Campaign campaign = MakeCampaign(1, [&](std::size_t, const std::string& path) {
        // A second command takes the directory, and has a run of the same name under way.
        folder.Run("cp out/manifest.json . && rm -r out && mkdir -p out/runs/a.partial && mv "
                   "manifest.json out");
        WriteFile(path + "/t.csv", "owner\nfirst\n");
    });
    CHECK_REFUSED(campaign.Run(folder / "out", manifest), "was deleted, moved or replaced");
    BOOST_TEST(folder.Run("find out -mindepth 1 | sort").out ==
               "out/manifest.json\nout/runs\nout/runs/a.partial\n");
}

BOOST_AUTO_TEST_CASE(OutputFileLeavesAReplacedDirectoryUnchanged)
{
    const TestFolder folder;
    MakeFolder(folder / "out");
    {
        const FileLock lock(folder / "out/w.lock", "w");
        OutputFile file(folder / "out/w");
        folder.Run("rm -r out && mkdir out && touch out/w.lock out/w.partial");
        CHECK_REFUSED(file.Close(), "the output w was deleted");
        CHECK_REFUSED(WriteFile(folder / "out/other", "x"), "the output w was deleted");
    }
    BOOST_TEST(folder.Run("ls out").out == "w.lock\nw.partial\n");
}

BOOST_AUTO_TEST_CASE(RunFailsAtItsTimeoutAndOthersContinue)
{
    const TestFolder folder;
    Campaign campaign = MakeCampaign(3, [](std::size_t index, const std::string& path) {
        if (index == 0)
        {
            pause();
        }
        WriteFile(path + "/t.csv", Concat("index\n", index, "\n"));
    });
    campaign.runTimeoutSeconds = 3;
    BOOST_TEST(campaign.Run(folder / "out", Manifest("test", Options("test", ""), {})).failed ==
               1U);
    BOOST_TEST(ReadFile(folder / "out/failed.csv") == "name\na\n");
    BOOST_TEST(ReadFile(folder / "out/t.csv") == "index\n1\n2\n");
}

BOOST_AUTO_TEST_CASE(RunsKeepTheWeightsThatTheCampaignStartedWith)
{
    const TestFolder folder;
    folder.Run("cran-train --steps=1 --stages=1 --output=first && "
               "cran-train --steps=1 --stages=2 --output=second");
    for (const char* weights :
         {"--controllers=unrolled --weights=w",
          "'--controllers=unrolled[Weights=w]'",
          "--controllers=unrolled --ns3::cran::UnrolledController::Weights=w"})
    {
        const std::string command =
            Concat("cran-compare --runs=4 --jobs=1 --duration=40ms ", weights, " --output=");
        folder.Run(Concat("rm -rf stable replaced; cp first w; ", command, "stable"));
        folder.Run(command + "replaced & until [ -e replaced/manifest.json ] || ! kill -0 $!; do "
                             "sleep 0.001; done; cp second w; wait $!");
        BOOST_TEST(StableRuns(folder, "stable") == StableRuns(folder, "replaced"), weights);
        BOOST_TEST(Contains(folder.RunFailing(command + "replaced").err, "another campaign"));
    }
}

BOOST_AUTO_TEST_CASE(SnapshotRejectsAChangedInputUnlessItIsPinned)
{
    const TestFolder folder;
    const std::string pinned = folder.Put("pinned", "1");
    const std::string other = folder.Put("other", "1");
    {
        const InputSnapshot snapshot;
        PinInputFile(pinned);
        BOOST_TEST(ReadInputFile(other) == "1");
        folder.Run("echo 2 | tee pinned other");
        BOOST_TEST(ReadInputFile(pinned) == "1");
        CHECK_REFUSED(ReadInputFile(other), "changed while this command was running");
    }
    BOOST_TEST(ReadInputFile(pinned) == "2\n");
}

BOOST_AUTO_TEST_SUITE_END()
