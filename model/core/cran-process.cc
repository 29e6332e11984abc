// SPDX-License-Identifier: MIT

#include "cran-process.h"

#include "cran-error.h"

#include <cstring>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::cran
{

int
RunProcess(std::vector<std::string> command,
           const std::vector<int>& streams,
           const std::string& folder)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t n = 0; n < streams.size(); ++n)
    {
        posix_spawn_file_actions_adddup2(&actions, streams[n], int(n));
    }
    if (!folder.empty())
    {
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    }
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t n = 0; n < command.size(); ++n)
    {
        arguments[n] = command[n].data();
    }
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
    {
        throw Error("cannot run ", command[0], ": ", std::strerror(error), "; is it installed?");
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status;
}

} // namespace ns3::cran
