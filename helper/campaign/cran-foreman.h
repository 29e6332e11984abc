// SPDX-License-Identifier: MIT

#ifndef CRAN_FOREMAN_H
#define CRAN_FOREMAN_H

#include "cran-watchdog.h"

#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace ns3::cran
{

/**
 * A process that is forked at once and works later. A fork of a process that holds MPI or its
 * threads may hang, so the runs are forked from this one, which comes before them.
 */
class Foreman
{
  public:
    using Work = std::function<void(const std::vector<std::size_t>& order)>;

    explicit Foreman(const Work& work);
    ~Foreman();
    Foreman(const Foreman&) = delete;
    Foreman& operator=(const Foreman&) = delete;

    /// Hands it an order, waits until that is done, and throws what the work throws.
    void Give(const std::vector<std::size_t>& order) const;

  private:
    pid_t m_child{-1};
    int m_socket{-1};
};

/// As fork(), but the child is killed when its parent ends, and a failure throws.
pid_t ForkTied();

/// Does a job in a process of its own, so that it changes nothing here, and throws what it throws.
/// @param job the function @param watchdog which may end it
/// @return its result; nothing if it crashed or passed the timeout
std::optional<std::string> AskChild(const std::function<std::string()>& job,
                                    std::optional<Watchdog> watchdog = std::nullopt);

} // namespace ns3::cran

#endif // CRAN_FOREMAN_H
