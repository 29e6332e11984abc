// SPDX-License-Identifier: MIT

#include "a2g-planner.h"

#include "a2g-search.h"
#include "a2g-site-tilts.h"

#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-statistics.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

namespace
{

using Trial = VerifiedSearch::Trial;

SearchSpace
MakeSpace(const A2gRequest& request)
{
    const auto corner = [&request](double isd, double tilt, double load) {
        return A2gConfig{request.sites.empty() ? request.isdMetres.value_or(isd) : 0,
                         request.tiltsDeg.empty() ? std::vector<double>(request.sectors, tilt)
                                                  : request.tiltsDeg,
                         request.areaLoadMbps > 0 ? 1 : request.loadMbps.value_or(load)};
    };
    return {corner(MIN_ISD_METRES, 0, MIN_LOAD_MBPS),
            corner(MAX_ISD_METRES, MAX_TILT_DEG, MAX_LOAD_MBPS),
            request.areaLoadMbps};
}

A2gRequest
Checked(A2gRequest request)
{
    if (request.sectors < 1 || request.sectors > MAX_SECTORS)
    {
        throw Error("a site must have from 1 to ", MAX_SECTORS, " sectors");
    }
    if (!request.tiltsDeg.empty() && int(request.tiltsDeg.size()) != request.sectors)
    {
        throw Error("there are ",
                    request.tiltsDeg.size(),
                    " tilts for ",
                    request.sectors,
                    " sectors; give one for each");
    }
    if (!(request.areaLoadMbps >= 0 && request.targetMbps >= 0))
    {
        throw Error("the area load and the target must not be negative");
    }
    if (request.targetMbps > 0 && (request.isdMetres || request.areaLoadMbps == 0))
    {
        throw Error(
            "a target asks for the largest ISD, so it needs a load per area and no fixed ISD");
    }
    if (!request.sites.empty() && request.areaLoadMbps > 0)
    {
        throw Error("real sites have no ISD, so they take neither a load per area nor a target");
    }
    if (request.sites.size() * request.sectors > MAX_STREAMS)
    {
        throw Error("a network is limited to ", MAX_STREAMS, " sectors");
    }
    A2gPlan plan = request.StartPlan();
    plan.config = MakeSpace(request).lowest;
    plan.Validate();
    return request;
}

/// Another simulator's surrogate knows only the box that its data covered.
void
ConfineToData(SearchSpace& space, const A2gSurrogate& surrogate)
{
    const A2gConfig& low = surrogate.GetLowest();
    const A2gConfig& high = surrogate.GetHighest();
    for (int n = 0; n < low.Size() - (space.areaLoad > 0 ? 1 : 0); ++n)
    {
        const double slack = 1e-6 * high[n];
        if (space.lowest[n] > high[n] + slack || space.highest[n] < low[n] - slack)
        {
            throw Error("the data covers ",
                        n == 0 ? "ISDs" : (n + 1 == low.Size() ? "loads" : "tilts"),
                        " from ",
                        low[n],
                        " to ",
                        high[n],
                        " only, which leaves out what was asked for");
        }
        if (space.lowest[n] < space.highest[n])
        {
            space.lowest[n] = std::min(space.highest[n], std::max(space.lowest[n], low[n]));
            space.highest[n] = std::max(space.lowest[n], std::min(space.highest[n], high[n]));
        }
    }
}

/// Runs searches and counts their calls of the evaluator.
struct Optimisation
{
    const A2gRequest& request;
    const A2gStudy& study;
    A2gSurrogate* surrogate;
    int calls{0};

    bool IsExternal() const
    {
        return surrogate != nullptr && surrogate->IsExternal();
    }

    Trial Search(const SearchSpace& space, bool thorough)
    {
        const OptimiserOptions full{request.sectors == 1 ? 4 : 8};
        const OptimiserOptions quick{8, 300, 2};
        VerifiedSearch search(study, space, request.threads);
        if (space.ListFree().empty())
        {
            search.Verify({space.lowest});
        }
        else if (request.paper || IsExternal())
        {
            search.Verify({OptimiseOnSurrogate(*surrogate, space, thorough ? full : quick)[0]});
        }
        else
        {
            search.Propose(*surrogate, thorough ? full : quick);
            if (thorough)
            {
                search.Refit(*surrogate);
                search.Propose(*surrogate, quick);
            }
            search.Polish(thorough ? 4 : 1);
        }
        calls += search.CountCalls();
        return search.GetBest();
    }

