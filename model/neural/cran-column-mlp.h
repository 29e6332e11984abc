// SPDX-License-Identifier: MIT

#ifndef CRAN_COLUMN_MLP_H
#define CRAN_COLUMN_MLP_H

#include "cran-mlp.h"

namespace ns3::cran
{

/**
 * A copy of an Mlp without batch norm, for inference on samples that are columns. Some inputs may
 * be the same in every block of columns, and are then multiplied once.
 */
class ColumnMlp
{
  public:
    /// @param mlp the network @param firstShared of those inputs @param shared their number
    ColumnMlp(const Mlp<float>& mlp, int firstShared, int shared);

    /**
     * @param own the other inputs, in their order
     * @param shared one block for each of those
     * @param work where the result lives
     */
    const Plane<float>& Forward(const Plane<float>& own,
                                const Plane<float>& shared,
                                std::vector<Plane<float>>& work) const;

  private:
    struct Layer
    {
        Plane<float> weight; ///< inputs by outputs
        Plane<float> bias;   ///< a block for each output
    };

    Plane<float> m_sharedWeight;
    std::vector<Layer> m_layers;
    float m_slope;
};

} // namespace ns3::cran

#endif // CRAN_COLUMN_MLP_H
