// SPDX-License-Identifier: MIT

#include "cran-wiener-csi-model.h"

#include "ns3/cran-error.h"
#include "ns3/cran-jakes-filters.h"
#include "ns3/cran-ticker.h"
#include "ns3/cran-units.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(WienerCsiModel);

namespace
{

/// @return the first columns of a complex matrix, with real and imaginary parts as rows of their
/// own
Eigen::Map<RealMatrix>
AsReal(ComplexMatrix& matrix, Eigen::Index rows, Eigen::Index columns)
{
    return {reinterpret_cast<double*>(matrix.data()), 2 * rows, columns};
}

} // namespace

TypeId
WienerCsiModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::WienerCsiModel")
            .SetParent<CsiModel>()
            .SetGroupName("Cran")
            .AddConstructor<WienerCsiModel>()
            .AddAttribute("Taps",
                          "The most measurements in a prediction. They never span more time than "
                          "the scatterers last.",
                          UintegerValue(16),
                          Fixed(MakeUintegerAccessor(&WienerCsiModel::m_taps)),
                          MakeUintegerChecker<uint32_t>(2, 64));
    return tid;
}

WienerCsiModel::WienerCsiModel() = default;

WienerCsiModel::~WienerCsiModel() = default;

void
WienerCsiModel::Start(Time slot)
{
    if (CsiModel::GetMemory().IsZero() && m_errorDb == -INF && CountPilots() == 0)
    {
        throw Error("the wiener predictor would have no effect here: the CSI is ideal; give it a "
                    "Period, Delay or ErrorDb, as --profile=realistic does");
    }
    m_spacing = m_period.IsZero() ? slot : m_period;
    CsiModel::Start(slot);
}

Time
WienerCsiModel::GetMemory() const
{
    return CsiModel::GetMemory() + m_spacing * int64_t(m_taps);
}

void
WienerCsiModel::Prepare(const ChannelModel& model)
{
    if (model.IsSteered())
    {
        throw Error("the wiener predictor needs a fading channel; that of steered arrays depends "
                    "on their aim");
    }
    if (model.IsStepped())
    {
        const Time step = model.GetCoherenceTime();
        m_spacing = step * CountPeriods(m_spacing + step - TimeStep(1), step);
    }
    if (model.GetLifetime() < m_spacing * 2)
    {
        throw Error(
            "the wiener predictor would have no effect here: the scatterers last ",
            model.GetLifetime().GetSeconds(),
            " s, less than two measurements take; lengthen --coherenceTime or shorten --csiPeriod");
    }
    m_filters = std::make_unique<JakesFilters>(FromDb(m_errorDb));
    m_filtersErrorDb = m_errorDb;
}

void
WienerCsiModel::Update(ChannelModel& model, Time measured, Time radiation, uint32_t ue)
{
    History& history = m_histories[ue];
    const Time redraw = model.FindRedraw(radiation);
    if (history.measured == measured && history.redraw == redraw)
    {
        return;
    }
    const int64_t taps = std::min({int64_t(m_taps),
                                   CountPeriods(measured, m_spacing) + 1,
                                   CountPeriods(model.GetLifetime(), m_spacing)});
    const int64_t elapsed = CountPeriods(measured - history.measured, m_spacing);
    // As with a single measurement, those from before a redraw are of the new scatterers.
    const bool continues = history.redraw == redraw &&
                           history.measured + m_spacing * elapsed == measured &&
                           elapsed + history.samples.cols() >= taps;
    const int64_t fresh = continues ? std::min(taps, elapsed) : taps;
    const Eigen::Index ports = model.CountStreams();
    m_scratch.resize(ports * model.CountSubbands(), taps);
    if (fresh < taps)
    {
        m_scratch.rightCols(taps - fresh) = history.samples.leftCols(taps - fresh);
    }
    for (int64_t tap = fresh - 1; tap >= 0; --tap)
    {
        Measure(model, measured - m_spacing * tap, radiation, ListPorts(model), {ue}, m_sample);
        m_scratch.col(tap) = m_sample.channel.reshaped();
    }
    history.samples = m_scratch;
    history.meanGain = m_sample.meanGain;
    history.errorVariance = m_sample.errorVariance;
    history.errorShapes = m_sample.errorShapes;
    UpdateLinks(history, ue);
    // The Doppler spread outlasts the scatterers, so short windows pool their evidence. A sample
    // that is in several windows counts once.
    constexpr double EVIDENCE_SECONDS = 0.03;
    constexpr int64_t MAX_POOLED_TAPS = 7;
    const double decay = history.costs.size() > 0 && taps <= MAX_POOLED_TAPS
                             ? std::exp(-InSeconds(measured - history.measured) / EVIDENCE_SECONDS)
                             : 0;
    const double weight = std::clamp(double(elapsed) / double(taps), 1 - decay, 1.0);
    RealVector costs = weight * ComputeCosts(history);
    if (decay > 0)
    {
        costs += decay * history.costs;
    }
    history.costs = std::move(costs);
    history.hypothesis = JakesFilters::ChooseHypothesis(history.costs);
    history.measured = measured;
    history.redraw = redraw;
}

