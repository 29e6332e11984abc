// SPDX-License-Identifier: MIT

#include "cran-tcp-source.h"

#include "ns3/cran-error.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/packet.h"
#include "ns3/simulator.h"
#include "ns3/tcp-socket-factory.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cran
{

TypeId
TcpSource::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::TcpSource").SetParent<Application>().SetGroupName("Cran");
    return tid;
}

TcpSource::TcpSource(const Address& remote, double bitsPerSecond, uint32_t writeBytes)
    : m_remote(remote),
      m_interval(bitsPerSecond > 0 ? Max(TimeStep(1), Seconds(8.0 * writeBytes / bitsPerSecond))
                                   : Time()),
      m_writeBytes(writeBytes)
{
}

void
TcpSource::DoDispose()
{
    ReleaseSocket();
    Application::DoDispose();
}

void
TcpSource::StartApplication()
{
    OpenConnection();
}

void
TcpSource::StopApplication()
{
    m_event.Cancel();
    const Ptr<Socket> socket = m_socket;
    ReleaseSocket();
    if (socket)
    {
        socket->Close();
    }
}

void
TcpSource::OpenConnection()
{
    ReleaseSocket();
    m_socket = Socket::CreateSocket(GetNode(), TcpSocketFactory::GetTypeId());
    if (m_interval.IsZero())
    {
        // A write that is larger than the room in the buffer waits, so it must be a small part.
        UintegerValue bufferBytes;
        m_socket->GetAttribute("SndBufSize", bufferBytes);
        m_writeBytes = uint32_t(std::clamp<uint64_t>(bufferBytes.Get() / 16, 1, 1 << 16));
    }
    m_socket->SetConnectCallback(MakeCallback(&TcpSource::HandleConnected, this),
                                 MakeCallback(&TcpSource::HandleFailure, this));
    m_socket->SetCloseCallbacks({}, MakeCallback(&TcpSource::HandleFailure, this));
    const int bound =
        Inet6SocketAddress::IsMatchingType(m_remote) ? m_socket->Bind6() : m_socket->Bind();
    if (bound != 0 || m_socket->Connect(m_remote) != 0)
    {
        throw Error("the TCP flow from node ",
                    GetNode()->GetId(),
                    " has no route to its address, or no free port");
    }
    m_socket->ShutdownRecv();
}

void
TcpSource::ReleaseSocket()
{
    if (m_socket)
    {
        m_socket->SetConnectCallback({}, {});
        m_socket->SetCloseCallbacks({}, {});
        m_socket->SetSendCallback({});
        m_socket = nullptr;
    }
}

void
TcpSource::HandleConnected(Ptr<Socket> socket)
{
    if (m_interval.IsZero())
    {
        socket->SetSendCallback(MakeCallback(&TcpSource::FillBuffer, this));
        FillBuffer(socket, socket->GetTxAvailable());
    }
    else
    {
        m_event = Simulator::Schedule(m_interval, &TcpSource::SendPaced, this);
    }
}

void
TcpSource::HandleFailure(Ptr<Socket> /*socket*/)
{
    // The pause keeps a peer that resets every connection from filling the event queue.
    m_event.Cancel();
    m_event = Simulator::Schedule(MilliSeconds(100), &TcpSource::OpenConnection, this);
}

void
TcpSource::FillBuffer(Ptr<Socket> /*socket*/, uint32_t /*availableBytes*/)
{
    while (TryWrite())
    {
    }
}

void
TcpSource::SendPaced()
{
    TryWrite();
    m_event = Simulator::Schedule(m_interval, &TcpSource::SendPaced, this);
}

bool
TcpSource::TryWrite()
{
    const bool accepted = m_socket->GetTxAvailable() >= m_writeBytes &&
                          m_socket->Send(Create<Packet>(m_writeBytes)) >= 0;
    m_sentBytes += accepted ? m_writeBytes : 0;
    return accepted;
}

} // namespace ns3::cran
