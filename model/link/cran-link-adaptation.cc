// SPDX-License-Identifier: MIT

#include "cran-link-adaptation.h"

#include "ns3/cran-problem.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(ShannonLinkAdaptation);

TypeId
LinkAdaptation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::LinkAdaptation")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddAttribute("MaxRetransmissions",
                          "HARQ retransmissions of a block before it is given up.",
                          UintegerValue(3),
                          MakeUintegerAccessor(&LinkAdaptation::m_maxRetransmissions),
                          MakeUintegerChecker<uint32_t>(0, 32))
            .AddAttribute("FeedbackDelay",
                          "From the end of a slot until HARQ and the outer loop know its outcome. "
                          "If negative, four slots and at most 2 ms.",
                          TimeValue(Seconds(-1)),
                          MakeTimeAccessor(&LinkAdaptation::m_feedbackDelay),
                          MakeTimeChecker(Seconds(-1), Seconds(1)));
    return tid;
}

TypeId
LinkAdaptation::Find(const std::string& name)
{
    return FindType(GetTypeId(), "LinkAdaptation", name);
}

void
LinkAdaptation::Start(double bandwidthHz, Time slot)
{
    m_symbols = bandwidthHz * slot.GetSeconds();
    m_defaultFeedbackDelay = Min(slot * 4, MilliSeconds(2));
}

double
LinkAdaptation::GetFronthaulSymbolRate(double bandwidthHz, Time /*slot*/) const
{
    return bandwidthHz;
}

double
GetEquivalentSinr(const Sinrs& sinrs)
{
    if (sinrs.size() == 1)
    {
        return sinrs[0];
    }
    // One logarithm serves many sub-bands.
    double nats = 0;
    double excess = 0; // the product of 1 + SINR, less 1
    for (const double sinr : sinrs)
    {
        nats += excess > 1e100 ? std::log1p(std::exchange(excess, 0)) : 0;
        excess += sinr + excess * sinr;
    }
    return std::expm1((nats + std::log1p(excess)) / double(sinrs.size()));
}

double
LinkAdaptation::GetEffectiveSinr(const Sinrs& sinrs, int /*mcs*/) const
{
    return GetEquivalentSinr(sinrs);
}

uint32_t
LinkAdaptation::CountProcesses() const
{
    return UINT32_MAX;
}

uint32_t
LinkAdaptation::ToBytes(double bits)
{
    return uint32_t(std::min(bits / 8, 4e9));
}

TypeId
ShannonLinkAdaptation::GetTypeId()
{
    using Self = ShannonLinkAdaptation;
    static const TypeId tid =
        TypeId("ns3::cran::ShannonLinkAdaptation")
            .SetParent<LinkAdaptation>()
            .SetGroupName("Cran")
            .AddConstructor<Self>()
            .AddAttribute("Efficiency",
                          "The share of Shannon's rate that is reached.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&Self::SetEfficiency, &Self::GetEfficiency),
                          MakeDoubleChecker<double>(0.01, 1))
            .AddAttribute("MinSinrDb",
                          "Below this SINR nothing is carried.",
                          DoubleValue(-INF),
                          MakeDoubleAccessor(&Self::SetMinSinrDb, &Self::GetMinSinrDb),
                          MakeDoubleChecker<double>(-INF, 100))
            .AddAttribute("MaxSinrDb",
                          "Above this SINR the rate is flat.",
                          DoubleValue(INF),
                          MakeDoubleAccessor(&Self::SetMaxSinrDb, &Self::GetMaxSinrDb),
                          MakeDoubleChecker<double>(-100, INF));
    return tid;
}

void
ShannonLinkAdaptation::SetEfficiency(double efficiency)
{
    m_curve.efficiency = efficiency;
}

void
ShannonLinkAdaptation::SetMinSinrDb(double sinrDb)
{
    m_curve.lowestSinr = FromDb(sinrDb);
}

void
ShannonLinkAdaptation::SetMaxSinrDb(double sinrDb)
{
    m_curve.highestSinr = FromDb(sinrDb);
}

double
ShannonLinkAdaptation::GetEfficiency() const
{
    return m_curve.efficiency;
}

double
ShannonLinkAdaptation::GetMinSinrDb() const
{
    return ToDb(m_curve.lowestSinr);
}

double
ShannonLinkAdaptation::GetMaxSinrDb() const
{
    return ToDb(m_curve.highestSinr);
}

TransportFormat
ShannonLinkAdaptation::Choose(const Sinrs& predicted, double share, double marginDb) const
{
    double sinr = GetEquivalentSinr(predicted);
    if (marginDb != 0 && sinr >= m_curve.lowestSinr)
    {
        sinr = std::max(m_curve.lowestSinr, sinr * FromDb(-marginDb));
    }
    return {ToBytes(m_curve(sinr) * m_symbols * share), -1, share};
}

double
ShannonLinkAdaptation::GetInformation(double sinr) const
{
    return m_curve(sinr);
}

double
ShannonLinkAdaptation::GetErrorProbability(const TransportFormat& format, double information) const
{
    return 8.0 * format.bytes / m_symbols > information * (1 + 1e-9) ? 1 : 0;
}

void
ShannonLinkAdaptation::Adapt(OuterLoop& loop, const LinkReport& report) const
{
    // Margins grow by a quarter from 0.01 dB to 31 dB, after a first one of zero.
    static const auto marginsDb = [] {
        std::array<double, 38> margins{};
        for (std::size_t n = 1; n < margins.size(); ++n)
        {
            margins.at(n) = 0.01 * std::pow(1.25, n - 1);
        }
        return margins;
    }();
    constexpr uint64_t REVIEW_REPORTS = 16;
    const double shortfallDb =
        report.sinr >= report.predictedSinr ? 0 : ToDb(report.predictedSinr / report.sinr);
    std::vector<double>& counts = loop.history;
    counts.resize(marginsDb.size() + 1);
    ++counts[std::lower_bound(marginsDb.begin(), marginsDb.end(), shortfallDb) - marginsDb.begin()];
    const bool due = ++loop.reports % REVIEW_REPORTS == 0;
    if (!due && shortfallDb <= loop.marginDb)
    {
        return;
    }
    double decoded = 0;
    double best = -1;
    for (std::size_t n = 0; n < marginsDb.size(); ++n)
    {
        if (counts[n] == 0 && n > 0)
        {
            continue;
        }
        // Losses count twice: a lost block also wastes the parts of packets in its neighbours.
        decoded += counts[n];
        const double goodput =
            decoded * decoded * ShannonRate(report.predictedSinr * FromDb(-marginsDb.at(n)));
        loop.marginDb = goodput > best ? marginsDb.at(n) : loop.marginDb;
        best = std::max(best, goodput);
    }
    // It remembers about 300 reports.
    for (std::size_t n = 0; due && n < counts.size(); ++n)
    {
        counts[n] = counts[n] > 1e-3 ? 0.95 * counts[n] : 0;
    }
}

double
ShannonLinkAdaptation::GetLowestSinr() const
{
    return m_curve.lowestSinr;
}

} // namespace ns3::cran
