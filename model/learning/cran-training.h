// SPDX-License-Identifier: MIT

#ifndef CRAN_TRAINING_H
#define CRAN_TRAINING_H

#include "cran-model-shape.h"

#include "ns3/cran-channel-file.h"

#include <array>
#include <cstdint>
#include <functional>

namespace ns3::cran
{

/// @ingroup cran
struct TrainingOptions
{
    ModelShape shape;
    std::string
        output; ///< the weights file; OUTPUT.checkpoint and OUTPUT.training.csv go beside it
    std::string channels; ///< a channel file to train on; empty for the one-ring model
    ArrayChoice array;
    std::array<double, 2> snrDb{0, 30};    ///< the range of P
    std::array<double, 2> capacity{2, 10}; ///< the range of C
    double minutes{10};
    int64_t steps{
        0};       ///< if not 0, the budget in place of minutes, which makes a run repeat exactly
    int batch{0}; ///< samples in a step; 0 for the default of the shape
    double learningRate{0}; ///< at its peak; 0 for the default of the shape
    int patience{30}; ///< validations, of 100 in the budget, without a gain that count as a plateau
    int threads{1};
    uint64_t seed{1};
    std::string command; ///< recorded in the weights
};

/// @ingroup cran
struct TrainingProgress
{
    double fraction{0}; ///< of the budget
    double seconds{0};
    int64_t steps{0};
    int64_t samples{0};
    double plainPercent{0}; ///< of WMMSE, on held-out problems of the shape's size as in the paper
    double mixedPercent{0}; ///< of WMMSE, on held-out problems as varied as the training set
    bool best{false};       ///< whether these weights are the best yet, and were written
    bool plateau{false};    ///< whether a plateau has cut the budget short
};

/**
 * Trains without labels, by Adam on the sum rate: equations (17) and (18). The best weights so far
 * are always in the output file. The same call resumes a run that was killed, and refuses to
 * replace a finished or a different one.
 * @param options what to train
 * @param report called after each validation
 * @return the validation of the best weights
 */
TrainingProgress Train(TrainingOptions options,
                       const std::function<void(const TrainingProgress&)>& report = {});

} // namespace ns3::cran

#endif // CRAN_TRAINING_H
