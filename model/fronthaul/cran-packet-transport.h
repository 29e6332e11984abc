// SPDX-License-Identifier: MIT

#ifndef CRAN_PACKET_TRANSPORT_H
#define CRAN_PACKET_TRANSPORT_H

#include "cran-fronthaul-transport.h"

#include "ns3/socket.h"

#include <map>

namespace ns3::cran
{

/**
 * @ingroup cran
 * Sends each block as a burst of UDP packets to the first IP address of the far node that has a
 * route, over whatever links and routes lead there. A block has arrived when all its packets have.
 * It is lost once a later packet has overtaken one that is missing.
 */
class PacketTransport : public FronthaulTransport
{
  public:
    static TypeId GetTypeId();
    void Start(const Ends& ends) override;
    void Send(uint64_t block, double bits, Time departure) override;
    Time GetAllowance(Time slot) const override;

    /// @return the bits that a block of so many takes on an Ethernet link under IPv4
    double CountWireBits(double bits) const;

  protected:
    void DoDispose() override;

  private:
    void SendPackets(uint64_t block, uint64_t bytes);
    void Receive(Ptr<Socket> socket);

    uint32_t m_payloadBytes{0};
    Ptr<Socket> m_sender;
    Ptr<Socket> m_receiver;
    std::map<uint64_t, uint32_t>
        m_missing;           ///< the packets still to come of each block that has begun to
    uint64_t m_nextBlock{0}; ///< the first of which no packet has come
};

} // namespace ns3::cran

#endif // CRAN_PACKET_TRANSPORT_H
