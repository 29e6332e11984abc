// SPDX-License-Identifier: MIT

#include "cran-file.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>
#include <vector>

namespace ns3::cran
{

namespace fs = std::filesystem;

namespace
{

std::vector<const PathGuard*> g_pathGuards;

/// @return whether a path names the file or directory that a descriptor has open
bool
IsSameFile(const std::string& path, int descriptor)
{
    struct stat named = {};
    struct stat opened = {};
    return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

} // namespace

std::string
ReadFile(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    const auto checkSize = [&path](std::size_t size) {
        if (size > MAX_FILE_BYTES)
        {
            throw Error(path,
                        " is larger than the limit of ",
                        MAX_FILE_BYTES >> 30,
                        " GiB; split it");
        }
    };
    if (file && fs::is_regular_file(path))
    {
        checkSize(fs::file_size(path));
        bytes.reserve(fs::file_size(path));
    }
    for (std::array<char, 1 << 16> chunk{}; file;)
    {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), file.gcount());
        checkSize(bytes.size());
    }
    if (!file.eof())
    {
        throw Error("cannot read ", path, ": ", std::strerror(errno));
    }
    return bytes;
}

void
RequireVacant(const std::string& path)
{
    if (fs::is_directory(path))
    {
        throw Error(path, " is a folder; name a file");
    }
    if (fs::is_regular_file(path) && fs::file_size(path) > 0)
    {
        throw Error(path, " already exists; choose another name or remove it");
    }
}

void
MakeFolder(const std::string& path)
{
    PathGuard::RequireAllIntact();
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
    {
        throw Error("cannot create the folder ", path, ": ", error.message());
    }
}

OutputFile::OutputFile(std::string path, Existing existing)
    : m_path(std::move(path))
{
    PathGuard::RequireAllIntact();
    if (existing == Existing::REFUSE)
    {
        RequireVacant(m_path);
    }
    if (fs::is_regular_file(m_path))
    {
        // Renaming onto a symbolic link would replace the link, and not what it names.
        m_path = fs::canonical(m_path);
    }
    if (!fs::exists(m_path) || fs::is_regular_file(m_path))
    {
        m_partial = m_path + ".partial";
    }
    m_file = std::fopen((m_partial.empty() ? m_path : m_partial).c_str(), "wb");
    if (m_file == nullptr)
    {
        Fail();
    }
}

OutputFile::~OutputFile()
{
    if (m_file != nullptr)
    {
        // In a directory that was replaced, the name is another process's.
        if (!IsSameFile(m_partial, fileno(m_file)))
        {
            m_partial.clear();
        }
        std::fclose(m_file);
    }
    if (!m_partial.empty())
    {
        std::remove(m_partial.c_str());
    }
}

void
OutputFile::Write(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), m_file) != bytes.size())
    {
        Fail();
    }
}

void
OutputFile::Close()
{
    const bool renamed = !m_partial.empty();
    if (std::fflush(m_file) != 0 || (renamed && fsync(fileno(m_file)) != 0))
    {
        Fail();
    }
    PathGuard::RequireAllIntact();
    if (std::fclose(std::exchange(m_file, nullptr)) != 0 ||
        (renamed && std::rename(m_partial.c_str(), m_path.c_str()) != 0))
    {
        Fail();
    }
    m_partial.clear();
}

void
OutputFile::Fail() const
{
    throw Error("cannot write ", m_path, ": ", std::strerror(errno));
}

ScratchFolder::ScratchFolder()
    : m_path(std::filesystem::temp_directory_path() / "cran-XXXXXX")
{
    if (mkdtemp(m_path.data()) == nullptr)
    {
        throw Error("cannot create the temporary folder ", m_path, ": ", std::strerror(errno));
    }
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

void
WriteFile(const std::string& path, std::string_view bytes, Existing existing)
{
    OutputFile file(path, existing);
    file.Write(bytes);
    file.Close();
}

PathGuard::PathGuard(const std::string& path, std::string output)
    : m_path(fs::absolute(path)),
      m_output(std::move(output)),
      m_descriptor(open(m_path.c_str(), O_CLOEXEC | O_PATH))
{
    if (m_descriptor < 0)
    {
        throw Error("cannot open ", path, ": ", std::strerror(errno));
    }
    g_pathGuards.push_back(this);
}

PathGuard::~PathGuard()
{
    g_pathGuards.erase(std::find(g_pathGuards.begin(), g_pathGuards.end(), this));
    close(m_descriptor);
}

bool
PathGuard::IsIntact() const
{
    return IsSameFile(m_path, m_descriptor);
}

void
PathGuard::RequireAllIntact()
{
    for (const PathGuard* guard : g_pathGuards)
    {
        if (!guard->IsIntact())
        {
            throw Error("the output ",
                        guard->m_output,
                        " was deleted, moved or replaced while this command was running, so it "
                        "writes nothing more");
        }
    }
}

FileLock::FileLock(std::string path, const std::string& what, double timeoutSeconds)
    : m_path(std::move(path)),
      m_folder(fs::is_directory(m_path))
{
    constexpr int RETRY_MICROSECONDS = 20000;
    const auto tryCount = int(timeoutSeconds * 1e6 / RETRY_MICROSECONDS);
    for (int tries = 0; tries < tryCount; ++tries, usleep(RETRY_MICROSECONDS))
    {
        PathGuard::RequireAllIntact();
        m_descriptor =
            open(m_path.c_str(), O_CLOEXEC | (m_folder ? O_RDONLY : O_RDWR | O_CREAT), 0666);
        if (m_descriptor < 0)
        {
            throw Error("cannot write ", what, ": ", std::strerror(errno));
        }
        // Its last holder may have removed the file since it was opened.
        if ((flock(m_descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            IsSameFile(m_path, m_descriptor))
        {
            m_guard.emplace(m_path, what);
            return;
        }
        close(m_descriptor);
    }
    throw Error("another process is writing to ",
                what,
                "; wait for it, or choose another --output");
}

FileLock::~FileLock()
{
    if (!m_folder && IsSameFile(m_path, m_descriptor))
    {
        unlink(m_path.c_str());
    }
    close(m_descriptor);
}

} // namespace ns3::cran
