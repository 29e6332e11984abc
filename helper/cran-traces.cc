// SPDX-License-Identifier: MIT

#include "cran-traces.h"

#include "ns3/cran-central-net-device.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-ue-net-device.h"
#include "ns3/cran-units.h"
#include "ns3/pcap-file-wrapper.h"
#include "ns3/simulator.h"
#include "ns3/trace-helper.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

Decimal
TraceTime(const Time& time)
{
    return {time.GetNanoSeconds(), 9};
}

Decimal
TraceDb(double ratio)
{
    return Rounded(std::max(ToDb(ratio), -300.0), 3);
}

/// @return the value to six digits
Decimal
TracePower(double milliwatts)
{
    return Rounded(std::min(milliwatts, 1e18),
                   int(std::clamp(5 - std::floor(std::log10(milliwatts)), 0.0, 15.0)));
}

struct TraceFiles
{
    explicit TraceFiles(const std::string& folder)
        : packets(folder + "/packets.csv", "time_s,event,ue,uid,bytes,delay_ms,reason"),
          slots(folder + "/slots.csv",
                "time_s,cluster,ue,weight,predicted_sinr_db,sinr_db,rate,bytes,mcs,attempt,decoded,"
                "direction,radiated_mw"),
          fronthaul(folder + "/fronthaul.csv", "time_s,ap,bits,utilisation,outcome,direction"),
          handovers(folder + "/handovers.csv", "time_s,ue,from_ap,to_ap")
    {
    }

    template <typename Delay>
    void AddPacket(const char* event,
                   const Packet& packet,
                   uint32_t ue,
                   Delay delay,
                   const char* reason)
    {
        packets.Row(TraceTime(Simulator::Now()),
                    event,
                    ue == CranNetDevice::NO_UE ? -1 : int64_t(ue),
                    packet.GetUid(),
                    packet.GetSize(),
                    delay,
                    reason);
    }

    void AddSlot(const SlotReport& report)
    {
        for (const UeReport& ue : report.ues)
        {
            slots.Row(TraceTime(report.start),
                      ue.cluster,
                      ue.ue,
                      ue.weight,
                      TraceDb(ue.predictedSinr),
                      TraceDb(ue.sinr),
                      Rounded(ShannonRate(ue.sinr), 6),
                      ue.bytes,
                      ue.mcs,
                      ue.attempt,
                      ue.decoded,
                      ToString(report.direction),
                      TracePower(ue.milliwatts));
        }
    }

    TableWriter packets;
    TableWriter slots;
    TableWriter fronthaul;
    TableWriter handovers;
};

void
CloseTraces(const std::shared_ptr<TraceFiles>& files)
{
    for (TableWriter* table :
         {&files->packets, &files->slots, &files->fronthaul, &files->handovers})
    {
        table->Close();
    }
}

void
ClosePcap(Ptr<PcapFileWrapper> file, const std::string& path)
{
    file->Close();
    if (file->Fail() || std::rename((path + ".partial").c_str(), path.c_str()) != 0)
    {
        throw Error("cannot write ", path, "; is the disk full?");
    }
}

} // namespace

void
WriteTraces(Ptr<RadioNetwork> network, const std::string& folder)
{
    using PacketPtr = Ptr<const Packet>;
    MakeFolder(folder);
    const auto files = std::make_shared<TraceFiles>(folder);
    Simulator::ScheduleDestroy(&CloseTraces, files);
    for (std::size_t n = 0; n < network->GetNDevices(); ++n)
    {
        const bool central = n == 0;
        const Ptr<NetDevice> device = network->GetDevice(n);
        Connect<PacketPtr, uint32_t, DropReason>(
            device,
            "Drop",
            [files, central](PacketPtr packet, uint32_t ue, DropReason reason) {
                files->AddPacket(central ? "drop" : "uplink-drop",
                                 *packet,
                                 ue,
                                 "",
                                 ToString(reason));
            });
        // Of the pipe, only the drops are of interest.
        if (central || network->HasRadioUplink())
        {
            Connect<PacketPtr, uint32_t>(
                device,
                "Tx",
                [files, central](PacketPtr packet, uint32_t ue) {
                    files->AddPacket(central ? "tx" : "uplink-tx", *packet, ue, "", "");
                });
        }
        if (!central || network->HasRadioUplink())
        {
            Connect<PacketPtr, uint32_t, Time>(
                device,
                "Rx",
                [files, central](PacketPtr packet, uint32_t ue, const Time& delay) {
                    files->AddPacket(central ? "uplink-rx" : "rx",
                                     *packet,
                                     ue,
                                     Decimal{delay.GetNanoSeconds(), 6},
                                     "");
                });
        }
    }
    Connect<const SlotReport&>(network, "Slot", [files](const SlotReport& report) {
        files->AddSlot(report);
    });
    for (uint32_t ap = 0; ap < network->CountAps(); ++ap)
    {
        Connect<const FronthaulBlock&>(
            network->GetAp(ap)->GetFronthaul(),
            "Block",
            [files, ap](const FronthaulBlock& block) {
                constexpr std::array<const char*, 3> OUTCOMES{"delivered", "late", "lost"};
                files->fronthaul.Row(TraceTime(block.radiation),
                                     ap,
                                     Rounded(block.bits, 0),
                                     Rounded(block.utilisation, 4),
                                     OUTCOMES.at(block.outcome),
                                     ToString(block.direction));
            });
    }
    Connect<uint32_t, uint32_t, uint32_t>(
        network->GetHandoverManager(),
        "Handover",
        [files](uint32_t ue, uint32_t from, uint32_t to) {
            files->handovers.Row(TraceTime(Simulator::Now()), ue, from, to);
        });
}

void
WritePcap(Ptr<RadioNetwork> network, const std::string& folder)
{
    MakeFolder(folder);
    for (std::size_t n = 0; n < network->GetNDevices(); ++n)
    {
        const std::string path =
            folder + (n == 0 ? "/central.pcap" : Concat("/ue", n - 1, ".pcap"));
        RequireVacant(path);
        const auto file = CreateObject<PcapFileWrapper>();
        file->Open(path + ".partial", std::ios::out);
        if (file->Fail())
        {
            throw Error("cannot write ", path, ": ", std::strerror(errno));
        }
        file->Init(PcapHelper::DLT_RAW);
        Connect<Ptr<const Packet>>(
            network->GetDevice(n),
            "Sniffer",
            [file](Ptr<const Packet> packet) { file->Write(Simulator::Now(), packet); });
        Simulator::ScheduleDestroy(&ClosePcap, file, path);
    }
}

} // namespace ns3::cran
