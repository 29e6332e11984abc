// SPDX-License-Identifier: MIT

#ifndef CRAN_PYTHON_CONTROLLER_H
#define CRAN_PYTHON_CONTROLLER_H

#include "cran-python-views.h"

#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-stream-key.h"

namespace ns3::cran
{

/// Passes each decision to a cran.Controller.
class PythonController : public BeamformingController
{
  public:
    static TypeId GetTypeId();

    /**
     * Makes a name known to --controllers. The user's code runs in the processes of runs alone;
     * where a campaign checks its settings, a matched filter stands in.
     * @param name of the new TypeId
     * @param make takes a seed, and returns the cran.Controller of one cluster
     * @param fingerprint of its source
     */
    static void Register(const std::string& name, py::function make, std::string fingerprint);

    /// Gives it its cran.Controller, outside any campaign. Exceptions then stay Python's.
    void Attach(const py::object& controller);

    int Prepare(int streams, int ues) override;
    Solution Solve(const Problem& problem) override;
    std::vector<Solution> SolveBatch(const std::vector<Problem>& problems) override;
    void HearOutcome(const SlotReport& outcome) override;
    bool IsRepeatable() const override;
    bool HonoursMask() const override;
    UeChoice GetUeChoice() const override;
    int64_t AssignStreams(int64_t stream) override;
    std::string GetFingerprint() const override;

  private:
    /// Calls a function; in a run, an exception becomes an Error with its traceback.
    template <typename... Arguments>
    py::object Call(const py::object& function, const Arguments&... arguments) const;

    /// @return the answers of a method to some problems
    std::vector<Solution> Ask(const py::object& method,
                              const Problem* problems,
                              std::size_t count,
                              bool batch);

    py::object m_controller;
    py::object m_solve;
    py::object m_solveBatch;  ///< null unless the controller has its own
    py::object m_hearOutcome; ///< likewise
    py::object m_problem;     ///< filled again, unless Python still holds it
    ProblemView* m_view{nullptr};
    bool m_repeatable{false};
    bool m_honoursMask{true};
    UeChoice m_choice{UeChoice::WEIGHTED};
    StreamKey m_key;
};

} // namespace ns3::cran

#endif // CRAN_PYTHON_CONTROLLER_H
