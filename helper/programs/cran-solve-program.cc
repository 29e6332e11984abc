// SPDX-License-Identifier: MIT

#include "cran-solve-program.h"

#include "ns3/cran-array-options.h"
#include "ns3/cran-attributes.h"
#include "ns3/cran-classic-controllers.h"
#include "ns3/cran-defaults.h"
#include "ns3/cran-error.h"
#include "ns3/cran-file-channel-model.h"
#include "ns3/cran-learned-controllers.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-options.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"
#include "ns3/string.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>
#include <optional>

namespace ns3::cran
{

namespace
{

Options
ReadSolveOptions(int argc, char** argv, const std::string& program)
{
    Options options(program, "Runs one controller on a channel file, without packets.");
    options.Add("controller",
                "a name such as wmmse, unrolled, multivariate or rzf, or a TypeId name",
                "wmmse");
    options.Add("channels",
                "a table (problem,ap,ue,re,im) or a complex array (problems, APs, UEs) in a .npy, "
                ".npz or .mat, perhaps with sub-bands");
    AddArrayOptions(options);
    options.Add("snrDb",
                "each AP's power over the noise, for a file of gains that are over the noise",
                Concat(DEFAULT_POWER_DB));
    options.Add("txPowerDbm",
                "each AP's power, in place of --snrDb, for a file of physical gains",
                Concat(DEFAULT_POWER_DB));
    options.Add("noiseFigureDb",
                "the UEs' noise figure, for such a file",
                Concat(DEFAULT_NOISE_FIGURE_DB));
    options.Add("bandwidth",
                "which gives their noise, for such a file",
                Concat(DEFAULT_BANDWIDTH_HZ / 1e6, "MHz"));
    options.Add("capacity", "each AP's fronthaul in bit/symbol, or inf", Concat(DEFAULT_CAPACITY));
    options.Add("antennas",
                "of each AP, in consecutive rows; they share its power and capacity",
                "1");
    options.Add("powerLimit", "antenna, or ap to let an AP's antennas share its power", "antenna");
    options.Add("weights", "from cran-train, for a learned controller that has none");
    options.Add("beams", "where to write problem,ap,ue,re,im,omega");
    options.Add("covariance", "where to write the quantisation noise's, problem,row,column,re,im");
    options.Add("summary", "where to write problem,sum_rate,solve_us");
    options.AddFlag("overwrite", "replace those files if they exist");
    options.Parse(argc, argv);
    const std::array<const char*, 4> files{"beams", "covariance", "summary", "channels"};
    const auto resolve = [&options](const char* name) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(options.Get(name)));
    };
    for (const auto* one = files.begin(); one != files.end(); ++one)
    {
        for (const auto* other = one + 1; options.Has(*one) && other != files.end(); ++other)
        {
            if (options.Has(*other) && !std::filesystem::is_other(options.Get(*one)) &&
                resolve(*one) == resolve(*other))
            {
                throw Error("--", *one, " and --", *other, " name the same file");
            }
        }
    }
    return options;
}

Ptr<BeamformingController>
CreateController(const Options& options)
{
    auto controller = CreateSolver(options.Get("controller"));
    if (StringValue own; options.Has("weights") &&
                         controller->GetAttributeFailSafe("Weights", own) && own.Get().empty())
    {
        controller->SetAttribute("Weights", StringValue(options.Get("weights")));
    }
    return controller;
}

/// Writes a row for each entry of a matrix, in the file's numbering, with what goes with its row.
template <typename... Columns>
void
WriteEntries(TableWriter& table,
             const ChannelSet& set,
             std::size_t problem,
             int band,
             const ComplexMatrix& matrix,
             const Columns&... columns)
{
    for (int i = 0; i < matrix.rows(); ++i)
    {
        for (int k = 0; k < matrix.cols(); ++k)
        {
            const auto write = [&](auto... more) {
                table.Row(set.numbers[problem],
                          i + set.firstIndex,
                          k + set.firstIndex,
                          matrix(i, k).real(),
                          matrix(i, k).imag(),
                          columns[i]...,
                          more...);
            };
            set.subbands > 1 ? write(band + set.firstIndex) : write();
        }
    }
}

