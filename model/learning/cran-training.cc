// SPDX-License-Identifier: MIT

#include "cran-training.h"

#include "cran-model.h"
#include "cran-training-set.h"

#include "ns3/cran-adam.h"
#include "ns3/cran-error.h"
#include "ns3/cran-parallel.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"
#include "ns3/cran-wmmse.h"

#include <algorithm>
#include <filesystem>

namespace ns3::cran
{

namespace
{

constexpr int VALIDATIONS = 100;

double
WeightedRate(const Problem& problem, const Solution& solution)
{
    return Rates(problem, solution).dot(problem.weight);
}

double
MeanPercent(const TrainingProgress& progress)
{
    return (progress.plainPercent + progress.mixedPercent) / 2;
}

class Trainer
{
  public:
    Trainer(const TrainingOptions& options, const TrainingSet& set)
        : m_options(options),
          m_set(set),
          m_model(options.shape),
          m_adam(m_model.ListParameters())
    {
        m_model.Randomise(options.seed);
        // Batch norm needs many rows in each shard.
        const int threads =
            std::clamp(options.batch / (options.shape.paper ? 256 : 8), 1, options.threads);
        m_workers.reserve(threads);
        for (int t = 0; t < threads; ++t)
        {
            m_workers.push_back({Model<float>(options.shape),
                                 Pass<float>::Create(options.shape),
                                 std::vector<Sample<float>>((options.batch + t) / threads)});
            m_gradients.push_back(m_workers.back().gradient.ListParameters());
        }
    }

    TrainingProgress Run(const std::function<void(const TrainingProgress&)>& report)
    {
        Resume();
        MakeValidationSet();
        const Stopwatch stopwatch;
        const double earlier = m_now.seconds;
        double due = m_now.fraction;
        while (m_now.fraction < m_end)
        {
            Step();
            m_now.seconds = earlier + stopwatch.GetSeconds();
            m_now.fraction = m_options.steps > 0 ? double(m_now.steps) / double(m_options.steps)
                                                 : m_now.seconds / 60 / m_options.minutes;
            if (m_now.fraction >= std::min(due + 1.0 / VALIDATIONS, m_end))
            {
                due = m_now.fraction;
                Validate();
                Checkpoint();
                if (report)
                {
                    report(m_now);
                }
            }
        }
        std::filesystem::remove(CheckpointPath());
        return m_history[m_best];
    }

  private:
    struct Worker
    {
        Model<float> gradient;
        std::unique_ptr<Pass<float>> pass;
        std::vector<Sample<float>> batch;
    };

    std::string CheckpointPath() const
    {
        return m_options.output + ".checkpoint";
    }

    void Step()
    {
        m_model.Prepare(true);
        const int threads = int(m_workers.size());
        ParallelFor(threads, threads, [this](int shard, int) {
            const FlushDenormals flush;
            Worker& worker = m_workers[shard];
            KeyedRandom random{m_options.seed, uint64_t(m_now.steps), uint64_t(shard)};
            for (Sample<float>& sample : worker.batch)
            {
                sample.Load(m_set.Draw(random, true, false), m_options.shape);
            }
            worker.pass->Train(m_model, worker.batch, worker.gradient);
        });
        const double warm =
            std::min(1.0, double(m_now.steps + 1) / (m_options.shape.paper ? 10 : 200));
        const double left =
            (1 - m_fromFraction) * (m_end - m_now.fraction) / (m_end - m_fromFraction);
        m_adam.Step(m_gradients, m_options.learningRate * warm * left, 1.5);
        ++m_now.steps;
        m_now.samples += m_options.batch;
    }

    /// Even entries are plain and odd ones mixed.
    void MakeValidationSet()
    {
        const int count =
            std::clamp(72000 / (m_options.shape.aps * m_options.shape.ues), 64, 2000) / 2 * 2;
        m_validation.resize(count);
        m_wmmse.resize(count);
        ParallelFor(count, m_options.threads, [this](int n, int) {
            KeyedRandom random{uint64_t(n)};
            m_validation[n] = m_set.Draw(random, n % 2 == 1, true);
            m_wmmse[n] = WeightedRate(m_validation[n], SolveWmmse(m_validation[n]));
        });
    }

    void Validate()
    {
        m_model.Prepare(false);
        std::vector<double> share(m_validation.size(), 1);
        ParallelFor(int(share.size()), int(m_workers.size()), [&](int n, int thread) {
            const FlushDenormals flush;
            Worker& worker = m_workers[thread];
            worker.batch[0].Load(m_validation[n], m_options.shape);
            const Solution solution = worker.pass->Solve(m_model, worker.batch[0], m_validation[n]);
            if (m_wmmse[n] > 0)
            {
                share[n] = WeightedRate(m_validation[n], solution) / m_wmmse[n];
            }
        });
        m_now.plainPercent = m_now.mixedPercent = 0;
        for (std::size_t n = 0; n < share.size(); ++n)
        {
            (n % 2 == 0 ? m_now.plainPercent : m_now.mixedPercent) +=
                200 * share[n] / double(share.size());
        }
        m_now.best = m_history.empty() || MeanPercent(m_now) > MeanPercent(m_history[m_best]);
        m_best = m_now.best ? m_history.size() : m_best;
        if (!m_now.plateau && m_history.size() - m_best >= std::size_t(m_options.patience))
        {
            // Much of the gain comes as the rate falls, so a plateau ends in a short, steep fall.
            m_now.plateau = true;
            m_fromFraction = std::min(m_now.fraction, 0.99);
            m_end = std::min(1.0, 1.15 * m_now.fraction);
        }
        m_history.push_back(m_now);
    }

