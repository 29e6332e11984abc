// SPDX-License-Identifier: MIT

// Six APs serve six UEs jointly. Nodes without a position are dropped in the paper's 100 m disc.

#include "ns3/applications-module.h"
#include "ns3/core-module.h"
#include "ns3/cran-helper.h"

#include <iostream>

using namespace ns3;
using namespace ns3::cran;

int
main(int argc, char** argv)
{
    std::string traces;
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("traces", "a folder for the traces", traces);
    commandLine.Parse(argc, argv);

    const NodeContainer central(1);
    const NodeContainer aps(6);
    const NodeContainer ues(6);
    CranHelper cran;
    cran.SetController("ns3::cran::WmmseController");
    cran.SetFronthaulAttribute("Capacity", DoubleValue(6));
    const auto addresses = InstallInternet(cran.Install(central.Get(0), aps, ues));
    if (!traces.empty())
    {
        cran.EnableTraces(traces);
    }

    UdpServerHelper(9).Install(ues);
    for (uint32_t ue = 0; ue < ues.GetN(); ++ue)
    {
        UdpClientHelper client(addresses[ue + 1], 9);
        client.SetAttribute("Interval", TimeValue(MilliSeconds(1)));
        client.SetAttribute("MaxPackets", UintegerValue(500));
        client.Install(central);
    }
    Simulator::Stop(Seconds(1));
    Simulator::Run();
    const PacketCounts packets = cran.GetNetwork()->GetCentral()->GetCounts();
    std::cout << packets.rx << " of " << packets.tx << " packets arrived\n";
    Simulator::Destroy();
}
