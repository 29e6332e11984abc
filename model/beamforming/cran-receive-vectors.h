// SPDX-License-Identifier: MIT

#ifndef CRAN_RECEIVE_VECTORS_H
#define CRAN_RECEIVE_VECTORS_H

#include "cran-problem.h"

namespace ns3::cran
{

// The receive vectors of Demir, Björnson and Sanguinetti (2021), chapter 5. The ports receive
// y = sum_k h_k s_k + z with unit noise, and each adds 1 / beta of its power as quantisation noise.
// A vector uses only the ports that serve its UE; UE k's symbol is read from v_k^H y. By duality
// they are also directions for the downlink.

/// @return the problem's uplink powers, or without them equal shares of the APs' power; 0 for a UE
/// of no weight
RealVector GetUplinkPowers(const Problem& problem);

/// @return the MMSE vectors, which suppress all other UEs and allow for errors and quantisation
ComplexMatrix CombineMmse(const Problem& problem);

/// @return the partial MMSE vectors, which suppress only the UEs that share a port with their own
ComplexMatrix CombinePartialMmse(const Problem& problem);

/// @return the local partial MMSE vectors: each AP alone suppresses the other UEs that it serves
ComplexMatrix CombineLocalMmse(const Problem& problem);

/// @return the known channels themselves, times the root of their power
ComplexMatrix CombineMatched(const Problem& problem);

/// @return the power that each port is expected to receive, with its noise
RealVector FindReceivedPowers(const Problem& problem, const RealVector& uplinkPowers);

} // namespace ns3::cran

#endif // CRAN_RECEIVE_VECTORS_H
