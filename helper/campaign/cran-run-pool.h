// SPDX-License-Identifier: MIT

#ifndef CRAN_RUN_POOL_H
#define CRAN_RUN_POOL_H

#include "cran-campaign.h"

namespace ns3::cran
{

/// @return whether each of a run's tables has a header and at least one whole row
bool IsFinished(const Campaign& campaign, const std::string& folder, const std::string& name);

/// Throws if the guarded directory of a campaign, or its manifest, has been deleted.
void RequireSameDirectory(const std::string& directory);

/**
 * Does runs in forks of this process, and reports progress, slow runs and failures on standard
 * error.
 * @param campaign whose runs they are
 * @param indices their numbers
 * @param folder the results directory
 * @param jobs the maximum number of processes at a time
 * @param who the prefix of the progress lines
 */
void RunInProcesses(const Campaign& campaign,
                    const std::vector<std::size_t>& indices,
                    const std::string& folder,
                    int jobs,
                    const std::string& who);

} // namespace ns3::cran

#endif // CRAN_RUN_POOL_H
