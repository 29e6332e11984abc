// SPDX-License-Identifier: MIT

// Plans the tilts of a three-sector network at 80 km, then sends to 20 aircraft at cruise speed.

#include "ns3/a2g-scenario-helper.h"
#include "ns3/core-module.h"
#include "ns3/cran-traffic.h"

#include <iostream>

using namespace ns3;
using namespace ns3::cran;

int
main(int argc, char** argv)
{
    CommandLine(__FILE__).Parse(argc, argv);
    A2gScenarioHelper a2g;
    a2g.SetSectors(3);
    a2g.FixIsd(80e3);
    a2g.GetRequest().geometries = 300; // a small data set is enough to start the search
    const A2gPlan plan = a2g.Plan();
    std::cout << "Tilt " << plan.config.tiltsDeg[0] << " degrees, median "
              << plan.verifiedMbps.value() << " Mbit/s\n";

    const NodeContainer aircraft(20);
    const A2gNetwork network = a2g.Install(plan, aircraft);
    TrafficSpec flow{TrafficKind::UDP, 100e3};
    flow.stop = Seconds(30);
    Traffic traffic(network.central);
    traffic.Add(flow, aircraft, InstallInternet(network.devices));
    Simulator::Run();
    const PacketCounts packets = network.radio->GetCentral()->GetCounts();
    std::cout << packets.rx << " of " << packets.tx << " packets arrived\n";
    Simulator::Destroy();
}