int
SolveFile(const Options& options)
{
    const bool physical = options.Has("txPowerDbm") || options.Has("noiseFigureDb");
    const double power =
        std::pow(10, options.GetNumber(physical ? "txPowerDbm" : "snrDb", -300, 300) / 10);
    const double noise =
        physical
            ? NoiseMilliwatts(ReadFrequency("--bandwidth", options.Get("bandwidth"), 1e3, 1e10),
                              options.GetNumber("noiseFigureDb", 0, 100))
            : 1;
    const double capacity = options.GetNumber("capacity", 0, INF);
    const int antennaCount = options.GetWhole("antennas", 1, MAX_STREAMS);
    const bool powerByAp =
        ChooseWord("--powerLimit", options.Get("powerLimit"), {"antenna", "ap"}) == "ap";
    const Ptr<BeamformingController> controller = CreateController(options);
    const ChannelSet set = ReadChannels(options.Require("channels"), ReadArrayChoice(options));
    RequireChannelUnits(set, power / noise, !physical);
    controller->Prepare(set.aps, set.ues);
    std::vector<bool> seen(set.numbers.size());
    if (const auto neural = DynamicCast<NeuralController>(controller))
    {
        neural->MarkSeen(options.Get("channels"), set, seen);
    }
    const auto unseen = std::size_t(std::count(seen.begin(), seen.end(), false));
    if (unseen == 0)
    {
        throw Error("the controller was trained on every problem of ",
                    options.Get("channels"),
                    "; score it on others");
    }
    RequireEffect();

    const Existing existing = options.GetFlag("overwrite") ? Existing::REPLACE : Existing::REFUSE;
    std::optional<TableWriter> beams;
    std::optional<TableWriter> covariance;
    std::optional<TableWriter> summary;
    const std::string subband = set.subbands > 1 ? ",subband" : "";
    if (options.Has("beams"))
    {
        beams.emplace(options.Get("beams"), "problem,ap,ue,re,im,omega" + subband, existing);
    }
    if (options.Has("covariance"))
    {
        covariance.emplace(options.Get("covariance"),
                           "problem,row,column,re,im" + subband,
                           existing);
    }
    if (options.Has("summary"))
    {
        summary.emplace(options.Get("summary"), "problem,sum_rate,solve_us", existing);
    }
    options.RequireAllRead();
    double meanRate = 0;
    double meanMicros = 0;
    for (std::size_t n = 0; n < set.numbers.size(); ++n)
    {
        std::vector<Problem> batch;
        for (int band = 0; band < set.subbands; ++band)
        {
            batch.push_back(MakeProblem(GetChannel(set, n, band) / std::sqrt(noise),
                                        power / antennaCount,
                                        capacity / antennaCount));
            GroupPortsIntoAps(batch.back(), antennaCount, powerByAp);
            AddLoneContext(batch.back());
            batch.back().subband = band;
        }
        const Stopwatch stopwatch;
        const std::vector<Solution> solutions = controller->SolveChecked(batch);
        const double micros = 1e6 * stopwatch.GetSeconds();
        double rate = 0;
        for (int band = 0; band < set.subbands; ++band)
        {
            rate += Rates(batch[band], solutions[band]).sum() / set.subbands;
            if (beams)
            {
                WriteEntries(*beams, set, n, band, solutions[band].beams, solutions[band].omega);
            }
            if (covariance)
            {
                WriteEntries(*covariance, set, n, band, solutions[band].GetCovariance());
            }
        }
        meanRate += seen[n] ? 0 : rate / double(unseen);
        meanMicros += micros / double(set.numbers.size());
        if (summary)
        {
            summary->Row(set.numbers[n], rate, Rounded(micros, 3));
        }
    }
    for (auto* table : {&beams, &covariance, &summary})
    {
        if (*table)
        {
            (*table)->Close();
        }
    }
    std::cout << set.numbers.size() << " problems of " << set.aps / antennaCount << " APs"
              << (antennaCount > 1 ? Concat(" with ", antennaCount, " antennas") : "") << " and "
              << set.ues << " UEs: mean sum rate " << meanRate << " bit/s/Hz in "
              << FormatFixed(meanMicros, 1) << " us\n";
    if (unseen < seen.size())
    {
        std::cout << "That rate is over the " << unseen
                  << " problems that the controller was not trained on.\n";
    }
    return 0;
}

} // namespace

Ptr<BeamformingController>
CreateSolver(const std::string& text)
{
    const ObjectFactory factory = ReadFactory(text, BeamformingController::Find);
    NoteUnused(BeamformingController::GetTypeId(), {"Latency"}, "no time is simulated");
    NoteUnused(WmmseController::GetTypeId(), {"WarmStart"}, "each problem is solved on its own");
    return factory.Create<BeamformingController>();
}

int
SolveChannelFile(int argc, char** argv, const std::string& program)
{
    return RunProgram(program, [&] {
        const Options options = ReadSolveOptions(argc, argv, program);
        return RunOnFirstRank([&] { return SolveFile(options); });
    });
}

} // namespace ns3::cran
