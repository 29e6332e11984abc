// SPDX-License-Identifier: MIT

#include "a2g-study.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

/// Raise this when the evaluator's model changes, so that no stored surrogate outlives it.
constexpr int EVALUATOR_VERSION = 1;

SectorOrders
FindGridSymmetries(const A2gSystem& system, int sectors)
{
    SectorOrders orders;
    for (int turn = 0; turn < 360; turn += 60)
    {
        for (const int mirror : {1, -1})
        {
            const double shift =
                (mirror * system.azimuthDeg + turn - system.azimuthDeg) * sectors / 360;
            if (std::abs(shift - std::rint(shift)) > 1e-9)
            {
                continue;
            }
            std::vector<int>& order = orders.emplace_back(sectors);
            for (int s = 0; s < sectors; ++s)
            {
                order[s] = ((mirror * s + int(std::lround(shift))) % sectors + sectors) % sectors;
            }
        }
    }
    return orders;
}

} // namespace

const std::vector<int>&
FindCanonicalOrder(const SectorOrders& orders, const std::vector<double>& tiltsDeg)
{
    return *std::max_element(orders.begin(),
                             orders.end(),
                             [&tiltsDeg](const auto& one, const auto& other) {
                                 return std::lexicographical_compare(one.begin(),
                                                                     one.end(),
                                                                     other.begin(),
                                                                     other.end(),
                                                                     [&tiltsDeg](int a, int b) {
                                                                         return tiltsDeg[a] <
                                                                                tiltsDeg[b];
                                                                     });
                             });
}

A2gStudy::A2gStudy(const A2gSystem& system,
                   int sectors,
                   double percentile,
                   std::optional<A2gScene> scene)
    : m_system(system),
      m_sectors(sectors),
      m_percentile(percentile)
{
    system.Validate();
    if (sectors < 1 || sectors > MAX_SECTORS)
    {
        throw Error("a site has ",
                    sectors,
                    " sectors; it must have from 1 to the limit of ",
                    MAX_SECTORS);
    }
    if (!(percentile >= 0 && percentile <= 100))
    {
        throw Error("the percentile is ", percentile, "; it must be from 0 to 100");
    }
    m_symmetries = FindGridSymmetries(system, sectors);
    if (scene)
    {
        m_scene = std::make_shared<A2gScene>(std::move(*scene));
        m_symmetries.resize(1);
    }
}

std::shared_ptr<const A2gScene>
A2gStudy::GetScene(double isdMetres) const
{
    return m_scene ? m_scene
                   : std::make_shared<A2gScene>(
                         A2gScene::Folded(m_system,
                                          isdMetres,
                                          HexGrid(isdMetres, 0).SampleCell(POINTS)));
}

std::vector<A2gVerdict>
A2gStudy::Judge(const A2gConfig& config, const std::vector<double>& loadsMbps) const
{
    if (int(config.tiltsDeg.size()) != m_sectors)
    {
        throw Error("there are ", config.tiltsDeg.size(), " tilts for ", m_sectors, " sectors");
    }
    // The sample points have no symmetry, and would otherwise tell equal networks apart.
    std::vector<double> tilts;
    for (const int sector : FindCanonicalOrder(m_symmetries, config.tiltsDeg))
    {
        tilts.push_back(config.tiltsDeg[sector]);
    }
    const A2gEvaluator evaluator(m_system, *GetScene(config.isdMetres), m_sectors, tilts);
    std::vector<A2gVerdict> verdicts;
    verdicts.reserve(loadsMbps.size());
    for (const double load : loadsMbps)
    {
        verdicts.push_back(A2gVerdict::Of(evaluator.Evaluate(load), m_percentile));
    }
    return verdicts;
}

A2gVerdict
A2gStudy::Judge(const A2gConfig& config) const
{
    return Judge(config, {config.loadMbps})[0];
}

std::string
A2gStudy::Describe() const
{
    const std::string scene =
        m_scene ? Fingerprint({reinterpret_cast<const char*>(m_scene->lines.data()),
                               m_scene->lines.size() * sizeof(Sightline)})
                : "grid";
    return Concat("Evaluator=",
                  EVALUATOR_VERSION,
                  " Sectors=",
                  m_sectors,
                  " Scene=",
                  scene,
                  " ",
                  m_system.Describe());
}

} // namespace ns3::cran
