// SPDX-License-Identifier: MIT

#ifndef CRAN_WIENER_CSI_MODEL_H
#define CRAN_WIENER_CSI_MODEL_H

#include "cran-csi-model.h"

#include <memory>

namespace ns3::cran
{

class JakesFilters;

/**
 * @ingroup cran
 * Predicts the channel of the slot that radiates from a UE's last measurements, with the Wiener
 * filter of the Doppler spread that explains them best. It is told nothing of speeds. Where the
 * channel changes too fast to predict, it gives the last measurement.
 */
class WienerCsiModel : public CsiModel
{
  public:
    static TypeId GetTypeId();
    WienerCsiModel();
    ~WienerCsiModel() override;

    void Start(Time slot) override;
    Time GetMemory() const override;
    void Observe(ChannelModel& model,
                 Time radiation,
                 const std::vector<Beam>& beams,
                 const std::vector<uint32_t>& ues,
                 ChannelEstimate& known) override;

  private:
    /// A port's measurement is s + n, where n is independent between measurements. Its channel is
    /// gain * s + u, where u is uncorrelated with both; without pilots, s is the channel itself.
    struct Link
    {
        double signalVariance; ///< of s
        double noiseRatio;     ///< the variance of n over that of s
        double gain;
        double residualVariance; ///< of u, which pilot contamination leaves
        int level;               ///< of the noise ratio, in JakesFilters
    };

    struct History
    {
        Time measured{-1};
        Time redraw{-1};
        ComplexMatrix
            samples; ///< a column for each measurement, newest first; by sub-band, then port
        RealVector meanGain;
        RealVector errorVariance; ///< of the newest measurement
        std::vector<Link> links;  ///< of each port
        std::vector<std::shared_ptr<const ComplexMatrix>> errorShapes; ///< of the pilots' errors
        RealVector costs; ///< of the hypotheses, summed over recent measurements
        int hypothesis{0};
        bool predictable{true};
    };

    /// Refuses a channel that it cannot predict, and fits the filters to it.
    void Prepare(const ChannelModel& model);

    /// Brings a UE's history up to a measurement, and finds its Doppler spread.
    void Update(ChannelModel& model, Time measured, Time radiation, uint32_t ue);

    /// Sets a history's links from the measurement in m_sample.
    void UpdateLinks(History& history, uint32_t ue) const;

    /// @return JakesFilters::ComputeCosts() of a history's samples
    RealVector ComputeCosts(const History& history);

    /// @return whether a history still tells much of the channel so many spacings after its newest
    /// measurement
    bool IsPredictable(const History& history, double lead);

    /// Sets the channel and error variance of m_sample to the prediction that far ahead.
    void Predict(const History& history, double lead);

    uint32_t m_taps{0};
    Time m_spacing;
    std::unique_ptr<JakesFilters> m_filters;
    double m_filtersErrorDb{0}; ///< for which they were made
    std::vector<History> m_histories;
    ChannelEstimate m_sample;
    ComplexMatrix m_scratch;
    RealMatrix m_weights; ///< ports by taps
};

} // namespace ns3::cran

#endif // CRAN_WIENER_CSI_MODEL_H
