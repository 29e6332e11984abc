// SPDX-License-Identifier: MIT

#ifndef A2G_DATA_SET_H
#define A2G_DATA_SET_H

#include "a2g-study.h"

#include "ns3/cran-progress.h"

#include <functional>
#include <string_view>

namespace ns3::cran
{

/// @ingroup cran
/// Lets several processes share a job: each does its part, and `sum` adds their results up on all.
struct WorkShare
{
    int part{0};
    int parts{1};
    std::function<void(std::vector<double>&)> sum{[](std::vector<double>&) {}};
};

/// @ingroup cran
/// Configurations and their throughput, from the evaluator or from another simulator.
struct A2gDataSet
{
    struct Row
    {
        A2gConfig config;
        double throughputMbps;
        bool heldOut; ///< only for measuring the surrogate's error
    };

    std::vector<Row> rows;
    bool external{false}; ///< whether another simulator made it

    /**
     * Runs the evaluator on configurations all over the ranges.
     * @param study the function
     * @param geometries how many ISDs and tilts to train on, each at several loads
     * @param topLoadMbps the highest load
     * @param threads of this process
     * @param share this process's part
     * @param progress which keeps it piece by piece
     */
    static A2gDataSet Generate(const A2gStudy& study,
                               int geometries,
                               double topLoadMbps,
                               int threads,
                               const WorkShare& share = {},
                               const Progress& progress = {});

    /// Reads a table; one that this evaluator made for another study is refused.
    static A2gDataSet Parse(const std::string& name, std::string_view text, const A2gStudy& study);

    void Write(const std::string& path, const A2gStudy& study) const;
};

} // namespace ns3::cran

#endif // A2G_DATA_SET_H
