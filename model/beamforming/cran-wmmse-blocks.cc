// SPDX-License-Identifier: MIT

#include "cran-wmmse-blocks.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ns3::cran
{

namespace
{

double
GroupPower(const ComplexPlane<double>& beams, int first, int end)
{
    Lanes<double> sum = Lanes<double>::Zero();
    for (int i = first; i < end; ++i)
    {
        for (int b = 0; b < beams.re.Blocks(); ++b)
        {
            sum += beams.Power(i, b);
        }
    }
    return sum.sum();
}

void
ScaleGroup(ComplexPlane<double>& beams, int first, int end, double factor)
{
    for (int i = first; i < end; ++i)
    {
        for (int b = 0; b < beams.re.Blocks(); ++b)
        {
            beams.SetScaled(beams, i, b, factor);
        }
    }
}

/// @return whether the rows of a group may all serve the same UEs
bool
HasOneMask(const UnitProblem<double>& problem, int first, int end)
{
    for (int i = first + 1; i < end; ++i)
    {
        if (!std::equal(problem.mask.Row(i),
                        problem.mask.Row(i) + problem.ues,
                        problem.mask.Row(first)))
        {
            return false;
        }
    }
    return true;
}

} // namespace

void
FitGroups(const UnitProblem<double>& problem, ComplexPlane<double>& beams, bool clip)
{
    beams.re.All() *= problem.mask.All();
    beams.im.All() *= problem.mask.All();
    double fullest = 0;
    int first = 0;
    for (const int end : problem.groupEnds)
    {
        const double power = GroupPower(beams, first, end);
        const double cut = clip ? std::max(power, 1.0) : 1;
        ScaleGroup(beams, std::exchange(first, end), end, 1 / std::sqrt(cut));
        fullest = std::max(fullest, power / cut);
    }
    ScaleGroup(beams, 0, problem.streams, fullest > 1e-200 ? 1 / std::sqrt(fullest) : 0);
}

void
BlockSweep::Begin(const UnitProblem<double>& problem)
{
    m_prices.assign(problem.groupEnds.empty() ? 0 : problem.streams, 0);
}

void
BlockSweep::Minimise(double& price)
{
    constexpr int MOST_STEPS = 20;
    const int size = m_block.re.Rows();
    double trace = 0;
    for (int i = 0; i < size; ++i)
    {
        trace += m_block.re(i, i);
    }
    const double length = std::sqrt(GroupPower(m_residual, 0, size));
    const double least = std::max(length - trace, 1e-12 * trace);
    const double most = std::max(length, least);
    double power = 0;
    for (int step = 0; step < MOST_STEPS; ++step)
    {
        price = std::clamp(price, least, most);
        m_cholesky.matrix = m_block;
        m_cholesky.Factor(price);
        m_next = m_residual;
        m_cholesky.SolveLower(m_next, 0);
        m_cholesky.SolveUpper(m_next, 0);
        power = GroupPower(m_next, 0, size);
        if (std::abs(power - 1) < 1e-6 || (power < 1 && price == least))
        {
            break;
        }
        m_slope = m_next;
        m_cholesky.SolveLower(m_slope, 0);
        price += power / std::max(GroupPower(m_slope, 0, size), 1e-300) * (std::sqrt(power) - 1);
    }
    ScaleGroup(m_next, 0, size, power > 1 - 1e-6 ? 1 / std::sqrt(power) : 1);
}

[[gnu::flatten]] void
BlockSweep::Run(const UnitProblem<double>& problem,
                const ComplexPlane<double>& priced,
                const ComplexPlane<double>& target,
                const Plane<double>& curvature,
                ComplexPlane<double>& beams,
                ComplexPlane<double>& heard)
{
    const ComplexPlane<double>& h = problem.h;
    const int blocks = problem.gain.Blocks();
    int first = 0;
    for (const int end : problem.groupEnds)
    {
        const int size = end - first;
        m_block.Resize(size, size);
        for (int i = 0; i < size; ++i)
        {
            for (int j = 0; j < size; ++j)
            {
                SetEntry(m_block, i, j, DotRows<true>(priced, first + i, h, first + j));
            }
        }
        Multiply({{priced.re.Row(first), size, std::ptrdiff_t(blocks) * LANES<double>, 1},
                  priced.im.Row(first),
                  1.0},
                 heard,
                 m_residual);
        // Where the masks differ, a multiple of the identity that is above A takes its place.
        const bool exact = HasOneMask(problem, first, end);
        const double bound = std::accumulate(curvature.Row(0) + first, curvature.Row(0) + end, 0.0);
        for (int i = 0; i < size; ++i)
        {
            const double diagonal = exact ? curvature(0, first + i) : bound;
            const double own = m_block.re(i, i) + diagonal - curvature(0, first + i);
            for (int j = 0; j < size && !exact; ++j)
            {
                SetEntry(m_block, i, j, 0);
            }
            SetEntry(m_block, i, i, diagonal);
            for (int b = 0; b < blocks; ++b)
            {
                ComplexLanes sum = LoadBlock(h, first + i, b) * LoadBlock(target, 0, b);
                sum.AddProduct(-1, LoadBlock(m_residual, i, b));
                for (int j = 0; j < size; ++j)
                {
                    sum.AddProduct(j == i ? own : GetEntry(m_block, i, j),
                                   LoadBlock(beams, first + j, b));
                }
                StoreBlock(m_residual, i, b, sum, problem.mask[first + i][b]);
            }
        }
        Minimise(m_prices[first]);
        for (int i = 0; i < size; ++i)
        {
            const double* re = h.re.Row(first + i);
            const double* im = h.im.Row(first + i);
            for (int b = 0; b < blocks; ++b)
            {
                const ComplexLanes next = LoadBlock(m_next, i, b);
                const ComplexLanes change{next.re - beams.re[first + i][b],
                                          next.im - beams.im[first + i][b]};
                StoreBlock(beams, first + i, b, next, 1.0);
                Lanes<double>* heardRe = heard.re[0] + b;
                Lanes<double>* heardIm = heard.im[0] + b;
                for (int k = 0, ues = problem.ues; k < ues;
                     ++k, heardRe += blocks, heardIm += blocks)
                {
                    ComplexLanes sum{*heardRe, *heardIm};
                    sum.AddProduct({re[k], -im[k]}, change);
                    *heardRe = sum.re;
                    *heardIm = sum.im;
                }
            }
        }
        first = end;
    }
}

} // namespace ns3::cran
