// SPDX-License-Identifier: MIT

#include "cran-csi-model.h"

#include "cran-pilot-estimator.h"

#include "ns3/cran-error.h"
#include "ns3/cran-gaussians.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(CsiModel);

TypeId
CsiModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::CsiModel")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddConstructor<CsiModel>()
            .AddAttribute("Period",
                          "The time between measurements; 0 measures for every slot.",
                          TimeValue(Seconds(0)),
                          Fixed(MakeTimeAccessor(&CsiModel::m_period)),
                          MakeTimeChecker(Seconds(0), Seconds(100)))
            .AddAttribute("Delay",
                          "The time from a measurement until a decision can use it.",
                          TimeValue(Seconds(0)),
                          Fixed(MakeTimeAccessor(&CsiModel::m_delay)),
                          MakeTimeChecker(Seconds(0), Seconds(100)))
            .AddAttribute("ErrorDb",
                          "The power of the Gaussian estimation error relative to a link's mean "
                          "gain; -inf for none.",
                          DoubleValue(-INF),
                          MakeDoubleAccessor(&CsiModel::m_errorDb),
                          MakeDoubleChecker<double>(-INF, 30))
            .AddAttribute("Pilots",
                          "The orthogonal pilots that the UEs share, each of so many symbols. With "
                          "0, a measurement is the channel itself.",
                          UintegerValue(0),
                          Fixed(MakeUintegerAccessor(&CsiModel::m_pilots)),
                          MakeUintegerChecker<uint32_t>(0, MAX_NETWORK_UES))
            .AddAttribute("BlockSymbols",
                          "The symbols of a coherence block, of which the pilots take their number "
                          "in each slot with a measurement.",
                          UintegerValue(200),
                          Fixed(MakeUintegerAccessor(&CsiModel::m_blockSymbols)),
                          MakeUintegerChecker<uint32_t>(2));
    return tid;
}

CsiModel::CsiModel() = default;

CsiModel::~CsiModel() = default;

TypeId
CsiModel::Find(const std::string& name)
{
    return FindType(GetTypeId(), "CsiModel", name, "none");
}

void
CsiModel::Start(Time /*slot*/)
{
    if (m_pilots >= m_blockSymbols)
    {
        throw Error(m_pilots,
                    " Pilots (--pilots) leave nothing of a block of ",
                    m_blockSymbols,
                    " symbols; raise ns3::cran::CsiModel::BlockSymbols");
    }
    if (m_pilots > 0)
    {
        m_estimator = std::make_unique<PilotEstimator>(m_pilots);
    }
    else
    {
        NoteUnused(GetTypeId(), {"BlockSymbols"}, "there are no --pilots");
    }
    MarkStarted();
}

void
CsiModel::SetPilots(const PilotPlan& plan)
{
    m_estimator->Assign(plan);
}

bool
CsiModel::IsIdeal() const
{
    return GetMemory().IsZero() && m_errorDb == -INF && m_pilots == 0;
}

Time
CsiModel::GetMemory() const
{
    return m_period + m_delay;
}

int64_t
CsiModel::AssignStreams(int64_t stream)
{
    return m_key.Assign(stream);
}

CsiModel::Report&
CsiModel::GetReport(uint32_t ue)
{
    m_reports.resize(std::max<std::size_t>(m_reports.size(), ue + 1));
    return m_reports[ue];
}

const RealVector&
CsiModel::GetMeanGains(ChannelModel& model, uint32_t ue, Time time)
{
    Report& report = GetReport(ue);
    if (std::exchange(report.gainTime, time) != time)
    {
        report.meanGain.resize(model.CountStreams());
        for (uint32_t port = 0; port < model.CountStreams(); ++port)
        {
            const bool same = port > 0 && model.GetApOf(port) == model.GetApOf(port - 1);
            report.meanGain[port] = same ? report.meanGain[port - 1]
                                         : model.GetMeanGainAt(model.GetApOf(port), ue, time);
        }
    }
    return report.meanGain;
}

