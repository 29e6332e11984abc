// SPDX-License-Identifier: MIT

#include "cran-unrolled-pass.h"

namespace ns3::cran
{

namespace
{

/// The earlier stages' rates count a little, which gives their networks a short path to learn by.
constexpr double EARLY_STAGE_WEIGHT = 0.02;

template <typename T>
void
MoveLogarithms(Plane<T>& values, const Plane<T>& steps, int column)
{
    for (int n = 0; n < values.Columns(); ++n)
    {
        values(0, n) = std::min<T>(HIGHEST_LOGARITHM,
                                   std::max<T>(LOWEST_LOGARITHM, values(0, n) + steps(n, column)));
    }
}

template <typename T>
void
MoveLogarithmsBackward(const Plane<T>& values, Plane<T>& gradient, Plane<T>& delta, int column)
{
    for (int n = 0; n < values.Columns(); ++n)
    {
        const bool free = values(0, n) > LOWEST_LOGARITHM && values(0, n) < HIGHEST_LOGARITHM;
        delta(n, column) = gradient(0, n) = free ? gradient(0, n) : 0;
    }
}

/// At a very high SNR even the least p and lambda that the stages reach are felt. So, if it gains,
/// only the best UEs stay on, one for each stream.
template <typename T>
void
DropSurplusUes(const UnitProblem<T>& problem, Trial<T>& trial)
{
    trial.Assess(problem);
    const BeamParameters<T> before = trial.parameters;
    const T rate = trial.reception.Rate(problem);
    std::vector<double> rates(problem.ues);
    for (int k = 0; k < problem.ues; ++k)
    {
        rates[k] = problem.weight(0, k) *
                   std::log1p(trial.reception.signal(0, k) / trial.reception.noise(0, k));
    }
    const std::vector<int> ues = RankRows(rates);
    for (int n = problem.streams; n < problem.ues; ++n)
    {
        trial.parameters.p(0, ues[n]) = trial.parameters.lambda(0, ues[n]) = T(1e-30);
    }
    trial.Recover(problem);
    trial.Assess(problem);
    if (!(trial.reception.Rate(problem) > rate))
    {
        trial.parameters = before;
        trial.Recover(problem);
        trial.Assess(problem);
    }
}

} // namespace

template <typename T>
void
UnrolledPass<T>::Recover(const UnitProblem<T>& problem, Stage& stage)
{
    for (const auto part : BeamParameters<T>::PARTS)
    {
        const Plane<T>& from = stage.logarithms.*part;
        Plane<T>& to = stage.trial.parameters.*part;
        to.Resize(1, from.Columns());
        for (int b = 0; b < from.Blocks(); ++b)
        {
            to[0][b] = from[0][b].exp();
        }
    }
    stage.trial.Recover(problem);
}

template <typename T>
UnrolledPass<double>&
UnrolledPass<T>::GetTwin()
{
    return *(m_twin ? m_twin : m_twin = std::make_unique<UnrolledPass<double>>());
}

template <typename T>
Trial<T>&
UnrolledPass<T>::Iterate(const Model<T>& model, const Sample<T>& sample, bool keep)
{
    const UnitProblem<T>& problem = sample.unit;
    m_stages.resize(model.shape.stages + 1);
    for (int s = 0; s <= (keep ? model.shape.stages : 0); ++s)
    {
        m_stages[s].trial.Begin(
            problem,
            {model.shape.kind == LearnedKind::UNROLLED_MULTIVARIATE, !sample.fine});
    }
    m_context.Measure(problem);
    Stage* stage = m_stages.data();
    stage->logarithms.SetRzf(problem);
    for (const auto part : BeamParameters<T>::PARTS)
    {
        Plane<T>& values = stage->logarithms.*part;
        values.All() = std::log(values(0, 0));
    }
    Recover(problem, *stage);
    for (int s = 0; s < model.shape.stages; ++s)
    {
        stage->trial.Assess(problem);
        stage->features.Forward(problem, m_context, stage->trial);
        const Plane<T>& ueSteps =
            model.networks[2 * s].Forward(stage->features.GetUeInput(), stage->ueTape);
        const Plane<T>& streamSteps =
            model.networks[2 * s + 1].Forward(stage->features.GetStreamInput(), stage->streamTape);
        if (keep)
        {
            stage[1].logarithms = stage->logarithms;
            ++stage;
        }
        MoveLogarithms(stage->logarithms.p, ueSteps, 0);
        MoveLogarithms(stage->logarithms.lambda, ueSteps, 1);
        MoveLogarithms(stage->logarithms.mu, streamSteps, 0);
        Recover(problem, *stage);
    }
    return stage->trial;
}

template <typename T>
Solution
UnrolledPass<T>::Solve(const Model<T>& model, const Sample<T>& sample, const Problem& problem)
{
    if (sample.fine && sample.twin)
    {
        return GetTwin().Solve(*model.twin, *sample.twin, problem);
    }
    Trial<T>& trial = Iterate(model, sample, false);
    if (sample.fine && problem.Ues() > problem.Streams())
    {
        DropSurplusUes(sample.unit, trial);
    }

    if (trial.rules.correlated)
    {
        trial.GetFeedback(sample.unit, m_feedback);
        return FromUnitBeams(problem, sample.unit.order, trial.beams, m_feedback);
    }
    // If no stream is at its limit, raising them all raises every SINR.
    ScaleUnitBeams(trial.beams);
    return FromUnitBeams(problem, trial.beams);
}

template <typename T>
double
UnrolledPass<T>::Backward(const Model<T>& model, const UnitProblem<T>& problem, Model<T>& gradient)
{
    double objective = 0;
    m_logarithmsGradient.Reset(problem.streams, problem.ues);
    m_trialGradient.Reset(problem.streams, problem.ues);
    for (int s = model.shape.stages; s > 0; --s)
    {
        Trial<T>& trial = m_stages[s].trial;
        const BeamParameters<T>& logarithms = m_stages[s].logarithms;
        const T weight = s == model.shape.stages ? 1 : T(EARLY_STAGE_WEIGHT);
        const T rate = trial.reception.Rate(problem) + Pass<T>::RATE_FLOOR;
        objective += weight * std::log(rate);
        trial.reception.AddRateGradient(problem, weight / rate, m_trialGradient.reception);
        trial.Backward(problem, m_trialGradient);
        for (const auto part : BeamParameters<T>::PARTS)
        {
            (m_logarithmsGradient.*part).All() +=
                (m_trialGradient.parameters.*part).All() * (trial.parameters.*part).All();
        }

        m_ueDelta.Reset(problem.ues, 2);
        m_streamDelta.Reset(problem.streams, 1);
        MoveLogarithmsBackward(logarithms.p, m_logarithmsGradient.p, m_ueDelta, 0);
        MoveLogarithmsBackward(logarithms.lambda, m_logarithmsGradient.lambda, m_ueDelta, 1);
        MoveLogarithmsBackward(logarithms.mu, m_logarithmsGradient.mu, m_streamDelta, 0);
        Stage& before = m_stages[s - 1];
        model.networks[2 * s - 2].Backward(before.ueTape,
                                           m_ueDelta,
                                           &gradient.networks[2 * s - 2],
                                           s > 1);
        model.networks[2 * s - 1].Backward(before.streamTape,
                                           m_streamDelta,
                                           &gradient.networks[2 * s - 1],
                                           s > 1);
        if (s > 1)
        {
            m_trialGradient.Reset(problem.streams, problem.ues);
            before.features.Backward(problem,
                                     m_context,
                                     before.trial,
                                     m_ueDelta,
                                     m_streamDelta,
                                     m_trialGradient);
        }
    }
    return objective;
}

template <typename T>
double
UnrolledPass<T>::TrainOn(const Model<T>& model, const Sample<T>& sample, Model<T>& gradient)
{
    Iterate(model, sample, true).Assess(sample.unit);
    return Backward(model, sample.unit, gradient);
}

template <typename T>
double
UnrolledPass<T>::Train(const Model<T>& model,
                       const std::vector<Sample<T>>& batch,
                       Model<T>& gradient)
{
    double objective = 0;
    for (const Sample<T>& sample : batch)
    {
        objective += sample.fine && sample.twin
                         ? GetTwin().TrainOn(*model.twin, *sample.twin, *gradient.twin)
                         : TrainOn(model, sample, gradient);
    }
    if (gradient.twin)
    {
        gradient.AbsorbTwin();
    }
    return objective;
}

template class UnrolledPass<float>;
template class UnrolledPass<double>;

} // namespace ns3::cran
