// SPDX-License-Identifier: MIT

#include "support.h"
#include "to-arma.h"

#include "ns3/cran-linear.h"
#include "ns3/cran-power-allocation.h"
#include "ns3/cran-receive-vectors.h"
#include "ns3/cran-units.h"
#include "ns3/cran-wmmse.h"

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_masked)

/// @return a problem of APs with so many antennas, a mask by AP, and correlated errors
Problem
DrawCellFreeProblem(int aps, int antennas, int ues, KeyedRandom& random)
{
    Problem problem = DrawUnequalProblem(aps * antennas, ues, random);
    problem.powerByAp = true;
    problem.serves.resize(problem.Streams(), ues);
    problem.errorVariance.resize(problem.Streams(), ues);
    problem.uplinkPower = 30 * problem.weight;
    for (int i = 0; i < problem.Streams(); ++i)
    {
        problem.aps.push_back(i / antennas);
        problem.ports.push_back(i);
    }
    for (int k = 0; k < ues; ++k)
    {
        ComplexMatrix shape(antennas, problem.Streams());
        for (int first = 0; first < problem.Streams(); first += antennas)
        {
            const ComplexMatrix root = ComplexMatrix::NullaryExpr(antennas, antennas, [&random] {
                return random.Gaussian();
            });
            const ComplexMatrix covariance = 1e-3 * root * root.adjoint();
            shape.middleCols(first, antennas) = covariance / covariance(0, 0).real();
            problem.errorVariance.col(k).segment(first, antennas) = covariance.diagonal().real();
            problem.serves.col(k)
                .segment(first, antennas)
                .setConstant(first / antennas == k % aps || random.Chance(0.25));
        }
        problem.errorShapes.push_back(std::make_shared<const ComplexMatrix>(shape));
    }
    return problem;
}

/// The covariance of what the ports receive from some UEs, with the errors of some, from its
/// definition.
arma::cx_mat
ArmaCovariance(const Problem& problem, const arma::uvec& known, const arma::uvec& erring)
{
    const arma::cx_mat h =
        ToArma(problem.channel) * arma::diagmat(arma::sqrt(ToArma(problem.uplinkPower)));
    const arma::vec received = 1 + arma::sum(arma::square(arma::abs(h)), 1) +
                               ToArma(RealVector(problem.errorVariance * problem.uplinkPower));
    arma::cx_mat sum =
        h.cols(known) * h.cols(known).t() + arma::diagmat(1 + received / ToArma(problem.sqnr));
    for (const arma::uword k : erring)
    {
        const arma::cx_mat shape = ToArma(*problem.errorShapes[k]);
        for (arma::uword first = 0; first < h.n_rows; first += shape.n_rows)
        {
            const arma::span own(first, first + shape.n_rows - 1);
            sum(own, own) += problem.uplinkPower[int(k)] *
                             problem.errorVariance(int(first), int(k)) * shape.cols(own);
        }
    }
    return sum;
}

BOOST_AUTO_TEST_CASE(ReceiveVectorsAreThoseOfTheirDefinitions)
{
    for (uint64_t seed = 0; seed < 60; ++seed)
    {
        KeyedRandom random{seed};
        const int antennas = random.Integer(1, 10);
        const int aps = random.Integer(1, 9);
        const Problem problem = DrawCellFreeProblem(aps, antennas, random.Integer(1, 20), random);
        const arma::cx_mat h =
            ToArma(problem.channel) * arma::diagmat(arma::sqrt(ToArma(problem.uplinkPower)));
        const arma::mat mask = arma::real(ToArma(ComplexMatrix(problem.serves.cast<Complex>())));
        const arma::uvec all = arma::regspace<arma::uvec>(0, h.n_cols - 1);
        arma::cx_mat full(arma::size(h), arma::fill::zeros);
        arma::cx_mat partial = full;
        arma::cx_mat local = full;
        for (const arma::uword k : all)
        {
            const auto solve = [&](const arma::uvec& rows,
                                   const arma::uvec& known,
                                   const arma::uvec& erring,
                                   arma::cx_mat& vectors) {
                vectors(rows, arma::uvec{k}) =
                    arma::solve(ArmaCovariance(problem, known, erring)(rows, rows).eval(),
                                h(rows, arma::uvec{k}).eval());
            };
            const arma::uvec rows = arma::find(mask.col(k));
            solve(rows, all, all, full);
            solve(rows, arma::find(arma::sum(mask.rows(rows), 0)), all, partial);
            for (arma::uword n = 0; n < rows.n_elem; n += antennas)
            {
                const arma::uvec served = arma::find(mask.row(rows[n]));
                solve(rows.subvec(n, n + antennas - 1), served, served, local);
            }
        }
        const auto near = [](const ComplexMatrix& ours, const arma::cx_mat& theirs) {
            return arma::norm(ToArma(ours) - theirs) < 1e-8 * arma::norm(theirs);
        };
        BOOST_TEST(near(CombineMmse(problem), full), seed);
        BOOST_TEST(near(CombinePartialMmse(problem), partial), seed);
        BOOST_TEST(near(CombineLocalMmse(problem), local), seed);
        BOOST_TEST(near(CombineMatched(problem), h % mask), seed);
    }
}

