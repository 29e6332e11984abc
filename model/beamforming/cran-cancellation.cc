// SPDX-License-Identifier: MIT

#include "cran-cancellation.h"

#include "ns3/cran-complex-lanes.h"

namespace ns3::cran
{

template <typename T>
void
Cancellation<T>::Begin(const UnitProblem<T>& problem)
{
    Transpose(problem.h.re, m_transposed.re);
    Transpose(problem.h.im, m_transposed.im);
}

template <typename T>
[[gnu::flatten]] const BeamParameters<T>&
Cancellation<T>::Price(const UnitProblem<T>& problem, const BeamParameters<T>& parameters)
{
    const ComplexPlane<T>& h = problem.h;
    const int streams = problem.streams;
    const int ues = problem.ues;
    const int blocks = h.re.Blocks();
    m_priced = parameters;
    m_inverse.Resize(ues, ues);
    m_gains.Resize(streams, ues);
    m_perPrice.Resize(1, streams);
    m_perPivot.Resize(1, streams);
    for (int b = 0; b < blocks; ++b)
    {
        StoreBlock(m_gains,
                   streams - 1,
                   b,
                   LoadBlock(h, streams - 1, b).Conjugate(),
                   parameters.lambda[0][b]);
        for (int l = 0; l < ues; ++l)
        {
            m_inverse.re[l][b] =
                (b == l / LANES<T> ? parameters.lambda(0, l) : 0) * UnitLane<T>(l % LANES<T>);
            m_inverse.im[l][b].setZero();
        }
    }
    for (int j = streams - 1; j >= 0; --j)
    {
        Lanes<T> costs = Lanes<T>::Zero();
        for (int b = 0; b < blocks; ++b)
        {
            costs += (LoadBlock(h, j, b) * LoadBlock(m_gains, j, b)).re;
        }
        const T cost = std::max(costs.sum(), T(0));
        m_priced.mu(0, j) += problem.distortion(0, j) * cost;
        const T price = m_priced.mu(0, j) + Recovery<T>::LEAST_PRICE *
                                                Dot(problem.gain[j], parameters.lambda[0], blocks);
        m_perPrice(0, j) = 1 / price;
        const T perPivot = m_perPivot(0, j) = 1 / (price + cost);
        // One pass takes row j into the inverse, and finds the gain of the row before it.
        for (int b = 0; j > 0 && b < blocks; ++b)
        {
            const LanesOfComplex<T> step{m_gains.re[j][b] * perPivot, m_gains.im[j][b] * perPivot};
            const T* gain[2] = {m_gains.re.Row(j), m_gains.im.Row(j)};
            const T* next[2] = {h.re.Row(j - 1), h.im.Row(j - 1)};
            Lanes<T>* re = m_inverse.re[0] + b;
            Lanes<T>* im = m_inverse.im[0] + b;
            LanesOfComplex<T> straight;
            LanesOfComplex<T> crossed;
            for (int l = 0; l < ues; ++l, re += blocks, im += blocks)
            {
                LanesOfComplex<T> row{*re, *im};
                row.AddProduct({-gain[0][l], gain[1][l]}, step);
                *re = row.re;
                *im = row.im;
                straight = {straight.re + next[0][l] * row.re, straight.im + next[0][l] * row.im};
                crossed = {crossed.re + next[1][l] * row.im, crossed.im - next[1][l] * row.re};
            }
            StoreBlock(m_gains,
                       j - 1,
                       b,
                       {straight.re + crossed.re, straight.im + crossed.im},
                       T(1));
        }
    }
    Multiply(m_gains.Plain(), m_transposed, m_weights);
    for (int j = 0; j < streams; ++j)
    {
        for (int b = 0; b < m_perPrice.Blocks(); ++b)
        {
            m_weights.SetScaled(
                m_weights,
                j,
                b,
                Lanes<T>((FirstLanes<T>(j + 1 - b * LANES<T>) - 1) * m_perPrice[0][b]));
        }
    }
    return m_priced;
}

template <typename T>
[[gnu::flatten]] void
Cancellation<T>::AddLoads(const UnitProblem<T>& problem, bool clips, Plane<T>& loads)
{
    for (int j = 0; j < problem.streams; ++j)
    {
        const T noise =
            problem.distortion(0, j) * (clips ? std::min(loads(0, j), T(1)) : loads(0, j));
        for (int b = j / LANES<T>; b < loads.Blocks(); ++b)
        {
            loads[0][b] += noise * m_weights.Power(j, b);
        }
    }
}

template <typename T>
[[gnu::flatten]] void
Cancellation<T>::Hear(const UnitProblem<T>& problem,
                      const Plane<T>* scales,
                      const Plane<T>& loads,
                      Plane<T>& heard)
{
    m_columns.Resize(problem.streams, problem.streams);
    for (int j = 0; j < problem.streams; ++j)
    {
        for (int b = 0; b < loads.Blocks(); ++b)
        {
            m_columns.SetScaled(m_weights,
                                j,
                                b,
                                scales == nullptr ? Lanes<T>(Lanes<T>::Ones()) : (*scales)[0][b]);
        }
        m_columns.re[j][j / LANES<T>] += UnitLane<T>(j % LANES<T>);
    }
    Multiply(m_columns.Conjugate(), problem.h, m_residue);
    for (int b = 0; b < heard.Blocks(); ++b)
    {
        Lanes<T> sum = Lanes<T>::Zero();
        for (int j = 0; j < problem.streams; ++j)
        {
            sum += problem.distortion(0, j) * loads(0, j) * m_residue.Power(j, b);
        }
        heard[0][b] = sum;
    }
}

template <typename T>
void
Cancellation<T>::GetFeedback(const UnitProblem<T>& problem,
                             const Plane<T>* scales,
                             const Plane<T>& loads,
                             ComplexPlane<T>& feedback) const
{
    feedback.Resize(problem.streams, problem.streams);
    for (int j = 0; j < problem.streams; ++j)
    {
        const T root = std::sqrt(problem.distortion(0, j) * loads(0, j));
        for (int b = 0; b < loads.Blocks(); ++b)
        {
            feedback.SetScaled(m_weights,
                               j,
                               b,
                               scales == nullptr ? Lanes<T>(Lanes<T>::Constant(root))
                                                 : Lanes<T>(root * (*scales)[0][b]));
        }
    }
}

template <typename T>
void
Cancellation<T>::HearBackward(const UnitProblem<T>& problem,
                              const Plane<T>* scales,
                              const Plane<T>& loads,
                              const Plane<T>& heardGradient,
                              Plane<T>& loadsGradient,
                              Plane<T>& scalesGradient)
{
    for (int j = 0; j < problem.streams; ++j)
    {
        Lanes<T> byNoise = Lanes<T>::Zero();
        for (int b = 0; b < heardGradient.Blocks(); ++b)
        {
            byNoise += heardGradient[0][b] * m_residue.Power(j, b);
            m_residue.SetScaled(
                m_residue,
                j,
                b,
                Lanes<T>(2 * problem.distortion(0, j) * loads(0, j) * heardGradient[0][b]));
        }
        loadsGradient(0, j) += problem.distortion(0, j) * byNoise.sum();
    }
    Multiply(m_residue.Conjugate(), m_transposed, m_weightsGradient);
    for (int j = 0; scales != nullptr && j < problem.streams; ++j)
    {
        for (int b = 0; b < loads.Blocks(); ++b)
        {
            scalesGradient[0][b] += m_weights.Along(m_weightsGradient, j, b);
            m_weightsGradient.SetScaled(m_weightsGradient, j, b, (*scales)[0][b]);
        }
    }
}

template <typename T>
void
Cancellation<T>::AddLoadsBackward(const UnitProblem<T>& problem,
                                  bool clips,
                                  const Plane<T>& loads,
                                  Plane<T>& gradient)
{
    for (int j = problem.streams - 1; j >= 0; --j)
    {
        const bool clipped = clips && loads(0, j) > 1;
        const T noise = problem.distortion(0, j) * (clipped ? 1 : loads(0, j));
        Lanes<T> byNoise = Lanes<T>::Zero();
        for (int b = j / LANES<T>; b < loads.Blocks(); ++b)
        {
            byNoise += gradient[0][b] * m_weights.Power(j, b);
            m_weightsGradient.AddScaled(m_weights, j, b, Lanes<T>(2 * noise * gradient[0][b]));
        }
        gradient(0, j) += clipped ? 0 : problem.distortion(0, j) * byNoise.sum();
    }
}

template <typename T>
[[gnu::flatten]] void
Cancellation<T>::PriceBackward(const UnitProblem<T>& problem,
                               const BeamParameters<T>& priced,
                               BeamParameters<T>& gradient)
{
    const ComplexPlane<T>& h = problem.h;
    const int blocks = h.re.Blocks();
    Plane<T> byPrice(1, problem.streams);
    for (int j = 0; j < problem.streams; ++j)
    {
        for (int b = 0; b < byPrice.Blocks(); ++b)
        {
            byPrice[0][b] -= m_weights.Along(m_weightsGradient, j, b) * m_perPrice[0][b];
            m_weightsGradient.SetScaled(
                m_weightsGradient,
                j,
                b,
                Lanes<T>((FirstLanes<T>(j + 1 - b * LANES<T>) - 1) * m_perPrice[0][b]));
        }
    }
    // This is the conjugate of the gains' gradient.
    Multiply(m_weightsGradient.Conjugate(), h, m_gainsGradient);
    // The inverse's gradient is kept added to its adjoint.
    m_inverse.re.All() = m_inverse.im.All() = 0;
    for (int j = 0; j < problem.streams; ++j)
    {
        const T perPivot = m_perPivot(0, j);
        Lanes<T> along = Lanes<T>::Zero();
        for (int b = 0; b < blocks; ++b)
        {
            LanesOfComplex<T> turned;
            for (int l = 0; l < problem.ues; ++l)
            {
                turned.AddProduct(GetEntry(m_gains, j, l), LoadBlock(m_inverse, l, b));
            }
            along += (turned.Conjugate() * LoadBlock(m_gains, j, b)).re;
            LanesOfComplex<T> byGain = LoadBlock(m_gainsGradient, j, b).Conjugate();
            byGain.AddProduct(-perPivot, turned);
            StoreBlock(m_gainsGradient, j, b, byGain, T(1));
        }
        const T byPivot = along.sum() * perPivot * perPivot / 2;
        const T byOwnPrice = byPrice(0, j) + byPivot;
        const T byMu = priced.mu(0, j) + byOwnPrice;
        gradient.mu(0, j) += byMu;
        for (int b = 0; b < blocks; ++b)
        {
            gradient.lambda[0][b] += Recovery<T>::LEAST_PRICE * byOwnPrice * problem.gain[j][b];
            LanesOfComplex<T> byGain = LoadBlock(m_gainsGradient, j, b);
            byGain.AddProduct(byPivot + problem.distortion(0, j) * byMu,
                              LoadBlock(h, j, b).Conjugate());
            StoreBlock(m_gainsGradient, j, b, byGain, T(1));
        }
        for (int l = 0; l < problem.ues; ++l)
        {
            for (int b = 0; b < blocks; ++b)
            {
                LanesOfComplex<T> row = LoadBlock(m_inverse, l, b);
                row.AddProduct(GetEntry(h, j, l), LoadBlock(m_gainsGradient, j, b));
                row.AddProduct(std::conj(GetEntry(m_gainsGradient, j, l)),
                               LoadBlock(h, j, b).Conjugate());
                StoreBlock(m_inverse, l, b, row, T(1));
            }
        }
    }
    for (int k = 0; k < problem.ues; ++k)
    {
        gradient.p(0, k) += priced.p(0, k);
        gradient.lambda(0, k) += priced.lambda(0, k) + m_inverse.re(k, k) / 2;
    }
}

template class Cancellation<float>;
template class Cancellation<double>;

} // namespace ns3::cran
