// SPDX-License-Identifier: MIT

#include "a2g-optimiser-network.h"

#include "ns3/cran-adam.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

std::vector<int>
SearchSpace::ListFree() const
{
    std::vector<int> free;
    for (int n = 0; n < lowest.Size(); ++n)
    {
        if (highest[n] > lowest[n])
        {
            free.push_back(n);
        }
    }
    return free;
}

A2gConfig
SearchSpace::Confine(A2gConfig config) const
{
    for (int n = 0; n < config.Size(); ++n)
    {
        config[n] = std::clamp(config[n], lowest[n], highest[n]);
    }
    if (areaLoad > 0)
    {
        config.loadMbps = areaLoad * HexGrid::CellSquareKm(config.isdMetres) / 1000 /
                          double(config.tiltsDeg.size());
    }
    return config;
}

namespace
{

struct PredictedBatch
{
    std::vector<A2gConfig> configs;
    std::vector<double> predictions;
    double mean{-HUGE_VAL};
};

PredictedBatch
RunEpoch(A2gSurrogate& surrogate,
         const SearchSpace& space,
         const OptimiserOptions& options,
         KeyedRandom& random)
{
    const std::vector<int> free = space.ListFree();
    const int size = int(free.size());
    Plane<float> embedding(options.candidates, size);
    Plane<float> gradient = embedding;
    for (int c = 0; c < options.candidates; ++c)
    {
        for (int f = 0; f < size; ++f)
        {
            embedding(c, f) = float(std::atanh(random.Uniform(0.01, 0.99)));
        }
    }
    Adam adam({{"embedding", &embedding, false}});
    const std::vector<Parameters<float>> gradients{{{"embedding", &gradient, false}}};
    PredictedBatch best;
    PredictedBatch now{std::vector<A2gConfig>(options.candidates, space.lowest), {}};
    std::vector<A2gConfig> slopes;
    Plane<float> unit = embedding;
    for (int iteration = 0; iteration < options.iterations; ++iteration)
    {
        unit.All() = embedding.All().tanh().max(0.0F);
        for (int c = 0; c < options.candidates; ++c)
        {
            for (int f = 0; f < size; ++f)
            {
                now.configs[c][free[f]] =
                    space.lowest[free[f]] +
                    unit(c, f) * (space.highest[free[f]] - space.lowest[free[f]]);
            }
            now.configs[c] = space.Confine(std::move(now.configs[c]));
        }
        now.predictions = surrogate.Predict(now.configs, &slopes);
        now.mean = std::accumulate(now.predictions.begin(), now.predictions.end(), 0.0) /
                   options.candidates;
        if (now.mean > best.mean)
        {
            best = now;
        }
        for (int c = 0; c < options.candidates; ++c)
        {
            if (space.areaLoad > 0)
            {
                slopes[c].isdMetres +=
                    slopes[c].loadMbps * 2 * now.configs[c].loadMbps / now.configs[c].isdMetres;
            }
            for (int f = 0; f < size; ++f)
            {
                gradient(c, f) = unit(c, f) > 0
                                     ? float(slopes[c][free[f]] *
                                             (space.highest[free[f]] - space.lowest[free[f]])) *
                                           (1 - unit(c, f) * unit(c, f))
                                     : 0;
            }
        }
        adam.Step(gradients, 0.02 * (1 - double(iteration) / options.iterations));
    }
    return best;
}

} // namespace

std::vector<A2gConfig>
OptimiseOnSurrogate(A2gSurrogate& surrogate,
                    const SearchSpace& space,
                    const OptimiserOptions& options)
{
    KeyedRandom random{3};
    std::vector<std::pair<double, A2gConfig>> found;
    double bestMean = -HUGE_VAL;
    for (int unchanged = 0; unchanged <= options.patience; ++unchanged)
    {
        const PredictedBatch batch = RunEpoch(surrogate, space, options, random);
        for (std::size_t c = 0; c < batch.configs.size(); ++c)
        {
            found.emplace_back(batch.predictions[c], batch.configs[c]);
        }
        if (batch.mean - 1e-3 * std::abs(batch.mean) > bestMean)
        {
            bestMean = batch.mean;
            unchanged = -1;
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
        return a.first > b.first;
    });
    std::vector<A2gConfig> configs;
    configs.reserve(found.size());
    for (auto& entry : found)
    {
        configs.push_back(std::move(entry.second));
    }
    return configs;
}

} // namespace ns3::cran
