// SPDX-License-Identifier: MIT

#include "cran-multivariate.h"

#include "cran-price-search.h"
#include "cran-wmmse-iteration.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// Holds the working memory of one thread.
class MultivariateSearch
{
  public:
    static MultivariateSearch& Begin(const Problem& problem)
    {
        thread_local MultivariateSearch search;
        search.m_problem = &problem;
        search.m_unit.LoadForSearch(problem);
        search.m_unit.SortRows();
        return search;
    }

    Solution FromPrices(const WmmseOptions& options)
    {
        m_prices.Begin(m_unit, true, PriceSearch::Afford(options));
        // With few streams one change of their order is enough.
        if (m_unit.streams >= 8)
        {
            m_prices.ChangeOrder();
        }
        m_prices.ChangeUes(2);
        m_prices.ChangeOrder();
        const Trial<double>& best = m_prices.GetBest();
        m_beams = best.beams;
        best.GetFeedback(m_unit, m_feedback);
        return Climb({options.maxIterations, 5 * options.tolerance, false});
    }

    /// Goes on from an answer, in its order if it has one.
    Solution FromAnswer(const Solution& start, const WmmseIteration::Limits& limits)
    {
        const Problem& problem = *m_problem;
        const int streams = problem.Streams();
        if (!start.order.empty())
        {
            std::vector<int> rows(streams);
            std::transform(start.order.begin(),
                           start.order.end(),
                           rows.begin(),
                           [this](int stream) {
                               return int(
                                   std::find(m_unit.order.begin(), m_unit.order.end(), stream) -
                                   m_unit.order.begin());
                           });
            m_unit.PermuteRows(rows);
        }
        m_beams.Resize(streams, problem.Ues());
        m_feedback.Resize(streams, streams);
        for (int i = 0; i < streams; ++i)
        {
            const int stream = m_unit.order[i];
            const double scale =
                problem.BeamPower(stream) > 0 ? 1 / std::sqrt(problem.BeamPower(stream)) : 0;
            for (int k = 0; k < problem.Ues(); ++k)
            {
                SetEntry(m_beams, i, k, scale * start.beams(stream, k));
            }
            for (int j = 0; j < streams; ++j)
            {
                SetEntry(m_feedback,
                         j,
                         i,
                         j < i && start.root.size() > 0
                             ? scale * start.root(stream, m_unit.order[j])
                             : 0);
            }
        }
        return Climb(limits);
    }

  private:
    Solution Climb(const WmmseIteration::Limits& limits)
    {
        m_iteration.Run(m_unit, m_beams, limits, &m_feedback);
        return FromUnitBeams(*m_problem, m_unit.order, m_beams, m_feedback);
    }

    const Problem* m_problem{nullptr};
    UnitProblem<double> m_unit;
    PriceSearch m_prices;
    WmmseIteration m_iteration;
    ComplexPlane<double> m_beams;
    ComplexPlane<double> m_feedback;
};

/// @return the weighted sum rate, with the channel's errors as noise, as the solvers count it
double
JudgeAnswer(const Problem& problem, const Solution& solution)
{
    Reception reception;
    reception.Reset(problem.Ues());
    reception.Add(problem.channel, 0, 0, solution);
    if (problem.errorVariance.size() > 0)
    {
        reception.inside += problem.errorVariance.transpose() *
                            (solution.beams.rowwise().squaredNorm() + solution.omega);
    }
    double rate = 0;
    for (int k = 0; k < problem.Ues(); ++k)
    {
        rate += problem.weight[k] * ShannonRate(reception.Sinr(k));
    }
    return rate;
}

} // namespace

Solution
SolveMultivariate(const Problem& problem, const WmmseOptions& options)
{
    Solution best = SolveWmmse(problem, options);
    if (problem.Streams() == 1 || best.omega.isZero(0))
    {
        return best;
    }
    const FlushDenormals flush;
    double bestRate = JudgeAnswer(problem, best);
    const auto keeps = [&](Solution candidate) {
        const double rate = JudgeAnswer(problem, candidate);
        const bool better = rate > bestRate;
        if (better)
        {
            bestRate = rate;
            best = std::move(candidate);
        }
        return better;
    };
    MultivariateSearch& search = MultivariateSearch::Begin(problem);
    const bool gained = keeps(search.FromPrices(options));
    // At a low SINR, the matched filter often leads to a better set of UEs.
    const WmmseIteration::Limits brief{std::min(options.maxIterations, 50),
                                       5 * options.tolerance,
                                       false};
    if (!keeps(search.FromAnswer(ScaleToLimits(problem, problem.channel), brief)) && !gained)
    {
        keeps(search.FromAnswer(best, {options.maxIterations, options.tolerance, false}));
    }
    return best;
}

Solution
RefineMultivariate(const Problem& problem, const Solution& start, int steps)
{
    const FlushDenormals flush;
    Solution refined = MultivariateSearch::Begin(problem).FromAnswer(start, {steps, 1e-7, true});
    return JudgeAnswer(problem, refined) >= JudgeAnswer(problem, start) ? refined : start;
}

} // namespace ns3::cran
