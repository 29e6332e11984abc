// SPDX-License-Identifier: MIT

// A controller of your own, compared with the others:
//   cran-own-controller --controllers=wmmse,mrt,PhaseOnly

#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-comparison.h"

using namespace ns3;
using namespace ns3::cran;

/// Equal-gain transmission: every AP matches the phase of each link and ignores its strength.
class PhaseOnlyController : public BeamformingController
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::PhaseOnlyController")
                                      .SetParent<BeamformingController>()
                                      .AddConstructor<PhaseOnlyController>();
        return tid;
    }

    Solution Solve(const Problem& problem) override
    {
        return ScaleToLimits(problem, problem.channel.cwiseSign());
    }
};

NS_OBJECT_ENSURE_REGISTERED(PhaseOnlyController);

int
main(int argc, char** argv)
{
    return CompareControllers(argc, argv, "cran-own-controller");
}
