// SPDX-License-Identifier: MIT

#include "cran-heard.h"
#include "cran-problem.h"

namespace ns3::cran
{

namespace
{

/// @return h^H v; on a few entries a plain loop beats Eigen's
Complex
Hear(const Complex* h, const Complex* v, Eigen::Index size)
{
    Eigen::Array2d straight = Eigen::Array2d::Zero();
    Eigen::Array2d crossed = Eigen::Array2d::Zero();
    for (Eigen::Index i = 0; i < size; ++i)
    {
        const Eigen::Map<const Eigen::Array2d> beam(reinterpret_cast<const double*>(v + i));
        straight += h[i].real() * beam;
        crossed += h[i].imag() * beam;
    }
    return {straight[0] + crossed[1], straight[1] - crossed[0]};
}

} // namespace

void
Reception::Reset(Eigen::Index ues)
{
    signal.setZero(ues);
    inside.setZero(ues);
    outside.setZero(ues);
}

void
Reception::Add(const Eigen::Ref<const ComplexMatrix>& channel,
               Eigen::Index firstStream,
               Eigen::Index firstUe,
               const Solution& solution)
{
    const Eigen::Index streams = solution.beams.rows();
    // A blocked product pays for its set-up only on large clusters.
    RealMatrix heard;
    RealVector distortion;
    if (solution.beams.size() > 400)
    {
        heard = FindHeardPowers(channel.middleRows(firstStream, streams), solution.beams);
    }
    if (solution.root.size() > 100)
    {
        distortion = FindHeardPowers(channel.middleRows(firstStream, streams), solution.root)
                         .rowwise()
                         .sum();
    }
    for (Eigen::Index k = 0; k < channel.cols(); ++k)
    {
        const auto h = channel.col(k).segment(firstStream, streams);
        double unwanted = distortion.size() > 0 ? distortion[k] : 0;
        for (Eigen::Index i = 0; distortion.size() == 0 && i < streams; ++i)
        {
            unwanted += solution.root.size() > 0
                            ? std::norm(Hear(h.data(), &solution.root(0, i), streams))
                            : std::norm(h[i]) * solution.omega[i];
        }
        for (Eigen::Index l = 0; l < solution.beams.cols(); ++l)
        {
            (firstUe + l == k ? signal[k] : unwanted) +=
                heard.size() > 0 ? heard(k, l)
                                 : std::norm(Hear(h.data(), &solution.beams(0, l), streams));
        }
        (k >= firstUe && k < firstUe + solution.beams.cols() ? inside : outside)[k] += unwanted;
    }
}

void
Reception::AddLeakage(const RealMatrix& errorVariance,
                      Eigen::Index firstStream,
                      Eigen::Index firstUe,
                      const Solution& solution)
{
    const ComplexMatrix& beams = solution.beams;
    for (Eigen::Index i = 0; i < beams.rows(); ++i)
    {
        double radiated = solution.omega[i];
        for (Eigen::Index l = 0; l < beams.cols(); ++l)
        {
            radiated += std::norm(beams(i, l));
        }
        for (Eigen::Index k = 0; k < errorVariance.cols(); ++k)
        {
            const bool own = k >= firstUe && k < firstUe + beams.cols();
            const double wanted = own ? std::norm(beams(i, k - firstUe)) : 0;
            signal[k] += errorVariance(firstStream + i, k) * wanted;
            (own ? inside : outside)[k] +=
                errorVariance(firstStream + i, k) * std::max(0.0, radiated - wanted);
        }
    }
}

double
ShannonRate(double sinr)
{
    return std::log1p(sinr) * M_LOG2E;
}

RealVector
Rates(const Problem& problem, const Solution& solution)
{
    Reception reception;
    reception.Reset(problem.Ues());
    reception.Add(problem.channel, 0, 0, solution);
    RealVector rates(problem.Ues());
    for (int k = 0; k < problem.Ues(); ++k)
    {
        rates[k] = ShannonRate(reception.Sinr(k));
    }
    return rates;
}

} // namespace ns3::cran
