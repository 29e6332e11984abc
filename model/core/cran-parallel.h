// SPDX-License-Identifier: MIT

#ifndef CRAN_PARALLEL_H
#define CRAN_PARALLEL_H

#include <functional>

namespace ns3::cran
{

/// @return the cores that this process may use
int CountCores();

/**
 * Calls job(index, worker) for each index below count, on up to so many threads. No two calls at
 * a time have the same worker. The first exception ends the loop and reaches the caller.
 */
void ParallelFor(int count, int threads, const std::function<void(int, int)>& job);

} // namespace ns3::cran

#endif // CRAN_PARALLEL_H
