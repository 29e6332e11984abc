// SPDX-License-Identifier: MIT

#include "cran-ue-changes.h"

#include "cran-unit-reception.h"

#include <algorithm>
#include <tuple>

namespace ns3::cran
{

namespace
{

constexpr double JOINING_SHARE = 0.75; ///< of a usual power and price, with which a UE joins
constexpr double LEAST_PROMISE = 1e-3; ///< in nats; less is not worth a change

} // namespace

void
UeChanges::PriceJoiners(const Plane<double>& floor)
{
    m_lambda.Resize(1, m_problem->ues);
    for (int b = 0; b < floor.Blocks(); ++b)
    {
        // WMMSE's c_k, if avoiding the others costs half of the signal.
        const Lanes<double> signal = m_problem->ueGain[0][b] * (m_joiningPower / 2);
        m_lambda[0][b] = JOINING_SHARE * m_problem->weight[0][b] * signal /
                         (floor[0][b] * (signal + floor[0][b]));
    }
}

int
UeChanges::FindBest(const Plane<double>& promise, bool joinsOnly, int except) const
{
    const bool leaves = !joinsOnly && m_uplink.GetServed().size() > 1;
    int best = -1;
    double most = -HUGE_VAL;
    for (int k = 0; k < m_problem->ues; ++k)
    {
        if (promise(0, k) > most && k != except && m_problem->weight(0, k) > 0 &&
            (leaves || !m_uplink.Serves(k)))
        {
            best = k;
            most = promise(0, k);
        }
    }
    return best;
}

double
UeChanges::SwitchGreedily()
{
    double gain = 0;
    for (int turn = 0; turn < 2 * m_problem->ues; ++turn)
    {
        const Plane<double>& promise = m_uplink.Promise();
        const int best = FindBest(promise, false);
        if (best < 0 || (promise(0, best) < LEAST_PROMISE && !m_uplink.GetServed().empty()))
        {
            break;
        }
        gain += promise(0, best);
        m_uplink.Switch(best);
    }
    return gain;
}

double
UeChanges::SwapWeakest()
{
    const std::size_t weakest = HasMany(*m_problem) ? 4 : m_problem->ues;
    std::vector<int> served = m_uplink.GetServed();
    const Plane<double>& promise = m_uplink.Promise();
    std::sort(served.begin(), served.end(), [&promise](int a, int b) {
        return std::pair(-promise(0, a), a) < std::pair(-promise(0, b), b);
    });
    served.resize(served.size() < std::size_t(m_problem->ues) ? std::min(served.size(), weakest)
                                                              : 0);
    double gain = 0;
    for (const int off : served)
    {
        m_uplink.Switch(off);
        const Plane<double>& after = m_uplink.Promise();
        const int on = FindBest(after, true, off);
        const bool pays = on >= 0 && after(0, on) > after(0, off) + LEAST_PROMISE;
        gain += pays ? after(0, on) - after(0, off) : 0;
        m_uplink.Switch(pays ? on : off);
    }
    return gain;
}

void
UeChanges::Choose(const UnitProblem<double>& problem, BeamParameters<double>& parameters)
{
    m_problem = &problem;
    thread_local UnitReception<double> full;
    thread_local Plane<double> floor;
    thread_local Plane<double> prices;
    full.Reset(problem.streams, problem.ues);
    full.load.All() = 1;
    full.MeasureQuantisation(problem);
    full.FindFloor(problem, floor);
    // The streams' prices are those of a guess: full loads, and so many UEs of the usual kind.
    const double count = 0.75 * std::min(problem.streams, problem.ues);
    m_joiningPower = problem.streams / count;
    PriceJoiners(floor);
    const double share = count / problem.ues;
    parameters.Reset(problem.streams, problem.ues);
    prices.Resize(1, problem.streams);
    const double mu = share * m_lambda.All().sum() / problem.streams + 1e-100;
    for (int i = 0; i < problem.streams; ++i)
    {
        parameters.mu(0, i) = mu + share * problem.PriceErrors(i, m_lambda);
        prices(0, i) = parameters.mu(0, i) + share * problem.PriceQuantisation(i, m_lambda);
    }
    m_uplink.Begin(problem, m_lambda, prices, floor);
    SwitchGreedily();
    parameters.p.All() = parameters.lambda.All() = OFF;
    for (const int k : m_uplink.GetServed())
    {
        parameters.p(0, k) = double(problem.streams) / double(m_uplink.GetServed().size());
        parameters.lambda(0, k) = m_lambda(0, k);
    }
}

void
UeChanges::AddSingleChanges()
{
    const Plane<double>& promise = m_uplink.Promise();
    const std::vector<int> served = m_uplink.GetServed();
    for (int k = 0; k < m_problem->ues; ++k)
    {
        if (m_problem->weight(0, k) > 0 && (served.size() > 1 || !m_served[k]) &&
            std::isfinite(promise(0, k)))
        {
            m_changes.push_back({promise(0, k), m_served[k] ? k : -1, m_served[k] ? -1 : k});
        }
    }
    for (std::size_t n = 0; n < served.size() && int(served.size()) < m_problem->ues; ++n)
    {
        m_uplink.Switch(served[n]);
        const Plane<double>& after = m_uplink.Promise();
        if (const int on = FindBest(after, true, served[n]);
            on >= 0 && std::isfinite(after(0, on) - after(0, served[n])))
        {
            m_changes.push_back({after(0, on) - after(0, served[n]), served[n], on});
        }
        m_uplink.Switch(served[n]);
    }
}

const std::vector<UeChanges::Change>&
UeChanges::Rank(const UnitProblem<double>& problem,
                const BeamParameters<double>& parameters,
                const std::vector<int>& served,
                const Plane<double>& streamPrices,
                const Plane<double>& floor,
                bool singly)
{
    m_problem = &problem;
    m_joiningPower = JOINING_SHARE *
                     Eigen::Map<const RealVector>(parameters.p.Row(0), problem.ues).sum() /
                     double(std::max<std::size_t>(served.size(), 1));
    PriceJoiners(floor);
    m_served.assign(problem.ues, false);
    for (const int k : served)
    {
        m_lambda(0, k) = parameters.lambda(0, k);
        m_served[k] = true;
    }
    m_uplink.Begin(problem, m_lambda, streamPrices, floor);
    for (const int k : served)
    {
        m_uplink.Switch(k);
    }
    m_changes.clear();
    if (singly)
    {
        AddSingleChanges();
    }
    double promise = SwitchGreedily();
    for (int round = 0; !singly && round < 2; ++round)
    {
        const double gain = SwapWeakest();
        if (!(gain > 0))
        {
            break;
        }
        promise += gain + SwitchGreedily();
    }
    m_several.clear();
    for (int k = 0; k < problem.ues; ++k)
    {
        if (m_served[k] != m_uplink.Serves(k))
        {
            m_several.push_back(k);
        }
    }
    if (m_several.size() > (singly ? 1 : 0) && std::isfinite(promise))
    {
        m_changes.push_back({promise, SEVERAL, -1});
    }
    std::sort(m_changes.begin(), m_changes.end(), [](const Change& a, const Change& b) {
        return std::tuple(-a.promise, a.off, a.on) < std::tuple(-b.promise, b.off, b.on);
    });
    return m_changes;
}

void
UeChanges::Apply(const Change& change, BeamParameters<double>& parameters) const
{
    const auto flip = [&](int ue) {
        if (ue >= 0)
        {
            parameters.p(0, ue) = m_served[ue] ? OFF : m_joiningPower;
            parameters.lambda(0, ue) = m_served[ue] ? OFF : m_lambda(0, ue);
        }
    };
    flip(change.off);
    flip(change.on);
    if (change.off == SEVERAL)
    {
        std::for_each(m_several.begin(), m_several.end(), flip);
    }
}

} // namespace ns3::cran
