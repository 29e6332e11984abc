// SPDX-License-Identifier: MIT

#include "cran-nr-link-adaptation.h"

#include "cran-nr-numerology.h"

#include "ns3/cran-error.h"
#include "ns3/cran-problem.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(NrLinkAdaptation);

namespace
{

constexpr double MOST_MARGIN_DB = 40;

int
GetModulationOrder(int mcs)
{
    return 2 + 2 * (int(mcs >= 5) + int(mcs >= 11) + int(mcs >= 20));
}

double
GetCodeRate(int mcs)
{
    static constexpr std::array<double, NrLinkAdaptation::MCS_COUNT> CODE_RATE{
        120, 193, 308, 449, 602, 378, 434,   490, 553, 616, 658, 466, 517,   567,
        616, 666, 719, 772, 822, 873, 682.5, 711, 754, 797, 841, 885, 916.5, 948};
    return CODE_RATE.at(mcs) / 1024;
}

/// @return the SINR at which Shannon's rate equals that of each MCS
const std::array<double, NrLinkAdaptation::MCS_COUNT>&
McsShannonDb()
{
    static const auto table = [] {
        std::array<double, NrLinkAdaptation::MCS_COUNT> sinrDb{};
        for (int mcs = 0; mcs < NrLinkAdaptation::MCS_COUNT; ++mcs)
        {
            sinrDb.at(mcs) = ToDb(std::exp2(NrLinkAdaptation::GetSpectralEfficiency(mcs)) - 1);
        }
        return sinrDb;
    }();
    return table;
}

} // namespace