    /// @return the throughput that decides whether a target is met
    double Reached(const Trial& trial) const
    {
        if (!IsExternal())
        {
            return trial.verdict.IsCarried() ? trial.verdict.throughputMbps : 0;
        }
        const double load = trial.config.loadMbps;
        return load <= surrogate->GetHighest().loadMbps ? surrogate->Predict({trial.config})[0] : 0;
    }

    Trial FindLargestIsd(SearchSpace space)
    {
        const double smallest = space.lowest.isdMetres;
        const auto at = [&](double isd, bool thorough) {
            request.progress.Show(Concat("Trying an ISD of ", isd / 1000, " km"));
            space.lowest.isdMetres = space.highest.isdMetres = isd;
            return Search(space, thorough);
        };
        // Coming down from the top finds the largest even where throughput does not fall steadily.
        double failed = space.highest.isdMetres;
        Trial best = at(failed, false);
        while (Reached(best) < request.targetMbps && best.config.isdMetres > smallest)
        {
            failed = best.config.isdMetres;
            const double next = std::max(smallest, std::rint(failed * 0.75 / 100) * 100);
            best = at(next, next == smallest);
        }
        if (Reached(best) < request.targetMbps)
        {
            throw Error("no ISD reaches the target of ",
                        request.targetMbps,
                        " Mbit/s at percentile ",
                        request.percentile,
                        " and ",
                        request.areaLoadMbps,
                        " Mbit/s per 1000 km2: even ",
                        smallest / 1000,
                        " km gives ",
                        FormatFixed(Reached(best), 1),
                        " Mbit/s; lower the target or the load");
        }
        while (failed - best.config.isdMetres > 150)
        {
            const Trial middle = at(std::rint((failed + best.config.isdMetres) / 200) * 100, false);
            if (Reached(middle) >= request.targetMbps)
            {
                best = middle;
            }
            else
            {
                failed = middle.config.isdMetres;
            }
        }
        return best;
    }
};

} // namespace

A2gScene
A2gRequest::MakeHalfScene(std::size_t parity) const
{
    std::vector<GeoPoint> half;
    for (std::size_t n = parity; n < aircraft.size(); n += 2)
    {
        half.push_back(aircraft[n]);
    }
    const std::vector<Horizon> none;
    A2gScene scene = A2gScene::Real(system, sites, half, horizons ? *horizons : none);
    if (std::none_of(scene.lines.begin(), scene.lines.end(), [](const Sightline& line) {
            return line.spreading > 0;
        }))
    {
        throw Error("no aircraft is within the horizon of any site");
    }
    return scene;
}

A2gPlan
A2gRequest::StartPlan() const
{
    A2gPlan plan;
    plan.system = system;
    plan.percentile = percentile;
    plan.sites = sites;
    plan.siteNames = siteNames;
    plan.terrain = terrain;
    plan.horizons = horizons;
    return plan;
}

A2gPlanner::A2gPlanner(A2gRequest request)
    : m_request(Checked(std::move(request))),
      m_study(m_request.system,
              m_request.sectors,
              m_request.percentile,
              m_request.sites.empty() ? std::nullopt : std::optional(m_request.MakeHalfScene(0)))
{
}

void
A2gPlanner::LoadDataSet(const std::string& path)
{
    m_data = A2gDataSet::Parse(path, ReadInputFile(path), m_study);
}

void
A2gPlanner::LoadSurrogate(const std::string& path)
{
    m_surrogateFile = A2gSurrogate(m_study, path, ReadInputFile(path)).Serialise();
}

