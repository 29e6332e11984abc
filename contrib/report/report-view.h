// SPDX-License-Identifier: MIT

#ifndef REPORT_VIEW_H
#define REPORT_VIEW_H

#include "report-page.h"

#include "ns3/cran-run-columns.h"
#include "ns3/cran-run-table.h"

namespace ns3::cran
{

/// One direction of a comparison, as the parts of its report share it.
struct ComparisonView
{
    /// With one controller, the values of a swept option stand in for the controllers.
    ComparisonView(const RunTable& all,
                   std::string directionPrefix,
                   std::vector<std::string> sources);

    RunTable table;
    std::string prefix; ///< of the direction's columns
    std::vector<std::string> folders;
    std::vector<int> looks; ///< of the series
    std::string common;     ///< the controller, if the series are not named after it

    /// @return a heading or the name of a figure, marked in the uplink
    std::string Head(const std::string& heading) const;
    std::string Name(const std::string& figure) const;

    /// @return the swept settings of a point in words, but for one
    std::string DescribePoint(const RunTable::Point& point, std::size_t except = SIZE_MAX) const;

    /// @return the metrics that have a value other than zero in some run
    std::vector<Metric> ListShown() const;

    /// The points that differ only in one swept setting.
    struct Slice
    {
        std::vector<const RunTable::Point*> points; ///< by that setting, if it is a number
        std::vector<double> places;                 ///< empty if it is not
        std::string label;                          ///< of the setting, with its unit
    };

    std::vector<Slice> ListSlices(std::size_t axis) const;
};

std::string LabelSetting(const std::string& column);

/// Says in a sentence who leads in a metric, and warns of what its means hide.
void AddFinding(const ComparisonView& view,
                const Metric& metric,
                std::size_t axis,
                ReportPage& page);
void AddMeansAndDifferences(const ComparisonView& view, ReportPage& page);
/// Adds the distributions and the controllers' times, from details.csv.
void AddDistributions(const ComparisonView& view, ReportPage& page);

} // namespace ns3::cran

#endif // REPORT_VIEW_H
