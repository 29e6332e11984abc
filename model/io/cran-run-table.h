// SPDX-License-Identifier: MIT

#ifndef CRAN_RUN_TABLE_H
#define CRAN_RUN_TABLE_H

#include "ns3/cran-estimate.h"

#include <map>
#include <memory>

namespace ns3::cran
{

/// One row of a comparison's runs.csv.
struct RunRow
{
    using Columns = std::map<std::string, std::size_t>;

    std::string name;
    std::size_t source; ///< which of the joined tables it is from
    std::string direction;
    std::shared_ptr<const Columns> columns;
    std::vector<double> values; ///< NaN for an empty cell

    /// @return a column's value; NaN if the table lacks it
    double operator[](const std::string& column) const;
};

Estimate EstimateColumn(const std::vector<RunRow>& runs, const std::string& column);

/// @return a column's values in the runs that two series both have, which met the same channels
std::vector<std::pair<double, double>> PairRuns(const std::vector<RunRow>& runs,
                                                const std::vector<RunRow>& baseline,
                                                const std::string& column);

/// @return the mean of the differences of those pairs
Estimate EstimateDifference(const std::vector<RunRow>& runs,
                            const std::vector<RunRow>& baseline,
                            const std::string& column);

/// A reason not to take a mean at its face value.
struct Caveat
{
    const char* mark;
    const char* column;
    double limit; ///< of that column's mean
    const char* meaning;

    bool Holds(const std::vector<RunRow>& runs) const;
};

extern const Caveat LOAD_LIMITED;
extern const Caveat STARVING;
extern const Caveat PACKETS_MISSING;

/// The runs of a comparison, grouped by what was swept.
struct RunTable
{
    /// One combination of the swept columns.
    struct Point
    {
        std::vector<std::string> at;           ///< a value for each swept column
        std::vector<std::vector<RunRow>> runs; ///< for each controller
    };

    std::vector<std::string>
        prefixes;                ///< of the columns of each direction with traffic: "" or "uplink_"
    bool byController{true};     ///< whether the runs' names have their controllers
    bool byCombiner{false};      ///< and their combiners
    std::string firstCombiner{}; ///< the first that any run has, or "pipe"
    std::vector<std::string> controllers; ///< those names, in order of appearance
    std::vector<std::string> swept;       ///< the setting columns that have several values
    std::vector<Point> points;            ///< in order of appearance

    /// @return the runs of one direction, whose columns stand in place of those without a prefix;
    /// the uplink's names always have their combiner
    RunTable Strip(const std::string& prefix) const;

    /// @return the name under which the runs of a controller and a combiner stand
    std::string GetName(const std::string& controller, const std::string& combiner) const;
};

/// One runs.csv.
struct RunSource
{
    std::string name;
    std::string text;
    /// The columns that may have been swept, each with its value in case this table lacks it.
    std::map<std::string, std::string> settings;
};

/// @return the settings of a table that no manifest describes: all the usual ones
std::map<std::string, std::string> AssumeSettings();

/// A run that several tables have counts once, if they agree on it.
RunTable JoinRunTables(const std::vector<RunSource>& sources);

} // namespace ns3::cran

#endif // CRAN_RUN_TABLE_H
