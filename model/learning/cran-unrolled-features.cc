// SPDX-License-Identifier: MIT

#include "cran-unrolled-features.h"

#include "cran-coupling.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// @return some rows of a plane, or with `transposed` their transpose
template <typename T>
Strided<T>
RowsOf(const Plane<T>& plane, int first, int count, bool transposed = false)
{
    const std::ptrdiff_t step = plane.Blocks() * LANES<T>;
    return transposed ? Strided<T>{plane.Row(first), plane.Columns(), 1, step}
                      : Strided<T>{plane.Row(first), count, step, 1};
}

template <typename T>
T
RowMean(const Plane<T>& plane, int row)
{
    const int last = plane.Blocks() - 1;
    Lanes<T> sum = plane[row][last] * FirstLanes<T>(plane.Columns() - last * LANES<T>);
    for (int b = 0; b < last; ++b)
    {
        sum += plane[row][b];
    }
    return sum.sum() * (T(1) / T(plane.Columns()));
}

template <typename T>
void
AddRows(const Plane<T>& from, Plane<T>& to)
{
    for (int n = 0; n < from.Rows() * from.Blocks(); ++n)
    {
        to[0][n] += from[0][n];
    }
}

} // namespace

template <typename T>
void
UnrolledContext<T>::Measure(const UnitProblem<T>& problem)
{
    MeasureCoupling(problem, scratch, rivals);
    ueDistortion.Resize(1, problem.ues);
    freedom.Resize(1, problem.ues);
    ranks.Resize(1, problem.ues);
    for (int b = 0; b < rivals.Blocks(); ++b)
    {
        ranks[0][b] = RankUes<T>(problem.weight[0][b],
                                 problem.ueGain[0][b],
                                 Lanes<T>::LinSpaced(0, LANES<T> - 1) + T(b * LANES<T>));
    }
    for (int b = 0; b < rivals.Blocks(); ++b)
    {
        Lanes<T> taken = Lanes<T>::Zero();
        for (int k = 0; k < problem.ues; ++k)
        {
            taken =
                taken.max(rivals[k][b] * Outranks<T>(Lanes<T>::Constant(ranks(0, k)), ranks[0][b]));
        }
        freedom[0][b] = 1 - taken;
    }
    for (int b = 0; b < rivals.Blocks(); ++b)
    {
        Lanes<T> total = Lanes<T>::Constant(T(RIVAL_FLOOR));
        for (int k = 0; k < problem.ues; ++k)
        {
            total += rivals[k][b] = rivals[k][b].square();
        }
        total = total.inverse();
        for (int k = 0; k < problem.ues; ++k)
        {
            rivals[k][b] *= total;
        }
        Lanes<T> distorted = Lanes<T>::Zero();
        for (int i = 0; i < problem.streams; ++i)
        {
            distorted += problem.distortion(0, i) * problem.gain[i][b];
        }
        ueDistortion[0][b] = distorted / (problem.ueGain[0][b] + T(1e-20));
    }
    Transpose(problem.gain, linkGain);
    streamGain.Reset(1, problem.streams);
    for (int k = 0; k < problem.ues; ++k)
    {
        for (int b = 0; b < linkGain.Blocks(); ++b)
        {
            streamGain[0][b] += linkGain[k][b];
        }
    }
}

