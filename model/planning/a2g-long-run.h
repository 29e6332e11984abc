// SPDX-License-Identifier: MIT

#ifndef A2G_LONG_RUN_H
#define A2G_LONG_RUN_H

#include <array>
#include <vector>

namespace ns3::cran
{

/// The files that one aircraft received in some time.
struct FileTally
{
    double files{0};
    double seconds{0}; ///< their transfer times, summed
};

/**
 * Estimates a percentile of the aircraft's long-run throughput from a short run.
 *
 * An aircraft's mean over a few files is noisy, which would widen the tails. So the transfer times
 * are fitted as a line in the evaluator's, and each aircraft keeps only the part of its distance
 * from that line which is not chance; the two halves of the run show how much is. The longer the
 * run, the more it keeps.
 */
class LongRunEstimator
{
  public:
    /// @param fileMegabits the size of a file @param evaluatorMbps for each aircraft @param
    /// percentile which is wanted
    LongRunEstimator(double fileMegabits, std::vector<double> evaluatorMbps, double percentile);

    using Block = std::vector<FileTally>; ///< of each aircraft, in one of some equal times

    struct Result
    {
        double mbps;                    ///< NaN with too few files
        std::array<double, 2> interval; ///< at 95% confidence
    };

    /// @param blocks at least four, in order @param overrun the aircraft whose queue has no steady
    /// state
    Result Estimate(const std::vector<Block>& blocks, const std::vector<bool>& overrun) const;

  private:
    /// @return the aircraft's long-run throughputs; none with too few files
    std::vector<double> FindThroughputs(const std::vector<const Block*>& blocks,
                                        const std::vector<bool>& nothing) const;

    double m_fileMegabits;
    std::vector<double> m_evaluatorMbps;
    double m_percentile;
};

} // namespace ns3::cran

#endif // A2G_LONG_RUN_H
