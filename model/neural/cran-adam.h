// SPDX-License-Identifier: MIT

#ifndef CRAN_ADAM_H
#define CRAN_ADAM_H

#include "cran-mlp.h"

namespace ns3::cran
{

/// The Adam optimiser. It climbs: callers pass the gradient of what they maximise.
class Adam
{
  public:
    /// @param parameters what it changes, which must outlive it
    explicit Adam(Parameters<float> parameters);

    /**
     * Takes one step and clears the gradients. A gradient that is not finite is skipped.
     * @param shards gradients from parts of one batch, which are added; statistics are averaged
     * @param rate the learning rate
     * @param clip the longest gradient, as a multiple of the recent mean length; 0 for no limit
     */
    void Step(const std::vector<Parameters<float>>& shards, double rate, double clip = 0);

    void Store(TensorFile& file);
    void Load(const TensorFile& file);

  private:
    Parameters<float> ListMoments();

    Parameters<float> m_parameters;
    std::vector<Plane<float>> m_mean;
    std::vector<Plane<float>> m_square;
    double m_steps{0};
    double m_usualLength{0};
};

} // namespace ns3::cran

#endif // CRAN_ADAM_H
