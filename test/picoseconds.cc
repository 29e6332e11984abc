// SPDX-License-Identifier: MIT

// A process has one resolution of time, so this test is a program of its own.

#include "ns3/cran-module.h"
#include "ns3/simulator.h"

using namespace ns3;
using namespace ns3::cran;

int
main()
{
    Time::SetResolution(Time::PS);
    const NodeContainer central(1);
    const NodeContainer ues(2);
    CranHelper cran;
    cran.SetChannelModel("tr38901");
    const auto addresses = InstallInternet(cran.Install(central.Get(0), NodeContainer(2), ues));
    Traffic traffic(central.Get(0));
    traffic.Add({TrafficKind::UDP, 0.96e6}, ues.Get(0), addresses[1]);
    traffic.Add({TrafficKind::FTP, 1, 1200, 500000000}, ues.Get(1), addresses[2]);
    Simulator::Run();
    const bool right = traffic.GetTotals(0).receivedBytes == 120000;
    Simulator::Destroy();
    return right ? 0 : 1;
}
