// SPDX-License-Identifier: MIT

#include "a2g-scene.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

Sightline
LookOnGrid(const A2gSystem& system, HexGrid::Point offset)
{
    return system.Look(offset, system.mastMetres, system.altitudeMetres);
}

} // namespace

A2gScene
A2gScene::Folded(const A2gSystem& system,
                 double isdMetres,
                 const std::vector<HexGrid::Point>& aircraft)
{
    const HexGrid grid(isdMetres, int(system.rings));
    A2gScene scene{grid.CountSites(), int(aircraft.size()), {}, true, {}, 0};
    scene.lines.reserve(aircraft.size() * scene.sites);
    for (int site = 0; site < scene.sites; ++site)
    {
        for (const HexGrid::Point point : aircraft)
        {
            scene.lines.push_back(LookOnGrid(system, point - grid.GetSite(site)));
        }
    }

    const RadioEarth earth = system.GetEarth();
    const auto far = grid.ListFarSites(earth.HorizonMetres(system.mastMetres) +
                                       earth.HorizonMetres(system.altitudeMetres) + isdMetres);
    // Each far site is seen from some points of the cell: many if there are few such sites.
    const int views = std::clamp(int(4096 / (far.size() + 1)), 1, 64);
    const auto viewpoints = grid.SampleCell(views);
    scene.farWeight = 1.0 / views;
    for (const HexGrid::Point site : far)
    {
        for (const HexGrid::Point viewpoint : viewpoints)
        {
            const Sightline line = LookOnGrid(system, viewpoint - site);
            if (line.spreading > 0)
            {
                scene.farLines.push_back(line);
            }
        }
    }
    return scene;
}

A2gScene
A2gScene::Real(const A2gSystem& system,
               const std::vector<GeoPoint>& sites,
               const std::vector<GeoPoint>& aircraft,
               const std::vector<Horizon>& horizons)
{
    A2gScene scene{int(sites.size()),
                   int(aircraft.size()),
                   {},
                   false,
                   {},
                   0,
                   aircraft,
                   !horizons.empty()};
    std::vector<Ecef> footprints(aircraft.size());
    std::transform(aircraft.begin(), aircraft.end(), footprints.begin(), ToFootprint);
    for (std::size_t site = 0; site < sites.size(); ++site)
    {
        const GroundFrame frame(sites[site]);
        for (std::size_t n = 0; n < aircraft.size(); ++n)
        {
            scene.lines.push_back(system.Look(frame.OffsetTo(footprints[n]),
                                              sites[site].heightMetres + system.mastMetres,
                                              aircraft[n].heightMetres,
                                              horizons.empty() ? nullptr : &horizons.at(site)));
        }
    }
    return scene;
}

A2gScene
A2gScene::Select(const std::vector<int>& chosen) const
{
    A2gScene scene{int(chosen.size()), points, {}, false, {}, 0, {}, terrain};
    scene.lines.reserve(chosen.size() * points);
    for (const int site : chosen)
    {
        const auto first = lines.begin() + std::ptrdiff_t(site) * points;
        scene.lines.insert(scene.lines.end(), first, first + points);
    }
    return scene;
}

} // namespace ns3::cran
