// SPDX-License-Identifier: MIT

#include "a2g-interference.h"

#include "ns3/a2g-element-pattern.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

/// The trapezoid rule's error on these integrands is about exp(-pi^2 / step).
constexpr double QUADRATURE_STEP = 1.25;
constexpr double EULER_GAMMA = 0.5772156649015329;

} // namespace

[[gnu::flatten]] Interference::Links
Interference::Resolve(const A2gSystem& system,
                      const std::vector<Sightline>& lines,
                      int sites,
                      int sectors,
                      const std::vector<double>& tiltsDeg,
                      const std::vector<double>& bearingsDeg)
{
    const int points = int(lines.size()) / sites;
    const Plane<float> empty(sites * sectors, points);
    Links links{empty, empty, empty};
    Plane<float> seen(4, points);
    const double snrAtMetre = system.GetSnrAtMetre();
    for (int site = 0; site < sites; ++site)
    {
        for (int p = 0; p < points; ++p)
        {
            const Sightline& line = lines[std::size_t(site) * points + p];
            seen(0, p) = float(line.east);
            seen(1, p) = float(line.north);
            seen(2, p) = float(line.up);
            seen(3, p) = float(line.spreading * snrAtMetre);
        }
        for (int link = site * sectors; link < (site + 1) * sectors; ++link)
        {
            const ElementPattern pattern(system.GetPanel(
                link % sectors,
                sectors,
                tiltsDeg[link % tiltsDeg.size()],
                bearingsDeg.empty() ? std::nullopt : std::optional(bearingsDeg.at(site))));
            for (int b = 0; b < seen.Blocks(); ++b)
            {
                links.gain[link][b] =
                    seen[3][b] *
                    pattern(seen[0][b], seen[1][b], seen[2][b], links.u[link][b], links.v[link][b]);
            }
        }
    }
    return links;
}

std::vector<float>
Interference::FindSnrs(const A2gSystem& system,
                       const A2gScene& scene,
                       const std::vector<double>& tiltsDeg)
{
    const FlushDenormals flush;
    const Links links =
        Resolve(system, scene.lines, 1, int(tiltsDeg.size()), tiltsDeg, scene.bearingsDeg);
    std::vector<float> snrs(scene.points);
    for (int link = 0; link < int(tiltsDeg.size()); ++link)
    {
        for (int p = 0; p < scene.points; ++p)
        {
            snrs[p] = std::max(snrs[p],
                               links.gain(link, p) * float(system.arrayRows * system.arrayColumns));
        }
    }
    return snrs;
}

Interference::Interference(const A2gSystem& system,
                           const A2gScene& scene,
                           int sectors,
                           const std::vector<double>& tiltsDeg)
    : cells(scene.folded ? sectors : scene.sites * sectors),
      m_links(scene.sites * sectors)
{
    const FlushDenormals flush;
    const Links links =
        Resolve(system, scene.lines, scene.sites, sectors, tiltsDeg, scene.bearingsDeg);
    const BeamStatistics beams = Associate(system, links);
    // From where exp(-z) has died, down to where the strongest interferer is still linear in z.
    const double strongest = std::max(1.0F, *std::max_element(snr.begin(), snr.end()));
    m_nodes = {6};
    while (m_nodes.back() * strongest > 0.15)
    {
        m_nodes.push_back(m_nodes.back() * std::exp(-QUADRATURE_STEP));
    }
    Tabulate(links, beams);

    farOverNoise.resize(sectors);
    if (scene.farLines.empty())
    {
        return;
    }
    const Links far = Resolve(system, scene.farLines, 1, sectors, tiltsDeg);
    BeamStatistics::Harmonics harmonics;
    for (int sector = 0; sector < sectors; ++sector)
    {
        for (int b = 0; b < far.gain.Blocks(); ++b)
        {
            beams.Expand(far.u[sector][b], far.v[sector][b], harmonics);
            farOverNoise[sector] +=
                scene.farWeight *
                (far.gain[sector][b] * beams.GetMoment(1, sector, harmonics)).sum();
        }
    }
}

