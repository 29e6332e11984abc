// SPDX-License-Identifier: MIT

#include "cran-power-allocation.h"

#include "cran-heard.h"

namespace ns3::cran
{

namespace
{

/// Gives a vector unit length, or if it has none that can be measured, sets it to zero.
template <typename Vector>
void
NormaliseOrDrop(Vector&& vector)
{
    const double power = vector.squaredNorm();
    vector *= power > 1e-290 ? 1 / std::sqrt(power) : 0;
}

/// @return what each port radiates for a unit of its beams' power, with the quantisation noise
RealVector
FindPortCosts(const Problem& problem)
{
    return (problem.sqnr.array() > 0).select(1 + problem.sqnr.array().inverse(), 0);
}

/// Normalises the directions. @return the share of each power limit that a unit of each UE's power
/// takes
RealMatrix
FindLoads(const Problem& problem, ComplexMatrix& directions)
{
    RealVector costs = FindPortCosts(problem);
    std::vector<int> limitOfPort;
    int limits = 0;
    for (int first = 0, end = 0; first < problem.Streams(); first = end, ++limits)
    {
        end = problem.EndOfLimit(first);
        const double limit = problem.power.segment(first, end - first).sum();
        costs.segment(first, end - first) *= limit > 0 ? 1 / limit : 0;
        limitOfPort.resize(end, limits);
    }
    RealMatrix loads = RealMatrix::Zero(limits, problem.Ues());
    for (int k = 0; k < problem.Ues(); ++k)
    {
        NormaliseOrDrop(directions.col(k));
        for (int i = 0; i < problem.Streams(); ++i)
        {
            loads(limitOfPort[i], k) += std::norm(directions(i, k)) * costs[i];
        }
    }
    return loads;
}

double
GetMeanGain(const Problem& problem, int port, int ue)
{
    return problem.meanGain.size() > 0 ? problem.meanGain(port, ue)
                                       : std::norm(problem.channel(port, ue));
}

Solution
ApplyPowers(const Problem& problem, ComplexMatrix directions, const RealVector& powers)
{
    for (int k = 0; k < problem.Ues(); ++k)
    {
        directions.col(k) *= std::sqrt(powers[k]);
    }
    return WithQuantisation(problem, std::move(directions));
}

} // namespace

Solution
AllocateFractionally(const Problem& problem, ComplexMatrix directions)
{
    const RealMatrix loads = FindLoads(problem, directions);
    RealVector wishes(problem.Ues());
    RealVector claims = RealVector::Zero(loads.rows());
    for (int k = 0; k < problem.Ues(); ++k)
    {
        double gain = 0;
        for (int i = 0; i < problem.Streams(); ++i)
        {
            gain += directions(i, k) != Complex() ? GetMeanGain(problem, i, k) : 0;
        }
        const double largest = loads.col(k).maxCoeff();
        wishes[k] = gain > 0 && largest > 0 ? 1 / std::sqrt(gain) / std::sqrt(largest) : 0;
        claims += (loads.col(k).array() > 0)
                      .select(RealVector::Constant(loads.rows(), wishes[k] * largest), 0);
    }
    for (int k = 0; k < problem.Ues(); ++k)
    {
        wishes[k] /= wishes[k] > 0 ? (loads.col(k).array() > 0).select(claims, 0).maxCoeff() : 1;
    }
    return ApplyPowers(problem, std::move(directions), wishes);
}

Solution
AllocateLocally(const Problem& problem, ComplexMatrix directions)
{
    const RealVector costs = FindPortCosts(problem);
    for (int first = 0, end = 0; first < problem.Streams(); first = end)
    {
        end = problem.EndOfAp(first);
        auto own = directions.middleRows(first, end - first);
        for (int k = 0; k < problem.Ues(); ++k)
        {
            double gain = 0;
            for (int i = first; i < end; ++i)
            {
                gain += GetMeanGain(problem, i, k);
            }
            NormaliseOrDrop(own.col(k));
            own.col(k) *= std::sqrt(std::sqrt(gain));
        }
        double fullest = 0;
        for (int i = first, next = 0; i < end; i = next)
        {
            next = problem.EndOfLimit(i);
            const double used = directions.middleRows(i, next - i)
                                    .rowwise()
                                    .squaredNorm()
                                    .dot(costs.segment(i, next - i));
            fullest =
                std::max(fullest, used > 0 ? used / problem.power.segment(i, next - i).sum() : 0);
        }
        own *= fullest > 1e-290 ? 1 / std::sqrt(fullest) : 0;
    }
    return WithQuantisation(problem, std::move(directions));
}

Solution
AllocateMaxMin(const Problem& problem, ComplexMatrix directions)
{
    constexpr int MOST_STEPS = 2000;
    constexpr double TOLERANCE = 1e-4;
    const RealMatrix loads = FindLoads(problem, directions);
    // Row k: what UE k hears of a unit of each UE's power, beside its own beam.
    RealMatrix coupling = FindHeardPowers(problem.channel, directions);
    const RealVector own = coupling.diagonal();
    coupling.diagonal().setZero();
    const RealVector costs = FindPortCosts(problem);
    RealMatrix leaks =
        (problem.sqnr.array() > 0).select(problem.sqnr.array().inverse(), 0).matrix().asDiagonal() *
        problem.channel.cwiseAbs2();
    if (problem.errorVariance.size() > 0)
    {
        leaks += costs.asDiagonal() * problem.errorVariance;
    }
    coupling.noalias() += leaks.transpose() * directions.cwiseAbs2();

    // A UE that alone could not reach -60 dB would only drag all others down to it.
    const RealVector alone =
        own.array() /
        (loads.colwise().maxCoeff().transpose().array() + coupling.diagonal().array()).max(1e-300);
    const RealVector perSignal =
        (alone.array() > std::min(1e-6, alone.maxCoeff() / 2) && own.array() > 1e-290)
            .select(own.array().inverse(), 0);
    const auto fit = [&loads](const RealVector& powers) {
        const RealVector scaled = powers / std::max(powers.maxCoeff(), 1e-300);
        return RealVector(scaled / std::max((loads * scaled).maxCoeff(), 1e-300));
    };
    RealVector powers = fit(perSignal);
    for (int step = 0; step < MOST_STEPS; ++step)
    {
        const RealVector next = fit(perSignal.array() * (1 + (coupling * powers).array()));
        if (((next - powers).array().abs() <= TOLERANCE * powers.array()).all())
        {
            break;
        }
        // Undamped, two UEs that drown each other swap their powers for ever.
        powers = fit(powers.array().sqrt() * next.array().sqrt());
    }
    return ApplyPowers(problem, std::move(directions), powers);
}

} // namespace ns3::cran
