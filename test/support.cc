// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/cran-file.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-table-reader.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <filesystem>
#include <sys/wait.h>

namespace ns3::cran
{

namespace
{

std::string g_lastRefusal;

} // namespace

bool
Contains(const std::string& text, const std::string& words)
{
    return text.find(words) != std::string::npos;
}

std::string
Refusal(const std::function<void()>& job)
{
    g_lastRefusal.clear();
    try
    {
        job();
    }
    catch (const Error& error)
    {
        g_lastRefusal = error.what();
    }
    return g_lastRefusal;
}

const std::string&
LastRefusal()
{
    return g_lastRefusal;
}

TestFolder::TestFolder()
    : m_path(std::filesystem::temp_directory_path() / "cran-test-XXXXXX")
{
    BOOST_REQUIRE(mkdtemp(m_path.data()) != nullptr);
}

TestFolder::~TestFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::string
TestFolder::operator/(const std::string& name) const
{
    return m_path + "/" + name;
}

std::string
TestFolder::Put(const std::string& name, const std::string& text) const
{
    MakeFolder(std::filesystem::path(*this / name).parent_path());
    WriteFile(*this / name, text, Existing::REPLACE);
    return *this / name;
}

TestFolder::Outcome
TestFolder::RunWithStatus(const std::string& command, int expectedStatus) const
{
    const std::string script = Concat("cd ",
                                      ShellWord(m_path),
                                      "; PATH=",
                                      ShellWord(CRAN_BIN),
                                      ":$PATH; exec >.out 2>.err; ",
                                      command);
    const int status = std::system(("bash -e -o pipefail -c " + ShellWord(script)).c_str());
    Outcome outcome{ReadFile(*this / ".out"), ReadFile(*this / ".err")};
    BOOST_TEST_REQUIRE((WIFEXITED(status) && WEXITSTATUS(status) == expectedStatus),
                       command << " had exit status " << WEXITSTATUS(status) << "; expected "
                               << expectedStatus << "\n"
                               << outcome.out << outcome.err);
    return outcome;
}

TestFolder::Outcome
TestFolder::Run(const std::string& command) const
{
    return RunWithStatus(command, 0);
}

TestFolder::Outcome
TestFolder::RunFailing(const std::string& command) const
{
    // A program that stops on an error does not free its simulation.
    return RunWithStatus("export ASAN_OPTIONS=detect_leaks=0; " + command, 1);
}

std::vector<double>
ReadColumn(const std::string& path, const std::string& column)
{
    const std::string text = ReadFile(path);
    TableReader table(path, text, {{column}});
    const std::size_t position = table.GetColumn(column);
    std::vector<double> values;
    while (table.Next())
    {
        values.push_back(table.FindNumber(position).value_or(NOT_A_NUMBER));
    }
    return values;
}

std::vector<double>
CompareColumn(const TestFolder& folder, const std::string& options, const std::string& column)
{
    folder.Run("rm -rf o; cran-compare --output=o --runs=1 " + options);
    return ReadColumn(folder / "o/runs.csv", column);
}

Problem
DrawUnequalProblem(int streams, int ues, KeyedRandom& random)
{
    const double power = FromDb(random.Uniform(0, 30));
    Problem problem = MakeProblem(OneRing().Drop(streams, ues, random), power, 1);
    for (int i = 0; i < streams; ++i)
    {
        problem.power[i] *= random.Uniform(0.5, 2);
        problem.sqnr[i] = GaussianSqnr(random.Uniform(2, 10));
    }
    for (int k = 0; k < ues; ++k)
    {
        problem.weight[k] = random.Uniform(0.1, 2);
    }
    return problem;
}

Problem
DrawHostileProblem(int streams, int ues, KeyedRandom& random)
{
    Problem problem = DrawUnequalProblem(streams, ues, random);
    const double often = random.Uniform(0, 0.4);
    const auto decades = [&random](double count) {
        return std::pow(10, random.Uniform(-count, count));
    };
    problem.channel *= random.Chance(0.5) ? decades(random.Chance(0.8) ? 8 : 60) : 1;
    problem.power *= random.Chance(0.5) ? decades(14) : 1;
    for (int i = 0; i < streams; ++i)
    {
        const std::array<double, 4> extremes{0, INF, 1e-12, 1e200};
        problem.sqnr[i] =
            random.Chance(often) ? extremes.at(random.Integer(0, 3)) : problem.sqnr[i];
        problem.power[i] *= random.Chance(often / 2) ? 0 : 1;
        problem.channel.row(i) *= random.Chance(often) ? decades(6) * random.Integer(0, 1) : 1;
    }
    if (random.Chance(0.15))
    {
        problem.sqnr.setConstant(INF);
    }
    for (int k = 0; k < ues; ++k)
    {
        if (k > 0 && random.Chance(often))
        {
            problem.channel.col(k) = problem.channel.col(k - 1) * (1 + 1e-9 * random.Integer(0, 1));
        }
        problem.channel.col(k) *= random.Chance(often) ? decades(6) * random.Integer(0, 1) : 1;
        problem.weight[k] *= random.Chance(often) ? decades(12) * random.Integer(0, 1) : 1;
    }
    return problem;
}

void
DrawApsAndMask(Problem& problem, bool masked, KeyedRandom& random)
{
    problem.powerByAp = random.Chance(0.7);
    problem.aps.assign(1, 0);
    while (int(problem.aps.size()) < problem.Streams())
    {
        problem.aps.push_back(problem.aps.back() + (random.Chance(0.4) ? 1 : 0));
    }
    problem.serves.resize(masked ? problem.Streams() : 0, masked ? problem.Ues() : 0);
    const bool byPort = random.Chance(0.2);
    for (int i = 0; i < problem.serves.rows(); ++i)
    {
        for (int k = 0; k < problem.Ues(); ++k)
        {
            const bool follows = !byPort && i > 0 && problem.aps[i] == problem.aps[i - 1];
            problem.serves(i, k) = follows ? problem.serves(i - 1, k) : random.Chance(0.6);
        }
    }
}

double
WeightedSumRate(const Problem& problem, const Solution& solution)
{
    return Rates(problem, solution).dot(problem.weight);
}

} // namespace ns3::cran
