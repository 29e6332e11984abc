// SPDX-License-Identifier: MIT

#ifndef CRAN_CLASSIC_CONTROLLERS_H
#define CRAN_CLASSIC_CONTROLLERS_H

#include "cran-beamforming-controller.h"

#include "ns3/cran-wmmse.h"

#include <map>

namespace ns3::cran
{

/// @ingroup cran
/// A linear precoder. Where there are more UEs than streams, it serves those that SolveSelected()
/// picks.
class LinearController : public BeamformingController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
    int Prepare(int streams, int ues) override;
    bool IsRepeatable() const override;
    UeChoice GetUeChoice() const override;

  protected:
    explicit LinearController(Solution (*precode)(const Problem&));

  private:
    Solution (*m_precode)(const Problem&);
    int m_streams{0};
    int m_ues{0}; ///< that it may meet
};

/// @ingroup cran
/// Maximum ratio transmission: SolveMrt().
class MrtController : public LinearController
{
  public:
    static TypeId GetTypeId();
    MrtController();
};

/// @ingroup cran
/// Regularised zero forcing: SolveRzf().
class RzfController : public LinearController
{
  public:
    static TypeId GetTypeId();
    RzfController();
};

/// @ingroup cran
/// Weighted minimum mean square error: SolveWmmse(), or WarmWmmse() while the channel changes
/// little.
class WmmseController : public BeamformingController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
    std::vector<Solution> SolveBatch(const std::vector<Problem>& problems) override;
    bool IsRepeatable() const override;

  private:
    using Answers = std::map<uint32_t, std::pair<Problem, Solution>>; ///< by sub-band

    uint32_t m_restarts{0};
    uint32_t m_maxIterations{0};
    double m_tolerance{0};
    bool m_warmStart{true};
    Answers m_last;
    std::map<std::vector<uint32_t>, Answers> m_earlier; ///< by their UEs
    uint32_t m_lastSubband{0};
};

/// @ingroup cran
/// Beams and correlated quantisation noise together: SolveMultivariate().
class MultivariateController : public BeamformingController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
    bool IsRepeatable() const override;
    bool HonoursMask() const override;

  private:
    uint32_t m_maxIterations{0};
    double m_tolerance{0};
};

} // namespace ns3::cran

#endif // CRAN_CLASSIC_CONTROLLERS_H
