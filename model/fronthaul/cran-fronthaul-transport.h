// SPDX-License-Identifier: MIT

#ifndef CRAN_FRONTHAUL_TRANSPORT_H
#define CRAN_FRONTHAUL_TRANSPORT_H

#include "ns3/node.h"
#include "ns3/nstime.h"

#include <functional>

namespace ns3::cran
{

/// @ingroup cran
/// Takes the blocks of one link and direction between the central node and an AP. A subclass
/// overrides Send().
class FronthaulTransport : public Object
{
  public:
    static TypeId GetTypeId();

    /// The two ends of a link, and how to tell it of its blocks.
    struct Ends
    {
        Ptr<Node> from;
        Ptr<Node> to;
        std::function<void(uint64_t block, Time time)> arrived; ///< all of it
        std::function<void(uint64_t block)> lost;               ///< some of it
    };

    /// Called once, as the network starts.
    virtual void Start(const Ends& ends);

    /**
     * @param block its number, counted from 0
     * @param bits its size, which may be infinite
     * @param departure when it is ready to leave; not before now
     */
    virtual void Send(uint64_t block, double bits, Time departure) = 0;

    /// @return the time that the default timing advance allows it, beyond the link's latency
    virtual Time GetAllowance(Time slot) const;

  protected:
    void DoDispose() override;

    Ends m_ends;
};

/// @ingroup cran
/// A block streams through as fast as it radiates, so it never queues and takes only the link's
/// latency.
class IdealTransport : public FronthaulTransport
{
  public:
    static TypeId GetTypeId();
    void Send(uint64_t block, double bits, Time departure) override;
};

} // namespace ns3::cran

#endif // CRAN_FRONTHAUL_TRANSPORT_H
