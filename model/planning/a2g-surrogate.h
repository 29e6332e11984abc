// SPDX-License-Identifier: MIT

#ifndef A2G_SURROGATE_H
#define A2G_SURROGATE_H

#include "a2g-data-set.h"

namespace ns3::cran
{

/// @ingroup cran
/// The paper's Approximator-NN: three hidden ReLU layers that predict throughput from a
/// configuration.
class A2gSurrogate
{
  public:
    /**
     * Trains one. The paper's preset has 10 neurons a layer for one sector and otherwise 16, and
     * the mean square error. The default averages two wider networks, trains on the Huber loss, and
     * first puts the tilts in their canonical order.
     */
    A2gSurrogate(const A2gStudy& study, const A2gDataSet& data, bool paper, int threads);

    /// Reads one; one that was made for another study or percentile is refused.
    A2gSurrogate(const A2gStudy& study, const std::string& name, std::string_view bytes);

    A2gSurrogate(A2gSurrogate&& other) noexcept;
    ~A2gSurrogate();

    std::string Serialise() const;

    /// Trains further on rows near the best plans, mixed with its own answers elsewhere.
    void Refit(const std::vector<A2gDataSet::Row>& rows, int threads);

    /**
     * @param configs a batch
     * @param gradients if not null, set to each prediction's derivatives by the parameters
     * @return Mbit/s, which may dip below zero
     */
    std::vector<double> Predict(const std::vector<A2gConfig>& configs,
                                std::vector<A2gConfig>* gradients = nullptr);

    /// @return the rows that it was never trained on
    const std::vector<A2gDataSet::Row>& GetHeldOut() const;
    /// @return its prediction minus the truth on each of them
    std::vector<double> MeasureErrors();

    /// The corners of the box that its data covered.
    const A2gConfig& GetLowest() const;
    const A2gConfig& GetHighest() const;

    /// @return whether its data came from another simulator
    bool IsExternal() const;

  private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ns3::cran

#endif // A2G_SURROGATE_H
