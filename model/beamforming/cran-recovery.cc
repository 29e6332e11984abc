// SPDX-License-Identifier: MIT

#include "cran-recovery.h"

#include <algorithm>

namespace ns3::cran
{

template <typename T>
void
BeamParameters<T>::Reset(int streams, int ues)
{
    p.Reset(1, ues);
    lambda.Reset(1, ues);
    mu.Reset(1, streams);
}

template <typename T>
void
BeamParameters<T>::SetRzf(const UnitProblem<T>& problem)
{
    Reset(problem.streams, problem.ues);
    const auto served = std::count_if(problem.weight.Row(0),
                                      problem.weight.Row(0) + problem.ues,
                                      [](T w) { return w > 0; });
    p.All() = T(problem.streams) / T(std::max<std::ptrdiff_t>(1, served));
    lambda.All() = p.All();
    mu.All() = 1;
}

template <typename T>
T
Recovery<T>::QuantisationPrice(const UnitProblem<T>& problem, int stream) const
{
    return LEAST_PRICE + (m_priceQuantisation ? problem.distortion(0, stream) : 0);
}

template <typename T>
[[gnu::flatten]] const ComplexPlane<T>&
Recovery<T>::Forward(const UnitProblem<T>& problem,
                     const BeamParameters<T>& parameters,
                     bool priceQuantisation)
{
    const int streams = problem.streams;
    const int blocks = problem.gain.Blocks();
    m_priceQuantisation = priceQuantisation;
    m_diagonal.Resize(1, streams);
    for (int i = 0; i < streams; ++i)
    {
        m_diagonal(0, i) =
            parameters.mu(0, i) +
            QuantisationPrice(problem, i) * Dot(problem.gain[i], parameters.lambda[0], blocks);
    }
    if (streams >= problem.ues)
    {
        SolveByUes(problem, parameters.lambda);
    }
    else
    {
        SolveByStreams(problem, parameters.lambda);
    }

    m_length.Resize(1, problem.ues);
    m_beams.Resize(streams, problem.ues);
    for (int b = 0; b < blocks; ++b)
    {
        // A UE without a channel has no direction, and gets no beam.
        Lanes<T> length = Lanes<T>::Constant(T(1e-30));
        for (int i = 0; i < streams; ++i)
        {
            length += m_directions.Power(i, b);
        }
        m_length[0][b] = length;
        const Lanes<T> scale = (parameters.p[0][b] / length).sqrt();
        for (int i = 0; i < streams; ++i)
        {
            m_beams.SetScaled(m_directions, i, b, scale);
        }
    }
    return m_beams;
}

template <typename T>
void
Recovery<T>::SolveByUes(const UnitProblem<T>& problem, const Plane<T>& lambda)
{
    // Up to the length of each column, U = W (H^H W + diag(1 / lambda))^-1 with W = D^-1 H.
    m_scaled.Resize(problem.streams, problem.ues);
    for (int i = 0; i < problem.streams; ++i)
    {
        const T inverse = 1 / m_diagonal(0, i);
        for (int b = 0; b < problem.gain.Blocks(); ++b)
        {
            m_scaled.SetScaled(problem.h, i, b, inverse);
        }
    }
    Multiply(problem.h.Adjoint(), m_scaled, m_inverse);
    for (int k = 0; k < problem.ues; ++k)
    {
        m_inverse.re[k][k / LANES<T>] += UnitLane<T>(k % LANES<T>) * (1 / lambda(0, k));
    }
    InvertPositive(m_inverse);
    Multiply(m_scaled.Plain(), m_inverse, m_directions);
}

template <typename T>
void
Recovery<T>::SolveByStreams(const UnitProblem<T>& problem, const Plane<T>& lambda)
{
    m_scaled.Resize(problem.ues, problem.streams);
    for (int k = 0; k < problem.ues; ++k)
    {
        for (int i = 0; i < problem.streams; ++i)
        {
            m_scaled.re(k, i) = lambda(0, k) * problem.h.re(i, k);
            m_scaled.im(k, i) = -lambda(0, k) * problem.h.im(i, k);
        }
    }
    Multiply(problem.h.Plain(), m_scaled, m_inverse);
    for (int i = 0; i < problem.streams; ++i)
    {
        m_inverse.re[i][i / LANES<T>] += UnitLane<T>(i % LANES<T>) * m_diagonal(0, i);
    }
    InvertPositive(m_inverse);
    Multiply(m_inverse.Plain(), problem.h, m_directions);
}

template <typename T>
void
Recovery<T>::Backward(const UnitProblem<T>& problem,
                      const BeamParameters<T>& parameters,
                      ComplexPlane<T>& beamsGradient,
                      BeamParameters<T>& gradient)
{
    const int blocks = problem.gain.Blocks();
    for (int b = 0; b < blocks; ++b)
    {
        Lanes<T> along = Lanes<T>::Zero();
        for (int i = 0; i < problem.streams; ++i)
        {
            along += m_directions.Along(beamsGradient, i, b);
        }
        const Lanes<T> p = parameters.p[0][b].max(T(1e-30));
        const Lanes<T> scale = (p / m_length[0][b]).sqrt();
        const Lanes<T> radial = -along / m_length[0][b];
        gradient.p[0][b] += along * scale / (2 * p);
        for (int i = 0; i < problem.streams; ++i)
        {
            beamsGradient.AddScaled(m_directions, i, b, radial);
            beamsGradient.SetScaled(beamsGradient, i, b, scale);
        }
    }
    m_diagonalGradient.Reset(1, problem.streams);
    if (problem.streams >= problem.ues)
    {
        BackwardByUes(problem, parameters.lambda, beamsGradient, gradient.lambda);
    }
    else
    {
        BackwardByStreams(problem, beamsGradient, gradient.lambda);
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        gradient.mu(0, i) += m_diagonalGradient(0, i);
        const T price = m_diagonalGradient(0, i) * QuantisationPrice(problem, i);
        for (int b = 0; b < blocks; ++b)
        {
            gradient.lambda[0][b] += price * problem.gain[i][b];
        }
    }
}

template <typename T>
void
Recovery<T>::BackwardByUes(const UnitProblem<T>& problem,
                           const Plane<T>& lambda,
                           const ComplexPlane<T>& directionsGradient,
                           Plane<T>& lambdaGradient)
{
    auto& [direct, inner, through] = m_work;
    Multiply(directionsGradient.Plain(), m_inverse, direct);
    Multiply(m_directions.Adjoint(), direct, inner);
    Multiply(problem.h.Plain(), inner, through);
    for (int k = 0; k < problem.ues; ++k)
    {
        lambdaGradient(0, k) += inner.re(k, k) / lambda(0, k) / lambda(0, k);
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        for (int b = 0; b < problem.gain.Blocks(); ++b)
        {
            m_diagonalGradient(0, i) +=
                (m_scaled.Along(through, i, b) - m_scaled.Along(direct, i, b)).sum() /
                m_diagonal(0, i);
        }
    }
}

template <typename T>
void
Recovery<T>::BackwardByStreams(const UnitProblem<T>& problem,
                               const ComplexPlane<T>& directionsGradient,
                               Plane<T>& lambdaGradient)
{
    auto& [solved, heardSolved, heardDirections] = m_work;
    Multiply(m_inverse.Plain(), directionsGradient, solved);
    Multiply(problem.h.Adjoint(), solved, heardSolved);
    Multiply(problem.h.Adjoint(), m_directions, heardDirections);
    for (int b = 0; b < problem.gain.Blocks(); ++b)
    {
        for (int k = 0; k < problem.ues; ++k)
        {
            lambdaGradient(0, k) -= heardSolved.Along(heardDirections, k, b).sum();
        }
        for (int i = 0; i < problem.streams; ++i)
        {
            m_diagonalGradient(0, i) -= solved.Along(m_directions, i, b).sum();
        }
    }
}

template struct BeamParameters<float>;
template struct BeamParameters<double>;
template class Recovery<float>;
template class Recovery<double>;

} // namespace ns3::cran
