// SPDX-License-Identifier: MIT

#ifndef A2G_PROGRAMS_H
#define A2G_PROGRAMS_H

#include <string>

namespace ns3::cran
{

// The whole of a2g-plan and of a2g-fly. A program that defines its own controller and calls one
// from main() can name it in --controller. Each returns the exit status.

int PlanAirToGround(int argc, char** argv, const std::string& program = "a2g-plan");
int FlyAirToGround(int argc, char** argv, const std::string& program = "a2g-fly");

} // namespace ns3::cran

#endif // A2G_PROGRAMS_H
