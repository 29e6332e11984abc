// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAFFIC_SINK_H
#define CRAN_TRAFFIC_SINK_H

#include "ns3/application.h"
#include "ns3/socket.h"
#include "ns3/traced-callback.h"

#include <deque>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// Receives one flow of UDP packets, and times the files that it is told to expect.
class TrafficSink : public Application
{
  public:
    static TypeId GetTypeId();

    /// Expects a file that was sent just now, as a FileSource's File trace reports it.
    void ExpectFile(uint32_t bytes, uint64_t lastUid);

    /// Notes that a packet of the flow was dropped, so that its file will never be whole.
    void NotifyDrop(uint64_t uid);

    /// @return the time since each file was sent that is still under way and has lost no packet
    std::vector<Time> ListPendingAges() const;

    struct Totals
    {
        uint64_t bytes{0};
        uint64_t filesExpected{0};
        uint64_t filesDone{0};     ///< with every packet received
        double transferSeconds{0}; ///< summed over those
    };

    const Totals& GetTotals() const
    {
        return m_totals;
    }

  protected:
    void DoDispose() override;

  private:
    struct File
    {
        Time arrival;
        uint64_t minUid; ///< its packets are made one after another, and lie between these
        uint64_t lastUid;
        uint32_t missingBytes;
        bool lost;
    };

    void StartApplication() override;
    void StopApplication() override;
    void Receive(Ptr<Socket> socket);

    Address m_local;
    Ptr<Socket> m_socket;
    std::deque<File> m_files;
    uint64_t m_nextMinUid{0};
    bool m_nextIsLost{false}; ///< a full queue drops packets before their file is announced
    Totals m_totals;
    TracedCallback<Time> m_fileTrace;
};

} // namespace ns3::cran

#endif // CRAN_TRAFFIC_SINK_H
