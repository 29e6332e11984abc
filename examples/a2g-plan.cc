// SPDX-License-Identifier: MIT

// Chooses tilts and inter-site distance for an air-to-ground network, then flies them in packets.

#include "ns3/a2g-programs.h"

int
main(int argc, char** argv)
{
    return ns3::cran::PlanAirToGround(argc, argv);
}
