// SPDX-License-Identifier: MIT

// Runs one controller on every problem of a channel file, without packets.

#include "ns3/cran-solve-program.h"

int
main(int argc, char** argv)
{
    return ns3::cran::SolveChannelFile(argc, argv);
}
