// SPDX-License-Identifier: MIT

#include "cran-trial.h"

#include <algorithm>

namespace ns3::cran
{

template <typename T>
void
TrialGradient<T>::Reset(int streams, int ues)
{
    parameters.Reset(streams, ues);
    reception.Reset(streams, ues);
    share.Reset(streams, ues);
    asked.Reset(1, streams);
    price.Reset(1, ues);
    leakage.Reset(1, ues);
}

template <typename T>
void
Trial<T>::Begin(const UnitProblem<T>& problem, TrialRules newRules)
{
    rules = newRules;
    share.Resize(problem.streams, problem.ues);
    asked.Resize(1, problem.streams);
    scale.Resize(1, problem.streams);
    beams.Resize(problem.streams, problem.ues);
    if (reception.load.Columns() != problem.streams || reception.signal.Columns() != problem.ues)
    {
        reception.Reset(problem.streams, problem.ues);
    }
    if (rules.correlated)
    {
        cancellation.Begin(problem);
    }
}

template <typename T>
[[gnu::flatten]] void
Trial<T>::Recover(const UnitProblem<T>& problem)
{
    const ComplexPlane<T>& recovered =
        recovery.Forward(problem,
                         rules.correlated ? cancellation.Price(problem, parameters) : parameters,
                         !rules.correlated);
    for (int i = 0; i < problem.streams; ++i)
    {
        Lanes<T> sum = Lanes<T>::Zero();
        for (int b = 0; b < share.Blocks(); ++b)
        {
            sum += share[i][b] = recovered.Power(i, b);
        }
        asked(0, i) = sum.sum();
    }
    if (rules.correlated)
    {
        cancellation.AddLoads(problem, rules.clips, asked);
    }
    const T least = rules.clips ? 1 : std::max(asked.All().maxCoeff(), T(1e-30));
    for (int b = 0; b < asked.Blocks(); ++b)
    {
        const Lanes<T> factor = asked[0][b].max(least).inverse();
        scale[0][b] = factor.sqrt();
        reception.load[0][b] = asked[0][b] * factor;
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        for (int b = 0; b < share.Blocks(); ++b)
        {
            beams.SetScaled(recovered, i, b, scale(0, i));
        }
    }
}

template <typename T>
void
Trial<T>::GetFeedback(const UnitProblem<T>& problem, ComplexPlane<T>& feedback) const
{
    cancellation.GetFeedback(problem, rules.clips ? &scale : nullptr, reception.load, feedback);
}

template <typename T>
void
Trial<T>::ScaleBackward(const UnitProblem<T>& problem, TrialGradient<T>& gradient)
{
    const int fullest =
        int(std::max_element(asked.Row(0), asked.Row(0) + problem.streams) - asked.Row(0));
    for (int i = 0; i < problem.streams; ++i)
    {
        const T factor = scale(0, i);
        T byScale = gradient.scale(0, i) + 2 * gradient.reception.load(0, i) * asked(0, i) * factor;
        for (int b = 0; b < share.Blocks(); ++b)
        {
            byScale += recovery.GetBeams().Along(gradient.beams, i, b).sum();
        }
        gradient.asked(0, i) += gradient.reception.load(0, i) * factor * factor;
        if (rules.clips ? asked(0, i) > 1 : asked(0, fullest) > T(1e-30))
        {
            gradient.asked(0, rules.clips ? i : fullest) -= byScale * factor * factor * factor / 2;
        }
    }
    if (rules.correlated)
    {
        cancellation.AddLoadsBackward(problem, rules.clips, asked, gradient.asked);
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        for (int b = 0; b < share.Blocks(); ++b)
        {
            gradient.beams.SetScaled(gradient.beams, i, b, scale(0, i));
            gradient.beams.AddScaled(recovery.GetBeams(),
                                     i,
                                     b,
                                     Lanes<T>(2 * (gradient.share[i][b] + gradient.asked(0, i))));
        }
    }
}

template <typename T>
[[gnu::flatten]] void
Trial<T>::Assess(const UnitProblem<T>& problem)
{
    Multiply(problem.h.Adjoint(), beams, heard);
    if (rules.correlated)
    {
        cancellation.Hear(problem,
                          rules.clips ? &scale : nullptr,
                          reception.load,
                          reception.quantisation);
    }
    else
    {
        reception.MeasureQuantisation(problem);
    }
    reception.MeasureNoise(problem, heard);
    price.Resize(1, problem.ues);
    leakage.Resize(1, problem.ues);
    for (int b = 0; b < price.Blocks(); ++b)
    {
        price[0][b] = reception.Price(problem, b);
    }
    for (int b = 0; b < price.Blocks(); ++b)
    {
        Lanes<T> sum = Lanes<T>::Zero();
        for (int k = 0; k < problem.ues; ++k)
        {
            sum += price(0, k) * CrossTalk(heard, k, b);
        }
        leakage[0][b] = sum;
    }
}

template <typename T>
void
Trial<T>::Backward(const UnitProblem<T>& problem, TrialGradient<T>& gradient)
{
    const int blocks = share.Blocks();
    for (int k = 0; k < problem.ues; ++k)
    {
        for (int b = 0; b < blocks; ++b)
        {
            gradient.price(0, k) += (gradient.leakage[0][b] * CrossTalk(heard, k, b)).sum();
        }
    }
    for (int b = 0; b < blocks; ++b)
    {
        const Lanes<T>& noise = reception.noise[0][b];
        const Lanes<T> total = noise + reception.signal[0][b];
        gradient.reception.signal[0][b] +=
            gradient.price[0][b] * problem.weight[0][b] / total.square();
        gradient.reception.noise[0][b] -=
            gradient.price[0][b] * price[0][b] * (noise + total) / (noise * total);
    }
    gradient.reception.NoiseBackward(problem,
                                     heard,
                                     gradient.leakage[0],
                                     price.Row(0),
                                     gradient.beams);
    gradient.scale.Reset(1, problem.streams);
    if (!rules.correlated)
    {
        gradient.reception.QuantisationBackward(problem);
        ScaleBackward(problem, gradient);
        recovery.Backward(problem, parameters, gradient.beams, gradient.parameters);
        return;
    }
    cancellation.HearBackward(problem,
                              rules.clips ? &scale : nullptr,
                              reception.load,
                              gradient.reception.quantisation,
                              gradient.reception.load,
                              gradient.scale);
    ScaleBackward(problem, gradient);
    gradient.priced.Reset(problem.streams, problem.ues);
    recovery.Backward(problem, cancellation.GetPriced(), gradient.beams, gradient.priced);
    cancellation.PriceBackward(problem, gradient.priced, gradient.parameters);
}

template struct TrialGradient<float>;
template struct TrialGradient<double>;
template struct Trial<float>;
template struct Trial<double>;

} // namespace ns3::cran
