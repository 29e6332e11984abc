// SPDX-License-Identifier: MIT

// A library for LD_PRELOAD. While CRAN_OPEN_LOG names a file, it appends a record to that for each
// regular file that the process opens, also from compiled code, which Python's audit hooks miss:
//
//     FLAGS DEVICE INODE SIZE MTIME_NS ABSOLUTE_PATH, and a zero byte
//
// It uses the C library alone, so that it loads no C++ runtime ahead of an environment's own.

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace
{

int
OpenUnlogged(int directory, const char* path, int flags, mode_t mode)
{
    return int(syscall(SYS_openat, directory, path, flags, mode));
}

void
LogOpen(int directory, const char* path, int flags, int descriptor)
{
    const char* logPath = std::getenv("CRAN_OPEN_LOG");
    struct stat status = {};
    if (logPath == nullptr || descriptor < 0 || fstat(descriptor, &status) != 0 ||
        !S_ISREG(status.st_mode))
    {
        return;
    }
    const int savedError = errno;
    // Links in the path stay, because one that is pointed elsewhere changes the input.
    std::array<char, PATH_MAX> base{};
    if (path[0] != '/')
    {
        std::array<char, 32> link{};
        std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", directory);
        const ssize_t size = readlink(directory == AT_FDCWD ? "/proc/self/cwd" : link.data(),
                                      base.data(),
                                      base.size() - 2);
        base[size > 0 ? size : 0] = '/';
    }
    std::array<char, 2 * PATH_MAX + 128> record{};
    const int size = std::snprintf(record.data(),
                                   record.size(),
                                   "%d %lu %lu %ld %lld %s%s",
                                   flags,
                                   status.st_dev,
                                   status.st_ino,
                                   status.st_size,
                                   status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec,
                                   base.data(),
                                   path);
    if (const int log = OpenUnlogged(AT_FDCWD, logPath, O_WRONLY | O_APPEND | O_CLOEXEC, 0);
        log >= 0)
    {
        // One write is one record, whatever other threads and processes append.
        syscall(SYS_write, log, record.data(), size + 1);
        close(log);
    }
    errno = savedError;
}

int
OpenLogged(int directory, const char* path, int flags, mode_t mode)
{
    static const auto next =
        reinterpret_cast<int (*)(int, const char*, int, ...)>(dlsym(RTLD_NEXT, "openat"));
    const int descriptor = next(directory, path, flags, mode);
    LogOpen(directory, path, flags, descriptor);
    return descriptor;
}

bool
TakesMode(int flags)
{
    return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
}

} // namespace

// The labels give these the C library's names, whose declarations differ between its headers.
extern "C" int InterposeOpen(const char* path, int flags, ...) __asm__("open");
extern "C" int InterposeOpenAt(int directory, const char* path, int flags, ...) __asm__("openat");
extern "C" std::FILE* InterposeFileOpen(const char* path, const char* mode) __asm__("fopen");

int
InterposeOpen(const char* path, int flags, ...)
{
    std::va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = TakesMode(flags) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return OpenLogged(AT_FDCWD, path, flags, mode);
}

int
InterposeOpenAt(int directory, const char* path, int flags, ...)
{
    std::va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = TakesMode(flags) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return OpenLogged(directory, path, flags, mode);
}

std::FILE*
InterposeFileOpen(const char* path, const char* mode)
{
    static const auto next =
        reinterpret_cast<std::FILE* (*)(const char*, const char*)>(dlsym(RTLD_NEXT, "fopen"));
    std::FILE* file = next(path, mode);
    if (file != nullptr)
    {
        LogOpen(AT_FDCWD, path, fcntl(fileno(file), F_GETFL), fileno(file));
    }
    return file;
}

// On a 64-bit system these names mean the same; the last two are those of _FORTIFY_SOURCE.
__asm__(".globl open64, openat64, fopen64, __open_2, __open64_2\n"
        ".set open64, open\n"
        ".set openat64, openat\n"
        ".set fopen64, fopen\n"
        ".set __open_2, open\n"
        ".set __open64_2, open\n");
