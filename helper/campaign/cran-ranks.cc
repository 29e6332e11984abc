// SPDX-License-Identifier: MIT

#include "cran-ranks.h"

#include "ns3/cran-error.h"
#include "ns3/cran-parallel.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#ifdef CRAN_WITH_MPI
#include <iostream>
#include <mpi.h>
#endif

namespace ns3::cran
{

long
CountLaunched()
{
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
    {
        if (const char* value = std::getenv(name))
        {
            return std::strtol(value, nullptr, 10);
        }
    }
    return 0;
}

#ifdef CRAN_WITH_MPI

Ranks::Ranks()
    : m_started(CountLaunched() > 1)
{
    if (!m_started)
    {
        return;
    }
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &m_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &m_count);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &m_localCount);
    MPI_Comm_free(&machine);
}

Ranks::~Ranks()
{
    // After an error the others may be waiting for this rank; leaving makes the launcher end them.
    if (m_started && std::uncaught_exceptions() == 0)
    {
        MPI_Finalize();
    }
}

void
Ranks::Sum(std::vector<double>& values) const
{
    if (!m_started)
    {
        return;
    }
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE,
                   values.data(),
                   int(values.size()),
                   MPI_DOUBLE,
                   MPI_SUM,
                   MPI_COMM_WORLD,
                   &request);
    // A blocking call would spin, and take a core from the ranks that still work.
    for (int done = 0; done == 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE))
    {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
}

#else

Ranks::Ranks()
{
    if (CountLaunched() > 1)
    {
        throw Error(
            "this build has no MPI; install libopenmpi-dev and build again, or run one process");
    }
}

Ranks::~Ranks() = default;

void
Ranks::Sum(std::vector<double>& /*values*/) const
{
}

#endif

int
Ranks::CountLocalCores() const
{
    return std::clamp(int(std::thread::hardware_concurrency()) / m_localCount, 1, CountCores());
}

void
Ranks::Together(const std::function<void()>& step) const
{
    std::exception_ptr failure;
    try
    {
        step();
    }
    catch (const std::exception&)
    {
        failure = std::current_exception();
    }
    std::vector<double> failures{failure ? 1.0 : 0.0};
    Sum(failures);
    if (failure)
    {
        std::rethrow_exception(failure);
    }
    if (failures[0] > 0)
    {
        // The launcher ends the job when a rank leaves, so the one that knows the cause goes first.
        std::this_thread::sleep_for(std::chrono::seconds(1));
        throw Error("another rank has failed");
    }
}

int
RunOnFirstRank(const std::function<int()>& body)
{
    // MPI is not needed to stand aside, and would keep the idle ranks waiting.
    for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "SLURM_PROCID"})
    {
        if (const char* rank = std::getenv(name); rank != nullptr && CountLaunched() > 1)
        {
            if (std::string_view(rank) == "0")
            {
                break;
            }
            std::cerr << Concat("rank ",
                                rank,
                                " has nothing to do: this program runs once, on rank 0\n");
            return 0;
        }
    }
    return body();
}

} // namespace ns3::cran
