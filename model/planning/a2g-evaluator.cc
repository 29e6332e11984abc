// SPDX-License-Identifier: MIT

#include "a2g-evaluator.h"

#include "a2g-fixed-point.h"
#include "a2g-interference.h"

#include "ns3/cran-error.h"
#include "ns3/cran-header-sizes.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-units.h"

namespace ns3::cran
{

namespace
{

/// @return the efficiency that a transfer meets under a penalty of this mean and mean square
double
TransferEfficiency(const RateCurve& curve, double snr, double mean, double meanSquare, double busy)
{
    // Two-point Gauss quadrature of a gamma distribution with these moments.
    mean = std::max(mean, 1e-6);
    const double scale = std::max(meanSquare - mean * mean, 1e-4 * mean * mean) / mean;
    const double root = std::sqrt(mean / scale + 1);
    const double worseShare = (1 - 1 / root) / 2;
    const double better = curve(snr * std::exp(-scale * root * (root - 1)));
    const double worse = curve(snr * std::exp(-scale * root * (root + 1)));
    const double average = better + worseShare * (worse - better);
    if (average == 0)
    {
        return 0;
    }
    // Fast interference would give the mean rate, and slow interference the harmonic mean. Bursts
    // as long as a lone transfer give 2/3 of the way to it, and sharing stretches the transfer.
    const double spread =
        worseShare * (1 - worseShare) * (better - worse) * (better - worse) / (average * average);
    return average / (1 + spread * 2 / 3 * (1 - busy));
}

} // namespace

double
A2gOutcome::GetPercentile(double percent) const
{
    return Percentile(throughputMbps, percent);
}

double
A2gOutcome::GetMeanAround(double percent) const
{
    return MeanAroundPercentile(throughputMbps, percent, std::min({25.0, percent, 100 - percent}));
}

double
A2gOutcome::GetPeakUtilisation() const
{
    double peak = 0;
    for (std::size_t cell = 0; cell < utilisation.size(); ++cell)
    {
        peak = std::max(peak, utilisation[cell] + shed[cell]);
    }
    return peak;
}

A2gEvaluator::A2gEvaluator(const A2gSystem& system,
                           const A2gScene& scene,
                           int sectors,
                           const std::vector<double>& tiltsDeg)
    : m_system(system)
{
    const int tilts = int(tiltsDeg.size());
    if (sectors < 1 || (tilts != sectors && (scene.folded || tilts != sectors * scene.sites)))
    {
        throw Error("there are ", tilts, " tilts for ", sectors, " sectors");
    }
    if (scene.points == 0)
    {
        throw Error("a scene needs at least one aircraft");
    }
    m_interference = std::make_unique<Interference>(system, scene, sectors, tiltsDeg);
    m_beyondReach.assign(scene.points, scene.terrain || system.lossTable);
    const double least = FromDb(system.minSinrDb - system.elementGainDb) /
                         (system.GetSnrAtMetre() * system.arrayRows * system.arrayColumns);
    for (int p = 0; p < scene.points; ++p)
    {
        for (int site = 0; site < scene.sites && m_beyondReach[p]; ++site)
        {
            m_beyondReach[p] = scene.lines[std::size_t(site) * scene.points + p].spreading < least;
        }
    }
}

A2gEvaluator::~A2gEvaluator() = default;

const std::vector<double>&
A2gEvaluator::GetFarOverNoise() const
{
    return m_interference->farOverNoise;
}

const std::vector<int>&
A2gEvaluator::GetServingSectors() const
{
    return m_interference->servingLink;
}

A2gOutcome
A2gEvaluator::Evaluate(double loadMbps) const
{
    const FlushDenormals flush;
    const Interference& field = *m_interference;
    const int points = int(field.snr.size());
    const RateCurve curve = m_system.GetRateCurve();
    const double fileBits = 8 * m_system.fileBytes;
    const double symbolSeconds =
        8 *
        (m_system.fileBytes + (GetIpHeaderBytes(false) + UDP_HEADER_BYTES) *
                                  std::ceil(m_system.fileBytes / m_system.packetBytes)) /
        m_system.bandwidthHz;
    // On average a file waits half a slot to start, and leaves half of its last slot unused.
    const double halfSlot = m_system.slotSeconds / 2;
    const double longest = symbolSeconds / curve(curve.lowestSinr);
    const double sectorFilesPerSecond = loadMbps * 1e6 / fileBits;

    Interference::Penalty penalty;
    std::vector<double> service(points);
    UtilisationSearch search(field.cells);
    const std::vector<double>& busy = search.GetBusy();
    A2gOutcome outcome;
    do
    {
        field.FindPenalty(busy, penalty);
        std::vector<double>& need = outcome.utilisation = std::vector<double>(field.cells);
        for (int p = 0; p < points; ++p)
        {
            const int cell = field.servingLink[p] % field.cells;
            const double efficiency = TransferEfficiency(curve,
                                                         field.snr[p] / penalty.noise,
                                                         penalty.moments(0, p),
                                                         penalty.moments(1, p),
                                                         busy[cell]);
            service[p] = efficiency > 0 ? symbolSeconds / efficiency + halfSlot : INF;
            // An aircraft that even silence would not let through is not scheduled.
            if (field.snr[p] >= curve.lowestSinr)
            {
                need[cell] +=
                    sectorFilesPerSecond * field.cells / points * std::min(service[p], longest);
            }
        }
    } while (!search.Settle(outcome.utilisation));

    outcome.shed.resize(field.cells);
    for (int p = 0; p < points; ++p)
    {
        if (field.snr[p] < curve.lowestSinr)
        {
            outcome.unservedShare += 1.0 / points;
            outcome.shed[field.servingLink[p] % field.cells] +=
                field.snr[p] > 0 && !m_beyondReach[p]
                    ? sectorFilesPerSecond * field.cells / points * longest
                    : 0;
        }
        const double idle = 1 - outcome.utilisation[field.servingLink[p] % field.cells];
        // Processor sharing would take service / idle. But an aircraft's own files go in turn,
        // which saves a file that finds one there half its time, as it does exactly in the M/D/1
        // queue.
        const double own = std::min(1 - idle,
                                    sectorFilesPerSecond / m_system.aircraftPerSector *
                                        std::min(service[p], longest));
        outcome.throughputMbps.push_back(
            idle > 0
                ? fileBits / 1e6 / (service[p] / idle * (1 - own / (own + idle) / 2) + halfSlot)
                : 0);
        outcome.sinrDb.push_back(ToDb(field.snr[p] / penalty.noise) -
                                 penalty.moments(0, p) * 10 / M_LN10);
    }
    return outcome;
}

} // namespace ns3::cran
