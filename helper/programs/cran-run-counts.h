// SPDX-License-Identifier: MIT

#ifndef CRAN_RUN_COUNTS_H
#define CRAN_RUN_COUNTS_H

#include "cran-sweep.h"

namespace ns3::cran
{

/// How many runs each point of a sweep gets: a fixed number, or enough for a precision. A point
/// keeps the runs that its folder already has.
class RunCounts
{
  public:
    /// @param options as collected @param sweep which must outlive it
    RunCounts(const Options& options, const Sweep& sweep);

    /// Refuses more runs than the limit.
    void RequireRoom() const;

    struct Place
    {
        std::size_t series;
        std::size_t point;
        uint64_t rngRun;
    };

    Place Locate(std::size_t number) const;
    std::string GetName(std::size_t number) const;

    /// @return the numbers of the runs that are wanted, given those that have been tried
    std::vector<std::size_t> List(const std::string& folder);

    /// @return a sentence on the precision that was reached; empty if none was asked for
    std::string Describe() const;

  private:
    std::size_t GetNumber(std::size_t series, std::size_t point, std::size_t run) const;
    void FindStored(const std::string& folder);
    /// @return the widest interval at a point, over the one that is wanted; NaN if none is known
    double FindExcess(const std::string& folder,
                      std::size_t point,
                      const std::string& metric) const;
    void Judge(const std::string& folder, std::size_t point);

    const Sweep& m_sweep;
    uint64_t m_firstRun;
    std::size_t m_least{0};
    std::size_t m_most{0};
    std::string m_metric;
    std::string m_precisionText;
    double m_precision{0}; ///< 0 for a fixed number
    bool m_relative{false};
    std::vector<std::size_t> m_counts;
    std::vector<std::size_t> m_stored;
    std::vector<bool> m_settled;
    std::size_t m_imprecise{0}; ///< points that have settled without the precision
};

} // namespace ns3::cran

#endif // CRAN_RUN_COUNTS_H