BOOST_AUTO_TEST_CASE(MaxMinPowersEqualiseTheSinrsAtALimit)
{
    for (uint64_t seed = 0; seed < 40; ++seed)
    {
        KeyedRandom random{seed};
        Problem problem = DrawCellFreeProblem(8, 2, random.Integer(2, 9), random);
        problem.errorVariance.setZero();
        const ComplexMatrix directions = CombinePartialMmse(problem);
        const Solution fair = AllocateMaxMin(problem, directions);
        const RealVector rates = Rates(problem, fair);
        BOOST_TEST(rates.maxCoeff() < 1.001 * rates.minCoeff(), seed);
        BOOST_TEST(ScaleToLimits(problem, fair.beams).beams.isApprox(fair.beams, 1e-9), seed);
        BOOST_TEST(rates.minCoeff() >=
                       Rates(problem, AllocateFractionally(problem, directions)).minCoeff(),
                   seed);
    }
}

BOOST_AUTO_TEST_CASE(PowerRulesHaveTheirClosedForms)
{
    // Two UEs on their own antennas of one AP, with gains of 1 and 16.
    Problem problem = MakeProblem((ComplexMatrix(2, 2) << 1, 0, 0, 4).finished(), 5, INF);
    problem.aps = {0, 0};
    problem.powerByAp = true;
    const auto powers = [](const Solution& solution) {
        return Eigen::Vector2d(solution.beams.colwise().squaredNorm());
    };
    BOOST_TEST(
        powers(AllocateFractionally(problem, problem.channel)).isApprox(Eigen::Vector2d(8, 2)));
    BOOST_TEST(powers(AllocateLocally(problem, problem.channel)).isApprox(Eigen::Vector2d(2, 8)));
    BOOST_TEST(
        powers(AllocateMaxMin(problem, problem.channel)).isApprox(Eigen::Vector2d(160, 10) / 17));
    // Water-filling, to the level (10 + 1 + 1 / 16) / 2.
    BOOST_TEST(powers(SolveWmmse(problem, {5000, 1e-12, 0}))
                   .isApprox(Eigen::Vector2d(4.53125, 5.46875), 1e-3));
}

BOOST_AUTO_TEST_CASE(AMaskOfAllPortsChangesNothing)
{
    for (uint64_t seed = 0; seed < 30; ++seed)
    {
        KeyedRandom random{seed};
        const Problem plain =
            DrawUnequalProblem(random.Integer(1, 12), random.Integer(1, 12), random);
        Problem masked = plain;
        masked.serves.setConstant(plain.Streams(), plain.Ues(), true);
        BOOST_TEST(SolveRzf(masked).beams.isApprox(SolveRzf(plain).beams, 1e-6), seed);
        BOOST_TEST(SolveMrt(masked).beams.isApprox(SolveMrt(plain).beams, 1e-9), seed);
        const Solution start = SolveRzf(plain);
        BOOST_TEST(
            RefineWmmse(masked, start, 6).beams.isApprox(RefineWmmse(plain, start, 6).beams, 1e-6),
            seed);
    }
}

BOOST_AUTO_TEST_CASE(WmmseIsStationaryWithinAMaskAndGainsFromASharedLimit)
{
    double shared = 0;
    double separate = 0;
    for (uint64_t seed = 0; seed < 30; ++seed)
    {
        KeyedRandom random{seed};
        Problem problem = DrawCellFreeProblem(5, 3, random.Integer(2, 12), random);
        problem.errorVariance.setZero();
        for (int i = 0; seed % 3 == 0 && i < problem.Streams(); i += 4)
        {
            problem.serves(i, 0) = !problem.serves(i, 0);
        }
        const Solution best = SolveWmmse(problem, {100000, 1e-10, 0});
        const double rate = WeightedSumRate(problem, best);
        BOOST_TEST(FindViolation(problem, best) == "");
        BOOST_TEST(rate >= WeightedSumRate(problem, SolveRzf(problem)));
        for (int trial = 0; trial < 50; ++trial)
        {
            const ComplexMatrix step =
                ComplexMatrix::NullaryExpr(problem.Streams(), problem.Ues(), [&random] {
                    return random.Gaussian();
                });
            const Solution near =
                ScaleToLimits(problem, best.beams + 1e-4 * best.beams.norm() * step.normalized());
            BOOST_TEST_REQUIRE(WeightedSumRate(problem, near) < rate * (1 + 1e-7), seed);
        }
        shared += rate;
        problem.powerByAp = false;
        separate += WeightedSumRate(problem, SolveWmmse(problem));
    }
    BOOST_TEST(shared > 1.005 * separate);
}

BOOST_AUTO_TEST_SUITE_END()
