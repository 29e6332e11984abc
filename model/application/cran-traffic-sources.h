// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAFFIC_SOURCES_H
#define CRAN_TRAFFIC_SOURCES_H

#include "ns3/application.h"
#include "ns3/cran-direction.h"
#include "ns3/data-rate.h"
#include "ns3/random-variable-stream.h"
#include "ns3/socket.h"
#include "ns3/traced-callback.h"

namespace ns3::cran
{

class UeNetDevice;

/// @ingroup cran
/// Sends UDP packets to one address. A subclass says when.
class TrafficSource : public Application
{
  public:
    static TypeId GetTypeId();
    TrafficSource();

    /// @return 1, the number of streams taken
    int64_t AssignStream(int64_t stream);

    /// @return the payload that it has sent
    uint64_t CountBytes() const
    {
        return m_sentBytes;
    }

  protected:
    void DoInitialize() override;
    void DoDispose() override;

    /// @return the time from its start until it first sends
    virtual Time GetFirstWait() = 0;

    /// Sends what is due. @return the time until more is
    virtual Time SendDue() = 0;

    /// @return the packet's uid
    uint64_t SendPacket(uint32_t bytes);

    Ptr<UniformRandomVariable> m_random;
    uint32_t m_packetBytes{0};

  private:
    void StartApplication() override;
    void StopApplication() override;
    void Wait(Time wait);
    void Send();

    Address m_remote;
    Ptr<Socket> m_socket;
    EventId m_event;
    Time m_end;
    uint64_t m_sentBytes{0};
};

/// @ingroup cran
/// Evenly spaced packets, from a random phase.
class PacedSource : public TrafficSource
{
  public:
    static TypeId GetTypeId();

  protected:
    Time GetFirstWait() override;
    Time SendDue() override;

  private:
    double m_bitsPerSecond{0};
};

/// @ingroup cran
/// Poisson arrivals of files, each sent as one burst of packets.
class FileSource : public TrafficSource
{
  public:
    static TypeId GetTypeId();
    using FileCallback = void (*)(uint32_t bytes, uint64_t lastUid);

  protected:
    Time GetFirstWait() override;
    Time SendDue() override;

  private:
    double m_bitsPerSecond{0};
    uint32_t m_fileBytes{0};
    TracedCallback<uint32_t, uint64_t> m_fileTrace;
};

/// @ingroup cran
/// Keeps a UE's queue from ever running dry, and never overflows it.
class FullBufferSource : public TrafficSource
{
  public:
    static TypeId GetTypeId();
    FullBufferSource();
    ~FullBufferSource() override;

    /// Names the UE whose queue it watches: that at the Remote address, or in the uplink its own.
    void SetUe(Ptr<UeNetDevice> ue, Direction direction = Direction::DOWNLINK);

  protected:
    void DoDispose() override;
    Time GetFirstWait() override;
    Time SendDue() override;

  private:
    Ptr<UeNetDevice> m_ue;
    Direction m_direction{Direction::DOWNLINK};
    uint64_t m_level{0};  ///< the backlog that it keeps
    uint64_t m_filled{0}; ///< the backlog after it was last filled
};

} // namespace ns3::cran

#endif // CRAN_TRAFFIC_SOURCES_H
