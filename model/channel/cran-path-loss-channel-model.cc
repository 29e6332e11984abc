// SPDX-License-Identifier: MIT

#include "cran-path-loss-channel-model.h"

#include "cran-loss-model.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/cran-error.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-ray-sum.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(PathLossChannelModel);

TypeId
PathLossChannelModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::PathLossChannelModel")
            .SetParent<RayChannelModel>()
            .SetGroupName("Cran")
            .AddConstructor<PathLossChannelModel>()
            .AddAttribute("LossModel",
                          "Any PropagationLossModel. Unset, it is free space to 1 m and then "
                          "exponent 3, or the TR 38.901 scenario's.",
                          PointerValue(),
                          Fixed(MakePointerAccessor(&PathLossChannelModel::m_lossModel)),
                          MakePointerChecker<PropagationLossModel>())
            .AddAttribute(
                "Rays",
                "The fading rays of each link; 0 gives one line-of-sight ray and no fading.",
                UintegerValue(8),
                Fixed(MakeUintegerAccessor(&PathLossChannelModel::m_rayCount)),
                MakeUintegerChecker<uint32_t>(0, 64))
            .AddAttribute("DelaySpread",
                          "The mean of the rays' exponential delays beyond the straight path's, "
                          "and so their RMS spread.",
                          TimeValue(NanoSeconds(100)),
                          Fixed(MakeTimeAccessor(&PathLossChannelModel::m_delaySpread)),
                          MakeTimeChecker(Seconds(0), MilliSeconds(1)));
    return tid;
}

Ptr<PropagationLossModel>
PathLossChannelModel::CreateLossModel()
{
    auto model = CreateObject<LogDistancePropagationLossModel>();
    if (!HasNewDefault("ns3::LogDistancePropagationLossModel::ReferenceLoss"))
    {
        DoubleValue metres;
        model->GetAttribute("ReferenceDistance", metres);
        model->SetReference(metres.Get(), FreeSpaceLossDb(m_frequency, metres.Get()));
    }
    return model;
}

Ptr<PropagationLossModel>
PathLossChannelModel::GetLossModel()
{
    if (!m_lossModel)
    {
        m_lossModel = CreateLossModel();
    }
    return m_lossModel;
}

ChannelModel::Heights
PathLossChannelModel::GetUsualHeights()
{
    return FindHeights(GetLossModel(), ChannelModel::GetUsualHeights());
}

bool
PathLossChannelModel::CanWrap()
{
    return !HasState();
}

bool
PathLossChannelModel::TakesGains() const
{
    return true;
}

int64_t
PathLossChannelModel::AssignStreams(int64_t stream)
{
    const int64_t taken = RayChannelModel::AssignStreams(stream);
    return taken + AssignLossStreams(GetLossModel(), stream + taken);
}

bool
PathLossChannelModel::HasState()
{
    return !m_gainTable && !DependsOnPlaceAlone(GetLossModel());
}

void
PathLossChannelModel::DoStart(Time memory)
{
    constexpr int64_t DEEPEST = 1024;
    RayChannelModel::DoStart(memory);
    // Its rays are quick to draw again, and would take twenty times the memory of their sum.
    constexpr std::size_t KEPT_BYTES = 4 << 20;
    KeepRaysOf(KEPT_BYTES / RaySum::CountBytes(int(CountStreams()), std::max(1, int(m_rayCount))));
    if (m_subbands <= 1 || m_rayCount == 0)
    {
        NoteUnused(GetTypeId(), {"DelaySpread"}, "it needs several sub-bands, and fading rays");
    }
    if (m_gainTable)
    {
        for (auto model = GetLossModel(); model; model = model->GetNext())
        {
            NoteUnused(model->GetInstanceTypeId(), "the Gains take the loss model's place");
        }
        NoteUnused(GetTypeId(), {"LossModel"}, "the Gains take its place");
    }
    m_clocked = HasState();
    // One lead serves every usual latency, so that the channel does not depend on it.
    m_lead = Max(m_reach, Min(MilliSeconds(25), m_coherenceTime * 64));
    m_depth = m_clocked ? CountPeriods(memory + m_lead, m_coherenceTime) + 2 : 2;
    if (m_depth > DEEPEST)
    {
        throw Error("the latencies and the CSI's Delay and Period span more than ",
                    DEEPEST,
                    " of the channel's CoherenceTime; lengthen that");
    }
    m_gains.resize(m_depth * m_aps.size() * m_ues.size());
    if (m_clocked)
    {
        m_first = m_next = CountPeriods(Simulator::Now(), m_coherenceTime);
        SampleWhatIsDue();
        m_ticker.Start(
            m_coherenceTime,
            [this] { SampleWhatIsDue(); },
            m_lead);
        return;
    }
    m_calculated.assign(m_depth * m_ues.size(), -1);
    m_probes = {CreateObject<ConstantPositionMobilityModel>(),
                CreateObject<ConstantPositionMobilityModel>()};
}

void
PathLossChannelModel::DoDispose()
{
    m_ticker.Stop();
    m_lossModel = nullptr;
    RayChannelModel::DoDispose();
}

std::size_t
PathLossChannelModel::GetPosition(uint32_t ap, uint32_t ue, int64_t interval) const
{
    return (interval % m_depth * m_ues.size() + ue) * m_aps.size() + ap;
}

