// SPDX-License-Identifier: MIT

#include "cran-problem.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

int
Problem::EndOfAp(int port) const
{
    int end = port + 1;
    while (end < int(aps.size()) && aps[end] == aps[port])
    {
        ++end;
    }
    return end;
}

ComplexMatrix
Problem::SumErrors(const RealVector& factors, bool servedOnly) const
{
    std::vector<int> starts{0};
    Eigen::Index rows = errorShapes.empty() ? 1 : errorShapes[0]->rows();
    while (starts.back() < Streams())
    {
        starts.push_back(EndOfAp(starts.back()));
        rows = std::max<Eigen::Index>(rows, starts.back() - starts.end()[-2]);
    }
    ComplexMatrix sums = ComplexMatrix::Zero(rows, Streams());
    for (int k = 0; k < errorVariance.cols(); ++k)
    {
        for (std::size_t ap = 0; ap + 1 < starts.size(); ++ap)
        {
            const int first = starts[ap];
            const int size = starts[ap + 1] - first;
            if (servedOnly && !Serves(first, k))
            {
                continue;
            }
            for (int i = 0; errorShapes.empty() && i < size; ++i)
            {
                sums(i, first + i) += factors[k] * errorVariance(first + i, k);
            }
            if (!errorShapes.empty())
            {
                using Parts = Eigen::ArrayXd;
                Parts::Map(reinterpret_cast<double*>(&sums(0, first)), 2 * rows * size) +=
                    factors[k] * errorVariance(first, k) *
                    Parts::Map(reinterpret_cast<const double*>(&(*errorShapes[k])(0, ports[first])),
                               2 * rows * size);
            }
        }
    }
    return sums;
}

double
GaussianSqnr(double capacity)
{
    return std::expm1(capacity * M_LN2);
}

Problem
MakeProblem(ComplexMatrix channel, double power, double capacity)
{
    const Eigen::Index streams = channel.rows();
    const Eigen::Index ues = channel.cols();
    return {std::move(channel),
            RealVector::Constant(streams, power),
            RealVector::Constant(streams, GaussianSqnr(capacity)),
            RealVector::Ones(ues),
            {}};
}

void
GroupPortsIntoAps(Problem& problem, int antennaCount, bool powerByAp)
{
    if (antennaCount < 1 || problem.Streams() % antennaCount != 0)
    {
        throw Error("the channel has ",
                    problem.Streams(),
                    " AP antennas, which are no whole APs of ",
                    antennaCount,
                    " antennas");
    }
    problem.powerByAp = powerByAp;
    problem.aps.resize(problem.Streams());
    for (int port = 0; port < problem.Streams(); ++port)
    {
        problem.aps[port] = port / antennaCount;
    }
}

void
AddLoneContext(Problem& problem)
{
    if (problem.aps.empty())
    {
        GroupPortsIntoAps(problem, 1, problem.powerByAp);
    }
    problem.meanGain = problem.channel.cwiseAbs2();
    problem.errorVariance.setZero(problem.Streams(), problem.Ues());
    problem.backlogBytes.setZero(problem.Ues());
    problem.delaySeconds.setZero(problem.Ues());
}

void
Validate(const Problem& problem)
{
    if (problem.Streams() < 1 || problem.Streams() > MAX_STREAMS || problem.Ues() < 1 ||
        problem.Ues() > MAX_PROBLEM_UES)
    {
        throw Error("a problem has ",
                    problem.Streams(),
                    " streams and ",
                    problem.Ues(),
                    " UEs; the limits are 1 to ",
                    MAX_STREAMS,
                    " and 1 to ",
                    MAX_PROBLEM_UES);
    }
    if (problem.power.size() != problem.Streams() || problem.sqnr.size() != problem.Streams() ||
        problem.weight.size() != problem.Ues())
    {
        throw Error("a problem needs a power and an sqnr for each row of its channel, and a weight "
                    "for each column");
    }
    const auto fits = [&problem](const auto& matrix) {
        return matrix.size() == 0 ||
               (matrix.rows() == problem.Streams() && matrix.cols() == problem.Ues());
    };
    if (!fits(problem.serves) || !fits(problem.errorVariance) ||
        (!problem.aps.empty() && int(problem.aps.size()) != problem.Streams()))
    {
        throw Error("a problem's APs, mask and error variances must be empty or fit its channel");
    }
    if (!std::is_sorted(problem.aps.begin(), problem.aps.end()))
    {
        throw Error("a problem's rows must be in the order of their APs");
    }
    const auto forEachUe = [&problem](std::size_t size) {
        return size == 0 || int(size) == problem.Ues();
    };
    if (!forEachUe(problem.uplinkPower.size()) || !forEachUe(problem.pilots.size()) ||
        !forEachUe(problem.errorShapes.size()))
    {
        throw Error(
            "a problem's uplink powers, pilots and error shapes must be empty or one for each UE");
    }
    if (!(problem.errorVariance.array() >= 0).all())
    {
        throw Error("an error variance is negative or NaN");
    }
    const auto requireSize = [](const RealVector& values, const char* name, bool mayBeInfinite) {
        for (Eigen::Index i = 0; i < values.size(); ++i)
        {
            if (!(values[i] >= 0) || (std::isinf(values[i]) && !mayBeInfinite))
            {
                throw Error(name,
                            " ",
                            i,
                            " is ",
                            values[i],
                            "; it must not be negative, NaN",
                            mayBeInfinite ? "" : " or infinite");
            }
        }
    };
    requireSize(problem.power, "the power of stream", false);
    requireSize(problem.sqnr, "the sqnr of stream", true);
    requireSize(problem.weight, "the weight of UE", false);
    requireSize(problem.uplinkPower, "the uplink power of UE", false);
    if (!(problem.channel.squaredNorm() * problem.power.maxCoeff() < 1e200))
    {
        throw Error("a channel is NaN or infinite, or gives an SNR above 2000 dB");
    }
}

} // namespace ns3::cran
