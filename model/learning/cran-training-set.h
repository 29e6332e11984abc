// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAINING_SET_H
#define CRAN_TRAINING_SET_H

#include "cran-seen-problems.h"
#include "cran-training.h"

#include "ns3/cran-channel-file.h"
#include "ns3/cran-problem.h"
#include "ns3/cran-random.h"

namespace ns3::cran
{

/// Draws the problems to train and validate on.
class TrainingSet
{
  public:
    /// Reads the channel file, if there is one, and sets the shape's size to that of its problems.
    explicit TrainingSet(TrainingOptions& options);

    /**
     * @param random the source
     * @param mixed whether to vary what the paper keeps equal: idle UEs, weights, powers and
     * capacities, and for the unrolled network the size and the kind of channel
     * @param heldOut whether to use the tenth of a file's problems that training never sees
     */
    Problem Draw(KeyedRandom& random, bool mixed, bool heldOut) const;

    /// @return a line that tells this set from others
    std::string Describe() const;

    /// Records in a weights file which of a channel file's problems it has seen.
    void RecordSeen(TensorFile& weights) const;

  private:
    ComplexMatrix DrawFromFile(KeyedRandom& random, bool mixed, bool heldOut) const;
    ComplexMatrix DrawFromModel(KeyedRandom& random, bool mixed) const;
    void Vary(Problem& problem, double capacity, KeyedRandom& random) const;

    TrainingOptions m_options;
    ChannelSet m_file;
    std::string m_fingerprint;
};

} // namespace ns3::cran

#endif // CRAN_TRAINING_SET_H
