// SPDX-License-Identifier: MIT

// Replays real flights over real sites, in packets.

#include "ns3/a2g-programs.h"

int
main(int argc, char** argv)
{
    return ns3::cran::FlyAirToGround(argc, argv);
}
