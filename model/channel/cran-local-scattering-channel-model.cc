// SPDX-License-Identifier: MIT

#include "cran-local-scattering-channel-model.h"

#include "ns3/boolean.h"
#include "ns3/cran-ap-blocks.h"
#include "ns3/cran-error.h"
#include "ns3/cran-gaussians.h"
#include "ns3/cran-local-scattering.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-shadow-field.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/simulator.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(LocalScatteringChannelModel);

struct LocalScatteringChannelModel::Links
{
    std::vector<Vector> offsets; ///< of the UE from each AP
    Vector place;
    std::vector<double> gains;
    std::shared_ptr<const ComplexMatrix> correlations; ///< null without any
    ComplexMatrix roots;                               ///< of those, or of the gains
};

struct LocalScatteringChannelModel::Ue
{
    /// Of the last two update periods that were asked for, the latest first.
    std::array<std::pair<int64_t, std::shared_ptr<const Links>>, 2> links{
        {{-1, nullptr}, {-1, nullptr}}};
    Time asked{-1}; ///< for which the first was last found

    int64_t interval{-1};
    Complex step;
    ComplexMatrix channel; ///< for those two; a column for each sub-band
};

struct LocalScatteringChannelModel::Surroundings
{
    int antennas; ///< the most of any AP, or 1 without correlation
    LocalScattering scattering;
    std::vector<ShadowField> shadows;
};

TypeId
LocalScatteringChannelModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::LocalScatteringChannelModel")
            .SetParent<ChannelModel>()
            .SetGroupName("Cran")
            .AddConstructor<LocalScatteringChannelModel>()
            .AddAttribute("Frequency",
                          "The carrier in Hz, which gives moving UEs their Doppler shift.",
                          DoubleValue(2e9),
                          Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_frequency)),
                          MakeDoubleChecker<double>(1e6, 1e12))
            .AddAttribute("GainAtMetreDb",
                          "The mean gain at a distance of 1 m.",
                          DoubleValue(-30.5),
                          Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_gainAtMetreDb)),
                          MakeDoubleChecker<double>(-200, 0))
            .AddAttribute("Exponent",
                          "The path-loss exponent.",
                          DoubleValue(3.67),
                          Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_exponent)),
                          MakeDoubleChecker<double>(0, 10))
            .AddAttribute("ShadowingDb",
                          "The standard deviation of the shadowing.",
                          DoubleValue(4),
                          Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_shadowingDb)),
                          MakeDoubleChecker<double>(0, 30))
            .AddAttribute(
                "ShadowingDistance",
                "The distance in metres at which two UEs' shadowing is half correlated.",
                DoubleValue(9),
                Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_shadowingDistance)),
                MakeDoubleChecker<double>(1e-3, 1e6))
            .AddAttribute("Correlated",
                          "Whether the antennas of an AP fade together, as the spreads say, or "
                          "independently.",
                          BooleanValue(true),
                          Fixed(MakeBooleanAccessor(&LocalScatteringChannelModel::m_correlated)),
                          MakeBooleanChecker())
            .AddAttribute(
                "AzimuthSpreadDeg",
                "The standard deviation of the rays' azimuths.",
                DoubleValue(15),
                Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_azimuthSpreadDeg)),
                MakeDoubleChecker<double>(0, 90))
            .AddAttribute(
                "ElevationSpreadDeg",
                "The standard deviation of the rays' elevations.",
                DoubleValue(15),
                Fixed(MakeDoubleAccessor(&LocalScatteringChannelModel::m_elevationSpreadDeg)),
                MakeDoubleChecker<double>(0, 90))
            .AddAttribute("UpdatePeriod",
                          "How often the gains and correlations follow moving nodes.",
                          TimeValue(MilliSeconds(100)),
                          Fixed(MakeTimeAccessor(&LocalScatteringChannelModel::m_updatePeriod)),
                          MakeTimeChecker(MicroSeconds(10), Seconds(3600)));
    return tid;
}

LocalScatteringChannelModel::LocalScatteringChannelModel() = default;

LocalScatteringChannelModel::~LocalScatteringChannelModel() = default;

bool
LocalScatteringChannelModel::IsSelective() const
{
    return true;
}

Time
LocalScatteringChannelModel::GetLifetime() const
{
    return m_coherenceTime;
}

ChannelModel::Heights
LocalScatteringChannelModel::GetUsualHeights()
{
    return {11.5, 1.5};
}

bool
LocalScatteringChannelModel::CanWrap()
{
    return true;
}

