// SPDX-License-Identifier: MIT

#include "a2g-terrain.h"

#include "a2g-raster.h"

#include "ns3/cran-parallel.h"
#include "ns3/cran-units.h"

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <mutex>
#include <utility>

namespace ns3::cran
{

namespace
{

/// A part of a raster that is read at once, with the places that it answers for.
class Strip
{
  public:
    /// Cuts a raster into parts of bounded size.
    static std::vector<Strip> Cut(const Raster& raster)
    {
        const int width = std::min(raster.columns, 8192);
        const int height = (16 << 20) / width;
        std::vector<Strip> strips;
        for (int top = 0; top < raster.rows; top += height)
        {
            for (int left = 0; left < raster.columns; left += width)
            {
                strips.push_back(Strip(raster,
                                       {left,
                                        top,
                                        std::min(width + 1, raster.columns - left),
                                        std::min(height + 1, raster.rows - top)}));
            }
        }
        return strips;
    }

    /// @return whether the box around two pixels touches it
    bool Touches(Raster::Point a, Raster::Point b) const
    {
        return std::max(a.real(), b.real()) >= m_low.real() &&
               std::min(a.real(), b.real()) <= m_high.real() &&
               std::max(a.imag(), b.imag()) >= m_low.imag() &&
               std::min(a.imag(), b.imag()) <= m_high.imag();
    }

    void Load()
    {
        if (m_window.metres.empty())
        {
            m_raster->Read(m_window);
        }
    }

    /// @return the height at a pixel that it touches; NaN beside a void
    float At(Raster::Point pixel) const
    {
        const double x = std::clamp(pixel.real() - m_window.left, 0.0, m_window.columns - 1.0);
        const double y = std::clamp(pixel.imag() - m_window.top, 0.0, m_window.rows - 1.0);
        const auto across = float(x - int(x));
        const auto down = float(y - int(y));
        const float* upper = &m_window.metres[std::size_t(y) * m_window.columns + int(x)];
        const float* lower = down > 0 ? upper + m_window.columns : upper;
        const int right = across > 0 ? 1 : 0;
        return (1 - down) * (upper[0] + across * (upper[right] - upper[0])) +
               down * (lower[0] + across * (lower[right] - lower[0]));
    }

  private:
    Strip(const Raster& raster, Raster::Window window)
        : m_raster(&raster),
          m_window(std::move(window)),
          m_low(m_window.left - (m_window.left == 0 ? 0.5 : 0),
                m_window.top - (m_window.top == 0 ? 0.5 : 0)),
          m_high(m_window.left + m_window.columns -
                     (m_window.left + m_window.columns == raster.columns ? 0.5 : 1),
                 m_window.top + m_window.rows -
                     (m_window.top + m_window.rows == raster.rows ? 0.5 : 1))
    {
    }

    const Raster* m_raster;
    Raster::Window m_window;
    Raster::Point m_low;
    Raster::Point m_high;
};

/// Calls a job for each strip of each raster, with some places in the raster's coordinate system.
template <typename Job>
void
VisitStrips(const std::vector<Raster>& rasters,
            const std::vector<GeoPoint>& places,
            std::size_t together,
            const Job& job)
{
    std::string projection;
    std::vector<Raster::Point> projected;
    for (const Raster& raster : rasters)
    {
        if (raster.GetProjection() != projection)
        {
            projection = raster.GetProjection();
            projected = raster.Project(places, together);
        }
        // Each is a copy, whose heights go with it.
        for (Strip strip : Strip::Cut(raster))
        {
            job(raster, strip, projected);
        }
    }
}

/// Walks the rays of all sites over one strip after another, so that each file is read once.
class HorizonWalk
{
  public:
    static constexpr double LEG_METRES =
        20e3; ///< over which a ray is straight in any projection, to 10 m
    static constexpr std::size_t NODES = std::size_t(Terrain::REACH_METRES / LEG_METRES) + 1;

