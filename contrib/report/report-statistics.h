// SPDX-License-Identifier: MIT

#ifndef CRAN_REPORT_STATISTICS_H
#define CRAN_REPORT_STATISTICS_H

#include "ns3/cran-estimate.h"
#include "ns3/cran-plot.h"

namespace ns3::cran
{

/// @return the cumulative distribution of the finite values in percent, at up to 200 points
Plot::Series MakeCdf(const std::string& label, const std::vector<double>& values);

/// @return percentiles of values of which each stands for so many others; NaN without any
std::vector<double> FindWeightedPercentiles(const std::vector<double>& values,
                                            const std::vector<double>& weights,
                                            const std::vector<double>& percents);

bool HasColumn(const std::string& path, const std::string& name);

/// @return the rows of a table as text, under a header of other words
std::vector<std::vector<std::string>> ReadRows(
    const std::string& path,
    const std::vector<std::pair<std::string, std::string>>& columns);

/// @return some numeric columns of a table, with NaN for empty cells; where the table has the
/// column of `only`, just of the rows that have its text
std::vector<std::vector<double>> ReadColumns(const std::string& path,
                                             const std::vector<std::string>& names,
                                             const std::pair<std::string, std::string>& only = {});

} // namespace ns3::cran

#endif // CRAN_REPORT_STATISTICS_H