bool
LocalScatteringChannelModel::TakesGains() const
{
    return true;
}

void
LocalScatteringChannelModel::DoStart(Time memory)
{
    constexpr double MOST_ENTRIES = 1 << 23;
    int antennas = 1;
    for (const Terminal& ap : m_aps)
    {
        antennas = std::max(antennas, m_correlated ? int(ap.antennas) : 1);
    }
    if (double(antennas) * CountStreams() * double(m_ues.size()) > MOST_ENTRIES)
    {
        throw Error(
            "under local scattering, ports times UEs times an AP's antennas are limited to ",
            uint64_t(MOST_ENTRIES));
    }
    for (auto* terminals : {&m_aps, &m_ues})
    {
        for (Terminal& terminal : *terminals)
        {
            terminal.trajectory.Follow(terminal.mobility,
                                       memory + m_coherenceTime + m_updatePeriod);
        }
    }
    m_surroundings = std::make_unique<Surroundings>(
        Surroundings{antennas,
                     {antennas, m_azimuthSpreadDeg * DEGREE, m_elevationSpreadDeg * DEGREE},
                     {}});
    for (uint32_t ap = 0; ap < m_aps.size(); ++ap)
    {
        m_surroundings->shadows.emplace_back(KeyedRandom{~m_key.Get(), ap},
                                             m_shadowingDistance,
                                             m_wrap);
    }
    m_states.resize(m_ues.size());
    if (antennas == 1)
    {
        NoteUnused(GetTypeId(),
                   {"AzimuthSpreadDeg", "ElevationSpreadDeg"},
                   "they need Correlated fading at several antennas");
    }
    if (m_gainTable)
    {
        NoteUnused(GetTypeId(),
                   {"GainAtMetreDb", "Exponent", "ShadowingDb", "ShadowingDistance"},
                   "the Gains take their place");
    }
}

void
LocalScatteringChannelModel::Survey(uint32_t ue, Links& links) const
{
    // This keeps a matrix that is singular, as that of a narrow spread is, from losing its root.
    constexpr double LOADING = 1e-9;
    const int rows = m_surroundings->antennas;
    ComplexMatrix correlations = ComplexMatrix::Zero(rows, CountStreams());
    links.roots = correlations;
    Eigen::LLT<ComplexMatrix> root;
    for (uint32_t ap = 0; ap < m_aps.size(); ++ap)
    {
        const Vector& offset = links.offsets[ap];
        const double db =
            m_gainAtMetreDb - m_exponent * ToDb(std::max(offset.GetLength(), 1.0)) +
            m_shadowingDb * m_surroundings->shadows[ap].At(links.place.x, links.place.y);
        const double gain = links.gains.emplace_back(m_gainTable ? m_gainTable->Get(ap, ue)
                                                                 : std::min(FromDb(db), 1.0));
        const uint32_t first = m_aps[ap].firstStream;
        const uint32_t antennas = m_aps[ap].antennas;
        if (rows == 1)
        {
            links.roots.middleCols(first, antennas).setConstant(std::sqrt(gain));
            continue;
        }
        auto own = correlations.block(0, first, antennas, antennas);
        m_surroundings->scattering.Correlate(std::atan2(offset.y, offset.x),
                                             std::atan2(-offset.z, std::hypot(offset.x, offset.y)),
                                             own);
        own.diagonal().array() += LOADING;
        auto ownRoot = links.roots.block(0, first, antennas, antennas);
        ownRoot = root.compute(own).matrixL();
        ownRoot *= std::sqrt(gain);
        own *= gain;
    }
    links.correlations =
        rows == 1 ? nullptr : std::make_shared<const ComplexMatrix>(std::move(correlations));
}

const LocalScatteringChannelModel::Links&
LocalScatteringChannelModel::GetLinks(uint32_t ue, Time time)
{
    auto& [latest, other] = m_states[ue].links;
    if (std::exchange(m_states[ue].asked, time) == time)
    {
        return *latest.second;
    }
    const int64_t period = CountPeriods(FindRedraw(time), m_updatePeriod);
    if (latest.first != period)
    {
        std::swap(latest, other);
    }
    if (std::exchange(latest.first, period) != period)
    {
        const Time start = m_updatePeriod * period;
        const auto links = std::make_shared<Links>();
        links->place = Snap(m_ues[ue].trajectory.At(start));
        for (const Terminal& ap : m_aps)
        {
            links->offsets.push_back(links->place -
                                     FindImage(Snap(ap.trajectory.At(start)), links->place));
        }
        const auto same = [](const Vector& a, const Vector& b) {
            return CalculateDistance(a, b) == 0;
        };
        const bool still = other.second && same(links->place, other.second->place) &&
                           std::equal(links->offsets.begin(),
                                      links->offsets.end(),
                                      other.second->offsets.begin(),
                                      same);
        if (!still)
        {
            Survey(ue, *links);
        }
        latest.second = still ? other.second : links;
    }
    return *latest.second;
}