void
A2gPlanner::PrepareDataSet(const WorkShare& share)
{
    // A search for the ISD alone needs only the evaluator.
    const bool onlyIsd = m_request.targetMbps > 0 && !m_request.tiltsDeg.empty();
    if (m_data || !m_surrogateFile.empty() || onlyIsd || MakeSpace(m_request).ListFree().empty())
    {
        return;
    }
    const bool real = m_study.HasFixedScene();
    const int usual = std::min(m_request.sectors, 4) * (real ? 150 : 1600);
    const double topLoad = real && m_request.loadMbps ? 2 * *m_request.loadMbps : MAX_LOAD_MBPS;
    m_data = A2gDataSet::Generate(m_study,
                                  m_request.geometries > 0 ? m_request.geometries : usual,
                                  topLoad,
                                  m_request.threads,
                                  share,
                                  m_request.progress);
    m_dataSetCalls = int(m_data->rows.size());
}

A2gPlan
A2gPlanner::Plan()
{
    PrepareDataSet();
    const Progress& progress = m_request.progress;
    if (m_data && m_surrogateFile.empty())
    {
        m_surrogateFile = progress.Load("surrogate").value_or("");
    }
    if (m_data && m_surrogateFile.empty())
    {
        progress.Show("Training the surrogate");
        m_surrogateFile =
            A2gSurrogate(m_study, *m_data, m_request.paper, m_request.threads).Serialise();
        progress.Save("surrogate", m_surrogateFile);
    }
    std::optional<A2gSurrogate> surrogate;
    if (!m_surrogateFile.empty())
    {
        surrogate.emplace(m_study, "in memory", m_surrogateFile);
    }
    Optimisation optimisation{m_request, m_study, surrogate ? &*surrogate : nullptr};
    SearchSpace space = MakeSpace(m_request);
    if (optimisation.IsExternal())
    {
        ConfineToData(space, *surrogate);
    }
    progress.Show(space.ListFree().empty() ? "Evaluating" : "Optimising");
    Trial best = m_request.targetMbps > 0 ? optimisation.FindLargestIsd(space)
                                          : optimisation.Search(space, true);

    A2gPlan plan = m_request.StartPlan();
    plan.config = best.config;
    plan.dataSetCalls = m_dataSetCalls;
    plan.searchCalls = optimisation.calls;
    if (m_study.HasFixedScene())
    {
        const bool refine =
            m_request.tiltsDeg.empty() && !m_request.paper && !optimisation.IsExternal();
        best.verdict = ChooseSiteTilts(*m_study.GetScene(0),
                                       m_request.MakeHalfScene(1),
                                       refine,
                                       m_request.threads,
                                       plan);
        plan.config.isdMetres = m_request.isdMetres.value_or(0);
    }
    const bool searched = !space.ListFree().empty();
    if (!best.verdict.IsCarried() && !optimisation.IsExternal())
    {
        throw Error(searched ? "no plan can" : "this plan cannot",
                    " carry a load of ",
                    plan.config.loadMbps,
                    " Mbit/s per sector: its busiest sector would need ",
                    searched ? "at best " : "",
                    FormatFixed(100 * best.verdict.peakUtilisation, 0),
                    "% of its time; lower the load or the ISD");
    }
    if (searched && optimisation.Reached(best) <= 0)
    {
        throw Error("no plan gives percentile ",
                    plan.percentile,
                    " any throughput: ",
                    FormatFixed(100 * best.verdict.unservedShare, 0),
                    "% of the aircraft are out of coverage",
                    optimisation.IsExternal() ? ", or the load is beyond the data" : "",
                    "; add sites, or cut the tracks to the region");
    }
    plan.verifiedMbps = best.verdict.throughputMbps;
    plan.peakUtilisation = best.verdict.peakUtilisation;
    plan.unservedShare = best.verdict.unservedShare;
    plan.externalData = optimisation.IsExternal();
    if (surrogate)
    {
        if (plan.config.loadMbps <= surrogate->GetHighest().loadMbps * (1 + 1e-6))
        {
            plan.predictedMbps = std::max(0.0, surrogate->Predict({best.config})[0]);
        }
        std::vector<double> sizes = surrogate->MeasureErrors();
        m_errors.clear();
        for (std::size_t n = 0; n < sizes.size(); ++n)
        {
            m_errors.emplace_back(surrogate->GetHeldOut()[n].throughputMbps,
                                  std::exchange(sizes[n], std::abs(sizes[n])));
        }
        plan.surrogateP95ErrorMbps = Percentile(sizes, 95);
    }
    return plan;
}

} // namespace ns3::cran
