// SPDX-License-Identifier: MIT

#ifndef A2G_OPTIMISER_NETWORK_H
#define A2G_OPTIMISER_NETWORK_H

#include "a2g-surrogate.h"

namespace ns3::cran
{

/// The configurations to search: a box, in which a fixed parameter has equal ends.
struct SearchSpace
{
    A2gConfig lowest;
    A2gConfig highest;
    double areaLoad{0}; ///< if not 0, the load follows the ISD: Mbit/s for each 1000 square km

    /// @return the indices of the parameters that are free
    std::vector<int> ListFree() const;

    /// @return the configuration, moved into the box and given the load that its ISD implies
    A2gConfig Confine(A2gConfig config) const;
};

struct OptimiserOptions
{
    int candidates{8};    ///< n
    int iterations{1000}; ///< tau, in an epoch
    int patience{20};     ///< k_max, in epochs
};

/**
 * The paper's Optimizer-NN, Algorithm 1. A batch of embedded candidates goes through Tanh and ReLU
 * into [0, 1], joins the fixed parameters, and is moved by Adam to raise the surrogate's mean. A
 * candidate that turns negative never gets a gradient again, so each epoch draws a new batch.
 * @return each epoch's best batch together, the highest prediction first
 */
std::vector<A2gConfig> OptimiseOnSurrogate(A2gSurrogate& surrogate,
                                           const SearchSpace& space,
                                           const OptimiserOptions& options);

} // namespace ns3::cran

#endif // A2G_OPTIMISER_NETWORK_H