TypeId
NrLinkAdaptation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::NrLinkAdaptation")
            .SetParent<LinkAdaptation>()
            .SetGroupName("Cran")
            .AddConstructor<NrLinkAdaptation>()
            .AddAttribute("TargetBler",
                          "The share of first transmissions that the outer loop lets fail.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&NrLinkAdaptation::m_targetBler),
                          MakeDoubleChecker<double>(1e-6, 0.9))
            .AddAttribute("StepDb",
                          "How far a failure raises the outer loop's margin; 0 turns the loop off.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&NrLinkAdaptation::m_stepDb),
                          MakeDoubleChecker<double>(0, 10))
            .AddAttribute("GapDb",
                          "How far above Shannon's SINR an MCS loses half its code blocks.",
                          DoubleValue(2),
                          MakeDoubleAccessor(&NrLinkAdaptation::m_gapDb),
                          MakeDoubleChecker<double>(0, 20))
            .AddAttribute("WaterfallDb",
                          "The standard deviation of the error curve of a code block of 2000 bits "
                          "at 3 bit/symbol.",
                          DoubleValue(0.4),
                          MakeDoubleAccessor(&NrLinkAdaptation::m_waterfallDb),
                          MakeDoubleChecker<double>(0.01, 10))
            .AddAttribute("Overhead",
                          "The share of the symbols lost to guard band, cyclic prefix, pilots and "
                          "control. If negative, what NR loses at this bandwidth.",
                          DoubleValue(-1),
                          MakeDoubleAccessor(&NrLinkAdaptation::m_overhead),
                          MakeDoubleChecker<double>(-1, 0.9))
            .AddAttribute("Processes",
                          "The HARQ processes of a UE. A block holds one from its decision until "
                          "its last feedback.",
                          UintegerValue(16),
                          MakeUintegerAccessor(&NrLinkAdaptation::m_processes),
                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

double
NrLinkAdaptation::GetSpectralEfficiency(int mcs)
{
    return GetModulationOrder(mcs) * GetCodeRate(mcs);
}

void
NrLinkAdaptation::Start(double bandwidthHz, Time slot)
{
    LinkAdaptation::Start(bandwidthHz, slot);
    m_blockElements = double(CountResourceBlocks(bandwidthHz, slot)) * DATA_ELEMENTS_PER_BLOCK;
    if (m_blockElements == 0 && m_overhead < 0)
    {
        throw Error("a Bandwidth of ",
                    bandwidthHz,
                    " Hz holds no NR resource block at this SlotDuration");
    }
}

double
NrLinkAdaptation::GetFronthaulSymbolRate(double bandwidthHz, Time slot) const
{
    const uint32_t blockCount = CountResourceBlocks(bandwidthHz, slot);
    // With an Overhead of its own, a band may be too narrow for a resource block.
    return blockCount > 0 ? double(blockCount) * ELEMENTS_PER_BLOCK / slot.GetSeconds()
                          : bandwidthHz;
}

double
NrLinkAdaptation::GetEffectiveSinr(const Sinrs& sinrs, int mcs) const
{
    // From Lagen and others, 2020.
    static constexpr std::array<double, MCS_COUNT> BETA{
        1.6,   1.63,  1.67,  1.73,  1.79,   4.27,   4.71,   5.16,  5.66,  6.16,
        6.5,   10.97, 12.92, 14.96, 17.06,  19.33,  21.85,  24.51, 27.14, 29.94,
        56.48, 65.0,  78.58, 92.48, 106.27, 118.74, 126.36, 132.54};
    const double least = sinrs.minCoeff();
    return sinrs.size() == 1
               ? least
               : least -
                     BETA.at(mcs) * std::log(((least - sinrs.array()) / BETA.at(mcs)).exp().mean());
}

TransportFormat
NrLinkAdaptation::Choose(const Sinrs& predicted, double share, double marginDb) const
{
    const auto& table = McsShannonDb();
    // The effective SINR is at most the mean and falls with the MCS, so this descent ends at the
    // highest MCS that fits.
    double usableDb = ToDb(predicted.mean()) - m_gapDb;
    int mcs = MCS_COUNT;
    while (true)
    {
        const int fitting = std::max(
            0,
            int(std::upper_bound(table.begin(), table.end(), usableDb - marginDb) - table.begin()) -
                1);
        if (fitting >= mcs)
        {
            break;
        }
        mcs = fitting;
        usableDb =
            predicted.size() == 1 ? usableDb : ToDb(GetEffectiveSinr(predicted, mcs)) - m_gapDb;
    }
    // The margin never stops a UE, or there would be no reports to bring it down again.
    if (!(usableDb >= table[0]))
    {
        return {};
    }
    const double elements = m_overhead < 0 ? m_blockElements : m_symbols * (1 - m_overhead);
    return {
        ToBytes(double(
            FindTransportBlockBits(elements * share, GetModulationOrder(mcs), GetCodeRate(mcs)))),
        mcs,
        share};
}

double
NrLinkAdaptation::GetInformation(double sinr) const
{
    return ShannonRate(sinr * FromDb(-m_gapDb));
}

double
NrLinkAdaptation::GetErrorProbability(const TransportFormat& format, double information) const
{
    const uint64_t bits = uint64_t{8} * format.bytes;
    const auto blocks = double(CountCodeBlocks(bits, GetCodeRate(format.mcs)));
    // The root is that of the normal approximation; the power is fitted to link-level tables.
    const double widthDb = m_waterfallDb * std::sqrt(2000 * blocks / double(bits)) *
                           std::pow(GetSpectralEfficiency(format.mcs) / 3, 0.8);
    const double spareDb =
        ToDb(std::expm1(information / format.share * M_LN2)) - McsShannonDb().at(format.mcs);
    return 1 - std::pow(1 - std::erfc(spareDb / widthDb / M_SQRT2) / 2, blocks);
}

void
NrLinkAdaptation::Adapt(OuterLoop& loop, const LinkReport& report) const
{
    // At either end of the table a further step changes nothing, and would only have to be undone.
    if (report.format.mcs == (report.decoded ? MCS_COUNT - 1 : 0))
    {
        return;
    }
    const double step = report.decoded ? -m_stepDb * m_targetBler / (1 - m_targetBler) : m_stepDb;
    loop.marginDb = std::clamp(loop.marginDb + step, -MOST_MARGIN_DB, MOST_MARGIN_DB);
}

double
NrLinkAdaptation::GetLowestSinr() const
{
    return FromDb(McsShannonDb()[0] + m_gapDb);
}

uint32_t
NrLinkAdaptation::CountProcesses() const
{
    return m_processes;
}

} // namespace ns3::cran
