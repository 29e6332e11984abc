// SPDX-License-Identifier: MIT

#include "benchmark.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-learned-controllers.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-scenario.h"
#include "ns3/cran-stopwatch.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <utility>

namespace ns3::cran
{

namespace
{

/// The textbook iteration in Eigen, from the matched filter to a relative gain of 1e-6.
template <int SIZE>
double
SolvePlainly(const Problem& problem)
{
    using Matrix = Eigen::Matrix<Complex, SIZE, SIZE>;
    using Real = Eigen::Array<double, SIZE, 1>;
    const Matrix h = problem.channel * std::sqrt(problem.BeamPower(0));
    const Eigen::Matrix<double, SIZE, SIZE> noiseGain = h.cwiseAbs2() / problem.sqnr[0];
    Matrix v = h / std::sqrt(h.rowwise().squaredNorm().maxCoeff());
    double before = -1;
    double rate = 0;
    while (true)
    {
        const Matrix heard = h.adjoint() * v;
        const Real received =
            1 + (heard.rowwise().squaredNorm() + noiseGain.transpose() * v.rowwise().squaredNorm())
                    .array();
        const Real unwanted = received - heard.diagonal().array().abs2();
        before = std::exchange(rate, (received / unwanted).log().sum() / M_LN2);
        if (rate <= before * (1 + 1e-6))
        {
            return rate;
        }
        const Eigen::Matrix<double, SIZE, 1> price = unwanted.inverse() - received.inverse();
        Matrix curvature = h * price.asDiagonal() * h.adjoint();
        const Real diagonal = curvature.diagonal().real() + noiseGain * price;
        curvature.diagonal().setZero();
        Matrix target = h * (heard.diagonal().array() / unwanted).matrix().asDiagonal();
        for (Eigen::Index i = 0; i < h.rows(); ++i)
        {
            target.row(i).noalias() -= curvature.row(i) * v;
            v.row(i) = target.row(i) / std::max(diagonal[i], target.row(i).norm());
        }
    }
}

/// @return the mean microseconds, and the mean over the paper's grid of the rate
std::pair<double, std::vector<double>>
TimeOnGrid(const std::vector<ComplexMatrix>& channels,
           const std::function<double(const Problem&, double&)>& solve)
{
    double seconds = 0;
    std::vector<double> rates;
    for (const double snrDb : {0, 10, 20, 30})
    {
        for (const double capacity : {2, 6, 10})
        {
            rates.push_back(0);
            for (const ComplexMatrix& channel : channels)
            {
                rates.back() += solve(MakeProblem(channel, FromDb(snrDb), capacity), seconds);
            }
        }
    }
    return {1e6 * seconds / double(rates.size() * channels.size()), rates};
}

template <typename Job>
auto
Timed(double& seconds, const Job& job)
{
    const Stopwatch stopwatch;
    auto result = job();
    seconds += stopwatch.GetSeconds();
    return result;
}

void
BenchmarkBatches()
{
    PrintRow("16 problems by unrolled", {"us, each alone", "us, a batch", "ratio"});
    const auto controller = CreateObject<UnrolledController>();
    for (const auto& [streams, ues] :
         {std::pair(6, 6), {6, 3}, {4, 12}, {9, 9}, {16, 16}, {13, 29}, {32, 32}})
    {
        KeyedRandom random{uint64_t(streams), uint64_t(ues), 78};
        std::vector<Problem> batch;
        while (batch.size() < 16)
        {
            batch.push_back(MakeProblem(OneRing().Drop(streams, ues, random), 100, 10));
        }
        const int repeats = 20000 / streams / ues;
        double alone = 0;
        double together = 0;
        for (int repeat = 0; repeat < repeats; ++repeat)
        {
            for (const Problem& problem : batch)
            {
                Timed(alone, [&] { return controller->SolveChecked(problem); });
            }
            Timed(together, [&] { return controller->SolveChecked(batch); });
        }
        PrintRow(Concat(streams, " x ", ues),
                 {FormatFixed(1e6 * alone / repeats, 1),
                  FormatFixed(1e6 * together / repeats, 1),
                  FormatFixed(together / alone, 2)});
    }
}

} // namespace

void
BenchmarkSolvers()
{
    BenchmarkBatches();
    PrintRow("One cold solve, mean over the paper's grid", {"us", "x plain", "% of plain"});
    for (const auto& [streams, ues, count] : std::vector<std::array<int, 3>>{{6, 6, 1000},
                                                                             {7, 5, 200},
                                                                             {6, 7, 200},
                                                                             {9, 9, 100},
                                                                             {4, 12, 200},
                                                                             {16, 16, 60},
                                                                             {13, 29, 30},
                                                                             {64, 32, 8},
                                                                             {100, 40, 3}})
    {
        KeyedRandom random{uint64_t(streams), uint64_t(ues), 77};
        std::vector<ComplexMatrix> channels;
        while (int(channels.size()) < count)
        {
            channels.push_back(OneRing().Drop(streams, ues, random));
        }
        const bool paper = streams == 6 && ues == 6;
        const auto [plainMicros, plainRates] =
            TimeOnGrid(channels, [paper](const Problem& problem, double& seconds) {
                return Timed(seconds, [&] {
                    return paper ? SolvePlainly<6>(problem) : SolvePlainly<Eigen::Dynamic>(problem);
                });
            });
        PrintRow(Concat(streams, " x ", ues, " plain WMMSE"), {FormatFixed(plainMicros, 1)});
        for (const std::string& name :
             Split(Concat("wmmse,unrolled,multivariate,unrolled-multivariate",
                          paper ? ",learned,dilearn,rzf,mrt" : ""),
                   ','))
        {
            const auto controller =
                ReadFactory(name, BeamformingController::Find).Create<BeamformingController>();
            controller->Prepare(streams, ues);
            const auto [micros, rates] =
                TimeOnGrid(channels, [&controller](const Problem& problem, double& seconds) {
                    return Rates(problem,
                                 Timed(seconds, [&] { return controller->SolveChecked(problem); }))
                        .sum();
                });
            double percent = 0;
            for (std::size_t n = 0; n < rates.size(); ++n)
            {
                percent += 100 * rates[n] / plainRates[n] / double(rates.size());
            }
            PrintRow("    " + name,
                     {FormatFixed(micros, 1),
                      FormatFixed(plainMicros / micros, 1),
                      FormatFixed(percent, 2)});
        }
    }
}

} // namespace ns3::cran