void
WienerCsiModel::UpdateLinks(History& history, uint32_t ue) const
{
    const double errorRatio = FromDb(m_errorDb);
    history.links.clear();
    for (Eigen::Index port = 0; port < history.meanGain.size(); ++port)
    {
        const double meanGain = history.meanGain[port];
        const double addedError = errorRatio * meanGain;
        const bool pilots = CountPilots() > 0;
        const double pilotError =
            pilots ? std::max(0.0, history.errorVariance[port] - addedError) : 0;
        const double pilotNoise = pilots ? GetPilotNoise(ue)[port] : 0;
        const double signal = meanGain - pilotError - pilotNoise;
        // A link whose signal variance is below rounding error is predicted as zero.
        Link& link = history.links.emplace_back(Link{0, 0, 0, meanGain, 0});
        if (signal > 1e-12 * meanGain)
        {
            // An MMSE estimate is uncorrelated with its error, which gives the regression of the
            // channel on s.
            link.signalVariance = signal;
            link.noiseRatio = (pilotNoise + addedError) / signal;
            link.gain = 1 + pilotNoise / signal;
            link.residualVariance = std::max(0.0, pilotError - link.gain * pilotNoise);
            link.level = m_filters->FindLevel(link.noiseRatio);
        }
    }
}

RealVector
WienerCsiModel::ComputeCosts(const History& history)
{
    constexpr double MAX_INFORMATIVE_NOISE = 1000;
    const auto portCount = Eigen::Index(history.links.size());
    const Eigen::Index subbandCount = history.samples.rows() / portCount;
    std::map<int, std::vector<Eigen::Index>> portsByLevel;
    for (Eigen::Index port = 0; port < portCount; ++port)
    {
        if (const Link& link = history.links[port];
            link.gain > 0 && link.noiseRatio <= MAX_INFORMATIVE_NOISE)
        {
            portsByLevel[link.level].push_back(port);
        }
    }
    std::map<int, JakesFilters::Samples> samplesByLevel;
    for (const auto& [level, ports] : portsByLevel)
    {
        const double levelNoise = m_filters->GetLevelNoise(level);
        const double minNoise = m_filters->GetLevelNoise(0);
        m_scratch.resize(Eigen::Index(ports.size()) * subbandCount, history.samples.cols());
        Eigen::Index row = 0;
        for (const Eigen::Index port : ports)
        {
            const Link& link = history.links[port];
            const double scale =
                std::sqrt(levelNoise / std::max(link.noiseRatio, minNoise) / link.signalVariance);
            for (Eigen::Index band = 0; band < subbandCount; ++band)
            {
                m_scratch.row(row++) = scale * history.samples.row(band * portCount + port);
            }
        }
        const auto parts = AsReal(m_scratch, m_scratch.rows(), m_scratch.cols());
        samplesByLevel[level] = {double(m_scratch.rows()), parts.transpose() * parts};
    }
    return m_filters->ComputeCosts(samplesByLevel);
}

