// SPDX-License-Identifier: MIT

// Compares beamforming controllers side by side, in packets.

#include "ns3/cran-comparison.h"

int
main(int argc, char** argv)
{
    return ns3::cran::CompareControllers(argc, argv);
}