void
PathLossChannelModel::SampleWhatIsDue()
{
    for (; m_coherenceTime * m_next <= Simulator::Now() + m_lead; ++m_next)
    {
        for (uint32_t ue = 0; ue < m_ues.size(); ++ue)
        {
            for (uint32_t ap = 0; ap < m_aps.size(); ++ap)
            {
                const std::size_t position = GetPosition(ap, ue, m_next);
                Sample(ap, ue, position);
                m_gains[position] = SampleGain(m_lossModel,
                                               m_aps[ap].mobility,
                                               m_ues[ue].mobility,
                                               m_next == m_first);
            }
        }
    }
}

void
PathLossChannelModel::Sample(uint32_t /*ap*/, uint32_t /*ue*/, std::size_t /*position*/)
{
}

void
PathLossChannelModel::Calculate(uint32_t ue, int64_t interval)
{
    if (std::exchange(m_calculated[interval % m_depth * m_ues.size() + ue], interval) == interval)
    {
        return;
    }
    const Time start = m_coherenceTime * interval;
    const Vector place = m_ues[ue].trajectory.At(start);
    m_probes[1]->SetPosition(place);
    for (uint32_t ap = 0; ap < m_aps.size(); ++ap)
    {
        m_probes[0]->SetPosition(FindImage(m_aps[ap].trajectory.At(start), place));
        m_gains[GetPosition(ap, ue, interval)] =
            m_gainTable ? m_gainTable->Get(ap, ue)
                        : SampleGain(m_lossModel, m_probes[0], m_probes[1], false);
    }
}

std::size_t
PathLossChannelModel::Locate(uint32_t ap, uint32_t ue, int64_t interval)
{
    if (!m_clocked)
    {
        Calculate(ue, interval);
        return GetPosition(ap, ue, interval);
    }
    SampleWhatIsDue();
    return GetPosition(ap,
                       ue,
                       std::clamp(interval, std::max(m_first, m_next - m_depth), m_next - 1));
}

double
PathLossChannelModel::GetMeanGainAt(uint32_t ap, uint32_t ue, Time time)
{
    return m_gains[Locate(ap, ue, CountPeriods(time, m_coherenceTime))];
}

void
PathLossChannelModel::Trace(uint32_t ue, int64_t interval, const Vector& place, RaySum& rays)
{
    const std::size_t first = Locate(0, ue, interval);
    rays.Reset(int(CountStreams()), std::max(1, int(m_rayCount)));
    if (m_rayCount > 0)
    {
        for (uint32_t ap = 0; ap < m_aps.size(); ++ap)
        {
            Fade(ap, ue, interval, place, GetAmplitude(first + ap), rays);
        }
        rays.Unfold();
        return;
    }
    for (int stream = 0; stream < int(CountStreams()); ++stream)
    {
        const Vector offset = GetAntennaPosition(stream, place) - place;
        const double distance = std::max(offset.GetLength(), 1e-9);
        rays.Set(stream,
                 0,
                 GetAmplitude(first + GetApOf(stream)) * Lag(distance / GetWavelength()),
                 {offset.x / distance, offset.y / distance, offset.z / distance},
                 distance / LIGHT_METRES_PER_SECOND);
    }
}

double
PathLossChannelModel::GetFlightSeconds(uint32_t ap, const Vector& place) const
{
    return CalculateDistance(GetAntennaPosition(m_aps[ap].firstStream, place), place) /
           LIGHT_METRES_PER_SECOND;
}

void
PathLossChannelModel::Fade(uint32_t ap,
                           uint32_t ue,
                           int64_t interval,
                           const Vector& place,
                           double amplitude,
                           RaySum& rays)
{
    const int first = int(m_aps[ap].firstStream);
    const int antennas = int(m_aps[ap].antennas);
    const Vector moved = GetAntennaPosition(first, place) -
                         FindImage(m_aps[ap].trajectory.At(m_coherenceTime * interval), place);
    const bool moves = moved.x != 0 || moved.y != 0 || moved.z != 0;
    const double magnitude = amplitude / std::sqrt(m_rayCount);
    KeyedRandom random{m_key.Get(), ap, ue, uint64_t(interval)};
    // Delays are drawn apart, so that the channel at the carrier is the same for any sub-bands.
    KeyedRandom delays{~m_key.Get(), ap, ue, uint64_t(interval)};
    const double flight = m_subbands > 1 ? GetFlightSeconds(ap, place) : 0;
    const double spread = InSeconds(m_delaySpread);
    for (int n = 0; n < int(m_rayCount); ++n)
    {
        const double delay = m_subbands > 1 ? flight - spread * std::log(1 - delays.Uniform()) : 0;
        const double arrival = random.Uniform(-0.5, 0.5);
        Complex departure = antennas > 1 ? -random.Phase() : 0;
        const double step = departure.real() / 2;
        double phase = random.Uniform(-0.5, 0.5);
        if (moves)
        {
            // A lone antenna draws its angle apart, so that an AP's motion changes nothing else.
            departure =
                antennas > 1
                    ? departure
                    : KeyedRandom{m_key.Get(), ap, ue, uint64_t(interval), uint64_t(n)}.Phase();
            phase += Advance({departure.real(), departure.imag(), 0}, moved);
        }
        for (int antenna = 0; antenna < antennas; ++antenna)
        {
            rays.SetPolar(first + antenna, n, magnitude, phase + antenna * step, arrival, delay);
        }
    }
}

} // namespace ns3::cran