BeamStatistics
Interference::Associate(const A2gSystem& system, const Links& links)
{
    const int points = links.gain.Columns();
    servingLink.assign(points, 0);
    snr.assign(points, 0);
    for (int link = 0; link < m_links; ++link)
    {
        const float* gain = links.gain.Row(link);
        for (int p = 0; p < points; ++p)
        {
            servingLink[p] = gain[p] > snr[p] ? link : servingLink[p];
            snr[p] = std::max(gain[p], snr[p]);
        }
    }
    BeamStatistics beams(int(system.arrayRows), int(system.arrayColumns), cells);
    const RateCurve curve = system.GetRateCurve();
    BeamStatistics::Harmonics harmonics;
    for (int first = 0; first < points; first += LANES<float>)
    {
        const int count = std::min(LANES<float>, points - first);
        Block u = Block::Zero();
        Block v = Block::Zero();
        for (int n = 0; n < count; ++n)
        {
            u[n] = links.u(servingLink[first + n], first + n);
            v[n] = links.v(servingLink[first + n], first + n);
        }
        beams.Expand(u, v, harmonics);
        for (int n = 0; n < count; ++n)
        {
            // A slow aircraft holds the beam for longer.
            const double rate =
                curve(snr[first + n] *= float(system.arrayRows * system.arrayColumns));
            if (rate > 0)
            {
                beams.AddAim(servingLink[first + n] % cells, harmonics, n, float(1 / rate));
            }
        }
    }
    beams.Finish();
    return beams;
}

[[gnu::flatten]] void
Interference::Tabulate(const Links& links, const BeamStatistics& beams)
{
    const int nodes = int(m_nodes.size());
    m_table.Reset(links.gain.Blocks() * m_links * nodes, LANES<float>);
    BeamStatistics::Harmonics harmonics;
    for (int b = 0; b < links.gain.Blocks(); ++b)
    {
        for (int link = 0; link < m_links; ++link)
        {
            Block gain = links.gain[link][b];
            for (int p = b * LANES<float>;
                 p < std::min((b + 1) * LANES<float>, links.gain.Columns());
                 ++p)
            {
                if (servingLink[p] == link)
                {
                    gain[p % LANES<float>] = 0;
                }
            }
            if (gain.maxCoeff() == 0)
            {
                continue;
            }
            beams.Expand(links.u[link][b], links.v[link][b], harmonics);
            const Block mean = beams.GetMoment(1, link % cells, harmonics) + 1e-6F;
            // The floor keeps the gamma's shape within what single precision can raise to.
            const Block variance = (beams.GetMoment(2, link % cells, harmonics) - mean.square())
                                       .max(0.02F * mean.square());
            const Block shape = mean.square() / variance;
            const Block scale = gain * variance / mean;
            Block* entry = m_table[(b * m_links + link) * nodes];
            for (int n = 0; n < nodes; ++n)
            {
                entry[n] = 1 - (-shape * (1 + float(m_nodes[n]) * scale).log()).exp();
            }
        }
    }
}

[[gnu::flatten]] void
Interference::FindPenalty(const std::vector<double>& utilisation, Penalty& penalty) const
{
    const int nodes = int(m_nodes.size());
    const int sectors = int(farOverNoise.size());
    std::vector<float> busy(m_links);
    penalty.noise = 1;
    for (int link = 0; link < m_links; ++link)
    {
        busy[link] = float(std::min(1.0, utilisation[link % cells]));
        penalty.noise += busy[link] * farOverNoise[link % sectors] * sectors / m_links;
    }
    // With L(z) the transform of I, E ln(1 + I / N) is the integral of exp(-z N) (1 - L) over ln z,
    // and E ln^2 that of the same times -2 (ln z N + Euler's constant). Below the last node the
    // integrand falls as z, so that node also takes the geometric rest.
    std::vector<std::array<float, 2>> weights(nodes);
    for (int n = 0; n < nodes; ++n)
    {
        const double ratio = n + 1 == nodes ? std::exp(-QUADRATURE_STEP) : 0;
        const double weight = QUADRATURE_STEP * std::exp(-m_nodes[n] * penalty.noise) / (1 - ratio);
        const double logarithm = std::log(m_nodes[n] * penalty.noise) + EULER_GAMMA -
                                 QUADRATURE_STEP * ratio / (1 - ratio);
        weights[n] = {float(weight), float(-2 * weight * logarithm)};
    }
    penalty.moments.Reset(2, int(snr.size()));
    std::vector<Block> transform(nodes);
    for (int b = 0; b < penalty.moments.Blocks(); ++b)
    {
        std::fill(transform.begin(), transform.end(), Block::Ones());
        const Block* entry = m_table[b * m_links * nodes];
        Block* product = transform.data();
        for (int link = 0; link < m_links; ++link, entry += nodes)
        {
            const float share = busy[link];
            for (int n = 0; n < nodes; ++n)
            {
                product[n] *= 1 - share * entry[n];
            }
        }
        for (int n = 0; n < nodes; ++n)
        {
            for (const int moment : {0, 1})
            {
                penalty.moments[moment][b] += weights[n].at(moment) * (1 - transform[n]);
            }
        }
    }
}

} // namespace ns3::cran
