// SPDX-License-Identifier: MIT

#ifndef CRAN_UNROLLED_PASS_H
#define CRAN_UNROLLED_PASS_H

#include "cran-model.h"
#include "cran-unrolled-features.h"

namespace ns3::cran
{

/**
 * The learned iteration. From regularised zero forcing, each stage looks at what the last recovery
 * (10) achieved and moves log p, log lambda and log mu.
 */
template <typename T>
class UnrolledPass : public Pass<T>
{
  public:
    Solution Solve(const Model<T>& model, const Sample<T>& sample, const Problem& problem) override;
    double Train(const Model<T>& model,
                 const std::vector<Sample<T>>& batch,
                 Model<T>& gradient) override;

  private:
    template <typename>
    friend class UnrolledPass;

    struct Stage
    {
        BeamParameters<T> logarithms;

        Trial<T> trial;
        UnrolledFeatures<T> features;
        typename Mlp<T>::Tape ueTape;
        typename Mlp<T>::Tape streamTape;
    };

    /// Runs every stage. Without `keep` they share one Stage. @return the last trial, not assessed
    Trial<T>& Iterate(const Model<T>& model, const Sample<T>& sample, bool keep);

    /// Recovers a stage's trial from its logarithms.
    static void Recover(const UnitProblem<T>& problem, Stage& stage);

    /// @return the objective of one sample, whose gradient it adds
    double TrainOn(const Model<T>& model, const Sample<T>& sample, Model<T>& gradient);

    /// @return the pass for the twins of fine samples
    UnrolledPass<double>& GetTwin();

    double Backward(const Model<T>& model, const UnitProblem<T>& problem, Model<T>& gradient);

    std::vector<Stage> m_stages;
    UnrolledContext<T> m_context;
    TrialGradient<T> m_trialGradient;
    BeamParameters<T> m_logarithmsGradient;
    Plane<T> m_ueDelta;
    Plane<T> m_streamDelta;
    ComplexPlane<T> m_feedback;
    std::unique_ptr<UnrolledPass<double>> m_twin;
};

} // namespace ns3::cran

#endif // CRAN_UNROLLED_PASS_H
