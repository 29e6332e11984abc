// SPDX-License-Identifier: MIT

#include "cran-report-program.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <dlfcn.h>
#include <filesystem>
#include <unistd.h>

namespace ns3::cran
{

std::string
FindReportProgram()
{
    namespace fs = std::filesystem;
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&FindReportProgram), &library);
    const fs::path own = fs::path(library.dli_fname).parent_path();
    std::vector<std::string> folders{own / "../bin", own / "..", own};
    for (const std::string& folder :
         Split(std::getenv("PATH") != nullptr ? std::getenv("PATH") : "", ':'))
    {
        folders.push_back(folder);
    }
    for (const std::string& folder : folders)
    {
        if (std::string path = folder + "/cran-report"; access(path.c_str(), X_OK) == 0)
        {
            return path;
        }
    }
    throw Error("--plots needs cran-report, which is not on the PATH; contrib/build makes it");
}

} // namespace ns3::cran
