// SPDX-License-Identifier: MIT

#include "cran-file-channel-model.h"

#include "ns3/boolean.h"
#include "ns3/cran-error.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-text.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-units.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(FileChannelModel);

TypeId
FileChannelModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::FileChannelModel")
            .SetParent<ChannelModel>()
            .SetGroupName("Cran")
            .AddConstructor<FileChannelModel>()
            .AddAttribute("File",
                          "A table or array of channels, with a row for each stream.",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&FileChannelModel::m_path)),
                          MakeStringChecker())
            .AddAttribute("Axes",
                          "What the axes of the file's array are, like ue,_,ap,ap,problem,subband.",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&FileChannelModel::m_axes)),
                          MakeStringChecker())
            .AddAttribute("Variable",
                          "The array's name, in a .npz or .mat that has several.",
                          StringValue(""),
                          Fixed(MakeStringAccessor(&FileChannelModel::m_variable)),
                          MakeStringChecker())
            .AddAttribute("Normalised",
                          "Whether the file's gains are over the noise. Otherwise they are "
                          "physical, and powers are in dBm.",
                          BooleanValue(true),
                          Fixed(MakeBooleanAccessor(&FileChannelModel::m_normalised)),
                          MakeBooleanChecker())
            .AddAttribute("Sequence",
                          "Whether the problems are unrelated drops, or a series in time, over "
                          "which CSI ages. With auto, a series if each is close to the one before.",
                          StringValue("auto"),
                          Fixed(MakeStringAccessor(&FileChannelModel::m_sequence)),
                          MakeStringChecker());
    return tid;
}

void
FileChannelModel::SetChannels(std::shared_ptr<const ChannelSet> channels)
{
    m_channels = std::move(channels);
}

void
FileChannelModel::SetOrigin(Time origin)
{
    m_origin = origin;
}

bool
FileChannelModel::ReplaysSeries() const
{
    return m_sequence == "auto" ? IsSeries(*m_channels) : m_sequence == "series";
}

void
FileChannelModel::DoStart(Time /*memory*/)
{
    NoteUnused(GetTypeId(),
               {"DropRadius", "ApHeight", "UeHeight"},
               "a channel file has no geometry");
    if (m_channels)
    {
        NoteUnused(GetTypeId(), {"File", "Axes", "Variable"}, "--channels names the file");
    }
    if (m_sequence != "auto" && m_sequence != "drops" && m_sequence != "series")
    {
        throw Error("FileChannelModel's Sequence is ",
                    Quote(m_sequence),
                    "; use auto, drops or series");
    }
    if (!m_channels && m_path.empty())
    {
        throw Error("FileChannelModel needs its File attribute");
    }
    if (!m_channels)
    {
        m_channels = std::make_shared<ChannelSet>(ReadChannels(m_path, {m_axes, m_variable}));
    }
    if (uint32_t(m_channels->aps) != CountStreams() || std::size_t(m_channels->ues) != m_ues.size())
    {
        throw Error("the channel file has ",
                    m_channels->aps,
                    " APs and ",
                    m_channels->ues,
                    " UEs, but the network has ",
                    CountStreams(),
                    " AP antennas and ",
                    m_ues.size(),
                    " UEs");
    }
    if (m_subbands > 0 && m_subbands != uint32_t(m_channels->subbands))
    {
        throw Error("the channel file has ",
                    m_channels->subbands,
                    " sub-bands, not the ",
                    m_subbands,
                    " of Subbands (--subbands)");
    }
    m_subbands = m_channels->subbands;
    m_series = ReplaysSeries();
    AverageGains();
}

void
FileChannelModel::AverageGains()
{
    // Under Rayleigh fading a gain in dB is on average 2.5 dB below its mean.
    constexpr double MOST_FADING_DB = 4;
    const std::size_t problems = m_channels->numbers.size();
    m_meanGains.assign(m_aps.size() * m_ues.size(), 0);
    for (std::size_t problem = 0; problem < problems; ++problem)
    {
        for (std::size_t link = 0; link < m_meanGains.size(); ++link)
        {
            m_meanGains[link] +=
                GetGain(link / m_ues.size(), link % m_ues.size(), problem) / double(problems);
        }
    }
    double excessDb = 0;
    for (std::size_t problem = 0; problem < problems; problem += 1 + problems / 100)
    {
        for (std::size_t link = 0; link < m_meanGains.size(); ++link)
        {
            const double gain = GetGain(link / m_ues.size(), link % m_ues.size(), problem);
            excessDb += gain > 0 ? ToDb(m_meanGains[link] / gain) - MOST_FADING_DB : 0;
        }
    }
    if (excessDb > 0)
    {
        m_meanGains.clear();
    }
}

Time
FileChannelModel::FindRedraw(Time time) const
{
    const int64_t period = m_coherenceTime.GetTimeStep();
    return time - TimeStep(((time - m_origin).GetTimeStep() % period + period) % period);
}

