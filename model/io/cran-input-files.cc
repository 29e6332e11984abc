// SPDX-License-Identifier: MIT

#include "cran-input-files.h"

#include "cran-file.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <sys/stat.h>

namespace ns3::cran
{

namespace
{

/// The inode, the size and the time of the last change; zeros if the path is no regular file.
using FileVersion = std::array<int64_t, 4>;

FileVersion
GetFileVersion(const std::string& path)
{
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    {
        return {};
    }
    return {int64_t(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

struct SnapshotState
{
    std::map<std::string, FileVersion> versions;
    std::map<std::string, std::string> pinnedContents;
    std::set<std::string> readPaths;
};

std::optional<SnapshotState> g_snapshot;

bool
IsPinned(const std::string& path)
{
    return g_snapshot && g_snapshot->pinnedContents.count(path) > 0;
}

std::string
ReadSnapshotVersion(const std::string& path)
{
    if (IsPinned(path))
    {
        return g_snapshot->pinnedContents.at(path);
    }
    RequireUnchangedInput(path);
    std::string contents = ReadFile(path);
    RequireUnchangedInput(path);
    return contents;
}

} // namespace

InputSnapshot::InputSnapshot()
{
    g_snapshot = SnapshotState{};
}

InputSnapshot::~InputSnapshot()
{
    g_snapshot.reset();
}

std::string
ReadInputFile(const std::string& path)
{
    if (g_snapshot && std::filesystem::is_regular_file(path))
    {
        g_snapshot->readPaths.insert(path);
    }
    return ReadSnapshotVersion(path);
}

std::string
FingerprintInputFile(const std::string& path)
{
    return Fingerprint(ReadSnapshotVersion(path));
}

void
PinInputFile(const std::string& path)
{
    if (g_snapshot && std::filesystem::is_regular_file(path))
    {
        g_snapshot->pinnedContents.emplace(path, ReadSnapshotVersion(path));
    }
}

void
RequireUnchangedInput(const std::string& path)
{
    if (!g_snapshot || IsPinned(path))
    {
        return;
    }
    const FileVersion version = GetFileVersion(path);
    if (g_snapshot->versions.emplace(path, version).first->second != version)
    {
        throw Error("the input file ",
                    path,
                    " changed while this command was running; give the command a copy that stays");
    }
}

std::map<std::string, std::string>
ListInputsReadBy(const std::function<void()>& job)
{
    g_snapshot.value().readPaths.clear();
    job();
    std::map<std::string, std::string> fingerprints;
    for (const std::string& path : g_snapshot->readPaths)
    {
        fingerprints[path] = FingerprintInputFile(path);
    }
    return fingerprints;
}

} // namespace ns3::cran
