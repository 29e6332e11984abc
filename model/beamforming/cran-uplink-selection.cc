// SPDX-License-Identifier: MIT

#include "cran-uplink-selection.h"

#include "cran-dual-uplink.h"

#include "ns3/cran-complex-lanes.h"

#include <algorithm>

namespace ns3::cran
{

std::vector<int>
SelectUplinkUes(const ComplexMatrix& channel, const RealVector& sqnr, const RealVector& weight)
{
    constexpr double MAX_SNR = 1e10; // at which the rank-one updates still keep some digits
    const auto portCount = int(channel.rows());
    const auto ueCount = int(channel.cols());
    thread_local UnitProblem<double> problem;
    thread_local DualUplink uplink;
    thread_local Plane<double> powers;
    thread_local Plane<double> noises;
    thread_local Plane<double> powerCosts;
    problem.streams = portCount;
    problem.ues = ueCount;
    for (Plane<double>* row : {&problem.weight, &powers, &powerCosts})
    {
        row->Reset(1, ueCount);
    }
    problem.h.re.Reset(portCount, ueCount);
    problem.h.im.Reset(portCount, ueCount);
    noises.Reset(1, portCount);
    for (int i = 0; i < portCount; ++i)
    {
        // The quantisation noise is that of one UE of mean strength for each port.
        const double received = 1 + channel.row(i).squaredNorm() * portCount / ueCount;
        noises(0, i) = sqnr[i] > 0 ? 1 + received / sqnr[i] : 1;
        for (int k = 0; sqnr[i] > 0 && k < ueCount; ++k)
        {
            SetEntry(problem.h, i, k, channel(i, k));
        }
    }
    for (int k = 0; k < ueCount; ++k)
    {
        problem.weight(0, k) = weight[k];
        powers(0, k) = std::min(1.0, MAX_SNR / channel.col(k).squaredNorm());
    }
    uplink.Begin(problem, powers, noises, powerCosts);
    for (int step = 0; step < 2 * ueCount; ++step)
    {
        const double* gains = uplink.Promise().Row(0);
        const auto best = int(std::max_element(gains, gains + ueCount) - gains);
        if (step > 0 && (!(gains[best] > 0) || uplink.GetServed() == std::vector{best}))
        {
            break;
        }
        uplink.Switch(best);
    }
    std::vector<int> selected = uplink.GetServed();
    std::sort(selected.begin(), selected.end());
    return selected;
}

} // namespace ns3::cran
