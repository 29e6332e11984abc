// SPDX-License-Identifier: MIT

#ifndef CRAN_FILE_H
#define CRAN_FILE_H

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace ns3::cran
{

/// @return the bytes of a file of at most MAX_FILE_BYTES
std::string ReadFile(const std::string& path);

/// What to do where an output file already holds something.
enum class Existing
{
    REFUSE,
    REPLACE
};

/// Throws if the path is a folder or a file that is not empty.
void RequireVacant(const std::string& path);

/// Creates a folder and its parents.
void MakeFolder(const std::string& path);

/**
 * @ingroup cran
 * A file that appears whole or not at all: bytes go to PATH.partial, which Close() renames.
 * Devices and pipes are written directly. Every failure, a full disk included, throws.
 */
class OutputFile
{
  public:
    explicit OutputFile(std::string path, Existing existing = Existing::REFUSE);
    /// Discards the file unless it was closed.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void Write(std::string_view bytes);
    void Close();

  private:
    [[noreturn]] void Fail() const;

    std::string m_path;
    std::string m_partial; ///< empty for a device or pipe, and once renamed
    std::FILE* m_file{nullptr};
};

/**
 * @ingroup cran
 * Remembers which file or directory a path names. If that is deleted, moved or replaced while the
 * guard exists, OutputFile and MakeFolder() throw in this process and its forks, so that nothing is
 * written among the results of whichever process has the path now.
 */
class PathGuard
{
  public:
    /// @param path which must exist @param output what the path stands for, for the error message
    PathGuard(const std::string& path, std::string output);
    ~PathGuard();
    PathGuard(const PathGuard&) = delete;
    PathGuard& operator=(const PathGuard&) = delete;

    /// @return whether the path still names the same file or directory
    bool IsIntact() const;

    /// Throws unless every guard of this process is intact.
    static void RequireAllIntact();

  private:
    std::string m_path;
    std::string m_output;
    int m_descriptor; ///< keeps the inode number from being reused
};

/// @ingroup cran
/// Holds a file or folder against other processes, and guards it. A lock file is made, and removed
/// again.
class FileLock
{
  public:
    /**
     * @param path a folder, or a lock file
     * @param what the output that it stands for, for the error message
     * @param timeoutSeconds how long to wait for another holder; the workers of a process that was
     * just killed take a moment to end
     */
    FileLock(std::string path, const std::string& what, double timeoutSeconds = 0.5);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

  private:
    std::string m_path;
    bool m_folder;
    int m_descriptor{-1};
    std::optional<PathGuard> m_guard;
};

/// A new folder among the system's temporary ones, which is removed with the object.
class ScratchFolder
{
  public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::string& GetPath() const
    {
        return m_path;
    }

  private:
    std::string m_path;
};

/// Writes a whole file through an OutputFile.
void WriteFile(const std::string& path,
               std::string_view bytes,
               Existing existing = Existing::REFUSE);

} // namespace ns3::cran

#endif // CRAN_FILE_H
