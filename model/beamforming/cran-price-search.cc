// SPDX-License-Identifier: MIT

#include "cran-price-search.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ns3::cran
{

namespace
{

constexpr int TRIAL_STEPS = 5; ///< after which a set of UEs shows its worth

} // namespace

void
PriceSearch::Load(UnitProblem<double>& problem, bool correlated, bool narrows, Budget budget)
{
    m_problem = m_whole = &problem;
    m_narrows = narrows;
    m_budget = budget;
    m_bestRate = -1;
    m_columns.resize(problem.ues);
    std::iota(m_columns.begin(), m_columns.end(), 0);
    m_trial.Begin(problem, {correlated, false});
    m_costs.Resize(1, problem.streams);
    m_errors.Reset(1, problem.streams);
}

void
PriceSearch::Enter(const BeamParameters<double>& parameters)
{
    if (!m_narrows)
    {
        m_trial.parameters = parameters;
        return;
    }
    m_columns.clear();
    for (int k = 0; k < m_whole->ues; ++k)
    {
        if (parameters.p(0, k) > UeChanges::OFF)
        {
            m_columns.push_back(k);
        }
    }
    m_columns.resize(std::max<std::size_t>(m_columns.size(), 1));
    m_part.Narrow(*m_whole, m_columns);
    m_problem = &m_part;
    m_trial.Begin(m_part, m_trial.rules);
    GatherColumns(parameters.p, m_columns, m_trial.parameters.p);
    GatherColumns(parameters.lambda, m_columns, m_trial.parameters.lambda);
    m_trial.parameters.mu = parameters.mu;
}

void
PriceSearch::Keep()
{
    if (!m_narrows)
    {
        m_best = m_trial.parameters;
        return;
    }
    m_best.mu = m_trial.parameters.mu;
    m_best.p.All() = m_best.lambda.All() = UeChanges::OFF;
    for (int k = 0; k < m_part.ues; ++k)
    {
        m_best.p(0, m_columns[k]) = m_trial.parameters.p(0, k);
        m_best.lambda(0, m_columns[k]) = m_trial.parameters.lambda(0, k);
    }
}

void
PriceSearch::BeginWithChoice(UnitProblem<double>& problem, Budget budget)
{
    Load(problem, false, true, budget);
    m_changes.Choose(problem, m_best);
    Enter(m_best);
    Climb(std::min(budget.steps, UeChanges::HasMany(problem) ? 3 : TRIAL_STEPS));
}

void
PriceSearch::Begin(UnitProblem<double>& problem, bool correlated, Budget budget)
{
    Load(problem, correlated, false, budget);
    BeamParameters<double>& start = m_trial.parameters;
    start.SetRzf(problem);
    const double strongest = problem.ueGain.All().maxCoeff();

    for (int k = 0; k < problem.ues; ++k)
    {
        // Equal UEs with equal beams sit on a saddle point, which unequal powers leave.
        const double factor = 1 - 0.1 * std::fmod(k * 0.618034, 1);
        start.p(0, k) *= factor;
        start.lambda(0, k) = factor * std::min(start.lambda(0, k), 1 / strongest);
    }
    m_best = start;
    Climb(budget.steps);
}

void
PriceSearch::PriceQuantisation(const Plane<double>& prices)
{
    const UnitProblem<double>& problem = *m_problem;
    if (m_trial.rules.correlated)
    {
        const auto sum = [&problem](const Plane<double>& row) {
            return Eigen::Map<const RealVector>(row.Row(0), problem.ues).sum();
        };
        m_costs.All() =
            (m_trial.cancellation.GetPriced().mu.All() - m_trial.parameters.mu.All()).max(0) *
            (sum(prices) / sum(m_trial.parameters.lambda));
        return;
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        m_costs(0, i) = problem.PriceQuantisation(i, prices);
    }
}

void
PriceSearch::PriceErrors()
{
    const UnitProblem<double>& problem = *m_problem;
    for (int i = 0; i < problem.error.Rows(); ++i)
    {
        m_errors(0, i) = problem.PriceErrors(i, m_trial.parameters.lambda);
    }
}

double
PriceSearch::Evaluate()
{
    const UnitProblem<double>& problem = *m_problem;
    m_trial.Recover(problem);
    m_trial.Assess(problem);
    return m_trial.reception.Rate(problem);
}

[[gnu::flatten]] void
PriceSearch::StepPowers()
{
    constexpr double LONGEST_STEP = 1.5; // of a logarithm
    const UnitProblem<double>& problem = *m_problem;
    BeamParameters<double>& next = m_trial.parameters;
    const double scale = m_trial.scale(0, 0) * m_trial.scale(0, 0);
    for (int b = 0; b < problem.gain.Blocks(); ++b)
    {
        Lanes<double> cost = Lanes<double>::Zero();
        for (int i = 0; i < problem.streams; ++i)
        {
            cost += m_costs(0, i) * m_trial.share[i][b];
        }
        const Lanes<double> signal = m_trial.reception.signal[0][b] + 1e-100;
        const Lanes<double>& noise = m_trial.reception.noise[0][b];
        const Lanes<double> share = signal / (signal + noise);
        const Lanes<double> ratio = (problem.weight[0][b] * share + 1e-200) /
                                    (cost * scale + m_trial.leakage[0][b] + 1e-200);
        const Lanes<double> step =
            (ratio.log() / share.max(0.5)).max(-LONGEST_STEP).min(LONGEST_STEP).exp();
        next.p[0][b] = (next.p[0][b] * scale * step).max(UeChanges::OFF);
        next.lambda[0][b] =
            (problem.weight[0][b] * signal * step / (noise * (signal * step + noise))).max(1e-30);
    }
}

[[gnu::flatten]] void
PriceSearch::Step()
{
    constexpr double LOAD_EXPONENT = 0.6; // a load falls as up to the square of its price
    const Plane<double>& load = m_trial.reception.load;
    Plane<double>& mu = m_trial.parameters.mu;
    PriceQuantisation(m_trial.price);
    PriceErrors();
    for (int b = 0; b < mu.Blocks(); ++b)
    {
        mu[0][b] = (mu[0][b] - m_errors[0][b]).max(1e-9 * mu[0][b]) *
                   (LOAD_EXPONENT * (load[0][b] + 1e-3).log()).exp();
    }
    // Raising all beams together gains the sum of the UEs' prices, so that is what all the power is
    // worth.
    const double worth = m_trial.price.All().sum() + 1e-100;
    mu.All() = (mu.All() * (worth / ((mu.All() * load.All()).sum() + 1e-200)))
                   .max(1e-3 * worth / m_problem->streams);
    m_costs.All() += mu.All() + m_errors.All();
    StepPowers();
    PriceErrors();
    mu.All() += m_errors.All();
}

bool
PriceSearch::Climb(int steps)
{
    const double before = m_bestRate;
    double highest = -1;
    for (int step = 0, quiet = 0; step < steps && quiet < 3; ++step)
    {
        if (step > 0)
        {
            Step();
        }
        const double rate = Evaluate();
        quiet = rate > highest * (1 + m_budget.tolerance) ? 0 : quiet + 1;
        highest = std::max(highest, rate);
        m_atBest = rate > m_bestRate;
        if (m_atBest)
        {
            m_bestRate = rate;
            Keep();
        }
    }
    return m_bestRate > before * (1 + m_budget.tolerance);
}

const Trial<double>&
PriceSearch::GetBest()
{
    if (!std::exchange(m_atBest, true))
    {
        Enter(m_best);
        Evaluate();
    }
    return m_trial;
}

const std::vector<UeChanges::Change>&
PriceSearch::RankChanges(bool singly)
{
    const UnitReception<double>& reception = GetBest().reception;
    PriceQuantisation(m_trial.parameters.lambda);
    m_costs.All() += m_best.mu.All();
    m_served.clear();
    for (int k = 0; k < m_problem->ues; ++k)
    {
        if (reception.Serves(k))
        {
            m_served.push_back(m_columns[k]);
        }
    }
    if (m_narrows)
    {
        m_everyone.Reset(m_whole->streams, m_whole->ues);
        m_everyone.load = reception.load;
        m_everyone.MeasureQuantisation(*m_whole);
    }
    (m_narrows ? m_everyone : reception).FindFloor(*m_whole, m_floor);
    return m_changes.Rank(*m_whole, m_best, m_served, m_costs, m_floor, singly);
}

void
PriceSearch::ChangeUes(int tries)
{
    constexpr int MOST_ROUNDS = 8;
    const bool many = UeChanges::HasMany(*m_whole);
    // After a choice, one try is best spent on all the changes that promise a gain.
    const bool singly = !many && !(m_narrows && tries == 1);
    bool gained = m_whole->ues > 1;
    for (int round = 0; gained && round < (many && m_narrows ? 1 : MOST_ROUNDS); ++round)
    {
        const auto& changes = RankChanges(singly);
        // A change that promises to lose half a UE's rate hardly ever gains.
        const double hopeless =
            -0.5 * m_bestRate / double(std::max<std::size_t>(1, m_served.size()));
        const int steps =
            many && !m_narrows ? m_budget.steps : std::min(TRIAL_STEPS, m_budget.steps);
        gained = false;
        for (int n = 0;
             !gained && n < std::min(tries, int(changes.size())) && changes[n].promise > hopeless;
             ++n)
        {
            m_changes.Apply(changes[n], m_changed = m_best);
            Enter(m_changed);
            gained = Climb(steps);
        }
        if (gained && singly)
        {
            Step();
            Climb(m_budget.steps);
        }
    }
}

void
PriceSearch::ChangeOrder()
{
    UnitProblem<double>& problem = *m_whole;
    GetBest();
    PriceQuantisation(m_best.lambda);
    // Those go first whose noise costs most: between what it would cost uncancelled, and what it
    // costs now.
    std::vector<double> keys(problem.streams);
    for (int i = 0; i < problem.streams; ++i)
    {
        const double uncancelled = problem.PriceQuantisation(i, m_trial.price);
        keys[i] = std::sqrt(uncancelled * m_costs(0, i)) * m_trial.reception.load(0, i);
    }

    const std::vector<int> rows = RankRows(keys);
    if (std::is_sorted(rows.begin(), rows.end()))
    {
        return;
    }
    problem.PermuteRows(rows);
    m_trial.Begin(problem, m_trial.rules);
    for (int i = 0; i < problem.streams; ++i)
    {
        m_trial.parameters.mu(0, i) = m_best.mu(0, rows[i]);
    }
    const double rate = m_bestRate;
    Climb(m_budget.steps);
    if (m_bestRate == rate)
    {
        std::vector<int> back(rows.size());
        for (int i = 0; i < problem.streams; ++i)
        {
            back[rows[i]] = i;
        }
        problem.PermuteRows(back);
        m_trial.Begin(problem, m_trial.rules);
    }
}

} // namespace ns3::cran