template <typename T>
[[gnu::flatten]] void
UnrolledFeatures<T>::Gather(const UnitProblem<T>& problem,
                            const UnrolledContext<T>& context,
                            const Trial<T>& trial)
{
    Plane<T>& ue = m_ue.raw;
    ue.Resize(UE_FEATURES, problem.ues);
    for (int b = 0; b < ue.Blocks(); ++b)
    {
        Lanes<T> cost = trial.leakage[0][b];
        for (int i = 0; i < problem.streams; ++i)
        {
            cost += trial.parameters.mu(0, i) * trial.share[i][b];
        }
        std::array<Lanes<T>, UE_FEATURES> raw{trial.parameters.p[0][b],
                                              trial.parameters.lambda[0][b],
                                              trial.reception.signal[0][b],
                                              trial.reception.noise[0][b],
                                              trial.reception.quantisation[0][b],
                                              trial.price[0][b],
                                              trial.leakage[0][b],
                                              cost,
                                              problem.ueGain[0][b],
                                              problem.weight[0][b],
                                              context.ueDistortion[0][b],
                                              context.freedom[0][b]};
        ConditionUes<T>(raw);
        for (int f = 0; f < UE_FEATURES; ++f)
        {
            ue[f][b] = raw[f];
        }
    }
    Plane<T>& stream = m_stream.raw;
    stream.Resize(STREAM_FEATURES, problem.streams);
    const T ratio = T(problem.streams) / T(problem.ues);
    for (int b = 0; b < stream.Blocks(); ++b)
    {
        Lanes<T> pull = Lanes<T>::Zero();
        for (int k = 0; k < problem.ues; ++k)
        {
            pull += trial.price(0, k) * context.linkGain[k][b];
        }
        std::array<Lanes<T>, STREAM_FEATURES> raw{trial.parameters.mu[0][b],
                                                  trial.asked[0][b],
                                                  trial.reception.load[0][b],
                                                  pull,
                                                  context.streamGain[0][b],
                                                  problem.distortion[0][b],
                                                  Lanes<T>::Constant(ratio)};
        ConditionStreams<T>(raw);
        for (int f = 0; f < STREAM_FEATURES; ++f)
        {
            stream[f][b] = raw[f];
        }
    }
}

template <typename T>
void
UnrolledFeatures<T>::GatherBackward(const UnitProblem<T>& problem,
                                    const Trial<T>& trial,
                                    TrialGradient<T>& gradient)
{
    const Plane<T>& ue = m_ue.delta;
    const Plane<T>& stream = m_stream.delta;
    for (int b = 0; b < ue.Blocks(); ++b)
    {
        gradient.parameters.p[0][b] += ue[UE_POWER][b];
        gradient.parameters.lambda[0][b] += ue[UE_LAMBDA][b];
        gradient.reception.signal[0][b] += T(0.2) * ue[UE_SIGNAL][b];
        gradient.reception.noise[0][b] += ue[UE_NOISE][b];
        gradient.reception.quantisation[0][b] += ue[UE_QUANTISATION][b];
        gradient.price[0][b] += 5 * ue[UE_PRICE][b];
        gradient.leakage[0][b] += 10 * ue[UE_LEAKAGE][b] + ue[UE_COST][b];
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        gradient.parameters.mu(0, i) +=
            stream(STREAM_MU, i) + Dot(ue[UE_COST], trial.share[i], ue.Blocks());
        const T load = trial.reception.load(0, i) + T(0.3);
        gradient.reception.load(0, i) += 4 * load * load * load * stream(STREAM_LOAD, i);
        gradient.asked(0, i) += 2 * (trial.asked(0, i) + T(0.02)) * stream(STREAM_ASKED, i);
        for (int b = 0; b < ue.Blocks(); ++b)
        {
            gradient.share[i][b] += trial.parameters.mu(0, i) * ue[UE_COST][b];
            gradient.price[0][b] += stream(STREAM_PULL, i) * problem.gain[i][b];
        }
    }
}

template <typename T>
[[gnu::flatten]] void
UnrolledFeatures<T>::Describe(Side& side)
{
    const int features = side.raw.Rows();
    const int blocks = side.raw.Blocks();
    for (int n = 0; n < features * blocks; ++n)
    {
        side.input[0][n] = T(FEATURE_SCALE) * side.raw[0][n].log();
    }
    for (int f = 0; f < features; ++f)
    {
        std::fill_n(side.input[features + f], blocks, Lanes<T>::Constant(RowMean(side.input, f)));
    }
}

template <typename T>
void
UnrolledFeatures<T>::DescribeBackward(Side& side)
{
    const int features = side.raw.Rows();
    for (int f = 0; f < features; ++f)
    {
        const T fromPeers = RowMean(side.delta, features + f);
        for (int b = 0; b < side.raw.Blocks(); ++b)
        {
            side.delta[f][b] = (side.delta[f][b] + fromPeers) *
                               FirstLanes<T>(side.raw.Columns() - b * LANES<T>) * T(FEATURE_SCALE) /
                               side.raw[f][b];
        }
    }
}

