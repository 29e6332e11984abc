// SPDX-License-Identifier: MIT

#ifndef CRAN_CSI_MODEL_H
#define CRAN_CSI_MODEL_H

#include "cran-channel-estimate.h"

#include "ns3/cran-random.h"

namespace ns3::cran
{

class PilotEstimator;

/// @ingroup cran
/// Who sends which pilot, and what the APs hear it through.
struct PilotPlan
{
    std::vector<int> pilots; ///< of each UE; -1 for one that sends none
    std::vector<double> ueMilliwatts;
    std::vector<double> apNoise; ///< in milliwatts
};

/**
 * @ingroup cran
 * The estimator: what the central processor knows of the channel. By default it knows the H of the
 * slot that radiates. With a Period or a Delay it knows a measurement from before the decision
 * began, so the controller's latency and the timing advance add to its age. With Pilots a
 * measurement is their linear MMSE estimate. Another estimator is a subclass that overrides
 * Observe() and IsIdeal().
 */
class CsiModel : public Object, public Startable
{
  public:
    static TypeId GetTypeId();

    CsiModel();
    ~CsiModel() override;

    /// @return an estimator's TypeId, from that name or a short one
    static TypeId Find(const std::string& name);

    /// Called once, as a network with slots of this length starts.
    virtual void Start(Time slot);

    /// @return whether it knows the true channel
    virtual bool IsIdeal() const;

    /// @return how far into the past a measurement may lie
    virtual Time GetMemory() const;

    /// @return the orthogonal pilots; 0 if it measures without any
    uint32_t CountPilots() const
    {
        return m_pilots;
    }

    /// @return the fraction of all symbols that the pilots take: they are sent in one slot of each
    /// Period
    double GetPilotOverhead(Time slot) const
    {
        return double(m_pilots) / m_blockSymbols *
               (m_period > slot ? slot.GetSeconds() / m_period.GetSeconds() : 1);
    }

    /// @return when the latest measurement was made that a decision can use now
    Time FindMeasurement(Time radiation) const;

    /// Takes the pilots of all later measurements.
    void SetPilots(const PilotPlan& plan);

    /// As ChannelModel::Fill(), for a decision that begins now and radiates at the given time.
    virtual void Observe(ChannelModel& model,
                         Time radiation,
                         const std::vector<Beam>& beams,
                         const std::vector<uint32_t>& ues,
                         ChannelEstimate& known);

    virtual int64_t AssignStreams(int64_t stream);

  protected:
    /// Gives a measurement, with its error, for a slot that radiates later. It is a function of its
    /// time.
    void Measure(ChannelModel& model,
                 Time time,
                 Time radiation,
                 const std::vector<Beam>& beams,
                 const std::vector<uint32_t>& ues,
                 ChannelEstimate& known);

    /// @return at each port, the variance that noise on the pilots adds to a UE's last measurement.
    /// Unlike contamination, it is independent from one measurement to the next.
    const RealVector& GetPilotNoise(uint32_t ue) const;

    /// @return every port of a model
    const std::vector<Beam>& ListPorts(const ChannelModel& model);

    Time m_period;
    double m_errorDb{0};

  private:
    /// What is kept of one UE, for every port.
    struct Report
    {
        Time gainTime{-1};
        RealVector meanGain;
        std::pair<Time, Time> stamp{-1, -1}; ///< when it was measured, and of which redraw
        ChannelEstimate known;
    };

    void AddErrors(Time time,
                   const std::vector<Beam>& beams,
                   const std::vector<uint32_t>& ues,
                   const RealMatrix& meanGain,
                   ComplexMatrix& channel);
    const RealVector& GetMeanGains(ChannelModel& model, uint32_t ue, Time time);
    Report& GetReport(uint32_t ue);
    /// Measures the UEs whose reports are older than this time.
    void Refresh(ChannelModel& model,
                 Time measured,
                 Time radiation,
                 const std::vector<uint32_t>& ues);

    Time m_delay;
    uint32_t m_pilots{0};
    uint32_t m_blockSymbols{1};
    std::unique_ptr<PilotEstimator> m_estimator; ///< null without pilots
    StreamKey m_key;

    std::vector<KeyedRandom> m_draws;
    std::vector<Report> m_reports;
    std::vector<Beam> m_allPorts;
    std::vector<uint32_t> m_due;
    ChannelEstimate m_fresh;
};

} // namespace ns3::cran

#endif // CRAN_CSI_MODEL_H
