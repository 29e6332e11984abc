// SPDX-License-Identifier: MIT

#ifndef CRAN_SUPPORT_H
#define CRAN_SUPPORT_H

#include "ns3/cran-error.h"
#include "ns3/cran-problem.h"
#include "ns3/cran-random.h"

#include <boost/test/unit_test.hpp>
#include <functional>

/// Checks that an expression is refused with a message that holds some words.
#define CHECK_REFUSED(expression, words)                                                           \
    BOOST_CHECK_MESSAGE(::ns3::cran::Contains(::ns3::cran::Refusal([&] { expression; }), words),   \
                        #expression " said: " << ::ns3::cran::LastRefusal())

namespace ns3::cran
{

bool Contains(const std::string& text, const std::string& words);

/// @return the message of the Error that a job throws; empty if it throws none
std::string Refusal(const std::function<void()>& job);
const std::string& LastRefusal();

/// A folder that is removed with the object.
class TestFolder
{
  public:
    TestFolder();
    ~TestFolder();
    TestFolder(const TestFolder&) = delete;
    TestFolder& operator=(const TestFolder&) = delete;

    std::string operator/(const std::string& name) const;
    /// @return the path of a new file with this text
    std::string Put(const std::string& name, const std::string& text) const;

    struct Outcome
    {
        std::string out;
        std::string err;
    };

    /// Runs a shell command in the directory, with the module's programs on the path. The test ends
    /// unless every part of the command has exit status 0.
    Outcome Run(const std::string& command) const;

    /// As Run(), for a command that must have exit status 1.
    Outcome RunFailing(const std::string& command) const;

  private:
    Outcome RunWithStatus(const std::string& command, int expectedStatus) const;

    std::string m_path;
};

/// @return a table's column; NaN for empty cells
std::vector<double> ReadColumn(const std::string& path, const std::string& column);

/// @return a column of the runs of a comparison with one run at each point, whose results stay in
/// the directory o
std::vector<double> CompareColumn(const TestFolder& folder,
                                  const std::string& options,
                                  const std::string& column = "goodput_mbps");

/// @return a one-ring problem with random weights, powers and capacities
Problem DrawUnequalProblem(int streams, int ues, KeyedRandom& random);

/// @return a problem of any size, units and degeneracy
Problem DrawHostileProblem(int streams, int ues, KeyedRandom& random);

/// Groups a problem's ports into APs, which may share their power, and if asked draws a mask.
void DrawApsAndMask(Problem& problem, bool masked, KeyedRandom& random);

double WeightedSumRate(const Problem& problem, const Solution& solution);

} // namespace ns3::cran

#endif // CRAN_SUPPORT_H
