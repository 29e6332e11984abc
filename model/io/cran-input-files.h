// SPDX-License-Identifier: MIT

#ifndef CRAN_INPUT_FILES_H
#define CRAN_INPUT_FILES_H

#include <functional>
#include <map>
#include <string>

namespace ns3::cran
{

/**
 * While it exists, each input file has one version for this process and its forks: the one that was
 * first seen. A file that is pinned keeps those contents, and any other is rejected once it has
 * changed. Without a snapshot, the functions below read what is on the disk.
 */
class InputSnapshot
{
  public:
    InputSnapshot();
    ~InputSnapshot();
    InputSnapshot(const InputSnapshot&) = delete;
    InputSnapshot& operator=(const InputSnapshot&) = delete;
};

/// @return the contents of an input file
std::string ReadInputFile(const std::string& path);

/// @return the Fingerprint() of those contents
std::string FingerprintInputFile(const std::string& path);

/// Keeps the contents of a regular file in memory for the snapshot's lifetime.
void PinInputFile(const std::string& path);

/// Throws if a file that is not pinned has changed since the snapshot first saw it.
void RequireUnchangedInput(const std::string& path);

/// @return the fingerprint, by path, of each regular file that a job reads with ReadInputFile()
std::map<std::string, std::string> ListInputsReadBy(const std::function<void()>& job);

} // namespace ns3::cran

#endif // CRAN_INPUT_FILES_H
