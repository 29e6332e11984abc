// SPDX-License-Identifier: MIT

#ifndef CRAN_LEARNED_BEAMFORMER_H
#define CRAN_LEARNED_BEAMFORMER_H

#include "cran-model-shape.h"

#include "ns3/cran-problem.h"

#include <memory>

namespace ns3::cran
{

/// @ingroup cran
/// A trained network that answers problems. One object serves one thread at a time.
class LearnedBeamformer
{
  public:
    /**
     * @param kind the beamformer
     * @param weightsPath a file from cran-train; empty for the weights that ship with the module
     * @param streams with ues, the size that a refusal suggests training for
     * @param ues see streams
     */
    LearnedBeamformer(LearnedKind kind,
                      const std::string& weightsPath,
                      int streams = 6,
                      int ues = 6);
    ~LearnedBeamformer();

    const ModelShape& GetShape() const;

    /// Throws, with the command that would train the right network, unless this size fits.
    void RequireSize(int streams, int ues) const;

    /// @return a feasible answer
    Solution Solve(const Problem& problem);

    /// @return the same answers, to rounding; the unrolled network solves several at once
    std::vector<Solution> Solve(const std::vector<Problem>& problems);

  private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// @return the beamformer that a weights file is for
LearnedKind ReadLearnedKind(const std::string& weightsPath);

/// @return the bytes of a weights file that is built into the library
std::string_view GetShippedWeights(LearnedKind kind);

} // namespace ns3::cran

#endif // CRAN_LEARNED_BEAMFORMER_H
