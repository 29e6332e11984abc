// SPDX-License-Identifier: MIT

#ifndef CRAN_TCP_SOURCE_H
#define CRAN_TCP_SOURCE_H

#include "ns3/application.h"
#include "ns3/socket.h"

namespace ns3::cran
{

/// Sends over TCP, paced or as fast as it can. ns-3's TCP gives up after some minutes without a
/// path, and this application then connects again.
class TcpSource : public Application
{
  public:
    static TypeId GetTypeId();

    /// @param remote the socket address to send to @param bitsPerSecond of payload; 0 for no limit
    /// @param writeBytes the size of each paced write
    TcpSource(const Address& remote, double bitsPerSecond, uint32_t writeBytes);

    /// @return the payload that its sockets have accepted
    uint64_t GetSentBytes() const
    {
        return m_sentBytes;
    }

  protected:
    void DoDispose() override;

  private:
    void StartApplication() override;
    void StopApplication() override;
    void OpenConnection();
    void ReleaseSocket();
    void HandleConnected(Ptr<Socket> socket);
    void HandleFailure(Ptr<Socket> socket);
    void FillBuffer(Ptr<Socket> socket, uint32_t availableBytes);
    void SendPaced();

    /// @return whether the socket had room for one write
    bool TryWrite();

    Address m_remote;
    Time m_interval; ///< between paced writes; zero without pacing
    uint32_t m_writeBytes;
    Ptr<Socket> m_socket;
    EventId m_event; ///< the next paced write or attempt to connect
    uint64_t m_sentBytes{0};
};

} // namespace ns3::cran

#endif // CRAN_TCP_SOURCE_H
