// SPDX-License-Identifier: MIT

#ifndef CRAN_FILE_CHANNEL_MODEL_H
#define CRAN_FILE_CHANNEL_MODEL_H

#include "cran-channel-model.h"

#include "ns3/cran-channel-file.h"

#include <memory>

namespace ns3::cran
{

/**
 * @ingroup cran
 * Replays a channel file, one problem in each coherence time, from the first and then around again.
 * A link's mean gain is its mean over the problems, unless they differ by more than fading: then
 * the nodes were placed anew, and a problem's own gain is all that is known.
 */
class FileChannelModel : public ChannelModel
{
  public:
    static TypeId GetTypeId();

    /// Uses channels that are already in memory, in place of the File attribute.
    void SetChannels(std::shared_ptr<const ChannelSet> channels);

    /// Lets the first problem begin at this time; before it come the last ones.
    void SetOrigin(Time origin);

    /// @return whether the channels that it has are a series in time, as its Sequence says
    bool ReplaysSeries() const;

    void Fill(Time time,
              const std::vector<Beam>& beams,
              const std::vector<uint32_t>& ues,
              ComplexMatrix& channel) override;
    void FillAged(Time measured,
                  Time used,
                  const std::vector<Beam>& beams,
                  const std::vector<uint32_t>& ues,
                  ComplexMatrix& channel) override;
    Time FindRedraw(Time time) const override;
    double GetMeanGain(uint32_t ap, uint32_t ue) override;
    double GetMeanGainAt(uint32_t ap, uint32_t ue, Time time) override;
    double GetStrength(uint32_t ap, uint32_t ue, Time time) override;
    bool HasDrops() const override;
    bool IsSelective() const override;
    Time GetLifetime() const override;
    bool IsStepped() const override;
    void RequireUnits(double snr) const override;
    bool IsNormalised() const override;

  protected:
    void DoStart(Time memory) override;

  private:
    void AverageGains();
    std::size_t FindProblem(Time time) const;
    double GetGain(uint32_t ap, uint32_t ue, std::size_t problem) const;

    std::string m_path;
    std::string m_axes;
    std::string m_variable;
    bool m_normalised{true};
    std::string m_sequence;
    std::shared_ptr<const ChannelSet> m_channels;
    Time m_origin;
    bool m_series{false};
    std::vector<double> m_meanGains; ///< by AP, then UE; empty if the nodes were placed anew
};

/// @return one sub-band of one problem of a file as a matrix
ComplexMatrix GetChannel(const ChannelSet& channels, std::size_t problem, int subband = 0);

/// @return whether the problems follow one another in time: each is then close to the one before
bool IsSeries(const ChannelSet& channels);

/**
 * Refuses physical gains that are taken as normalised, which would carry nothing, and the reverse.
 * @param channels the file's
 * @param snr the power over the noise that they will be given
 * @param normalised what they are taken as
 */
void RequireChannelUnits(const ChannelSet& channels, double snr, bool normalised);

} // namespace ns3::cran

#endif // CRAN_FILE_CHANNEL_MODEL_H
