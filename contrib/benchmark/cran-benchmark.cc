// SPDX-License-Identifier: MIT

// Measures the module against its baselines, all in one run.

#include "benchmark.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-options.h"

#include <filesystem>
#include <iomanip>
#include <iostream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::cran
{

Measurement
MeasureInChild(int repeats, const std::function<Measurement()>& job)
{
    auto* shared = static_cast<Measurement*>(mmap(nullptr,
                                                  sizeof(Measurement),
                                                  PROT_READ | PROT_WRITE,
                                                  MAP_SHARED | MAP_ANONYMOUS,
                                                  -1,
                                                  0));
    Measurement best;
    for (int n = 0; n < repeats; ++n)
    {
        std::cout.flush();
        const pid_t child = fork();
        if (child == 0)
        {
            std::_Exit(RunProgram("cran-benchmark", [&] {
                *shared = job();
                return 0;
            }));
        }
        int status = 1;
        rusage usage{};
        if (wait4(child, &status, 0, &usage) < 0 || status != 0)
        {
            throw Error("a measurement failed");
        }
        shared->peakMb = double(usage.ru_maxrss) / 1024;
        best = n == 0 || shared->seconds < best.seconds ? *shared : best;
    }
    munmap(shared, sizeof(Measurement));
    return best;
}

void
PrintRow(const std::string& label, const std::vector<std::string>& cells)
{
    std::cout << std::left << std::setw(50) << label << std::right;
    for (const std::string& cell : cells)
    {
        std::cout << std::setw(13) << cell;
    }
    std::cout << std::endl;
}

void
BenchmarkPython()
{
#ifdef CRAN_PYTHON_BENCHMARK
    if (std::system(CRAN_PYTHON_BENCHMARK) != 0)
    {
        throw Error("the benchmark of the Python package has failed");
    }
#else
    std::cout << "This build has no Python package.\n";
#endif
}

} // namespace ns3::cran

int
main(int argc, char** argv)
{
    using namespace ns3::cran;
    return RunProgram("cran-benchmark", [&] {
        Options options("cran-benchmark",
                        "Measures the module against its baselines. Run it on an idle machine.");
        options.Add("only",
                    "list of solvers, cell-free, packets, a2g, files, python",
                    "solvers,cell-free,packets,a2g,files,python");
        options.Parse(argc, argv);
        const std::string folder =
            std::filesystem::temp_directory_path() / Concat("cran-benchmark-", getpid());
        const std::map<std::string, std::function<void(const std::string&)>> parts{
            {"solvers", [](const std::string&) { BenchmarkSolvers(); }},
            {"cell-free", [](const std::string&) { BenchmarkCellFree(); }},
            {"packets", BenchmarkPackets},
            {"a2g", BenchmarkAirToGround},
            {"files", BenchmarkFiles},
            {"python", [](const std::string&) { BenchmarkPython(); }}};
        for (const std::string& part : options.GetList("only"))
        {
            if (parts.count(part) == 0)
            {
                throw Error("--only has '",
                            part,
                            "'; use solvers, cell-free, packets, a2g, files or python");
            }
            MakeFolder(folder);
            parts.at(part)(folder);
            std::filesystem::remove_all(folder);
            std::cout << "\n";
        }
        return 0;
    });
}
