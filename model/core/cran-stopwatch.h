// SPDX-License-Identifier: MIT

#ifndef CRAN_STOPWATCH_H
#define CRAN_STOPWATCH_H

#include <chrono>
#include <ctime>

namespace ns3::cran
{

/// @ingroup cran
/// Wall-clock time since it was made, which never enters a simulation.
class Stopwatch
{
  public:
    double GetSeconds() const
    {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    }

  private:
    std::chrono::steady_clock::time_point m_start{std::chrono::steady_clock::now()};
};

/// @return the processor time that this process has used
inline double
GetCpuSeconds()
{
    return double(std::clock()) / CLOCKS_PER_SEC;
}

} // namespace ns3::cran

#endif // CRAN_STOPWATCH_H
