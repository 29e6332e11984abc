// SPDX-License-Identifier: MIT

#ifndef REPORT_FOLDERS_H
#define REPORT_FOLDERS_H

#include "report-page.h"

#include "ns3/cran-run-table.h"

namespace ns3::cran
{

/// Adds the command and the versions that made a folder, if it has a manifest.
void AddProvenance(const std::string& folder, ReportPage& page);

/// @return the --metric of a comparison; empty if it had none
std::string FindCampaignMetric(const std::string& folder);

/// @return the runs of some comparisons in one table. Where they differ in one option, that is
/// swept; where in more, the folder is.
RunTable ReadComparisons(const std::vector<std::string>& folders);

} // namespace ns3::cran

#endif // REPORT_FOLDERS_H
