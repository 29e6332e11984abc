// SPDX-License-Identifier: MIT

#ifndef CRAN_NR_LINK_ADAPTATION_H
#define CRAN_NR_LINK_ADAPTATION_H

#include "cran-link-adaptation.h"

#include <array>

namespace ns3::cran
{

/**
 * @ingroup cran
 * The 256QAM table of TS 38.214 (5.1.3.1-2), with its transport block sizes. A block spans the band
 * at the exponential effective SINR. At an MCS of s bit/symbol half the code blocks fail at the
 * SINR (2^s - 1) times GapDb, and their error rate falls as a Gaussian tail in dB, which is steeper
 * for longer blocks.
 */
class NrLinkAdaptation : public LinkAdaptation
{
  public:
    static TypeId GetTypeId();
    static constexpr int MCS_COUNT = 28;

    /// @return modulation order times code rate
    static double GetSpectralEfficiency(int mcs);

    void Start(double bandwidthHz, Time slot) override;
    /// The resource elements, without the guard bands and the cyclic prefix.
    double GetFronthaulSymbolRate(double bandwidthHz, Time slot) const override;
    TransportFormat Choose(const Sinrs& predicted, double share, double marginDb) const override;
    double GetEffectiveSinr(const Sinrs& sinrs, int mcs) const override;
    double GetInformation(double sinr) const override;
    double GetErrorProbability(const TransportFormat& format, double information) const override;
    void Adapt(OuterLoop& loop, const LinkReport& report) const override;
    double GetLowestSinr() const override;
    uint32_t CountProcesses() const override;

  private:
    double m_targetBler{0};
    double m_stepDb{0};
    double m_gapDb{0};
    double m_waterfallDb{0};
    double m_overhead{0};
    uint32_t m_processes{0};
    double m_blockElements{0}; ///< that carry data in a slot, by the standard
};

} // namespace ns3::cran

#endif // CRAN_NR_LINK_ADAPTATION_H
