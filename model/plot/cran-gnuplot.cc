// SPDX-License-Identifier: MIT

#include "cran-gnuplot.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-process.h"

#include <array>
#include <cstring>
#include <memory>

namespace ns3::cran
{

std::string
RunGnuplot(const std::string& script, const std::string& folder)
{
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const std::array<File, 3> files{File(std::tmpfile(), std::fclose),
                                    File(std::tmpfile(), std::fclose),
                                    File(std::tmpfile(), std::fclose)};
    if (!files[0] || !files[1] || !files[2] || std::fputs(script.c_str(), files[0].get()) < 0 ||
        std::fseek(files[0].get(), 0, SEEK_SET) != 0)
    {
        throw Error("cannot write a temporary file for gnuplot: ", std::strerror(errno));
    }
    const std::vector<int> streams{fileno(files[0].get()),
                                   fileno(files[1].get()),
                                   fileno(files[2].get())};
    if (RunProcess({"gnuplot", "--default-settings"}, streams, folder) != 0)
    {
        throw Error("gnuplot failed: ", ReadFile(Concat("/dev/fd/", streams[2])));
    }
    return ReadFile(Concat("/dev/fd/", streams[1]));
}

} // namespace ns3::cran
