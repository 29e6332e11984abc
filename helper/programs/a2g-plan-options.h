// SPDX-License-Identifier: MIT

#ifndef A2G_PLAN_OPTIONS_H
#define A2G_PLAN_OPTIONS_H

#include "a2g-country.h"

namespace ns3::cran
{

/// All that the options of a2g-plan ask for.
struct PlanJob
{
    A2gScenarioHelper helper;
    std::optional<SiteGoal> goal; ///< if sites are to be chosen
    std::vector<Flight> flights;
    Country country;
    bool packets{false};          ///< whether the plan is flown
    std::optional<Time> duration; ///< of that; empty for as long as it takes
};

Options ReadPlanOptions(int argc, char** argv, const std::string& program);

/// Reads the options and their files, and refuses the attributes that would have no effect.
void ReadPlanJob(const Options& options, PlanJob& job);

} // namespace ns3::cran

#endif // A2G_PLAN_OPTIONS_H
