// SPDX-License-Identifier: MIT

#include "a2g-fixed-point.h"

#include "ns3/cran-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

namespace
{

bool
IsSmall(double change, double busy)
{
    return std::abs(change) / (busy + 0.05) < 1e-3;
}

} // namespace

UtilisationSearch::UtilisationSearch(int cells)
    : m_busy(cells),
      m_lastTarget(cells),
      m_lastResidual(cells),
      m_earlier(cells)
{
}

bool
UtilisationSearch::Settle(std::vector<double>& need)
{
    constexpr int SECANT_ROUNDS = 100;
    constexpr int MOST_ROUNDS = SECANT_ROUNDS + 16385;
    std::vector<double> residual(need.size());
    bool small = true;
    for (std::size_t c = 0; c < need.size(); ++c)
    {
        residual[c] = std::min(1.0, need[c]) - m_busy[c];
        small = small && IsSmall(residual[c], m_busy[c]);
    }
    if (small)
    {
        return true;
    }
    if (m_round == MOST_ROUNDS)
    {
        throw Error("the sectors' utilisations do not settle at this load and these tilts; change "
                    "one of them a little");
    }
    if (m_round < SECANT_ROUNDS)
    {
        StepBySecant(residual);
    }
    else if (StepByAveraging(residual, m_round - SECANT_ROUNDS))
    {
        for (std::size_t c = 0; c < need.size(); ++c)
        {
            need[c] = m_busy[c] > 0.998 ? std::max(1.0, need[c]) : m_busy[c];
        }
        return true;
    }
    for (std::size_t c = 0; c < need.size(); ++c)
    {
        m_lastTarget[c] = std::min(1.0, need[c]);
    }
    m_lastResidual = residual;
    ++m_round;
    return false;
}

void
UtilisationSearch::StepBySecant(const std::vector<double>& residual)
{
    // Along the last step, which is Anderson's acceleration of depth one.
    double along = 0;
    double length = 1e-30;
    for (std::size_t c = 0; c < m_busy.size() && m_round > 0; ++c)
    {
        const double change = residual[c] - m_lastResidual[c];
        along += residual[c] * change;
        length += change * change;
    }
    const double back = m_round < 30 ? std::clamp(along / length, -3.0, 0.5) : 0;
    for (std::size_t c = 0; c < m_busy.size(); ++c)
    {
        m_busy[c] =
            std::clamp((1 - back) * (m_busy[c] + residual[c]) + back * m_lastTarget[c], 0.0, 1.0);
    }
}

bool
UtilisationSearch::StepByAveraging(const std::vector<double>& residual, int step)
{
    // With steps that shrink as 1 / n, the way gone since n / 2 is a multiple of the mean residual.
    if ((step & (step - 1)) == 0)
    {
        const auto near = [](double a, double b) { return std::abs(a - b) < 2e-3; };
        if (step >= 512 && std::equal(m_busy.begin(), m_busy.end(), m_earlier.begin(), near))
        {
            return true;
        }
        m_earlier = m_busy;
    }
    for (std::size_t c = 0; c < m_busy.size(); ++c)
    {
        m_busy[c] += 2.0 / (step + 4) * residual[c];
    }
    return false;
}

} // namespace ns3::cran
