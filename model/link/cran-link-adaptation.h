// SPDX-License-Identifier: MIT

#ifndef CRAN_LINK_ADAPTATION_H
#define CRAN_LINK_ADAPTATION_H

#include "ns3/cran-matrix.h"
#include "ns3/cran-rate-curve.h"
#include "ns3/nstime.h"
#include "ns3/object.h"

#include <vector>

namespace ns3::cran
{

/// A UE's SINR in each of some sub-bands.
using Sinrs = Eigen::Ref<const RealVector>;

/// @return the one SINR whose Shannon rate is the mean of theirs
double GetEquivalentSinr(const Sinrs& sinrs);

/// @ingroup cran
/// How a transport block is coded.
struct TransportFormat
{
    uint32_t bytes{0}; ///< 0 sends nothing
    int mcs{-1};       ///< -1 without a table
    double share{1};   ///< of the band, in its first transmission
};

/// @ingroup cran
/// What a UE tells of a block's first transmission.
struct LinkReport
{
    Time arrival;
    TransportFormat format;
    double predictedSinr; ///< effective, as is the true one
    double sinr;
    bool decoded;
};

/// @ingroup cran
/// One UE's outer loop.
struct OuterLoop
{
    double marginDb{0};          ///< by which its predicted SINR is lowered
    std::vector<double> history; ///< whatever its LinkAdaptation keeps
    uint64_t reports{0};
};

/**
 * @ingroup cran
 * Sizes transport blocks and decides whether they decode. Transmissions of one block combine by
 * incremental redundancy: their information adds.
 */
class LinkAdaptation : public Object
{
  public:
    static TypeId GetTypeId();

    /// @return a TypeId, from that name or from "shannon" or "nr"
    static TypeId Find(const std::string& name);

    /// Called once, as the network starts.
    virtual void Start(double bandwidthHz, Time slot);

    /// @return the I/Q samples of one port that the fronthaul carries in a second; by default the
    /// bandwidth
    virtual double GetFronthaulSymbolRate(double bandwidthHz, Time slot) const;

    /// @return the largest block for sub-bands that make up a share of the band
    virtual TransportFormat Choose(const Sinrs& predicted, double share, double marginDb) const = 0;

    /// @return the SINR of a flat channel that serves a block as well; by default
    /// GetEquivalentSinr()
    virtual double GetEffectiveSinr(const Sinrs& sinrs, int mcs) const;

    /// @return what one transmission over the whole band at this effective SINR adds to a block's
    /// information
    virtual double GetInformation(double sinr) const = 0;

    /**
     * @param format with the bytes that the block really holds
     * @param information the sum over its transmissions so far
     */
    virtual double GetErrorProbability(const TransportFormat& format, double information) const = 0;

    /// Moves a UE's margin after a report.
    virtual void Adapt(OuterLoop& loop, const LinkReport& report) const = 0;

    /// @return the SINR below which nothing is sent
    virtual double GetLowestSinr() const = 0;

    /// @return how many blocks of a UE may await their last feedback; by default any number
    virtual uint32_t CountProcesses() const;

    uint32_t GetMaxRetransmissions() const
    {
        return m_maxRetransmissions;
    }

    Time GetFeedbackDelay() const
    {
        return m_feedbackDelay.IsStrictlyNegative() ? m_defaultFeedbackDelay : m_feedbackDelay;
    }

  protected:
    /// @return the whole bytes in so many bits
    static uint32_t ToBytes(double bits);

    double m_symbols{0}; ///< in a slot

  private:
    uint32_t m_maxRetransmissions{0};
    Time m_feedbackDelay;
    Time m_defaultFeedbackDelay;
};

/**
 * @ingroup cran
 * Sends at the rate of a RateCurve, by default Shannon's. A block is lost if it holds more than the
 * true SINR carries. The outer loop keeps a histogram of how far the SINR fell short of its
 * prediction, and takes the margin that would have given the most goodput. So a small CSI error
 * costs little, and ideal CSI nothing.
 */
class ShannonLinkAdaptation : public LinkAdaptation
{
  public:
    static TypeId GetTypeId();
    TransportFormat Choose(const Sinrs& predicted, double share, double marginDb) const override;
    double GetInformation(double sinr) const override;
    double GetErrorProbability(const TransportFormat& format, double information) const override;
    void Adapt(OuterLoop& loop, const LinkReport& report) const override;
    double GetLowestSinr() const override;

  private:
    void SetEfficiency(double efficiency);
    void SetMinSinrDb(double sinrDb);
    void SetMaxSinrDb(double sinrDb);
    double GetEfficiency() const;
    double GetMinSinrDb() const;
    double GetMaxSinrDb() const;

    RateCurve m_curve;
};

} // namespace ns3::cran

#endif // CRAN_LINK_ADAPTATION_H