bool
WienerCsiModel::IsPredictable(const History& history, double lead)
{
    // A prediction that explains less has shrunk by a factor that differs by chance between UEs.
    // Schedulers and precoders then do better with the last measurement, which has its link's
    // strength.
    // Without hysteresis the two would alternate, and no outer-loop margin would fit both.
    const double minExplainedFraction = history.predictable ? 0.35 : 0.45;
    Eigen::Index strongest = 0;
    history.meanGain.maxCoeff(&strongest);
    const auto getExplained = [&](double ahead) {
        return m_filters
            ->Get(history.hypothesis,
                  history.links[strongest].level,
                  int(history.samples.cols()),
                  ahead)
            .correlation;
    };
    return getExplained(lead) >= minExplainedFraction * getExplained(0);
}

void
WienerCsiModel::Predict(const History& history, double lead)
{
    const auto portCount = Eigen::Index(history.links.size());
    const Eigen::Index subbandCount = history.samples.rows() / portCount;
    const auto taps = int(history.samples.cols());
    m_weights.resize(portCount, taps);
    const JakesFilters::Filter* filter = nullptr;
    for (Eigen::Index port = 0; port < portCount; ++port)
    {
        const Link& link = history.links[port];
        if (filter == nullptr || link.level != history.links[port - 1].level)
        {
            filter = &m_filters->Get(history.hypothesis, link.level, taps, lead);
        }
        // The filter is that of the nearest level; this factor fits it to the link's own noise.
        const double outputPower =
            filter->signalGain + std::max(link.noiseRatio, filter->noiseFloor) * filter->noiseGain;
        const double factor = outputPower > 0 ? filter->correlation / outputPower : 0;
        const double unexplained = std::max(0.0, 1 - factor * filter->correlation) +
                                   std::max(0.0, filter->noiseFloor - link.noiseRatio);
        m_weights.row(port) = link.gain * factor * filter->weights;
        m_sample.errorVariance(port) =
            link.residualVariance + link.gain * link.gain * link.signalVariance * unexplained;
    }
    m_sample.channel.setZero();
    for (int tap = 0; tap < taps; ++tap)
    {
        for (Eigen::Index band = 0; band < subbandCount; ++band)
        {
            m_sample.channel.col(band).array() +=
                m_weights.col(tap).array() *
                history.samples.col(tap).segment(band * portCount, portCount).array();
        }
    }
}

void
WienerCsiModel::Observe(ChannelModel& model,
                        Time radiation,
                        const std::vector<Beam>& beams,
                        const std::vector<uint32_t>& ues,
                        ChannelEstimate& known)
{
    if (!m_filters || m_filtersErrorDb != m_errorDb)
    {
        Prepare(model);
    }
    const Time measured = FindMeasurement(radiation);
    const Time ahead = model.IsStepped() ? model.FindRedraw(radiation) - model.FindRedraw(measured)
                                         : radiation - measured;
    const double lead = double(ahead.GetTimeStep()) / double(m_spacing.GetTimeStep());
    // The first slot that uses a measurement decides for all that do.
    const Time firstAhead = CsiModel::GetMemory() - m_period + radiation - Simulator::Now();
    const double firstLead =
        std::min(lead, double(firstAhead.GetTimeStep()) / double(m_spacing.GetTimeStep()));
    known.Resize(beams.size(), ues.size(), model.CountSubbands());
    for (Eigen::Index k = 0; k < known.meanGain.cols(); ++k)
    {
        m_histories.resize(std::max<std::size_t>(m_histories.size(), ues[k] + 1));
        Update(model, measured, radiation, ues[k]);
        History& history = m_histories[ues[k]];
        // Within one spacing, only a spread that aliases is unpredictable, and its estimate is too
        // rough for this test.
        history.predictable = firstLead < 1 || IsPredictable(history, firstLead);
        m_sample.Resize(model.CountStreams(), 1, model.CountSubbands());
        m_sample.meanGain = history.meanGain;
        m_sample.errorShapes = history.errorShapes;
        if (history.predictable)
        {
            Predict(history, lead);
        }
        else
        {
            m_sample.channel.reshaped() = history.samples.col(0);
            m_sample.errorVariance = history.errorVariance;
        }
        known.SetUe(k, beams, m_sample);
    }
}

} // namespace ns3::cran
