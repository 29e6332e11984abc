// SPDX-License-Identifier: MIT

// Cell-free massive MIMO in both directions: the textbook's system, with its APs on a grid.

#include "ns3/core-module.h"
#include "ns3/cran-module.h"

using namespace ns3;
using namespace ns3::cran;

int
main(int argc, char** argv)
{
    CommandLine(__FILE__).Parse(argc, argv);
    const NodeContainer central(1);
    const NodeContainer aps(100);
    const NodeContainer ues(40);
    PlaceNodes(aps, LayGrid(100, 1000), 11.5);

    CranHelper cran;
    cran.UseCellFree();
    cran.SetCombiner("lp-mmse");
    const auto addresses = InstallInternet(cran.Install(central.Get(0), aps, ues));
    Traffic traffic(central.Get(0));
    traffic.Add(TrafficSpec(), ues, addresses, Direction::DOWNLINK);
    traffic.Add(TrafficSpec(), ues, addresses, Direction::UPLINK);

    Simulator::Stop(Seconds(0.2));
    Simulator::Run();
    const Service service = cran.GetNetwork()->GetService();
    for (uint32_t ue = 0; ue < 40; ++ue)
    {
        std::cout << "UE " << ue << ", served by " << service.serves.col(ue).count()
                  << " APs: " << traffic.GetTotals(ue).receivedBytes << " bytes down, "
                  << traffic.GetTotals(40 + ue).receivedBytes << " up\n";
    }
    Simulator::Destroy();
}