    /// @return the metadata that a run must share with its checkpoint
    TensorFile Identify() const
    {
        TensorFile file;
        m_options.shape.Store(file);
        file.metadata.insert(
            {{"channels", m_set.Describe()},
             {"snr_db", Concat(m_options.snrDb[0], ",", m_options.snrDb[1])},
             {"capacity", Concat(m_options.capacity[0], ",", m_options.capacity[1])},
             {"seed", Concat(m_options.seed)},
             {"batch", Concat(m_options.batch)},
             {"learning_rate", Concat(m_options.learningRate)},
             {"budget",
              m_options.steps > 0 ? Concat(m_options.steps, " steps")
                                  : Concat(m_options.minutes, " minutes")}});
        return file;
    }

    void Checkpoint()
    {
        TensorFile file = Identify();
        StoreParameters(m_model.ListParameters(), file);
        file.metadata.insert({{"command", m_options.command},
                              {"samples", Concat(m_now.samples)},
                              {"percent_of_wmmse", FormatFixed(m_now.plainPercent, 2)}});
        m_set.RecordSeen(file);
        const std::string weights = m_now.best ? file.Serialise() : "";

        m_adam.Store(file);
        file.metadata.insert(
            {{"end", FormatNumber(m_end)}, {"from", FormatNumber(m_fromFraction)}});
        TableWriter log(m_options.output + ".training.csv",
                        "seconds,steps,samples,percent_of_wmmse,mixed_percent_of_wmmse,best",
                        Existing::REPLACE);
        for (const TrainingProgress& row : m_history)
        {
            log.Row(Rounded(row.seconds, 2),
                    row.steps,
                    row.samples,
                    Rounded(row.plainPercent, 3),
                    Rounded(row.mixedPercent, 3),
                    row.best);
            for (const double value : {row.fraction,
                                       row.seconds,
                                       double(row.steps),
                                       row.plainPercent,
                                       row.mixedPercent,
                                       double(row.best),
                                       double(row.plateau)})
            {
                file.metadata["history"] += FormatNumber(value) + ",";
            }
        }
        // An output without a checkpoint counts as finished, so the first checkpoint comes first.
        // Later the weights come first, so that no checkpoint claims weights that were not written.
        const bool first = m_history.size() == 1;
        if (first)
        {
            WriteFile(CheckpointPath(), file.Serialise(), Existing::REPLACE);
        }
        if (m_now.best)
        {
            WriteFile(m_options.output, weights, Existing::REPLACE);
        }
        if (!first)
        {
            WriteFile(CheckpointPath(), file.Serialise(), Existing::REPLACE);
        }
        log.Close();
    }

    void Resume()
    {
        if (!std::filesystem::exists(CheckpointPath()))
        {
            // Finds out now, not after training, whether the output can be written.
            const OutputFile probe(m_options.output);
            return;
        }
        try
        {
            const TensorFile file = TensorFile::Parse(ReadFile(CheckpointPath()));
            for (const auto& [key, value] : Identify().metadata)
            {
                if (file.GetText(key) != value)
                {
                    throw Error("its ",
                                key,
                                " is ",
                                Quote(file.GetText(key)),
                                ", not ",
                                Quote(value));
                }
            }
            LoadParameters(m_model.ListParameters(), file);
            m_adam.Load(file);
            m_end = file.GetNumber("end", 0, 1);
            m_fromFraction = file.GetNumber("from", 0, 1);
            const std::vector<std::string> cells = Split(file.GetText("history"), ',');
            for (std::size_t n = 0; n + 7 < cells.size(); n += 7)
            {
                const auto at = [&](int column) {
                    return ParseNumber(cells[n + column]).value_or(0);
                };
                m_now = {at(0),
                         at(1),
                         int64_t(at(2)),
                         int64_t(at(2)) * m_options.batch,
                         at(3),
                         at(4),
                         at(5) > 0,
                         at(6) > 0};
                m_best = m_now.best ? m_history.size() : m_best;
                m_history.push_back(m_now);
            }
            if (m_history.empty())
            {
                throw Error("its history is damaged");
            }
        }
        catch (const Error& error)
        {
            throw Error("cannot resume from ",
                        CheckpointPath(),
                        ": ",
                        error.what(),
                        ". Repeat the command that began it, or choose another output.");
        }
    }

    const TrainingOptions& m_options;
    const TrainingSet& m_set;
    Model<float> m_model;
    Adam m_adam;
    std::vector<Worker> m_workers;
    std::vector<Parameters<float>> m_gradients;
    std::vector<Problem> m_validation;
    std::vector<double> m_wmmse;
    std::vector<TrainingProgress> m_history;
    std::size_t m_best{0};
    TrainingProgress m_now;
    // The learning rate falls along a line from 1 - m_fromFraction there to zero at m_end.
    double m_fromFraction{0};
    double m_end{1};
};

} // namespace

TrainingProgress
Train(TrainingOptions options, const std::function<void(const TrainingProgress&)>& report)
{
    const TrainingSet set(options);
    options.shape.Validate();
    if (options.output.empty() || !(options.minutes > 0) || options.steps < 0 ||
        options.batch < 0 || options.threads < 1 || options.patience < 1)
    {
        throw Error("training needs an output file, and a positive budget, batch, patience and "
                    "number of threads");
    }
    const bool unrolled = IsUnrolled(options.shape.kind);
    if (options.batch == 0)
    {
        options.batch = options.shape.paper ? 10000 : (unrolled ? 128 : 1024);
    }
    if (options.learningRate == 0)
    {
        options.learningRate = unrolled ? 2e-3 : 3e-3;
    }
    const FileLock lock(options.output + ".lock", options.output);
    return Trainer(options, set).Run(report);
}

} // namespace ns3::cran
