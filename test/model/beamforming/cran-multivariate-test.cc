// SPDX-License-Identifier: MIT

#include "support.h"
#include "to-arma.h"

#include "ns3/cran-learned-beamformer.h"
#include "ns3/cran-multivariate.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-quantisation.h"
#include "ns3/cran-units.h"

#include <numeric>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_multivariate)

Solution
SolveEitherWay(const Problem& problem, bool learned)
{
    return learned ? LearnedBeamformer(LearnedKind::UNROLLED_MULTIVARIATE, "").Solve(problem)
                   : SolveMultivariate(problem, {});
}

BOOST_AUTO_TEST_CASE(EverySubsetOfLinksCarriesItsShareAndTheRatesAgree)
{
    KeyedRandom random{1};
    for (int trial = 0; trial < 120; ++trial)
    {
        const Problem problem = DrawUnequalProblem(2 + trial / 2 % 10, 1 + trial % 9, random);
        const Solution solution = SolveEitherWay(problem, trial % 2 == 0);
        const arma::cx_mat h = ToArma(problem.channel);
        const arma::cx_mat v = ToArma(solution.beams);
        const arma::cx_mat omega = ToArma(solution.GetCovariance());
        const arma::vec sent = arma::sum(arma::square(arma::abs(v)), 1) + arma::real(omega.diag());
        const arma::vec capacity = arma::log2(1 + ToArma(problem.sqnr));
        BOOST_TEST(arma::max(sent / ToArma(problem.power)) < 1 + 1e-6);
        const arma::uvec bits = arma::exp2(arma::regspace<arma::uvec>(0, h.n_rows - 1));
        for (arma::uword subset = 1; subset < arma::uword{1} << h.n_rows; ++subset)
        {
            const arma::uvec links =
                arma::find((subset / bits - subset / bits / 2 * 2) % (sent > 0));
            const double needed = arma::accu(arma::log2(sent(links))) -
                                  arma::log_det(arma::cx_mat(omega(links, links))).real() * M_LOG2E;
            BOOST_TEST_REQUIRE(needed <= arma::accu(capacity(links)) + 1e-5, "trial " << trial);
        }
        const arma::mat heard = arma::square(arma::abs(h.t() * v));
        const arma::vec noise =
            1 + arma::sum(heard, 1) - heard.diag() + arma::real(arma::diagvec(h.t() * omega * h));
        BOOST_TEST(
            arma::abs(ToArma(Rates(problem, solution)) - arma::log2(1 + heard.diag() / noise))
                .max() < 1e-9);
    }
}

arma::cx_mat
DrawSymbols(arma::uword rows)
{
    return arma::randn<arma::cx_mat>(rows, arma::uword{2048} * BLOCK_SAMPLES) / std::sqrt(2);
}

using Quantise = std::function<arma::cx_rowvec(const arma::cx_rowvec&, int bits)>;

arma::cx_rowvec
QuantiseUniformly(const arma::cx_rowvec& samples, int bits)
{
    const double step = UniformStep(bits) * arma::stddev(samples) / std::sqrt(2);
    const double top = std::ldexp(1.0, bits - 1);
    const auto rail = [&](const arma::rowvec& values) -> arma::rowvec {
        return arma::clamp(arma::floor(values / step), -top, top - 1) + 0.5;
    };
    return arma::cx_rowvec(rail(arma::real(samples)), rail(arma::imag(samples)));
}

/// The same, within a unitary transform that is new for each link.
arma::cx_rowvec
QuantiseSpread(const arma::cx_rowvec& samples, int bits)
{
    const arma::cx_rowvec turns = arma::sign(DrawSymbols(1));
    return arma::ifft(QuantiseUniformly(arma::fft(samples % turns), bits)) / turns;
}

arma::cx_rowvec
QuantiseInBlocks(const arma::cx_rowvec& samples, int bits)
{
    const double top = std::ldexp(1.0, bits - 1);
    arma::mat blocks(reinterpret_cast<const double*>(samples.memptr()),
                     arma::uword{2} * BLOCK_SAMPLES,
                     samples.size() / BLOCK_SAMPLES);
    blocks.each_col([top](arma::vec& block) {
        const double step = std::exp2(std::ceil(std::log2(arma::abs(block).max()))) / top;
        block = step * arma::clamp(arma::round(block / step), -top, top - 1);
    });
    return {reinterpret_cast<const Complex*>(blocks.memptr()), samples.size()};
}

/// Quantises the links in turn, and feeds each error into the later ones.
/// @return by how many dB each served UE's SINR is above its prediction, over some problems
arma::vec
FindMisses(const Quantise& quantise, int bits, double sqnr)
{
    arma::arma_rng::set_seed(2);
    KeyedRandom random{2};
    arma::vec misses;
    for (int trial = 0; trial < 10; ++trial)
    {
        Problem problem = MakeProblem(OneRing().Drop(6, 6, random), 100, 1);
        problem.sqnr.setConstant(sqnr);
        const Solution solution = SolveEitherWay(problem, trial % 2 == 0);
        const arma::cx_mat root = ToArma(solution.root);
        const arma::cx_mat s = DrawSymbols(6);
        arma::cx_mat x = ToArma(solution.beams) * s;
        arma::cx_mat errors(arma::size(x), arma::fill::zeros);
        for (const int i : solution.order)
        {
            const arma::cx_rowvec input = x.row(i) + root.row(i) * errors;
            const arma::cx_rowvec sent = quantise(input, bits);
            x.row(i) = sent * (arma::cdot(input, input) / arma::cdot(input, sent));
            errors.row(i) = (x.row(i) - input) / root(i, i);
        }
        const arma::cx_mat y = ToArma(problem.channel).t() * x + DrawSymbols(6);
        const arma::cx_vec gains = arma::diagvec(y * s.t()) / arma::diagvec(s * s.t());
        const arma::vec sinrs =
            arma::square(arma::abs(gains)) /
            arma::mean(arma::square(arma::abs(y - arma::diagmat(gains) * s)), 1);
        const arma::vec predicted = arma::exp2(ToArma(Rates(problem, solution))) - 1;
        const arma::uvec served = arma::find(predicted > 0.2);
        misses = arma::join_cols(misses, 10 * arma::log10(sinrs(served) / predicted(served)));
    }
    BOOST_TEST_MESSAGE(bits << " bits: " << misses.min() << " to " << misses.max() << " dB, mean "
                            << arma::mean(misses));
    return misses;
}

