// SPDX-License-Identifier: MIT

#ifndef A2G_FIXED_POINT_H
#define A2G_FIXED_POINT_H

#include <vector>

namespace ns3::cran
{

/**
 * Finds the sectors' utilisations, at which each is as busy as its traffic needs: busy = min(1,
 * need). The need may jump where an aircraft crosses the lowest SINR. A sector at such a jump is as
 * busy as keeps the aircraft on it.
 */
class UtilisationSearch
{
  public:
    explicit UtilisationSearch(int cells);

    /// @return the utilisations at which to find the need next
    const std::vector<double>& GetBusy() const
    {
        return m_busy;
    }

    /**
     * Takes a step, and throws if the search will not end.
     * @param need at GetBusy(); once settled, set to the utilisation of each sector at a jump
     * @return whether it has settled
     */
    bool Settle(std::vector<double>& need);

  private:
    void StepBySecant(const std::vector<double>& residual);
    bool StepByAveraging(const std::vector<double>& residual, int step);

    int m_round{0};
    std::vector<double> m_busy;
    std::vector<double> m_lastTarget;
    std::vector<double> m_lastResidual;
    std::vector<double> m_earlier;
};

} // namespace ns3::cran

#endif // A2G_FIXED_POINT_H
