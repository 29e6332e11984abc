// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-comparison.h"
#include "ns3/cran-file.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_controller, CleanSimulator)

BOOST_AUTO_TEST_CASE(EveryControllerIsFeasibleOnAnyProblem)
{
    for (const char* name : {"mrt",
                             "rzf",
                             "wmmse",
                             "wmmse[Restarts=3]",
                             "p-mmse",
                             "max-min",
                             "lp-mmse",
                             "mr",
                             "dilearn",
                             "learned",
                             "unrolled",
                             "unrolled[RefineSteps=5]",
                             "multivariate",
                             "unrolled-multivariate",
                             "unrolled-multivariate[RefineSteps=5]"})
    {
        const auto controller =
            ReadFactory(name, BeamformingController::Find).Create<BeamformingController>();
        const bool fixed = controller->Prepare(6, 6) == 6;
        for (uint64_t seed = 0; seed < 1000; ++seed)
        {
            KeyedRandom random{seed};
            const int streams = fixed ? 6 : random.Integer(1, 18);
            Problem problem =
                DrawHostileProblem(streams, random.Integer(1, fixed ? 6 : 18), random);
            problem.ues.resize(problem.Ues());
            if (seed % 3 == 1)
            {
                DrawApsAndMask(problem, controller->HonoursMask() && seed % 2 == 0, random);
            }
            Solution solution;
            // The second call meets the warm start.
            for (int call = 0; call < 2; ++call)
            {
                BOOST_TEST_REQUIRE(Refusal([&] { solution = controller->SolveChecked(problem); }) ==
                                       "",
                                   name << ", seed " << seed << ": " << LastRefusal());
            }
            const double rate = WeightedSumRate(problem, solution);
            BOOST_TEST_REQUIRE(std::isfinite(rate), name << ", seed " << seed);
            // Silence is feasible too, so check that something is sent wherever the matched filter
            // does.
            const bool reachable =
                WeightedSumRate(problem, ScaleToLimits(problem, problem.channel)) >
                1e-3 * problem.weight.maxCoeff();
            BOOST_TEST_REQUIRE((rate > 0 || !reachable), name << " is silent, seed " << seed);
        }
    }
}

class GreedyController : public BeamformingController
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("test::GreedyController")
                                      .SetParent<BeamformingController>()
                                      .AddConstructor<GreedyController>();
        return tid;
    }

    Solution Solve(const Problem& problem) override
    {
        return WithQuantisation(problem,
                                ComplexMatrix::Constant(problem.Streams(), problem.Ues(), 100));
    }
};

BOOST_AUTO_TEST_CASE(AnInfeasibleAnswerStopsTheRunByName)
{
    NetworkRig rig(2, 2);
    rig.helper.SetController(GreedyController::GetTypeId().GetName());
    rig.Install();

    // Called directly, because an exception that leaves an ns-3 event leaks that event.
    Problem problem = MakeProblem(ComplexMatrix::Ones(2, 2), 10, 4);
    CHECK_REFUSED(rig.helper.GetNetwork()->GetCluster(0)->Decide({problem}),
                  "test::GreedyController is infeasible: stream 0 breaks its power limit (6b)");
    CHECK_REFUSED(BeamformingController::Find("wmse"),
                  "unknown controller 'wmse'; use dilearn, greedy, learned, lp-mmse, max-min, mr, "
                  "mrt, multivariate, p-mmse, rzf, unrolled, unrolled-multivariate, wmmse");
    CHECK_REFUSED(BeamformingController::Find("ns3::Node"), "unknown controller");
}

BOOST_AUTO_TEST_CASE(ItFailsThatRunOfACampaignAlone)
{
    const TestFolder folder;
    std::array<std::string, 5> words{"test",
                                     "--controllers=mrt," + GreedyController::GetTypeId().GetName(),
                                     "--runs=1",
                                     "--duration=5ms",
                                     "--output=" + folder / "o"};
    std::array<char*, 5> arguments{};
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) {
        return word.data();
    });
    const pid_t child = fork();
    if (child == 0)
    {
        std::_Exit(std::freopen((folder / "err").c_str(), "w", stderr) == nullptr ||
                           std::setvbuf(stderr, nullptr, _IONBF, 0) != 0
                       ? 2
                       : CompareControllers(5, arguments.data()));
    }
    int status = 0;
    waitpid(child, &status, 0);
    BOOST_TEST(WEXITSTATUS(status) == 1);
    BOOST_TEST(Contains(ReadFile(folder / "err"), "test::GreedyController is infeasible"));
    BOOST_TEST(ReadColumn(folder / "o/runs.csv", "run").size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
