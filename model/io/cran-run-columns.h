// SPDX-License-Identifier: MIT

#ifndef CRAN_RUN_COLUMNS_H
#define CRAN_RUN_COLUMNS_H

#include <string>
#include <vector>

namespace ns3::cran
{

/// A column of runs.csv that holds a result.
struct Metric
{
    const char* column;
    const char* name; ///< as in a sentence
    const char* unit;
    int decimals;
    bool higherIsBetter;
    bool byDirection{true}; ///< whether the uplink has its own, after "uplink_"

    /// @return like "Goodput (Mbit/s)"
    std::string GetLabel() const;
};

const std::vector<Metric>& ListMetrics();

/// @return the metric of a column of either direction; any other is refused
const Metric& FindMetric(const std::string& column);

/// A setting that every runs.csv has a column for.
struct UsualSetting
{
    const char* option;
    const char* column;
    const char* label;
};

const std::vector<UsualSetting>& ListUsualSettings();

/// @return null for an option whose column comes only when it is swept
const UsualSetting* FindUsualSetting(const std::string& option);

std::string GetSettingColumn(const std::string& option);

/// @return the place of a setting's column among the usual ones; the others come last
std::size_t RankSetting(const std::string& column);

} // namespace ns3::cran

#endif // CRAN_RUN_COLUMNS_H