BOOST_AUTO_TEST_CASE(ScalarQuantisersWithErrorFeedbackGiveThePredictedSinr)
{
    for (const int bits : {1, 2, 3, 4})
    {
        // A fed-back error is not Gaussian, which single UEs feel unless it is spread.
        BOOST_TEST(arma::abs(FindMisses(QuantiseSpread, bits, UniformSqnr(bits))).max() < 0.2);
        BOOST_TEST(arma::mean(arma::abs(FindMisses(QuantiseUniformly, bits, UniformSqnr(bits)))) <
                   0.5);
        BOOST_TEST(
            arma::abs(FindMisses(QuantiseInBlocks, bits + 1, BlockFloatSqnr(bits + 1))).max() <
            0.5);
    }
}

BOOST_AUTO_TEST_CASE(ItIsNeverBelowWmmse)
{
    for (uint64_t seed = 0; seed < 1500; ++seed)
    {
        KeyedRandom random{seed, 3};
        const int streams = random.Integer(1, 12);
        Problem problem =
            (seed % 2 == 0 ? DrawHostileProblem
                           : DrawUnequalProblem)(streams, random.Integer(1, 12), random);
        if (seed % 5 == 0)
        {
            DrawApsAndMask(problem, false, random);
        }
        BOOST_TEST_REQUIRE(WeightedSumRate(problem, SolveMultivariate(problem, {})) >=
                               WeightedSumRate(problem, SolveWmmse(problem)) * (1 - 1e-9),
                           "seed " << seed);
    }
}

BOOST_AUTO_TEST_CASE(ItGainsWhereTheFronthaulBindsAndNowhereElse)
{
    KeyedRandom random{4};
    for (const auto& [capacity, least, most] :
         {std::tuple(2.0, 1.22, 1.32), {6.0, 1.08, 1.14}, {40.0, 0.995, 1.01}, {INF, 0.995, 1.01}})
    {
        std::array<double, 3> sums{};
        for (int trial = 0; trial < 200; ++trial)
        {
            const Problem problem = MakeProblem(OneRing().Drop(6, 6, random), 100, capacity);
            sums[0] += WeightedSumRate(problem, SolveWmmse(problem));
            sums[1] += WeightedSumRate(problem, SolveEitherWay(problem, false));
            sums[2] += WeightedSumRate(problem, SolveEitherWay(problem, true));
        }
        BOOST_TEST((sums[1] > least * sums[0] && sums[1] < most * sums[0]),
                   capacity << ": " << sums[1] / sums[0]);
        BOOST_TEST(sums[2] > 0.97 * sums[1]);
    }
}

BOOST_AUTO_TEST_CASE(ADiagonalRootIsIndependentNoise)
{
    KeyedRandom random{5};
    for (const int streams : {3, 14})
    {
        const Problem problem = DrawUnequalProblem(streams, 4, random);
        std::vector<int> order(streams);
        std::iota(order.rbegin(), order.rend(), 0);
        const Solution plain = ScaleToLimits(problem, problem.channel);
        const Solution rooted =
            ScaleToLimits(problem, problem.channel, ComplexMatrix::Zero(streams, streams), order);
        BOOST_TEST(rooted.GetCovariance().isApprox(plain.GetCovariance()));
        BOOST_TEST(Rates(problem, rooted).isApprox(Rates(problem, plain)));
    }
}

BOOST_AUTO_TEST_CASE(AFaultyRootIsNamed)
{
    const Problem problem = MakeProblem(ComplexMatrix::Ones(2, 1), 100, 2);
    const Solution good =
        ScaleToLimits(problem, problem.channel, -ComplexMatrix::Ones(2, 2), {1, 0});
    BOOST_TEST(FindViolation(problem, good) == "");
    const auto fault = [&](const std::function<void(Solution&)>& spoil) {
        Solution bad = good;
        spoil(bad);
        return FindViolation(problem, bad);
    };
    BOOST_TEST(Contains(fault([](Solution& bad) { bad.order = {0, 1}; }), "quantised before it"));
    BOOST_TEST(Contains(fault([](Solution& bad) { bad.order = {1, 1}; }), "each stream once"));
    BOOST_TEST(Contains(fault([](Solution& bad) { bad.root(0, 1) = NAN; }), "not finite"));
    BOOST_TEST(Contains(fault([](Solution& bad) { bad.omega[0] *= 2; }), "its row of the root"));
    // Link 0 would be within its limit, were it not for the error that is fed into it.
    BOOST_TEST(Contains(fault([](Solution& bad) {
                            bad.root(0, 0) = std::abs(bad.beams(0, 0)) / std::sqrt(3);
                            bad.omega = bad.root.rowwise().squaredNorm();
                        }),
                        "(6c)"));
}

BOOST_AUTO_TEST_SUITE_END()
