// SPDX-License-Identifier: MIT

// Regenerates Figure 2(a), Figure 2(b) and Table I of the C-RAN paper: 6 APs, 6 UEs, one-ring
// channels.

#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-error.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-options.h"
#include "ns3/cran-plot.h"
#include "ns3/cran-ranks.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-solve-program.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"
#include "ns3/rng-seed-manager.h"

#include <iostream>

using namespace ns3;
using namespace ns3::cran;

namespace
{

struct Mean
{
    double rate{0};
    double micros{0};
};

using Results = std::map<std::tuple<std::string, int, int>, Mean>; // by controller, SNR and C

const std::array<std::string, 6> CONTROLLERS{"wmmse",
                                             "unrolled",
                                             "learned",
                                             "dilearn",
                                             "multivariate",
                                             "unrolled-multivariate"};

Mean
Measure(BeamformingController& controller,
        const std::vector<ComplexMatrix>& channels,
        int snrDb,
        int capacity)
{
    Mean mean;
    for (const ComplexMatrix& channel : channels)
    {
        const Problem problem = MakeProblem(channel, FromDb(snrDb), capacity);
        const Stopwatch stopwatch;
        const Solution solution = controller.SolveChecked(problem);
        mean.micros += 1e6 * stopwatch.GetSeconds() / double(channels.size());
        mean.rate += Rates(problem, solution).sum() / double(channels.size());
    }
    return mean;
}

Results
MeasureAll(int samples, const std::string& path)
{
    KeyedRandom random{RngSeedManager::GetSeed(), RngSeedManager::GetRun(), 2};
    std::vector<ComplexMatrix> channels(samples);
    std::generate(channels.begin(), channels.end(), [&random] {
        return OneRing().Drop(6, 6, random);
    });
    Results results;
    TableWriter table(path, "controller,snr_db,capacity,sum_rate,solve_us");
    for (const std::string& name : CONTROLLERS)
    {
        const auto controller = CreateSolver(name);
        controller->Prepare(6, 6);
        for (int snrDb = 0; snrDb <= 30; snrDb += 5)
        {
            for (int capacity = 2; capacity <= 10; capacity += 2)
            {
                const Mean& mean = results[{name, snrDb, capacity}] =
                    Measure(*controller, channels, snrDb, capacity);
                table.Row(name, snrDb, capacity, mean.rate, Rounded(mean.micros, 2));
            }
        }
    }
    table.Close();
    return results;
}

/// Draws a curve for each controller at each fixed C (Figure 2a) or each fixed SNR (Figure 2b).
Plot
Draw(const Results& results, bool againstSnr)
{
    Plot plot{againstSnr ? "From the lowest curves up: C = 2, 6 and 10"
                         : "From the lowest curves up: 0, 10, 20 and 30 dB",
              againstSnr ? "SNR (dB)" : "Fronthaul capacity C (bit/symbol)",
              "Mean sum rate (bit/s/Hz)"};
    plot.fromZero = true;
    // Multivariate compression is a matter of the fronthaul, and would only crowd Figure 2a.
    const std::size_t shown = CONTROLLERS.size() - (againstSnr ? 2 : 0);

    for (const int fixed : againstSnr ? std::vector{2, 6, 10} : std::vector{0, 10, 20, 30})
    {
        for (std::size_t c = 0; c < shown; ++c)
        {
            Plot::Series series{plot.series.size() < shown ? CONTROLLERS.at(c) : "",
                                Plot::MARKED_LINE,
                                {},
                                ChooseLooks({CONTROLLERS.at(c)})[0]};
            for (const auto& [key, mean] : results)
            {
                const auto& [name, snrDb, capacity] = key;
                if (name == CONTROLLERS.at(c) && (againstSnr ? capacity : snrDb) == fixed)
                {
                    series.points.push_back({double(againstSnr ? snrDb : capacity), mean.rate, 0});
                }
            }
            plot.series.push_back(series);
        }
    }
    return plot;
}

int
DrawFigures(int argc, char** argv)
{
    Options options("cran-paper-figures", "Regenerates the C-RAN paper's Figure 2 and Table I.");
    options.Add("output",
                "a folder for figure-2.csv, figure-2a.svg and figure-2b.svg",
                "results/paper");
    options.Add("samples", "channels at each point", "1000");
    options.Add("plots", "whether to draw the figures, which needs gnuplot", "true");
    options.Parse(argc, argv);
    const std::string& folder = options.Get("output");
    const int samples = options.GetWhole("samples", 1, 1000000);
    const bool plots = options.GetFlag("plots");
    for (const std::string& name : CONTROLLERS)
    {
        CreateSolver(name);
    }
    RequireEffect();
    MakeFolder(folder);
    const Results results = MeasureAll(samples, folder + "/figure-2.csv");
    std::cout << "Table I: mean microseconds for one problem at C = 10, at 0, 10, 20 and 30 dB\n";
    for (const std::string& name : CONTROLLERS)
    {
        std::cout << name;
        for (const int snrDb : {0, 10, 20, 30})
        {
            std::cout << "\t" << FormatFixed(results.at({name, snrDb, 10}).micros, 1);
        }
        std::cout << "\n";
    }
    if (plots)
    {
        WriteFile(folder + "/figure-2a.svg", Draw(results, true).Render());
        WriteFile(folder + "/figure-2b.svg", Draw(results, false).Render());
    }
    return 0;
}

} // namespace

int
main(int argc, char** argv)
{
    return RunProgram("cran-paper-figures",
                      [&] { return RunOnFirstRank([&] { return DrawFigures(argc, argv); }); });
}
