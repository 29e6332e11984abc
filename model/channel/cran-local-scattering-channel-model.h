// SPDX-License-Identifier: MIT

#ifndef CRAN_LOCAL_SCATTERING_CHANNEL_MODEL_H
#define CRAN_LOCAL_SCATTERING_CHANNEL_MODEL_H

#include "cran-channel-model.h"

namespace ns3::cran
{

/**
 * @ingroup cran
 * The cell-free textbook's channel: log-distance loss, shadowing that is correlated between nearby
 * UEs, and Rayleigh fading with the correlation of LocalScattering at an array along y. The fading
 * is drawn anew for each coherence time and sub-band. In between it is a Gaussian field with
 * Jakes's correlation, through which the UE moves.
 */
class LocalScatteringChannelModel : public ChannelModel
{
  public:
    static TypeId GetTypeId();

    LocalScatteringChannelModel();
    ~LocalScatteringChannelModel() override;

    bool IsSelective() const override;
    Time GetLifetime() const override;
    void Fill(Time time,
              const std::vector<Beam>& beams,
              const std::vector<uint32_t>& ues,
              ComplexMatrix& channel) override;
    void FillAged(Time measured,
                  Time used,
                  const std::vector<Beam>& beams,
                  const std::vector<uint32_t>& ues,
                  ComplexMatrix& channel) override;
    double GetMeanGain(uint32_t ap, uint32_t ue) override;
    double GetMeanGainAt(uint32_t ap, uint32_t ue, Time time) override;
    std::shared_ptr<const ComplexMatrix> GetCorrelations(uint32_t ue, Time time) override;

    bool CanWrap() override;

  protected:
    void DoStart(Time memory) override;
    Heights GetUsualHeights() override;

    bool TakesGains() const override;

  private:
    /// The large-scale part of one UE's links.
    struct Links;

    /// What is kept of one UE.
    struct Ue;

    /// The scattering and each AP's shadowing.
    struct Surroundings;

    /// @return a UE's links in the update period in which the fading of this time was drawn
    const Links& GetLinks(uint32_t ue, Time time);

    void Survey(uint32_t ue, Links& links) const;

    /// Draws the white fading of a UE that has moved by a step, in wavelengths, since the draw.
    void DrawFading(uint32_t ue, int64_t interval, Complex step);

    double m_frequency{0};
    double m_gainAtMetreDb{0};
    double m_exponent{0};
    double m_shadowingDb{0};
    double m_shadowingDistance{0};
    bool m_correlated{true};
    double m_azimuthSpreadDeg{0};
    double m_elevationSpreadDeg{0};
    Time m_updatePeriod;

    std::unique_ptr<Surroundings> m_surroundings;
    std::vector<Ue> m_states;
    ComplexMatrix m_white; ///< a column for each sub-band
    ComplexMatrix m_term;
};

} // namespace ns3::cran

#endif // CRAN_LOCAL_SCATTERING_CHANNEL_MODEL_H
