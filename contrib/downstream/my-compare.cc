// SPDX-License-Identifier: MIT

#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-comparison.h"

using namespace ns3;
using namespace ns3::cran;

/// Time sharing: all APs serve the one UE whose weighted channel is strongest.
class StrongestUeController : public BeamformingController
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::StrongestUeController")
                                      .SetParent<BeamformingController>()
                                      .AddConstructor<StrongestUeController>();
        return tid;
    }

    Solution Solve(const Problem& problem) override
    {
        Eigen::Index best = 0;
        const Eigen::VectorXd gains = problem.channel.colwise().squaredNorm();
        gains.cwiseProduct(problem.weight).maxCoeff(&best);
        ComplexMatrix beams = ComplexMatrix::Zero(problem.Streams(), problem.Ues());
        beams.col(best) = problem.channel.col(best).cwiseSign();
        return ScaleToLimits(problem, beams);
    }
};

NS_OBJECT_ENSURE_REGISTERED(StrongestUeController);

int
main(int argc, char** argv)
{
    return CompareControllers(argc, argv, "my-compare");
}
