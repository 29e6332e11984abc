// SPDX-License-Identifier: MIT

#include "cran-unit-problem.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::cran
{

namespace
{

template <typename T>
T
RowPower(const ComplexPlane<T>& beams, int row)
{
    Lanes<T> sum = beams.Power(row, 0);
    for (int b = 1; b < beams.re.Blocks(); ++b)
    {
        sum += beams.Power(row, b);
    }
    return sum.sum();
}

template <typename T>
void
ScaleRow(ComplexPlane<T>& beams, int row, T factor)
{
    for (int b = 0; b < beams.re.Blocks(); ++b)
    {
        beams.SetScaled(beams, row, b, factor);
    }
}

} // namespace

template <typename T>
void
UnitProblem<T>::Load(const Problem& problem, double weakest, double strongest, bool uncertain)
{
    const int rows = problem.Streams();
    const int columns = problem.Ues();
    h.Resize(rows, columns);
    distortion.Resize(1, rows);
    weight.Resize(1, columns);
    error.Resize(uncertain && (problem.errorVariance.array() > 0).any() ? rows : 0, columns);
    thread_local std::vector<double> scratch;
    scratch.resize(rows + columns);
    Eigen::Map<RealVector> rowScale(scratch.data(), rows);
    Eigen::Map<RealVector> totals(scratch.data() + rows, columns);
    for (int i = 0; i < rows; ++i)
    {
        const bool same = i > 0 && problem.power[i] == problem.power[i - 1] &&
                          problem.sqnr[i] == problem.sqnr[i - 1];
        rowScale[i] = same ? rowScale[i - 1] : std::sqrt(problem.BeamPower(i));
        distortion(0, i) = rowScale[i] > 0 ? T(std::min(1 / problem.sqnr[i], 1e12)) : 0;
    }
    double weightSum = 0;
    int served = 0;
    for (int k = 0; k < columns; ++k)
    {
        double total = 0;
        for (int i = 0; i < rows; ++i)
        {
            total += std::norm(problem.channel(i, k) * rowScale[i]);
        }
        totals[k] = problem.weight[k] > 0 && total > 1e-290 ? total : 0;
        weightSum += totals[k] > 0 ? problem.weight[k] / columns : 0;
        served += totals[k] > 0 ? 1 : 0;
    }
    const double lift = served > 0 ? std::max(1.0, weakest / totals.maxCoeff()) : 0;
    for (int k = 0; k < columns; ++k)
    {
        const double scale = totals[k] > 0 ? std::sqrt(std::min(lift, strongest / totals[k])) : 0;
        weight(0, k) = totals[k] > 0 ? T(problem.weight[k] / weightSum * served / columns) : 0;
        for (int i = 0; i < rows; ++i)
        {
            const Complex entry = problem.channel(i, k) * rowScale[i] * scale;
            h.re(i, k) = T(entry.real());
            h.im(i, k) = T(entry.imag());
        }
        for (int i = 0; i < error.Rows(); ++i)
        {
            error(i, k) = T(
                std::min(problem.errorVariance(i, k) * std::norm(rowScale[i] * scale), strongest));
        }
    }
    Measure();
}

std::vector<int>
RankRows(const std::vector<double>& keys)
{
    std::vector<int> rows(keys.size());
    std::iota(rows.begin(), rows.end(), 0);
    const auto rank = [&keys](int row) { return std::pair(keys[row] > 0 ? -keys[row] : 0, row); };
    std::sort(rows.begin(), rows.end(), [&rank](int a, int b) { return rank(a) < rank(b); });
    return rows;
}

template <typename T>
void
UnitProblem<T>::SortRows()
{
    std::vector<double> keys(streams);
    for (int i = 0; i < streams; ++i)
    {
        keys[i] = PriceQuantisation(i, weight);
    }
    order.resize(streams);
    std::iota(order.begin(), order.end(), 0);
    PermuteRows(RankRows(keys));
}

template <typename T>
void
UnitProblem<T>::PermuteRows(const std::vector<int>& rows)
{
    thread_local Plane<T> before;
    for (Plane<T>* plane : {&h.re, &h.im, &gain, &error})
    {
        before = *plane;
        for (int i = 0; i < before.Rows(); ++i)
        {
            std::copy_n(before[rows[i]], before.Blocks(), (*plane)[i]);
        }
    }
    before = distortion;
    const std::vector<int> earlier = order;
    for (int i = 0; i < streams; ++i)
    {
        distortion(0, i) = before(0, rows[i]);
        order[i] = earlier[rows[i]];
    }
}

template <typename T>
void
GatherColumns(const Plane<T>& from, const std::vector<int>& columns, Plane<T>& to)
{
    thread_local Plane<T> narrow;
    narrow.Resize(from.Rows(), int(columns.size()));
    for (int i = 0; i < narrow.Rows(); ++i)
    {
        std::transform(columns.begin(), columns.end(), narrow.Row(i), [row = from.Row(i)](int k) {
            return row[k];
        });
    }
    to = narrow;
}

void
ScatterBeams(const ComplexPlane<double>& from,
             const std::vector<int>& columns,
             int ues,
             ComplexPlane<double>& to)
{
    to.re.Reset(from.re.Rows(), ues);
    to.im.Reset(from.re.Rows(), ues);
    for (int i = 0; i < from.re.Rows(); ++i)
    {
        for (int k = 0; k < int(columns.size()); ++k)
        {
            to.re(i, columns[k]) = from.re(i, k);
            to.im(i, columns[k]) = from.im(i, k);
        }
    }
}

template <typename T>
void
UnitProblem<T>::Narrow(const UnitProblem& whole, const std::vector<int>& columns)
{
    GatherColumns(whole.h.re, columns, h.re);
    GatherColumns(whole.h.im, columns, h.im);
    GatherColumns(whole.weight, columns, weight);
    GatherColumns(whole.error, columns, error);
    GatherColumns(whole.mask, columns, mask);
    distortion = whole.distortion;
    order = whole.order;
    groupEnds = whole.groupEnds;
    Measure();
}

template <typename T>
void
UnitProblem<T>::Measure()
{
    streams = h.re.Rows();
    ues = h.re.Columns();
    gain.Resize(streams, ues);
    ueGain.Resize(1, ues);
    for (int b = 0; b < gain.Blocks(); ++b)
    {
        Lanes<T> sum = Lanes<T>::Zero();
        for (int i = 0; i < streams; ++i)
        {
            sum += gain[i][b] = h.Power(i, b);
        }
        ueGain[0][b] = sum;
    }
}

template <typename T>
std::pair<int, T>
ScaleUnitBeams(ComplexPlane<T>& beams)
{
    int fullest = 0;
    T most = 0;
    for (int i = 0; i < beams.re.Rows(); ++i)
    {
        const T load = RowPower(beams, i);
        fullest = load > most ? i : fullest;
        most = std::max(most, load);
    }
    const T factor = most > T(1e-30) ? 1 / std::sqrt(most) : 0;
    for (int i = 0; i < beams.re.Rows(); ++i)
    {
        ScaleRow(beams, i, factor);
    }
    return {fullest, factor};
}

template <typename T>
void
FitUnitBall(ComplexPlane<T>& beams)
{
    for (int i = 0; i < beams.re.Rows(); ++i)
    {
        ScaleRow(beams, i, 1 / std::sqrt(std::max(T(1), RowPower(beams, i))));
    }
    ScaleUnitBeams(beams);
}

template <typename T>
Solution
FromUnitBeams(const Problem& problem, const ComplexPlane<T>& beams)
{
    ComplexMatrix physical(problem.Streams(), problem.Ues());
    for (int i = 0; i < problem.Streams(); ++i)
    {
        // Rounding in T may leave a row just outside the ball, so it is measured again in double.
        double load = 0;
        for (int k = 0; k < problem.Ues(); ++k)
        {
            load += std::norm(Complex(beams.re(i, k), beams.im(i, k)));
        }
        const double scale = std::sqrt(problem.BeamPower(i) / (load > 1 - 1e-6 ? load : 1));
        for (int k = 0; k < problem.Ues(); ++k)
        {
            physical(i, k) =
                std::isfinite(load) ? Complex(beams.re(i, k), beams.im(i, k)) * scale : 0;
        }
    }
    return WithQuantisation(problem, std::move(physical));
}

template <typename T>
Solution
FromUnitBeams(const Problem& problem,
              const std::vector<int>& order,
              const ComplexPlane<T>& beams,
              const ComplexPlane<T>& feedback)
{
    ComplexMatrix physical(problem.Streams(), problem.Ues());
    ComplexMatrix root = ComplexMatrix::Zero(problem.Streams(), problem.Streams());
    for (int i = 0; i < problem.Streams(); ++i)
    {
        const double scale = std::sqrt(problem.BeamPower(order[i]));
        for (int k = 0; k < problem.Ues(); ++k)
        {
            physical(order[i], k) = Complex(beams.re(i, k), beams.im(i, k)) * scale;
        }
        for (int j = 0; j < i; ++j)
        {
            root(order[i], order[j]) = Complex(feedback.re(j, i), feedback.im(j, i)) * scale;
        }
    }
    if (!std::isfinite(physical.squaredNorm() + root.squaredNorm()))
    {
        physical.setZero();
        root.setZero();
    }
    return ScaleToLimits(problem, std::move(physical), std::move(root), order);
}

void
ToUnitBeams(const Problem& problem, const Solution& solution, ComplexPlane<double>& beams)
{
    beams.Resize(problem.Streams(), problem.Ues());
    for (int i = 0; i < problem.Streams(); ++i)
    {
        const double scale = problem.BeamPower(i) > 0 ? 1 / std::sqrt(problem.BeamPower(i)) : 0;
        for (int k = 0; k < problem.Ues(); ++k)
        {
            beams.re(i, k) = solution.beams(i, k).real() * scale;
            beams.im(i, k) = solution.beams(i, k).imag() * scale;
        }
    }
}

template Solution FromUnitBeams(const Problem&,
                                const std::vector<int>&,
                                const ComplexPlane<float>&,
                                const ComplexPlane<float>&);
template Solution FromUnitBeams(const Problem&,
                                const std::vector<int>&,
                                const ComplexPlane<double>&,
                                const ComplexPlane<double>&);
template void GatherColumns(const Plane<double>&, const std::vector<int>&, Plane<double>&);
template struct UnitProblem<float>;
template struct UnitProblem<double>;
template std::pair<int, float> ScaleUnitBeams(ComplexPlane<float>&);
template std::pair<int, double> ScaleUnitBeams(ComplexPlane<double>&);
template void FitUnitBall(ComplexPlane<float>&);
template void FitUnitBall(ComplexPlane<double>&);
template Solution FromUnitBeams(const Problem&, const ComplexPlane<float>&);
template Solution FromUnitBeams(const Problem&, const ComplexPlane<double>&);

} // namespace ns3::cran
