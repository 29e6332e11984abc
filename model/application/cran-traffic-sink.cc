// SPDX-License-Identifier: MIT

#include "cran-traffic-sink.h"

#include "ns3/cran-error.h"
#include "ns3/packet.h"
#include "ns3/simulator.h"
#include "ns3/udp-socket-factory.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(TrafficSink);

TypeId
TrafficSink::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::TrafficSink")
            .SetParent<Application>()
            .SetGroupName("Cran")
            .AddConstructor<TrafficSink>()
            .AddAttribute("Local",
                          "The socket address to receive at.",
                          AddressValue(),
                          MakeAddressAccessor(&TrafficSink::m_local),
                          MakeAddressChecker())
            .AddTraceSource("File",
                            "A file has arrived whole, so long after it was sent.",
                            MakeTraceSourceAccessor(&TrafficSink::m_fileTrace),
                            "ns3::Time::TracedCallback");
    return tid;
}

void
TrafficSink::ExpectFile(uint32_t bytes, uint64_t lastUid)
{
    m_files.push_back({Simulator::Now(),
                       std::exchange(m_nextMinUid, lastUid + 1),
                       lastUid,
                       bytes,
                       std::exchange(m_nextIsLost, false)});
    ++m_totals.filesExpected;
}

void
TrafficSink::NotifyDrop(uint64_t uid)
{
    m_nextIsLost = m_nextIsLost || uid >= m_nextMinUid;
    const auto file = std::partition_point(m_files.begin(), m_files.end(), [uid](const File& any) {
        return any.lastUid < uid;
    });
    if (file != m_files.end() && uid >= file->minUid)
    {
        file->lost = true;
    }
}

std::vector<Time>
TrafficSink::ListPendingAges() const
{
    std::vector<Time> ages;
    for (const File& file : m_files)
    {
        if (!file.lost)
        {
            ages.push_back(Simulator::Now() - file.arrival);
        }
    }
    return ages;
}

void
TrafficSink::DoDispose()
{
    m_socket = nullptr;
    Application::DoDispose();
}

void
TrafficSink::StartApplication()
{
    m_socket = Socket::CreateSocket(GetNode(), UdpSocketFactory::GetTypeId());
    if (m_socket->Bind(m_local) != 0)
    {
        throw Error("the port of a traffic sink on node ",
                    GetNode()->GetId(),
                    " is taken, or its Local is no socket address");
    }
    m_socket->SetRecvCallback(MakeCallback(&TrafficSink::Receive, this));
}

void
TrafficSink::StopApplication()
{
    if (m_socket)
    {
        m_socket->Close();
    }
}

void
TrafficSink::Receive(Ptr<Socket> socket)
{
    const Ptr<Packet> packet = socket->Recv();
    m_totals.bytes += packet->GetSize();
    // Packets arrive in order, so a file that a later one overtakes has lost some.
    while (!m_files.empty() && packet->GetUid() > m_files.front().lastUid)
    {
        m_files.pop_front();
    }
    if (!m_files.empty() && (m_files.front().missingBytes -= packet->GetSize()) == 0)
    {
        ++m_totals.filesDone;
        const Time transfer = Simulator::Now() - m_files.front().arrival;
        m_totals.transferSeconds += transfer.GetSeconds();
        m_files.pop_front();
        m_fileTrace(transfer);
    }
}

} // namespace ns3::cran
