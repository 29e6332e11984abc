// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-multivariate.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_compression, CleanSimulator)

double
FindSumRate(const std::string& controller)
{
    Scenario scenario = MakeScenario(controller, 0.05);
    scenario.capacities = {5};
    const ScenarioResult result = RunScenario(scenario);
    BOOST_TEST(IsBalanced(result.packets));
    return result.sumRate;
}

BOOST_AUTO_TEST_CASE(TheGainHoldsWithEveryQuantiserAndInSubbands)
{
    for (const char* quantiser : {"Gaussian", "Uniform", "Bfp", "BfpTruncating"})
    {
        for (const char* subbands : {"1", "4"})
        {
            SetCranDefault("FronthaulLink::Quantiser",
                           Concat("ns3::cran::", quantiser, "Quantiser"));
            SetCranDefault("ChannelModel::Subbands", subbands);
            const double alone = FindSumRate("wmmse");
            BOOST_TEST(FindSumRate("multivariate") > 1.1 * alone, quantiser << ", " << subbands);
            BOOST_TEST(FindSumRate("unrolled-multivariate") > 1.1 * alone);
        }
    }
}

BOOST_AUTO_TEST_CASE(ALateBlockTakesItsShareOfTheCancellationWithIt)
{
    NetworkRig rig(2, 1);
    rig.Fix({1, 1});
    rig.helper.SetController("multivariate");
    rig.helper.SetFronthaulAttribute("Capacity", DoubleValue(2));
    rig.helper.SetNetworkAttribute("TimingAdvance", TimeValue(MilliSeconds(1)));
    const auto network = rig.Install();
    network->GetAp(1)->GetFronthaul()->SetAttribute("Latency", TimeValue(MilliSeconds(2)));
    UeReport heard{};
    Connect<const SlotReport&>(network, "Slot", [&heard](const SlotReport& slot) {
        heard = slot.ues.at(0);
    });
    rig.traffic.Add({TrafficKind::FULL_BUFFER}, rig.ues, rig.addresses);
    RunFor(MilliSeconds(5));

    const Problem problem = MakeProblem(ComplexMatrix::Ones(2, 1), 100, 2);
    const Solution solution = SolveMultivariate(problem, {});
    const auto tolerance = boost::test_tools::tolerance(1e-6);
    BOOST_TEST(ShannonRate(heard.predictedSinr) == Rates(problem, solution)[0], tolerance);
    BOOST_TEST(heard.sinr == std::norm(solution.beams(0, 0)) / (1 + solution.omega[0]), tolerance);
    BOOST_TEST(heard.sinr < heard.predictedSinr / 2);
}

BOOST_AUTO_TEST_SUITE_END()