    HorizonWalk(const std::vector<GeoPoint>& antennas, const RadioEarth& earth, int threads)
        : m_antennas(antennas),
          m_radius(earth.radiusMetres),
          m_threads(threads),
          m_nodes(antennas.size() * Horizon::RAYS * NODES),
          m_rays(antennas.size() * Horizon::RAYS)
    {
        // The nearest ground is the mast's own. Far away, a step is a ninth of a degree as seen
        // from it.
        for (double metres = 90; metres < Terrain::REACH_METRES;)
        {
            m_legStarts.resize(std::size_t(metres / LEG_METRES) + 1, m_steps.size());
            m_steps.push_back({metres,
                               1 / std::tan(metres / m_radius),
                               1 / std::sin(metres / m_radius),
                               std::size_t(std::log(metres / 90) / std::log(1.2))});
            metres += std::max(30.0, metres / 500);
        }
        m_legStarts.push_back(m_steps.size());
        m_survey.horizons.resize(antennas.size());
        ParallelFor(int(antennas.size()), threads, [&](int site, int) {
            const GroundFrame frame(antennas[site]);
            for (std::size_t n = 0; n < Horizon::RAYS * NODES; ++n)
            {
                const std::size_t ray = n / NODES;
                m_nodes[site * (Horizon::RAYS * NODES) + n] =
                    frame.PlaceAt(std::polar(LEG_METRES * double(n % NODES),
                                             M_PI_2 - 2 * M_PI * double(ray) / Horizon::RAYS));
            }
            m_survey.horizons[site].smoothSlope =
                -std::tan(earth.HorizonMetres(antennas[site].heightMetres) / m_radius);
        });
    }

    const std::vector<GeoPoint>& GetNodes() const
    {
        return m_nodes;
    }

    void Cross(const Raster& raster, Strip& strip, const std::vector<Raster::Point>& nodes)
    {
        std::mutex mutex;
        ParallelFor(int(m_antennas.size()), m_threads, [&](int site, int) {
            bool loaded = false;
            std::size_t voids = 0;
            for (std::size_t ray = site * std::size_t{Horizon::RAYS};
                 ray < (site + 1UL) * Horizon::RAYS;
                 ++ray)
            {
                for (std::size_t leg = 0; leg + 1 < NODES; ++leg)
                {
                    const Raster::Point from = raster.ToPixel(nodes[ray * NODES + leg]);
                    const Raster::Point to = raster.ToPixel(nodes[ray * NODES + leg + 1]);
                    if (!strip.Touches(from, to))
                    {
                        continue;
                    }
                    if (!std::exchange(loaded, true))
                    {
                        const std::lock_guard hold(mutex);
                        strip.Load();
                    }
                    voids += WalkLeg(strip, ray, leg, from, to);
                }
            }
            if (voids > 0)
            {
                const std::lock_guard hold(mutex);
                m_survey.voids[raster.name] += voids;
            }
        });
    }

    TerrainSurvey Finish()
    {
        std::map<std::pair<int, int>, std::size_t> tiles;
        for (std::size_t ray = 0; ray < m_rays.size(); ++ray)
        {
            auto& crests = m_survey.horizons[ray / Horizon::RAYS].rays[ray % Horizon::RAYS];
            crests.erase(
                std::remove_if(crests.begin(),
                               crests.end(),
                               [](const auto& crest) { return crest.distanceMetres == 0; }),
                crests.end());
            for (std::size_t leg = 0; leg + 1 < NODES; ++leg)
            {
                CountMissing(ray, leg, tiles);
            }
        }
        for (const auto& [corner, count] : tiles)
        {
            const auto [north, east] = corner;
            std::array<char, 32> name{};
            std::snprintf(name.data(),
                          name.size(),
                          "%c%02d%c%03d",
                          north < 0 ? 'S' : 'N',
                          std::abs(north),
                          east < 0 ? 'W' : 'E',
                          std::abs(east));
            m_survey.missing[name.data()] = count;
        }
        return std::move(m_survey);
    }

  private:
    struct Step
    {
        double metres;
        double cotangent; ///< of its angle at the Earth's centre
        double cosecant;
        std::size_t stretch; ///< which keeps one crest; each is a fifth longer than the last
    };

    struct Ray
    {
        std::bitset<2048> known;   ///< the steps that have a height
        std::bitset<2048> covered; ///< those in any raster
    };

    double FindSlope(std::size_t site, const Step& step, double height) const
    {
        return step.cotangent -
               step.cosecant * (m_radius + m_antennas[site].heightMetres) / (m_radius + height);
    }