std::size_t
FileChannelModel::FindProblem(Time time) const
{
    const auto problems = int64_t(m_channels->numbers.size());
    return (CountPeriods(FindRedraw(time) - m_origin, m_coherenceTime) % problems + problems) %
           problems;
}

void
FileChannelModel::Fill(Time time,
                       const std::vector<Beam>& beams,
                       const std::vector<uint32_t>& ues,
                       ComplexMatrix& channel)
{
    const std::size_t problem = FindProblem(time);
    channel.resize(Eigen::Index(beams.size()), Eigen::Index(ues.size() * m_subbands));
    for (Eigen::Index k = 0; k < channel.cols(); ++k)
    {
        for (Eigen::Index i = 0; i < channel.rows(); ++i)
        {
            channel(i, k) = m_channels->At(problem,
                                           int(beams[i].stream),
                                           int(ues[k % ues.size()]),
                                           int(k / ues.size()));
        }
    }
}

void
FileChannelModel::FillAged(Time measured,
                           Time used,
                           const std::vector<Beam>& beams,
                           const std::vector<uint32_t>& ues,
                           ComplexMatrix& channel)
{
    // A new drop is a redraw, and so is the jump from the end of a series to its start.
    const Time begun =
        FindRedraw(used) - m_coherenceTime * (m_series ? int64_t(FindProblem(used)) : 0);
    Fill(Max(measured, begun), beams, ues, channel);
}

double
FileChannelModel::GetGain(uint32_t ap, uint32_t ue, std::size_t problem) const
{
    double gain = 0;
    for (uint32_t n = 0; n < m_aps[ap].antennas; ++n)
    {
        for (int band = 0; band < m_channels->subbands; ++band)
        {
            gain +=
                std::norm(m_channels->At(problem, int(m_aps[ap].firstStream + n), int(ue), band));
        }
    }
    return gain / m_aps[ap].antennas / m_channels->subbands;
}

double
FileChannelModel::GetMeanGain(uint32_t ap, uint32_t ue)
{
    return GetMeanGainAt(ap, ue, Simulator::Now());
}

double
FileChannelModel::GetMeanGainAt(uint32_t ap, uint32_t ue, Time time)
{
    return m_meanGains.empty() ? GetStrength(ap, ue, time) : m_meanGains[ap * m_ues.size() + ue];
}

double
FileChannelModel::GetStrength(uint32_t ap, uint32_t ue, Time time)
{
    return GetGain(ap, ue, FindProblem(time));
}

bool
FileChannelModel::IsSelective() const
{
    return true;
}

Time
FileChannelModel::GetLifetime() const
{
    return m_series ? Time::Max() : m_coherenceTime;
}

bool
FileChannelModel::IsStepped() const
{
    return m_series;
}

bool
FileChannelModel::HasDrops() const
{
    return true;
}

void
FileChannelModel::RequireUnits(double snr) const
{
    RequireChannelUnits(*m_channels, snr, m_normalised);
}

bool
FileChannelModel::IsNormalised() const
{
    return m_normalised;
}

bool
IsSeries(const ChannelSet& channels)
{
    // Between unrelated problems the change equals the sum of their powers.
    const std::size_t size = channels.CountValues();
    double change = 0;
    double power = 0;
    for (std::size_t n = size; n < channels.values.size(); ++n)
    {
        change += std::norm(channels.values[n] - channels.values[n - size]);
        power += std::norm(channels.values[n]) + std::norm(channels.values[n - size]);
    }
    return change < power / 2;
}

void
RequireChannelUnits(const ChannelSet& channels, double snr, bool normalised)
{
    double strongest = 0;
    for (const Complex value : channels.values)
    {
        strongest = std::max(strongest, std::norm(value));
    }
    const double gainDb = ToDb(strongest);
    const double snrDb = gainDb + ToDb(snr);
    const auto refuse = [&](const char* looks, const char* remedy) {
        return Error("the strongest link of the channel file has a gain of ",
                     FormatFixed(gainDb, 0),
                     " dB and an SNR of ",
                     FormatFixed(snrDb, 0),
                     " dB, so the file seems to be ",
                     looks,
                     "; ",
                     remedy);
    };
    if (normalised && strongest > 0 && gainDb < -30 && snrDb < -10)
    {
        throw refuse("in physical units",
                     "give --txPowerDbm and --noiseFigureDb, or in a script set "
                     "FileChannelModel::Normalised to false");
    }
    if (!normalised && gainDb > -10 && snrDb > 80)
    {
        throw refuse("normalised by the noise already",
                     "give --snrDb in place of --txPowerDbm and --noiseFigureDb");
    }
}

ComplexMatrix
GetChannel(const ChannelSet& channels, std::size_t problem, int subband)
{
    using ByRows = Eigen::Matrix<Complex, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return Eigen::Map<const ByRows>(
        &channels.values[(problem * channels.subbands + subband) * channels.aps * channels.ues],
        channels.aps,
        channels.ues);
}

} // namespace ns3::cran
