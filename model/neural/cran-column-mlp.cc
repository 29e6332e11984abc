// SPDX-License-Identifier: MIT

#include "cran-column-mlp.h"

namespace ns3::cran
{

ColumnMlp::ColumnMlp(const Mlp<float>& mlp, int firstShared, int shared)
    : m_slope(float(mlp.GetShape().slope))
{
    for (const auto& layer : mlp.m_layers)
    {
        Layer& copy =
            m_layers.emplace_back(Layer{layer.weight, {layer.weight.Columns(), LANES<float>}});
        for (int output = 0; output < copy.bias.Rows(); ++output)
        {
            copy.bias[output][0].setConstant(layer.bias(0, output));
        }
    }
    const Plane<float>& whole = mlp.m_layers[0].weight;
    Plane<float>& own = m_layers[0].weight;
    own.Reset(whole.Rows() - shared, whole.Columns());
    m_sharedWeight.Reset(shared, whole.Columns());
    std::copy(whole[0], whole[firstShared], own[0]);
    std::copy(whole[firstShared], whole[firstShared + shared], m_sharedWeight[0]);
    std::copy(whole[firstShared + shared], whole[whole.Rows()], own[firstShared]);
}

const Plane<float>&
ColumnMlp::Forward(const Plane<float>& own,
                   const Plane<float>& shared,
                   std::vector<Plane<float>>& work) const
{
    work.resize(m_layers.size() + 1);
    MultiplyBiasedRows(m_sharedWeight.Transposed(), shared, work[0], m_layers[0].bias[0], 1.0F);
    for (std::size_t l = 0; l < m_layers.size(); ++l)
    {
        MultiplyBiasedRows(m_layers[l].weight.Transposed(),
                           l > 0 ? work[l] : own,
                           work[l + 1],
                           l > 0 ? m_layers[l].bias[0] : work[0][0],
                           l + 1 < m_layers.size() ? m_slope : 1);
    }
    return work.back();
}

} // namespace ns3::cran
