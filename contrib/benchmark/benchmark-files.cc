// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/a2g-track-file.h"
#include "ns3/cran-channel-file.h"
#include "ns3/cran-error.h"
#include "ns3/cran-random.h"
#include "ns3/cran-scenario.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/cran-training.h"

namespace ns3::cran
{

void
BenchmarkFiles(const std::string& folder)
{
    const auto print =
        [](const std::string& label, int repeats, const std::function<double()>& job) {
            const Measurement run = MeasureInChild(repeats, [&job] {
                const double start = GetCpuSeconds();
                const double count = job();
                return Measurement{GetCpuSeconds() - start, count};
            });
            PrintRow(label,
                     {FormatFixed(run.count, 0),
                      FormatFixed(run.seconds, 3),
                      FormatFixed(run.count / run.seconds, 0),
                      FormatFixed(run.peakMb, 0)});
        };
    PrintRow("Files and training, on one core", {"items", "CPU s", "items/s", "peak MB"});
    const std::string tracks = WriteSyntheticTracks(folder, 1000, 999, 1);
    print("read track rows", 3, [&tracks] {
        return double(ParseTracks(tracks, ReadFile(tracks)).rows);
    });
    const std::string channels = folder + "/channels.csv";
    print("write channel rows", 1, [&channels] {
        constexpr int ROWS = 36 * 28000;
        TableWriter table(channels, "problem,ap,ue,re,im");
        KeyedRandom random{0};
        for (int n = 0; n < ROWS; ++n)
        {
            table.Row(n / 36, n / 6 % 6, n % 6, random.Uniform(-1, 1), random.Uniform(-1, 1));
        }
        table.Close();
        return ROWS;
    });
    print("read channel rows", 3, [&channels] {
        return double(ReadChannels(channels).values.size());
    });
    for (const LearnedKind kind :
         {LearnedKind::UNROLLED, LearnedKind::LEARNED, LearnedKind::DILEARN})
    {
        print("train " + ToString(kind) + ", samples", 1, [&] {
            TrainingOptions options;
            options.shape = ModelShape::Default(kind);
            options.output = Concat(folder, "/", ToString(kind));
            options.minutes = 0.25;
            options.patience = 100;
            double samples = 0;
            Train(options, [&samples](const TrainingProgress& progress) {
                samples = double(progress.samples);
            });
            return samples;
        });
    }
}

} // namespace ns3::cran
