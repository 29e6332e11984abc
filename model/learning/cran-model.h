// SPDX-License-Identifier: MIT

#ifndef CRAN_MODEL_H
#define CRAN_MODEL_H

#include "cran-model-shape.h"

#include "ns3/cran-mlp.h"
#include "ns3/cran-unit-problem.h"

#include <memory>

namespace ns3::cran
{

/// A learned beamformer's weights, or a gradient with respect to them.
template <typename T>
struct Model
{
    ModelShape shape;
    std::vector<Mlp<T>> networks;
    std::unique_ptr<Model<double>>
        twin; ///< of unrolled networks in float, for the problems that IsFine()

    /// Makes a model whose every weight is zero.
    explicit Model(const ModelShape& modelShape);

    void Randomise(uint64_t seed);
    Parameters<T> ListParameters();

    /// Must follow any change of the weights.
    void Prepare(bool forTraining);

    /// As a gradient, takes in its twin's, and sets that to zero.
    void AbsorbTwin();
};

/**
 * @return whether some UE alone could have an SINR above 40 dB, and the networks have learnt to
 * serve such. Its nulls then need double precision, and would not survive the clipping of a row.
 */
bool IsFine(const Problem& problem, const ModelShape& shape);

/// A problem as a network meets it.
template <typename T>
struct Sample
{
    UnitProblem<T> unit;
    std::vector<T> raw;                   ///< the paper's inputs, H, P and C; only for its preset
    bool fine{false};                     ///< see IsFine()
    std::shared_ptr<Sample<double>> twin; ///< which takes the place of such a sample in float

    /// Pads the problem with zero columns where the network has room for more UEs.
    void Load(const Problem& problem, const ModelShape& shape);
};

/// The working memory in which one thread runs a Model, forwards and backwards.
template <typename T>
class Pass
{
  public:
    static std::unique_ptr<Pass> Create(const ModelShape& shape);
    virtual ~Pass() = default;

    /// @return the answer to the problem from which a sample was loaded
    virtual Solution Solve(const Model<T>& model,
                           const Sample<T>& sample,
                           const Problem& problem) = 0;

    /**
     * Adds the gradient of the training objective, summed over a batch, to `gradient`. The
     * objective is the logarithm of the weighted sum rate, so that every SNR counts alike; under
     * the paper's preset it is the rate itself, equation (17).
     * @return the objective
     */
    virtual double Train(const Model<T>& model,
                         const std::vector<Sample<T>>& batch,
                         Model<T>& gradient) = 0;

  protected:
    static constexpr T RATE_FLOOR = T(1e-3); ///< keeps the logarithm of an empty problem finite
};

} // namespace ns3::cran

#endif // CRAN_MODEL_H
