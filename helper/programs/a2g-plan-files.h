// SPDX-License-Identifier: MIT

#ifndef A2G_PLAN_FILES_H
#define A2G_PLAN_FILES_H

#include "a2g-packet-check.h"

namespace ns3::cran
{

// The tables beside plan.json.

/// Writes coverage.csv and loads.csv, for a plan in its scene.
void WriteEvaluation(const A2gScene& scene, const A2gPlan& plan, const std::string& folder);
void WriteSurrogate(const A2gPlanner& planner, const std::string& folder);
void WriteSelection(const SiteSelection& selection, const std::string& folder);
void WriteAircraft(const A2gPacketCheck& check, const std::string& folder);

/// Prints what was chosen, and its figures.
void PrintPlan(const A2gPlan& plan, double areaLoadMbps);

} // namespace ns3::cran

#endif // A2G_PLAN_FILES_H
