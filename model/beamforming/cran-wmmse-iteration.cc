// SPDX-License-Identifier: MIT

#include "cran-wmmse-iteration.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::cran
{

[[gnu::flatten]] void
WmmseIteration::Extrapolate(double momentum)
{
    const auto extrapolate = [momentum](const ComplexPlane<double>& now,
                                        const ComplexPlane<double>& before,
                                        ComplexPlane<double>& next) {
        const int count = now.re.Rows() * now.re.Blocks();
        for (const auto part : {&ComplexPlane<double>::re, &ComplexPlane<double>::im})
        {
            const Lanes<double>* x = (now.*part)[0];
            const Lanes<double>* y = (before.*part)[0];
            Lanes<double>* z = (next.*part)[0];
            for (int n = 0; n < count; ++n)
            {
                z[n] = x[n] + momentum * (x[n] - y[n]);
            }
        }
    };
    extrapolate(m_current.beams, m_previous.beams, m_trial.beams);
    extrapolate(m_current.heard, m_previous.heard, m_trial.heard);
    if (m_correlated)
    {
        extrapolate(m_current.root, m_previous.root, m_trial.root);
        extrapolate(m_current.rootHeard, m_previous.rootHeard, m_trial.rootHeard);
    }
}

void
WmmseIteration::Measure(const UnitProblem<double>& problem, const Point& point)
{
    m_correlated ? MeasureCorrelated(problem, point, m_reception)
                 : m_reception.Measure(problem, point.beams, point.heard);
}

template <int BLOCKS>
[[gnu::flatten]] void
WmmseIteration::Sweep(const UnitProblem<double>& problem)
{
    using Block = Lanes<double>;
    const int blocks = BLOCKS > 0 ? BLOCKS : problem.gain.Blocks();
    const int streams = problem.streams;
    const int ues = problem.ues;
    const ComplexPlane<double>& h = problem.h;
    ComplexPlane<double>& v = m_trial.beams;
    Block* heardRe = m_trial.heard.re[0];
    Block* heardIm = m_trial.heard.im[0];

    for (int b = 0; b < blocks; ++b)
    {
        Block ownRe = Block::Zero();
        Block ownIm = Block::Zero();
        for (int k = b * LANES<double>; k < std::min(ues, (b + 1) * LANES<double>); ++k)
        {
            ownRe += heardRe[k * blocks + b] * UnitLane<double>(k - b * LANES<double>);
            ownIm += heardIm[k * blocks + b] * UnitLane<double>(k - b * LANES<double>);
        }

        const Block perNoise = problem.weight[0][b] / m_reception.noise[0][b];
        m_price[0][b] = m_reception.Price(problem, b);
        m_target.re[0][b] = perNoise * ownRe;
        m_target.im[0][b] = perNoise * ownIm;
    }
    for (int i = 0; i < streams; ++i)
    {
        const double own = Dot(problem.gain[i], m_price[0], blocks);
        m_curvature(0, i) =
            std::max(own * (1 + problem.distortion(0, i)) + problem.PriceErrors(i, m_price),
                     1e-140);
        for (int b = 0; b < blocks; ++b)
        {
            m_priced.SetScaled(h, i, b, m_price[0][b]);
            m_residual.re[i][b] =
                own * v.re[i][b] + h.re[i][b] * m_target.re[0][b] - h.im[i][b] * m_target.im[0][b];
            m_residual.im[i][b] =
                own * v.im[i][b] + h.re[i][b] * m_target.im[0][b] + h.im[i][b] * m_target.re[0][b];
        }
    }

    if (m_correlated)
    {
        SweepCorrelated(problem, m_priced, m_price, m_curvature, m_residual, m_trial);
        return;
    }
    if (!problem.groupEnds.empty())
    {
        m_blockSweep.Run(problem, m_priced, m_target, m_curvature, v, m_trial.heard);
        return;
    }

    // One pass over H^H V adds the change of row i - 1 and gathers the residual of row i.
    Block* changeRe = m_target.re[0];
    Block* changeIm = m_target.im[0];
    std::fill_n(changeRe, blocks, Block::Zero());
    std::fill_n(changeIm, blocks, Block::Zero());
    for (int i = 0; i <= streams; ++i)
    {
        const int row = std::min(i, streams - 1);
        const double* lastRe = h.re.Row(std::max(i - 1, 0));
        const double* lastIm = h.im.Row(std::max(i - 1, 0));
        const double* pricedRe = m_priced.re.Row(row);
        const double* pricedIm = m_priced.im.Row(row);
        Block* rRe = m_residual.re[row];
        Block* rIm = m_residual.im[row];
        Block length = Block::Zero();
        for (int b = 0; b < blocks; ++b)
        {
            const Block dRe = changeRe[b];
            const Block dIm = changeIm[b];
            Block sums[4] = {rRe[b], Block::Zero(), rIm[b], Block::Zero()};
            for (int k = 0; k < ues; ++k)
            {
                const double a[4] = {lastRe[k], lastIm[k], pricedRe[k], pricedIm[k]};
                const Block sRe = heardRe[k * blocks + b] + a[0] * dRe + a[1] * dIm;
                const Block sIm = heardIm[k * blocks + b] + a[0] * dIm - a[1] * dRe;
                heardRe[k * blocks + b] = sRe;
                heardIm[k * blocks + b] = sIm;
                sums[0] -= a[2] * sRe;
                sums[1] += a[3] * sIm;
                sums[2] -= a[2] * sIm;
                sums[3] -= a[3] * sRe;
            }
            const Block re = sums[0] + sums[1];
            const Block im = sums[2] + sums[3];
            length += re.square() + im.square();
            rRe[b] = re;
            rIm[b] = im;
        }
        if (i == streams)
        {
            break;
        }
        const double scale = 1 / std::max(m_curvature(0, i), std::sqrt(length.sum()));
        for (int b = 0; b < blocks; ++b)
        {
            changeRe[b] = scale * rRe[b] - v.re[i][b];
            changeIm[b] = scale * rIm[b] - v.im[i][b];
            v.SetScaled(m_residual, i, b, scale);
        }
    }
}

double
WmmseIteration::Begin(const UnitProblem<double>& problem)
{
    Multiply(problem.h.Adjoint(), m_current.beams, m_current.heard);
    if (m_correlated)
    {
        Multiply(problem.h.Adjoint(), m_current.root, m_current.rootHeard);
        m_trial = m_current;
    }
    if (m_kept.empty())
    {
        m_previous = m_current;
    }
    else
    {
        Multiply(problem.h.Adjoint(), m_previous.beams, m_previous.heard);
    }
    m_trial.beams.Resize(problem.streams, problem.ues);
    m_trial.heard.Resize(problem.ues, problem.ues);
    m_priced.Resize(problem.streams, problem.ues);
    m_residual.Resize(problem.streams, problem.ues);
    m_curvature.Resize(1, problem.streams);
    m_price.Resize(1, problem.ues);
    m_target.Resize(1, problem.ues);
    Measure(problem, m_current);
    return m_reception.Rate(problem);
}

bool
WmmseIteration::DropFaded(const UnitProblem<double>& problem, double rate)
{
    std::vector<int> live;
    for (int k = 0; k < problem.ues; ++k)
    {
        const double signal = m_reception.signal(0, k);
        const bool grows =
            signal > std::norm(Complex(m_previous.heard.re(k, k), m_previous.heard.im(k, k)));
        if (grows || problem.weight(0, k) * signal > 1e-5 * rate * m_reception.noise(0, k))
        {
            live.push_back(k);
        }
    }
    const int count = int(live.size());
    if (count == 0 ||
        (count > (problem.gain.Blocks() - 1) * LANES<double> && 5 * count > 4 * problem.ues))
    {
        return false;
    }
    m_reduced.Narrow(problem, live);
    for (Plane<double>* plane :
         {&m_current.beams.re, &m_current.beams.im, &m_previous.beams.re, &m_previous.beams.im})
    {
        GatherColumns(*plane, live, *plane);
    }
    for (int k = 0; k < count && !m_kept.empty(); ++k)
    {
        live[k] = m_kept[live[k]];
    }
    m_kept = live;
    return true;
}

int
WmmseIteration::CountServed() const
{
    int count = 0;
    for (int k = 0; k < m_reception.signal.Columns(); ++k)
    {
        count += m_reception.Serves(k) ? 1 : 0;
    }
    return count;
}

double
WmmseIteration::Run(const UnitProblem<double>& whole,
                    ComplexPlane<double>& beams,
                    const Limits& limits,
                    ComplexPlane<double>* feedback)
{
    const auto& [maxSteps, tolerance, crawls] = limits;
    m_kept.clear();
    m_blockSweep.Begin(whole);
    m_current.beams = beams;
    m_correlated = feedback != nullptr;
    if (m_correlated)
    {
        SetRoot(whole, *feedback, m_current);
    }
    double rate = Begin(whole);

    int run = 0;   // steps since the momentum last restarted
    int quiet = 0; // steps in a row that gained less than the tolerance
    for (int step = 0; step < maxSteps && quiet < 2; ++step)
    {
        const UnitProblem<double>& problem = m_kept.empty() ? whole : m_reduced;
        Extrapolate(run / (run + 4.0));
        Measure(problem, m_trial);
        if (problem.gain.Blocks() == 1)
        {
            Sweep<1>(problem);
        }
        else
        {
            Sweep<0>(problem);
        }
        Measure(problem, m_trial);
        const double next = m_reception.Rate(problem);
        if (!(next > rate))
        {
            if (run == 0)
            {
                break;
            }
            run = 0;
            continue;
        }
        // A step's gain shrinks as 1 / SINR, so above 20 dB the tolerance must shrink with it.
        const bool small =
            next - rate < tolerance * next &&
            (!crawls || (next - rate) * std::exp(next / std::min(whole.streams, whole.ues)) <
                            100 * tolerance * next);
        quiet = small ? quiet + 1 : 0;
        rate = next;
        ++run;
        std::swap(m_previous, m_current);
        std::swap(m_current, m_trial);
        if (step % 4 == 3 && !m_correlated && problem.gain.Blocks() > 1 && DropFaded(problem, rate))
        {
            rate = Begin(m_reduced);
        }
    }
    if (m_correlated)
    {
        GetFeedback(m_current, *feedback);
    }
    if (m_kept.empty())
    {
        beams = m_current.beams;
        return rate;
    }
    ScatterBeams(m_current.beams, m_kept, whole.ues, beams);
    return rate;
}

} // namespace ns3::cran
