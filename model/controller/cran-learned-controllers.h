// SPDX-License-Identifier: MIT

#ifndef CRAN_LEARNED_CONTROLLERS_H
#define CRAN_LEARNED_CONTROLLERS_H

#include "cran-beamforming-controller.h"

#include "ns3/cran-channel-file.h"
#include "ns3/cran-learned-beamformer.h"

namespace ns3::cran
{

/// @ingroup cran
/// What the three learned controllers share: weights, and optional WMMSE steps afterwards.
class NeuralController : public BeamformingController
{
  public:
    static TypeId GetTypeId();
    Solution Solve(const Problem& problem) override;
    int Prepare(int streams, int ues) override;
    bool IsRepeatable() const override;
    bool HonoursMask() const override;

    std::string GetFingerprint() const override;

    /// Sets the entries of the problems of a channel file that its weights were trained on.
    void MarkSeen(const std::string& path,
                  const ChannelSet& channels,
                  std::vector<bool>& seen) const;

  protected:
    explicit NeuralController(LearnedKind kind);

    /// Gives a subclass attributes of its own, so that each can have its own defaults.
    static TypeId AddAttributes(TypeId type);

    /// Solves a batch in the network itself.
    std::vector<Solution> SolveTogether(const std::vector<Problem>& problems);

  private:
    /// Uses a shared power limit, and refines.
    void Finish(const Problem& problem, Solution& solution) const;

    void SetWeights(std::string path);
    std::string GetWeights() const;

    LearnedKind m_kind;
    std::string m_weights;
    uint32_t m_refineSteps{0};
    std::unique_ptr<LearnedBeamformer> m_beamformer;
};

/// @ingroup cran
/// The paper's baseline: a fully connected network gives V directly.
class DiLearnController : public NeuralController
{
  public:
    static TypeId GetTypeId();
    DiLearnController();
};

/// @ingroup cran
/// The paper's proposal: a fully connected network gives (p, lambda, mu), and (10) recovers V.
class LearnedController : public NeuralController
{
  public:
    static TypeId GetTypeId();
    LearnedController();
};

/// @ingroup cran
/// A learned iteration on (p, lambda, mu) whose weights serve every M and K.
class UnrolledController : public NeuralController
{
  public:
    static TypeId GetTypeId();
    UnrolledController();
    std::vector<Solution> SolveBatch(const std::vector<Problem>& problems) override;
};

/// @ingroup cran
/// The same iteration under multivariate compression.
class UnrolledMultivariateController : public NeuralController
{
  public:
    static TypeId GetTypeId();
    UnrolledMultivariateController();
};

} // namespace ns3::cran

#endif // CRAN_LEARNED_CONTROLLERS_H
