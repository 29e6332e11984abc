// SPDX-License-Identifier: MIT

#include "cran-dense-pass.h"

namespace ns3::cran
{

namespace
{

constexpr int DENSE_EXPONENT_LIMIT = 12;

/// Calls visit(value) on p, lambda and mu in the order of the network's outputs.
template <typename T, typename Visit>
void
ForEachBeamParameter(BeamParameters<T>& parameters, const Visit& visit)
{
    for (const auto part : BeamParameters<T>::PARTS)
    {
        for (int n = 0; n < (parameters.*part).Columns(); ++n)
        {
            visit((parameters.*part)(0, n));
        }
    }
}

template <typename T>
T
Positive(const ModelShape& shape, T z)
{
    z = std::clamp<T>(z, -DENSE_EXPONENT_LIMIT, DENSE_EXPONENT_LIMIT);
    return shape.paper ? Softplus(z) : std::exp(z);
}

template <typename T>
T
PositiveSlope(const ModelShape& shape, T z)
{
    if (std::abs(z) > DENSE_EXPONENT_LIMIT)
    {
        return 0;
    }
    return shape.paper ? Sigmoid(z) : std::exp(z);
}

} // namespace

template <typename T>
int
DensePass<T>::CountOutputs(const ModelShape& shape)
{
    return shape.kind == LearnedKind::DILEARN ? 2 * shape.aps * shape.ues
                                              : 2 * shape.ues + shape.aps;
}

template <typename T>
const UnitProblem<T>&
DensePass<T>::Present(const ModelShape& shape, const Sample<T>& sample, int row)
{
    if (shape.paper)
    {
        std::copy(sample.raw.begin(), sample.raw.end(), m_input.Row(row));
        return sample.unit;
    }
    m_sorted.resize(m_input.Rows());
    m_inputs.Sort(sample.unit, m_sorted[row]);
    m_inputs.Describe(shape, m_sorted[row], m_input[row]);
    return m_sorted[row];
}

template <typename T>
void
DensePass<T>::Decode(const ModelShape& shape, const UnitProblem<T>& problem, const T* output)
{
    if (shape.kind == LearnedKind::LEARNED)
    {
        m_parameters.SetRzf(problem);
        ForEachBeamParameter(m_parameters, [&](T& value) { value = Positive(shape, *output++); });
        m_beams = m_recovery.Forward(problem, m_parameters, !shape.paper);
        return;
    }
    m_beams.Resize(problem.streams, problem.ues);
    for (int i = 0; i < problem.streams; ++i)
    {
        for (int k = 0; k < problem.ues; ++k)
        {
            const T served = problem.ueGain(0, k) > 0 ? 1 : 0;
            m_beams.re(i, k) = served * *output++;
            m_beams.im(i, k) = served * *output++;
        }
    }
}

template <typename T>
void
DensePass<T>::DecodeBackward(const ModelShape& shape,
                             const UnitProblem<T>& problem,
                             const T* output,
                             T* delta)
{
    if (shape.kind == LearnedKind::LEARNED)
    {
        m_parametersGradient.Reset(problem.streams, problem.ues);
        m_recovery.Backward(problem, m_parameters, m_beamsGradient, m_parametersGradient);
        ForEachBeamParameter(m_parametersGradient,
                             [&](T value) { *delta++ = value * PositiveSlope(shape, *output++); });
        return;
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        for (int k = 0; k < problem.ues; ++k)
        {
            const T served = problem.ueGain(0, k) > 0 ? 1 : 0;
            *delta++ = served * m_beamsGradient.re(i, k);
            *delta++ = served * m_beamsGradient.im(i, k);
        }
    }
}

template <typename T>
Solution
DensePass<T>::Solve(const Model<T>& model, const Sample<T>& sample, const Problem& original)
{
    const ModelShape& shape = model.shape;
    m_input.Resize(1, DenseInputs<T>::Count(shape));
    const UnitProblem<T>& problem = Present(shape, sample, 0);
    Decode(shape, problem, model.networks[0].Forward(m_input.Plain(), m_tape).Row(0));
    ScaleUnitBeams(m_beams);
    if (shape.paper)
    {
        return FromUnitBeams(original, m_beams);
    }
    m_answer.Resize(shape.aps, shape.ues);
    for (int i = 0; i < shape.aps; ++i)
    {
        for (int k = 0; k < shape.ues; ++k)
        {
            m_answer.re(m_inputs.streamOrder[i], m_inputs.ueOrder[k]) = m_beams.re(i, k);
            m_answer.im(m_inputs.streamOrder[i], m_inputs.ueOrder[k]) = m_beams.im(i, k);
        }
    }
    return FromUnitBeams(original, m_answer);
}

template <typename T>
double
DensePass<T>::Train(const Model<T>& model, const std::vector<Sample<T>>& batch, Model<T>& gradient)
{
    const ModelShape& shape = model.shape;
    const int count = int(batch.size());
    m_input.Resize(count, DenseInputs<T>::Count(shape));
    for (int n = 0; n < count; ++n)
    {
        Present(shape, batch[n], n);
    }
    const Plane<T>& output = model.networks[0].Forward(m_input.Plain(), m_tape, true);
    m_delta.Reset(count, output.Columns());
    double objective = 0;
    for (int n = 0; n < count; ++n)
    {
        const UnitProblem<T>& problem = shape.paper ? batch[n].unit : m_sorted[n];
        Decode(shape, problem, output.Row(n));
        const auto [fullest, factor] = ScaleUnitBeams(m_beams);
        Multiply(problem.h.Adjoint(), m_beams, m_heard);
        m_reception.Measure(problem, m_beams, m_heard);
        const T rate = m_reception.Rate(problem) + Pass<T>::RATE_FLOOR;
        objective += shape.paper ? rate : std::log(rate);

        m_receptionGradient.Reset(problem.streams, problem.ues);
        m_reception.AddRateGradient(problem, shape.paper ? 1 : 1 / rate, m_receptionGradient);
        m_receptionGradient.Backward(problem, m_beams, m_heard, m_beamsGradient);
        // Through (15): the fullest row sets the factor of all.
        const T radial = (m_beams.re.All() * m_beamsGradient.re.All() +
                          m_beams.im.All() * m_beamsGradient.im.All())
                             .sum();
        for (int b = 0; b < m_beams.re.Blocks(); ++b)
        {
            m_beamsGradient.AddScaled(m_beams, fullest, b, -radial);
        }
        m_beamsGradient.re.All() *= factor;
        m_beamsGradient.im.All() *= factor;
        DecodeBackward(shape, problem, output.Row(n), m_delta.Row(n));
    }
    model.networks[0].Backward(m_tape, m_delta, &gradient.networks[0], false);
    return objective;
}

template class DensePass<float>;
template class DensePass<double>;

} // namespace ns3::cran
