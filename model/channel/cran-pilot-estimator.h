// SPDX-License-Identifier: MIT

#ifndef CRAN_PILOT_ESTIMATOR_H
#define CRAN_PILOT_ESTIMATOR_H

#include "cran-csi-model.h"

#include <functional>

namespace ns3::cran
{

/**
 * Linear MMSE estimates from uplink pilots. For each pilot of tau symbols an AP observes
 * y = sum_k sqrt(tau p_k) h_k + z over the UEs that send it, and estimates each of them as
 * sqrt(tau p_k) R_k (sum_j tau p_j R_j + noise)^-1 y. R is the model's correlation, or else its
 * mean gain.
 */
class PilotEstimator
{
  public:
    explicit PilotEstimator(uint32_t pilots);

    void Assign(const PilotPlan& plan);

    /// One measurement.
    struct Sounding
    {
        ChannelModel& model;
        Time time;
        Time radiation;                                      ///< of the slot that it is for
        const std::vector<Beam>& ports;                      ///< all the model's
        std::function<const RealVector&(uint32_t ue)> gains; ///< at each port
        uint64_t key;                                        ///< of the noise
        double
            furtherError; ///< that the caller will add, over the mean gain; the variances count it
    };

    /// Fills an estimate that has its size.
    void Estimate(const Sounding& sounding,
                  const std::vector<Beam>& beams,
                  const std::vector<uint32_t>& ues,
                  ChannelEstimate& known);

    /// @return at each port, the variance that the AP's noise adds to the last estimate of a UE
    const RealVector& GetNoiseVariance(uint32_t ue) const;

  private:
    /// How one UE is estimated from its pilot's observation.
    struct Filter
    {
        std::shared_ptr<const ComplexMatrix>
            correlations;      ///< for which it was made, if the model has any
        ComplexMatrix weights; ///< blocks by AP, or without those one column
        ChannelEstimate known; ///< at all ports
        RealVector noiseVariance;
    };

    struct Pilot
    {
        std::vector<uint32_t> ues;
        std::vector<Filter> filters; ///< of each of them
    };

    /// @return the index of a UE among those of its pilot
    std::size_t GetIndexInPilot(uint32_t ue) const;

    /// Brings a pilot's filters up to the links' statistics.
    void Fit(const Sounding& sounding, Pilot& pilot);
    void FitCorrelated(const ChannelModel& model, Pilot& pilot) const;
    void FitUncorrelated(Pilot& pilot) const;

    /// Sets m_observed.
    void Observe(const Sounding& sounding, uint32_t pilot);

    double GetEnergy(uint32_t ue) const
    {
        return double(m_pilots.size()) * m_plan.ueMilliwatts[ue];
    }

    PilotPlan m_plan;
    std::vector<Pilot> m_pilots;
    double m_furtherError{0};
    RealVector m_noise; ///< of each port
    std::vector<std::pair<int, Eigen::Index>>
        m_order; ///< the pilots and columns of the UEs that are asked for
    ComplexMatrix m_channels;
    ComplexMatrix m_observed; ///< a column for each sub-band
};

} // namespace ns3::cran

#endif // CRAN_PILOT_ESTIMATOR_H
