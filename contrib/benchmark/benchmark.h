// SPDX-License-Identifier: MIT

#ifndef CRAN_BENCHMARK_H
#define CRAN_BENCHMARK_H

#include <functional>
#include <string>
#include <vector>

namespace ns3::cran
{

struct Measurement
{
    double seconds{0}; ///< of processor time
    double count{0};   ///< of what it handled: packets, rows, ...
    double peakMb{0};  ///< of its process
};

/// Does a job in new processes, so that no simulation meets another's state. @return the fastest
Measurement MeasureInChild(int repeats, const std::function<Measurement()>& job);

/// Prints a row of a table.
void PrintRow(const std::string& label, const std::vector<std::string>& cells);

/// @return the processor time of one UDP packet from one host over six point-to-point links
double MeasureFloorSeconds();

/// @return 6 UEs at 10 Mbit/s each on one eNodeB of ns-3's lte module
Measurement MeasureLte();

/// @return the path of an OpenSky file of aircraft that cross a region of 400 km on straight lines
std::string WriteSyntheticTracks(const std::string& folder,
                                 int aircraft,
                                 int seconds,
                                 int stepSeconds);

void BenchmarkSolvers();
void BenchmarkCellFree();
void BenchmarkPackets(const std::string& folder);
void BenchmarkAirToGround(const std::string& folder);
void BenchmarkFiles(const std::string& folder);

} // namespace ns3::cran

#endif // CRAN_BENCHMARK_H
