// SPDX-License-Identifier: MIT

#include "cran-parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <sched.h>

namespace ns3::cran
{

int
CountCores()
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void
ParallelFor(int count, int threads, const std::function<void(int, int)>& job)
{
    std::atomic<int> next{0};
    std::exception_ptr failure;
    const int workers = std::max(1, std::min(count, threads));
// OpenMP keeps its threads from one call to the next.
#pragma omp parallel for num_threads(workers) schedule(static, 1) if (workers > 1)
    for (int worker = 0; worker < workers; ++worker)
    {
        try
        {
            for (int index = next++; index < count; index = next++)
            {
                job(index, worker);
            }
        }
        catch (...)
        {
            next = count;
#pragma omp critical
            failure = failure ? failure : std::current_exception();
        }
    }
    if (failure)
    {
        std::rethrow_exception(failure);
    }
}

} // namespace ns3::cran
