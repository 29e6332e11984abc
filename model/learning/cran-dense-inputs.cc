// SPDX-License-Identifier: MIT

#include "cran-dense-inputs.h"

#include "cran-coupling.h"

#include <numeric>

namespace ns3::cran
{

template <typename T>
int
DenseInputs<T>::Count(const ModelShape& shape)
{
    const int links = shape.aps * shape.ues;
    if (shape.paper)
    {
        return 2 * links + 2;
    }
    return (shape.kind == LearnedKind::DILEARN ? 4 : 2) * links + shape.ues * (shape.ues - 1) / 2 +
           4 * shape.ues + 3 * shape.aps;
}

template <typename T>
void
DenseInputs<T>::Sort(const UnitProblem<T>& problem, UnitProblem<T>& sorted)
{
    streamOrder.resize(problem.streams);
    ueOrder.resize(problem.ues);
    std::iota(streamOrder.begin(), streamOrder.end(), 0);
    std::iota(ueOrder.begin(), ueOrder.end(), 0);
    for (int n = 0; n < std::min(problem.streams, problem.ues); ++n)
    {
        int stream = n;
        int ue = n;
        T strongest = -1;
        for (int i = n; i < problem.streams; ++i)
        {
            for (int k = n; k < problem.ues; ++k)
            {
                const T gain = problem.gain(streamOrder[i], ueOrder[k]);
                stream = gain > strongest ? i : stream;
                ue = gain > strongest ? k : ue;
                strongest = std::max(gain, strongest);
            }
        }
        std::swap(streamOrder[n], streamOrder[stream]);
        std::swap(ueOrder[n], ueOrder[ue]);
    }
    sorted = problem;
    for (int k = 0; k < problem.ues; ++k)
    {
        sorted.weight(0, k) = problem.weight(0, ueOrder[k]);
        // A UE's common phase changes no rate, so it is set to make the UE's own link real.
        const int own = streamOrder[k % problem.streams];
        const std::complex<T> link(problem.h.re(own, ueOrder[k]), -problem.h.im(own, ueOrder[k]));
        const std::complex<T> turn =
            std::norm(link) > T(1e-30) ? link / std::sqrt(std::norm(link)) : 1;
        for (int i = 0; i < problem.streams; ++i)
        {
            const std::complex<T> entry =
                turn * std::complex<T>(problem.h.re(streamOrder[i], ueOrder[k]),
                                       problem.h.im(streamOrder[i], ueOrder[k]));
            sorted.h.re(i, k) = entry.real();
            sorted.h.im(i, k) = entry.imag();
        }
    }
    for (int i = 0; i < problem.streams; ++i)
    {
        sorted.distortion(0, i) = problem.distortion(0, streamOrder[i]);
    }
    sorted.Measure();
}

template <typename T>
void
DenseInputs<T>::Describe(const ModelShape& shape, const UnitProblem<T>& sorted, Lanes<T>* row)
{
    MeasureCoupling(sorted, m_heard, m_coupling);
    m_parameters.SetRzf(sorted);
    const ComplexPlane<T>& beams = m_recovery.Forward(sorted, m_parameters);
    Multiply(sorted.h.Adjoint(), beams, m_heard);
    m_reception.Measure(sorted, beams, m_heard);

    // Every input is log(x) / 2, so each x is scaled to be near 1 and has a floor.
    T* const first = reinterpret_cast<T*>(row);
    T* next = first;
    for (int i = 0; i < sorted.streams; ++i)
    {
        T total = T(1e-3);
        for (int k = 0; k < sorted.ues; ++k)
        {
            total += sorted.gain(i, k);
            *next++ = sorted.gain(i, k) / (sorted.ueGain(0, k) + T(1e-9)) * 10 + T(0.02);
            *next++ =
                (beams.re(i, k) * beams.re(i, k) + beams.im(i, k) * beams.im(i, k)) * 8 + T(0.1);
        }
        *next++ = std::sqrt(total / 10);
        *next++ = std::min(sorted.distortion(0, i), T(10)) * 50 + T(0.02);
        *next++ = m_reception.load(0, i) * m_reception.load(0, i) + T(1e-3);
    }
    for (int k = 0; k < sorted.ues; ++k)
    {
        for (int l = 0; l < k; ++l)
        {
            *next++ = (m_coupling(k, l) + T(0.03)) / (T(1.03) - m_coupling(k, l)) * 4;
        }
        *next++ = std::sqrt(sorted.ueGain(0, k) / 10 + T(1e-4));
        *next++ = sorted.weight(0, k) * sorted.weight(0, k) + T(0.01);
        *next++ = m_reception.signal(0, k) / m_reception.noise(0, k) / 3 + T(0.01);
        *next++ = m_reception.noise(0, k) / 2;
    }
    const auto logged = int(next - first);
    std::fill(next, first + (logged + LANES<T> - 1) / LANES<T> * LANES<T>, T(1));
    for (int b = 0; b * LANES<T> < logged; ++b)
    {
        row[b] = row[b].log() / 2;
    }
    for (int i = 0; shape.kind == LearnedKind::DILEARN && i < sorted.streams; ++i)
    {
        for (int k = 0; k < sorted.ues; ++k)
        {
            const T scale =
                1 / std::sqrt(sorted.gain(i, k) + T(0.05) * sorted.ueGain(0, k) + T(1e-20));
            *next++ = 2 * scale * sorted.h.re(i, k);
            *next++ = 2 * scale * sorted.h.im(i, k);
        }
    }
}

template class DenseInputs<float>;
template class DenseInputs<double>;

} // namespace ns3::cran