    /// @return how many voids it met that no finer raster has met or filled
    std::size_t WalkLeg(const Strip& strip,
                        std::size_t ray,
                        std::size_t leg,
                        Raster::Point from,
                        Raster::Point to)
    {
        const std::size_t site = ray / Horizon::RAYS;
        std::vector<Horizon::Crest>& crests = m_survey.horizons[site].rays[ray % Horizon::RAYS];
        crests.resize(m_steps.back().stretch + 1, {0, -HUGE_VALF});
        // The sea is the smooth Earth, which has a horizon of its own.
        const double sea = m_antennas[site].heightMetres > 0 ? 0 : -INF;
        std::size_t voids = 0;
        for (std::size_t n = m_legStarts[leg]; n < m_legStarts[leg + 1]; ++n)
        {
            const Raster::Point pixel =
                from + (to - from) * (m_steps[n].metres / LEG_METRES - double(leg));
            if (m_rays[ray].known[n] || !strip.Touches(pixel, pixel))
            {
                continue;
            }
            const float height = strip.At(pixel);
            voids += std::isnan(height) && !m_rays[ray].covered[n] ? 1 : 0;
            m_rays[ray].covered[n] = true;
            m_rays[ray].known[n] = !std::isnan(height);
            Horizon::Crest& crest = crests[m_steps[n].stretch];
            if (const double slope = FindSlope(site, m_steps[n], height);
                slope > crest.slope && height > sea)
            {
                crest = {float(m_steps[n].metres), float(slope)};
            }
        }
        return voids;
    }

    /// Counts the steps outside every raster at which a mountain could have raised the horizon.
    void CountMissing(std::size_t ray,
                      std::size_t leg,
                      std::map<std::pair<int, int>, std::size_t>& tiles) const
    {
        constexpr double HIGHEST_METRES = 8900;
        const std::size_t site = ray / Horizon::RAYS;
        const double horizon = m_survey.horizons[site].GetSlope(ray % Horizon::RAYS);
        const GeoPoint& from = m_nodes[ray * NODES + leg];
        const GeoPoint& to = m_nodes[ray * NODES + leg + 1];
        const double eastwards = std::remainder(to.longitudeDeg - from.longitudeDeg, 360);
        auto last = tiles.end();
        for (std::size_t n = m_legStarts[leg]; n < m_legStarts[leg + 1]; ++n)
        {
            if (m_rays[ray].covered[n] || FindSlope(site, m_steps[n], HIGHEST_METRES) < horizon)
            {
                continue;
            }
            const double part = m_steps[n].metres / LEG_METRES - double(leg);
            const std::pair<int, int> corner(
                std::floor(from.latitudeDeg + part * (to.latitudeDeg - from.latitudeDeg)),
                (int(std::floor(from.longitudeDeg + part * eastwards)) + 540) % 360 - 180);
            last = last != tiles.end() && last->first == corner ? last
                                                                : tiles.emplace(corner, 0).first;
            ++last->second;
        }
    }

    const std::vector<GeoPoint>& m_antennas;
    double m_radius;
    int m_threads;
    std::vector<Step> m_steps;
    std::vector<std::size_t> m_legStarts;
    std::vector<GeoPoint> m_nodes; ///< by site, ray and leg
    std::vector<Ray> m_rays;
    TerrainSurvey m_survey;
};

} // namespace

Terrain::Terrain(const std::string& path)
    : m_rasters(std::make_shared<std::vector<Raster>>(Raster::List(path)))
{
}

std::vector<double>
Terrain::FindHeights(const std::vector<GeoPoint>& places) const
{
    std::vector<double> heights(places.size(), NAN);
    VisitStrips(*m_rasters,
                places,
                1,
                [&](const Raster& raster, Strip& strip, const auto& projected) {
                    for (std::size_t n = 0; n < places.size(); ++n)
                    {
                        if (const Raster::Point pixel = raster.ToPixel(projected[n]);
                            std::isnan(heights[n]) && strip.Touches(pixel, pixel))
                        {
                            strip.Load();
                            heights[n] = strip.At(pixel);
                        }
                    }
                });
    return heights;
}

TerrainSurvey
Terrain::Survey(const std::vector<GeoPoint>& antennas, const RadioEarth& earth, int threads) const
{
    HorizonWalk walk(antennas, earth, threads);
    VisitStrips(*m_rasters,
                walk.GetNodes(),
                HorizonWalk::NODES,
                [&walk](const Raster& raster, Strip& strip, const auto& nodes) {
                    walk.Cross(raster, strip, nodes);
                });
    return walk.Finish();
}

} // namespace ns3::cran
