// SPDX-License-Identifier: MIT

#ifndef CRAN_CELL_FREE_CONTROLLERS_H
#define CRAN_CELL_FREE_CONTROLLERS_H

#include "cran-beamforming-controller.h"

namespace ns3::cran
{

/// @ingroup cran
/// A baseline of the cell-free textbook. It serves every UE that it is offered, whatever its
/// weight.
class CellFreeController : public BeamformingController
{
  public:
    static TypeId GetTypeId();
    UeChoice GetUeChoice() const override;
};

/// @ingroup cran
/// Partial MMSE precoding with scalable fractional power.
class PMmseController : public CellFreeController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;

  private:
    bool m_fullPower{false};
};

/// @ingroup cran
/// Partial MMSE precoding with the powers that maximise the lowest SINR.
class MaxMinController : public CellFreeController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
};

/// @ingroup cran
/// Local partial MMSE precoding: each AP works alone, and shares its power by the roots of the
/// gains.
class LpMmseController : public CellFreeController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
};

/// @ingroup cran
/// Local maximum ratio precoding, with the powers of LpMmseController.
class MrController : public CellFreeController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
};

} // namespace ns3::cran

#endif // CRAN_CELL_FREE_CONTROLLERS_H
