// SPDX-License-Identifier: MIT

#include "cran-wmmse-correlated.h"

#include "ns3/cran-complex-lanes.h"

namespace ns3::cran
{

namespace
{

double
SumRowPower(const ComplexPlane<double>& plane, int row)
{
    Lanes<double> sum = Lanes<double>::Zero();
    for (int b = 0; b < plane.re.Blocks(); ++b)
    {
        sum += plane.Power(row, b);
    }
    return sum.sum();
}

/// @return one block of the sum over the UEs of a row's priced channel times what they hear
ComplexLanes
GatherHeard(const ComplexPlane<double>& priced,
            int row,
            const ComplexPlane<double>& heard,
            int block)
{
    ComplexLanes straight;
    ComplexLanes crossed;
    for (int k = 0; k < heard.re.Rows(); ++k)
    {
        const ComplexLanes own = LoadBlock(heard, k, block);
        straight = {straight.re + priced.re(row, k) * own.re,
                    straight.im + priced.re(row, k) * own.im};
        crossed = {crossed.re - priced.im(row, k) * own.im,
                   crossed.im + priced.im(row, k) * own.re};
    }
    return {straight.re + crossed.re, straight.im + crossed.im};
}

/// Gives one block of a row a new value, and updates what the UEs hear.
void
ReplaceBlock(const ComplexPlane<double>& h,
             int row,
             int block,
             const ComplexLanes& next,
             ComplexPlane<double>& values,
             ComplexPlane<double>& heard)
{
    const ComplexLanes change{next.re - values.re[row][block], next.im - values.im[row][block]};
    StoreBlock(values, row, block, next, 1.0);
    const double* hRe = h.re.Row(row);
    const double* hIm = h.im.Row(row);
    Lanes<double>* re = heard.re[0] + block;
    Lanes<double>* im = heard.im[0] + block;
    const int step = heard.re.Blocks();
    for (int k = 0, ues = heard.re.Rows(); k < ues; ++k, re += step, im += step)
    {
        ComplexLanes sum{*re, *im};
        sum.AddProduct({hRe[k], -hIm[k]}, change);
        *re = sum.re;
        *im = sum.im;
    }
}

} // namespace

void
SetRoot(const UnitProblem<double>& problem, const ComplexPlane<double>& feedback, WmmsePoint& point)
{
    Transpose(feedback.re, point.root.re);
    Transpose(feedback.im, point.root.im);
    for (int i = 0; i < problem.streams; ++i)
    {
        point.root.re(i, i) = std::sqrt(problem.distortion(0, i) *
                                        (SumRowPower(point.beams, i) + SumRowPower(point.root, i)));
    }
}

void
GetFeedback(const WmmsePoint& point, ComplexPlane<double>& feedback)
{
    const int streams = point.root.re.Rows();
    feedback.Resize(streams, streams);
    for (int j = 0; j < streams; ++j)
    {
        const Complex own = GetEntry(point.root, j, j);
        const Complex turn = std::norm(own) > 0 ? std::conj(own) / std::sqrt(std::norm(own)) : 0;
        for (int i = 0; i < streams; ++i)
        {
            SetEntry(feedback, j, i, i > j ? GetEntry(point.root, i, j) * turn : 0);
        }
    }
}

[[gnu::flatten]] void
MeasureCorrelated(const UnitProblem<double>& problem,
                  const WmmsePoint& point,
                  UnitReception<double>& reception)
{
    if (reception.load.Columns() != problem.streams || reception.signal.Columns() != problem.ues)
    {
        reception.Reset(problem.streams, problem.ues);
    }
    for (int i = 0; i < problem.error.Rows(); ++i)
    {
        reception.load(0, i) = (SumRowPower(point.beams, i) + SumRowPower(point.root, i)) /
                               (1 + problem.distortion(0, i));
    }
    for (int k = 0; k < problem.ues; ++k)
    {
        reception.quantisation(0, k) = SumRowPower(point.rootHeard, k);
    }
    reception.MeasureNoise(problem, point.heard);
}

[[gnu::flatten]] void
SweepCorrelated(const UnitProblem<double>& problem,
                const ComplexPlane<double>& priced,
                const Plane<double>& price,
                const Plane<double>& curvature,
                ComplexPlane<double>& residual,
                WmmsePoint& point)
{
    thread_local ComplexPlane<double> rest;
    rest.Resize(1, problem.streams);
    for (int i = 0; i < problem.streams; ++i)
    {
        const int home = i / LANES<double>;
        const double own = Dot(problem.gain[i], price[0], price.Blocks());
        Lanes<double> power = Lanes<double>::Zero();
        for (int b = 0; b < price.Blocks(); ++b)
        {
            const ComplexLanes heard = GatherHeard(priced, i, point.heard, b);
            residual.re[i][b] -= heard.re;
            residual.im[i][b] -= heard.im;
            power += residual.Power(i, b);
        }
        for (int b = 0; b <= home; ++b)
        {
            const ComplexLanes heard = GatherHeard(priced, i, point.rootHeard, b);
            StoreBlock(rest,
                       0,
                       b,
                       {own * point.root.re[i][b] - heard.re, own * point.root.im[i][b] - heard.im},
                       1.0);
            power += rest.Power(0, b) * FirstLanes<double>(i - b * LANES<double>);
        }
        const Complex pull = GetEntry(rest, 0, i);
        const double pullLength = std::sqrt(std::norm(pull));
        const double length = std::sqrt(power.sum());
        const double tie = std::sqrt(problem.distortion(0, i));
        const double radius =
            length > 0 ? std::min(1.0, (length + tie * pullLength) / curvature(0, i)) : 0;
        const double scale = length > 0 ? radius / length : 0;
        const Complex diagonal = tie * radius * (pullLength > 0 ? pull / pullLength : 1);
        for (int b = 0; b < price.Blocks(); ++b)
        {
            ReplaceBlock(problem.h,
                         i,
                         b,
                         {scale * residual.re[i][b], scale * residual.im[i][b]},
                         point.beams,
                         point.heard);
        }
        for (int b = 0; b <= home; ++b)
        {
            const Lanes<double> kept = scale * FirstLanes<double>(i - b * LANES<double>);
            const Lanes<double> unit = double(b == home) * UnitLane<double>(i % LANES<double>);
            ReplaceBlock(problem.h,
                         i,
                         b,
                         {kept * rest.re[0][b] + diagonal.real() * unit,
                          kept * rest.im[0][b] + diagonal.imag() * unit},
                         point.root,
                         point.rootHeard);
        }
    }
}

} // namespace ns3::cran
