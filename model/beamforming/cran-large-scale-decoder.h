// SPDX-License-Identifier: MIT

#ifndef CRAN_LARGE_SCALE_DECODER_H
#define CRAN_LARGE_SCALE_DECODER_H

#include "cran-problem.h"

#include <map>

namespace ns3::cran
{

/**
 * Large-scale fading decoding. Each AP estimates a UE's symbol with a vector of its own, and the
 * processor weighs those estimates by their statistics alone, to maximise the SINR that the
 * statistics promise. They are running means over the UE's last 200 or so problems, of what the
 * known channels show. Only UEs of the same pilot interfere coherently between APs.
 */
class LargeScaleDecoder
{
  public:
    /// Learns from a problem, and multiplies each AP's part of each of its local vectors by its
    /// weight.
    void Weigh(const Problem& problem, ComplexMatrix& vectors);

  private:
    /// Of one UE, with a row for each AP that serves it.
    struct Statistics
    {
        std::vector<uint32_t> aps;
        std::vector<uint32_t> senders; ///< the UE, and then those that have shared its pilot
        RealVector samples;
        RealVector powers;   ///< of the AP's estimate
        ComplexMatrix gains; ///< of each sender's symbol in that estimate

        /// Keeps the rows of the APs that stay, and starts the others anew.
        void MoveTo(const std::vector<uint32_t>& serving);

        /// @return a sender's column, which is added if it has none
        Eigen::Index FindSender(uint32_t ue);

        /// Forgets the senders whose gains have died away.
        void Prune();

        ComplexMatrix FindWeights() const;
    };

    /// Sets m_powers: the expected power of each AP's estimate, in the row of its first port.
    void MeasurePowers(const Problem& problem,
                       const RealVector& uplinkPowers,
                       const ComplexMatrix& vectors);

    std::map<uint32_t, Statistics> m_ues;
    RealMatrix m_powers;
};

} // namespace ns3::cran

#endif // CRAN_LARGE_SCALE_DECODER_H
