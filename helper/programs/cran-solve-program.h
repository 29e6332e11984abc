// SPDX-License-Identifier: MIT

#ifndef CRAN_SOLVE_PROGRAM_H
#define CRAN_SOLVE_PROGRAM_H

#include "ns3/cran-beamforming-controller.h"

#include <string>

namespace ns3::cran
{

/**
 * The whole of cran-solve. A program that defines its own controller and calls this from main() can
 * name it in --controller.
 * @return the exit status
 */
int SolveChannelFile(int argc, char** argv, const std::string& program = "cran-solve");

/// @return a controller, from text like wmmse[Restarts=4], for problems outside any network
Ptr<BeamformingController> CreateSolver(const std::string& text);

} // namespace ns3::cran

#endif // CRAN_SOLVE_PROGRAM_H