template <typename T>
[[gnu::flatten]] void
UnrolledFeatures<T>::Pool(Side& side, const Side& other)
{
    const int first = 2 * side.raw.Rows();
    Multiply(RowsOf(other.input, 0, other.raw.Rows()), side.pooling, side.product);
    side.perTotal.Resize(1, side.raw.Columns());
    for (int b = 0; b < side.raw.Blocks(); ++b)
    {
        Lanes<T> total = Lanes<T>::Constant(T(POOLING_FLOOR));
        for (int n = 0; n < side.pooling.Rows(); ++n)
        {
            total += side.pooling[n][b];
        }
        const Lanes<T> perTotal = side.perTotal[0][b] = total.inverse();
        for (int f = 0; f < other.raw.Rows(); ++f)
        {
            side.input[first + f][b] = side.product[f][b] * perTotal;
        }
    }
}

template <typename T>
void
UnrolledFeatures<T>::PoolBackward(Side& side, Side& other)
{
    const int first = 2 * side.raw.Rows();
    const int features = other.raw.Rows();
    for (int f = 0; f < features; ++f)
    {
        for (int b = 0; b < side.raw.Blocks(); ++b)
        {
            side.product[f][b] = side.delta[first + f][b] * side.perTotal[0][b];
        }
    }
    Multiply(side.product.Plain(), other.pooling, m_product);
    AddRows(m_product, other.delta);
    Multiply(RowsOf(other.input, 0, features, true), side.product, side.poolingDelta);
    for (int b = 0; b < side.raw.Blocks(); ++b)
    {
        Lanes<T> byTotal = Lanes<T>::Zero();
        for (int f = 0; f < features; ++f)
        {
            byTotal += side.product[f][b] * side.input[first + f][b];
        }
        for (int n = 0; n < side.pooling.Rows(); ++n)
        {
            side.poolingDelta[n][b] -= byTotal;
        }
    }
}

template <typename T>
void
UnrolledFeatures<T>::Forward(const UnitProblem<T>& problem,
                             const UnrolledContext<T>& context,
                             const Trial<T>& trial)
{
    Gather(problem, context, trial);
    m_ue.input.Resize(UE_INPUTS, problem.ues);
    m_stream.input.Resize(STREAM_INPUTS, problem.streams);
    m_ue.pooling = trial.share;
    Transpose(trial.share, m_stream.pooling);
    Describe(m_ue);
    Describe(m_stream);
    Pool(m_ue, m_stream);
    Pool(m_stream, m_ue);
    Multiply(RowsOf(m_ue.input, 0, UE_FEATURES), context.rivals, m_product);
    std::copy_n(m_product[0],
                UE_FEATURES * m_product.Blocks(),
                m_ue.input[UE_INPUTS - UE_FEATURES]);
}

template <typename T>
void
UnrolledFeatures<T>::Backward(const UnitProblem<T>& problem,
                              const UnrolledContext<T>& context,
                              const Trial<T>& trial,
                              const Plane<T>& ueDelta,
                              const Plane<T>& streamDelta,
                              TrialGradient<T>& gradient)
{
    Transpose(ueDelta, m_ue.delta);
    Transpose(streamDelta, m_stream.delta);
    Transpose(context.rivals, m_work);
    Multiply(RowsOf(m_ue.delta, UE_INPUTS - UE_FEATURES, UE_FEATURES), m_work, m_product);
    AddRows(m_product, m_ue.delta);
    PoolBackward(m_ue, m_stream);
    PoolBackward(m_stream, m_ue);
    Transpose(m_stream.poolingDelta, m_work);
    AddRows(m_work, gradient.share);
    AddRows(m_ue.poolingDelta, gradient.share);
    DescribeBackward(m_ue);
    DescribeBackward(m_stream);
    GatherBackward(problem, trial, gradient);
}

template struct UnrolledContext<float>;
template struct UnrolledContext<double>;
template class UnrolledFeatures<float>;
template class UnrolledFeatures<double>;

} // namespace ns3::cran
