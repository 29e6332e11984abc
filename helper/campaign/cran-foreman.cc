// SPDX-License-Identifier: MIT

#include "cran-foreman.h"

#include "ns3/cran-error.h"
#include "ns3/cran-options.h"

#include <array>
#include <csignal>
#include <cstring>
#include <iostream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::cran
{

namespace
{

/// Sends or receives all of a buffer. @return false if the other end has gone
template <typename Transfer>
bool
TransferAll(Transfer transfer, int socket, void* data, std::size_t size)
{
    for (char* next = static_cast<char*>(data); size > 0;)
    {
        const ssize_t count = transfer(socket, next, size, MSG_NOSIGNAL);
        if (count == 0 || (count < 0 && errno != EINTR))
        {
            return false;
        }
        next += std::max<ssize_t>(count, 0);
        size -= std::max<ssize_t>(count, 0);
    }
    return true;
}

std::array<int, 2>
MakeSockets()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    {
        throw Error("cannot reach a new process: ", std::strerror(errno));
    }
    return ends;
}

/// Calls a job, and sends its result or its error message.
void
SendResult(int socket, const std::function<std::string()>& job)
{
    std::string message;
    try
    {
        message = job() + '+';
    }
    catch (const std::exception& error)
    {
        message = Concat(error.what(), '-');
    }
    std::size_t size = message.size();
    TransferAll(send, socket, &size, sizeof size);
    TransferAll(send, socket, message.data(), size);
}

/// @return what SendResult() sent; nothing if the other process has ended
std::optional<std::string>
ReceiveMessage(int socket)
{
    std::size_t size = 0;
    if (!TransferAll(recv, socket, &size, sizeof size))
    {
        return std::nullopt;
    }
    std::string message(size, '\0');
    return TransferAll(recv, socket, message.data(), size) ? std::optional(message) : std::nullopt;
}

/// @return the result in such a message, or throws the error in it
std::string
UnwrapResult(const std::string& message)
{
    std::string text = message.substr(0, message.size() - 1);
    if (message.back() == '-')
    {
        throw Error(text);
    }
    return text;
}

} // namespace

pid_t
ForkTied()
{
    std::cout.flush();
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
    {
        throw Error("cannot start a process: ", std::strerror(errno), "; use fewer --jobs");
    }
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
    {
        std::_Exit(1);
    }
    return child;
}

std::optional<std::string>
AskChild(const std::function<std::string()>& job, std::optional<Watchdog> watchdog)
{
    const std::array<int, 2> ends = MakeSockets();
    const pid_t child = ForkTied();
    if (child == 0)
    {
        SendResult(ends[1], job);
        std::_Exit(0);
    }
    close(ends[1]);
    bool timedOut = false;
    for (pollfd request{ends[0], POLLIN, 0};
         watchdog && !timedOut && poll(&request, 1, Watchdog::POLL_MILLISECONDS) <= 0;)
    {
        timedOut = watchdog->Poll();
    }
    const std::optional<std::string> message = timedOut ? std::nullopt : ReceiveMessage(ends[0]);
    kill(child, SIGKILL);
    close(ends[0]);
    waitpid(child, nullptr, 0);
    return message ? std::optional(UnwrapResult(*message)) : std::nullopt;
}

Foreman::Foreman(const Work& work)
{
    const std::array<int, 2> ends = MakeSockets();
    m_child = ForkTied();
    m_socket = ends.at(m_child == 0 ? 1 : 0);
    close(ends.at(m_child == 0 ? 0 : 1));
    if (m_child == 0)
    {
        std::_Exit(RunProgram("the runs' foreman", [&] {
            for (std::size_t size = 0; TransferAll(recv, m_socket, &size, sizeof size);)
            {
                std::vector<std::size_t> order(size);
                if (TransferAll(recv, m_socket, order.data(), size * sizeof size))
                {
                    SendResult(m_socket, [&] {
                        work(order);
                        return "";
                    });
                }
            }
            return 0;
        }));
    }
}

Foreman::~Foreman()
{
    shutdown(m_socket, SHUT_RDWR);
    close(m_socket);
    waitpid(m_child, nullptr, 0);
}

void
Foreman::Give(const std::vector<std::size_t>& order) const
{
    std::vector<std::size_t> message{order.size()};
    message.insert(message.end(), order.begin(), order.end());
    const std::optional<std::string> reply =
        TransferAll(send, m_socket, message.data(), message.size() * sizeof message[0])
            ? ReceiveMessage(m_socket)
            : std::nullopt;
    if (!reply)
    {
        throw Error("the process that starts the runs has ended; the same command goes on");
    }
    UnwrapResult(*reply);
}

} // namespace ns3::cran
