// SPDX-License-Identifier: MIT

// cran-own-scheduler --scheduler=Mlwdf --traffic=udp --rate=60Mbps

#include "ns3/cran-module.h"

using namespace ns3::cran;

/// Modified largest weighted delay first: a UE counts by its wait over its recent rate.
struct MlwdfScheduler : UeScheduler
{
    double GetWeight(const Candidate& ue) const override
    {
        return (ue.headOfLineDelay.GetSeconds() + 1e-4) / (ue.averageRate + 1e-3);
    }
};

int
main(int argc, char** argv)
{
    ns3::TypeId("ns3::MlwdfScheduler").SetParent<UeScheduler>().AddConstructor<MlwdfScheduler>();
    return CompareControllers(argc, argv, "cran-own-scheduler");
}
