// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-large-scale-decoder.h"
#include "ns3/cran-quantisation.h"
#include "ns3/cran-receive-vectors.h"
#include "ns3/cran-units.h"
#include "ns3/cran-uplink-reception.h"
#include "ns3/cran-uplink-selection.h"

#include <armadillo>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_uplink_reception)

BOOST_AUTO_TEST_CASE(TheSinrIsThatOfReallyQuantisedSymbols)
{
    for (const int bits : {2, 3, 5})
    {
        KeyedRandom random{uint64_t(bits)};
        const auto draw = [&random](Eigen::Index rows, Eigen::Index columns) -> ComplexMatrix {
            return ComplexMatrix::NullaryExpr(rows, columns, [&random] {
                return random.Gaussian();
            });
        };
        // The last UE belongs to another cluster.
        const ComplexMatrix channel = draw(8, 6);
        const RealVector powers = RealVector::LinSpaced(6, 40, 5);
        Problem problem = MakeProblem(channel.leftCols(5), 1, 1);
        problem.sqnr.setConstant(UniformSqnr(bits));
        problem.uplinkPower = powers.head(5);
        const ComplexMatrix vectors = CombineMmse(problem);
        const RealVector predicted =
            UplinkSignals{channel, powers, problem.sqnr, {}}.FindSinrs(vectors, 0);

        const ComplexMatrix symbols = draw(6, 100000);
        ComplexMatrix samples =
            channel * powers.cwiseSqrt().asDiagonal() * symbols + draw(8, symbols.cols());
        for (auto port : samples.rowwise())
        {
            const double step = UniformStep(bits) * std::sqrt(port.cwiseAbs2().mean() / 2);
            const double top = std::ldexp(1, bits - 1);
            const auto quantise = [=](double x) {
                return step * (std::clamp(std::floor(x / step), -top, top - 1) + 0.5);
            };
            port = port.unaryExpr([&](Complex y) {
                           return Complex(quantise(y.real()), quantise(y.imag()));
                       })
                       .eval();
        }
        const ComplexMatrix estimates = vectors.adjoint() * samples;
        for (int k = 0; k < 5; ++k)
        {
            const Complex gain =
                symbols.row(k).dot(estimates.row(k)) / symbols.row(k).squaredNorm();
            const double sinr = (gain * symbols.row(k)).squaredNorm() /
                                (estimates.row(k) - gain * symbols.row(k)).squaredNorm();
            BOOST_TEST(std::abs(ToDb(sinr / predicted[k])) < 0.2,
                       bits << " bits, UE " << k << ": " << ToDb(sinr / predicted[k]));
        }
    }
}

BOOST_AUTO_TEST_CASE(LargeScaleWeightsReachTheirClosedForm)
{
    // Under matched filters on Rayleigh links, AP l gets the weight 1 / (1 + sum_k p_k g_lk).
    const RealMatrix gains = (RealMatrix(3, 2) << 1, 9, 4, 0.1, 0.5, 0.2).finished();
    KeyedRandom random{3};
    LargeScaleDecoder decoder;
    RealVector mean = RealVector::Zero(3);
    for (int n = -200; n < 20000; ++n)
    {
        Problem problem = MakeProblem(
            gains.unaryExpr([&random](double gain) { return std::sqrt(gain) * random.Gaussian(); }),
            1,
            INF);
        problem.uplinkPower = RealVector::Constant(2, 2);
        const ComplexMatrix local = CombineMatched(problem);
        ComplexMatrix vectors = local;
        decoder.Weigh(problem, vectors);
        mean += n < 0 ? RealVector::Zero(3)
                      : RealVector(vectors.col(0).cwiseQuotient(local.col(0)).real() / 20000);
    }
    const RealVector expected = (1 + 2 * gains.rowwise().sum().array()).inverse();
    BOOST_TEST(mean.isApprox(expected, 0.03), mean.transpose() << " for " << expected.transpose());
}

BOOST_AUTO_TEST_CASE(UplinkSelectionIsCloseToExhaustiveSearch)
{
    constexpr int UE_COUNT = 9;
    KeyedRandom random{24};
    double selectedTotal = 0;
    double bestTotal = 0;
    for (int trial = 0; trial < 30; ++trial)
    {
        const Problem problem = DrawUnequalProblem(3, UE_COUNT, random);
        const ComplexMatrix channel = 10 * problem.channel;
        const auto computeRate = [&](const std::vector<int>& ues) {
            const arma::cx_mat part = arma::cx_mat(channel.data(), 3, UE_COUNT)
                                          .cols(arma::conv_to<arma::uvec>::from(ues));
            const arma::cx_mat errors =
                arma::inv(arma::eye(ues.size(), ues.size()) + part.t() * part);
            double rate = 0;
            for (std::size_t n = 0; n < ues.size(); ++n)
            {
                rate -= problem.weight[ues[n]] * std::log2(errors(n, n).real());
            }
            return rate;
        };
        double best = 0;
        for (int subset = 1; subset < 1 << UE_COUNT; ++subset)
        {
            std::vector<int> ues;
            for (int k = 0; k < UE_COUNT; ++k)
            {
                ues.insert(ues.end(), subset >> k & 1, k);
            }
            best = std::max(best, computeRate(ues));
        }
        bestTotal += best;
        selectedTotal +=
            computeRate(SelectUplinkUes(channel, RealVector::Constant(3, INF), problem.weight));
    }
    BOOST_TEST(selectedTotal > 0.97 * bestTotal);
}

BOOST_AUTO_TEST_CASE(OwnChannelErrorCountsAsSignal, *boost::unit_test::tolerance(1e-12))
{
    const ComplexMatrix channel = (ComplexMatrix(1, 2) << 1, 2).finished();
    const RealVector powers = (RealVector(2) << 3, 5).finished();
    const RealMatrix errors = (RealMatrix(1, 2) << 0.5, 0.25).finished();
    const RealVector sqnr = RealVector::Constant(1, INF);
    const RealVector sinrs =
        UplinkSignals{channel, powers, sqnr, errors * powers, errors}.FindSinrs(channel, 0);
    BOOST_TEST(sinrs[0] == 3 * 1.5 / (1 + 5 * 4.25));
    BOOST_TEST(sinrs[1] == 5 * 4.25 / (1 + 3 * 1.5));
}

BOOST_AUTO_TEST_SUITE_END()