void
CsiModel::Measure(ChannelModel& model,
                  Time time,
                  Time radiation,
                  const std::vector<Beam>& beams,
                  const std::vector<uint32_t>& ues,
                  ChannelEstimate& known)
{
    const double error = FromDb(m_errorDb);
    const Time gainTime =
        error > 0 ? Max(time, model.FindRedraw(radiation)) : model.FindRedraw(radiation);
    known.Resize(beams.size(), ues.size(), model.CountSubbands());
    if (m_estimator)
    {
        const auto gains = [&](uint32_t ue) -> const RealVector& {
            return GetMeanGains(model, ue, gainTime);
        };
        m_estimator->Estimate(
            {model, time, radiation, ListPorts(model), gains, ~m_key.Get(), error},
            beams,
            ues,
            known);
    }
    else
    {
        model.FillAged(time, radiation, beams, ues, known.channel);
        if (model.IsSteered())
        {
            // Such a link does not fade, and its gain depends on the aim.
            known.meanGain = known.channel.cwiseAbs2();
        }
        for (Eigen::Index k = 0; !model.IsSteered() && k < known.meanGain.cols(); ++k)
        {
            GatherPorts(beams, GetMeanGains(model, ues[k], gainTime), known.meanGain.col(k));
        }
        known.errorVariance = error * known.meanGain;
    }
    if (error > 0)
    {
        AddErrors(time, beams, ues, known.meanGain, known.channel);
    }
}

void
CsiModel::AddErrors(Time time,
                    const std::vector<Beam>& beams,
                    const std::vector<uint32_t>& ues,
                    const RealMatrix& meanGain,
                    ComplexMatrix& channel)
{
    const double error = FromDb(m_errorDb);
    const auto count = Eigen::Index(ues.size());
    // A port is in each lane.
    for (Eigen::Index k = 0; k < count; ++k)
    {
        for (Eigen::Index first = 0; first < channel.rows(); first += LANES<double>)
        {
            const int ports = std::min(LANES<double>, int(channel.rows() - first));
            Lanes<double> variance = Lanes<double>::Zero();
            m_draws.clear();
            for (int n = 0; n < ports; ++n)
            {
                variance[n] = error * meanGain(first + n, k);
                m_draws.push_back(
                    {m_key.Get(), beams[first + n].stream, ues[k], uint64_t(time.GetTimeStep())});
            }
            for (Eigen::Index column = k; column < channel.cols(); column += count)
            {
                Lanes<double> tail = Lanes<double>::Zero();
                Lanes<double> turns = Lanes<double>::Zero();
                for (int n = 0; n < ports; ++n)
                {
                    tail[n] = m_draws[n].Uniform();
                    turns[n] = m_draws[n].Uniform();
                }
                const ComplexLanes drawn = ToGaussians(tail, turns, variance);
                for (int n = 0; n < ports; ++n)
                {
                    channel(first + n, column) += Complex(drawn.re[n], drawn.im[n]);
                }
            }
        }
    }
}

const RealVector&
CsiModel::GetPilotNoise(uint32_t ue) const
{
    return m_estimator->GetNoiseVariance(ue);
}

const std::vector<Beam>&
CsiModel::ListPorts(const ChannelModel& model)
{
    while (m_allPorts.size() < model.CountStreams())
    {
        m_allPorts.push_back({uint32_t(m_allPorts.size()), 0});
    }
    return m_allPorts;
}

Time
CsiModel::FindMeasurement(Time radiation) const
{
    const Time latest =
        (m_period + m_delay).IsZero() ? radiation : Max(Time(), Simulator::Now() - m_delay);
    return m_period.IsZero() ? latest : m_period * CountPeriods(latest, m_period);
}

void
CsiModel::Refresh(ChannelModel& model,
                  Time measured,
                  Time radiation,
                  const std::vector<uint32_t>& ues)
{
    m_due.clear();
    const std::pair stamp(measured, model.FindRedraw(radiation));
    for (const uint32_t ue : ues)
    {
        if (std::exchange(GetReport(ue).stamp, stamp) != stamp)
        {
            m_due.push_back(ue);
        }
    }
    if (m_due.empty())
    {
        return;
    }
    Measure(model, measured, radiation, ListPorts(model), m_due, m_fresh);
    for (Eigen::Index k = 0; k < m_fresh.meanGain.cols(); ++k)
    {
        m_reports[m_due[k]].known.Select(m_fresh, {k});
    }
}

void
CsiModel::Observe(ChannelModel& model,
                  Time radiation,
                  const std::vector<Beam>& beams,
                  const std::vector<uint32_t>& ues,
                  ChannelEstimate& known)
{
    const Time measured = FindMeasurement(radiation);
    // A report serves a whole period, unless it depends on where the beams point.
    if (m_period.IsZero() || model.IsSteered())
    {
        Measure(model, measured, radiation, beams, ues, known);
    }
    else
    {
        Refresh(model, measured, radiation, ues);
        known.Resize(beams.size(), ues.size(), model.CountSubbands());
        for (Eigen::Index k = 0; k < known.meanGain.cols(); ++k)
        {
            known.SetUe(k, beams, m_reports[ues[k]].known);
        }
    }
}

} // namespace ns3::cran