double
LocalScatteringChannelModel::GetMeanGain(uint32_t ap, uint32_t ue)
{
    return GetMeanGainAt(ap, ue, Simulator::Now());
}

double
LocalScatteringChannelModel::GetMeanGainAt(uint32_t ap, uint32_t ue, Time time)
{
    return GetLinks(ue, time).gains[ap];
}

std::shared_ptr<const ComplexMatrix>
LocalScatteringChannelModel::GetCorrelations(uint32_t ue, Time time)
{
    return GetLinks(ue, time).correlations;
}

void
LocalScatteringChannelModel::DrawFading(uint32_t ue, int64_t interval, Complex step)
{
    constexpr double SQUARE_WAVELENGTHS = 200;
    constexpr double LEFT_OUT = 1e-8; // of the power
    // Far enough away the field is unrelated, so each large square has its own.
    const Complex square(std::rint(step.real() / SQUARE_WAVELENGTHS),
                         std::rint(step.imag() / SQUARE_WAVELENGTHS));
    const auto place = uint64_t(int64_t(square.real() * 0x1p24 + square.imag())) << 16;
    step -= square * SQUARE_WAVELENGTHS;
    // The field is the sum over m of J_m(2 pi r) exp(j m phi) times independent Gaussians.
    m_white.setZero(CountStreams(), m_subbands);
    m_term.resize(CountStreams(), m_subbands);
    double missing = 1;
    for (int order = 0; missing > LEFT_OUT; ++order)
    {
        const double weight = jn(order, 2 * M_PI * std::abs(step));
        for (int sign = 1; sign >= (order > 0 ? -1 : 1); sign -= 2)
        {
            DrawGaussians(
                {m_key.Get(), ue, uint64_t(interval), place + uint64_t(int64_t{sign} * order)},
                m_term.reshaped());
            m_white += weight * std::polar(1.0, sign * order * std::arg(step)) * m_term;
            missing -= weight * weight;
        }
    }
}

void
LocalScatteringChannelModel::Fill(Time time,
                                  const std::vector<Beam>& beams,
                                  const std::vector<uint32_t>& ues,
                                  ComplexMatrix& channel)
{
    FillAged(time, time, beams, ues, channel);
}

void
LocalScatteringChannelModel::FillAged(Time measured,
                                      Time used,
                                      const std::vector<Beam>& beams,
                                      const std::vector<uint32_t>& ues,
                                      ComplexMatrix& channel)
{
    const int64_t interval = CountPeriods(used, m_coherenceTime);
    const auto count = Eigen::Index(ues.size());
    channel.resize(Eigen::Index(beams.size()), count * m_subbands);
    for (Eigen::Index k = 0; k < count; ++k)
    {
        const Trajectory& way = m_ues[ues[k]].trajectory;
        const Vector moved = Snap(way.At(measured)) - Snap(way.At(m_coherenceTime * interval));
        const Complex step = Complex(moved.x, moved.y) * (m_frequency / LIGHT_METRES_PER_SECOND);
        Ue& state = m_states[ues[k]];
        if (state.interval != interval || state.step != step)
        {
            DrawFading(ues[k], interval, step);
            state.interval = interval;
            state.step = step;
            state.channel.resize(CountStreams(), m_subbands);
            const Links& links = GetLinks(ues[k], used);
            for (uint32_t band = 0; band < m_subbands; ++band)
            {
                if (links.correlations)
                {
                    MultiplyApBlocks(links.roots,
                                     GetApEnds(),
                                     &m_white(0, band),
                                     &state.channel(0, band));
                }
                else
                {
                    state.channel.col(band) =
                        links.roots.transpose().cwiseProduct(m_white.col(band));
                }
            }
        }
        for (uint32_t band = 0; band < m_subbands; ++band)
        {
            GatherPorts(beams, state.channel.col(band), channel.col(band * count + k));
        }
    }
}

} // namespace ns3::cran
