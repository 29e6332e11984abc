// SPDX-License-Identifier: MIT

// Lets ns-3's test.py run the Boost.Test suites of the model, each as one test case.

#include "ns3/cran-text.h"
#include "ns3/test.h"

#include <cstdlib>

namespace ns3::cran
{

namespace
{

class BoostSuiteCase : public TestCase
{
  public:
    explicit BoostSuiteCase(const std::string& suite)
        : TestCase(suite)
    {
    }

  private:
    void DoRun() override
    {
        const std::string command = ShellWord(CRAN_TEST_PROGRAM) + " --run_test=" + GetName();
        NS_TEST_EXPECT_MSG_EQ(std::system(command.c_str()), 0, "for the details, run " << command);
    }
};

class CranTestSuite : public TestSuite
{
  public:
    CranTestSuite()
        : TestSuite("cran")
    {
        for (const std::string& suite : Split(CRAN_TEST_SUITES, ','))
        {
            AddTestCase(new BoostSuiteCase(suite));
        }
    }
};

CranTestSuite g_cranTestSuite;

} // namespace

} // namespace ns3::cran
