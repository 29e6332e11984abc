// SPDX-License-Identifier: MIT

#include "cran-adam.h"

#include "ns3/cran-text.h"

#include <cmath>

namespace ns3::cran
{

Adam::Adam(Parameters<float> parameters)
    : m_parameters(std::move(parameters))
{
    for (const auto& parameter : m_parameters)
    {
        m_mean.emplace_back(parameter.values->Rows(), parameter.values->Columns());
    }
    m_square = m_mean;
}

void
Adam::Step(const std::vector<Parameters<float>>& shards, double rate, double clip)
{
    constexpr float MEAN_DECAY = 0.9F;
    constexpr float SQUARE_DECAY = 0.999F;
    const FlushDenormals flush;
    double length = 0;
    for (std::size_t n = 0; n < m_parameters.size(); ++n)
    {
        auto sum = shards[0][n].values->All();
        for (std::size_t s = 1; s < shards.size(); ++s)
        {
            sum += shards[s][n].values->All();
            shards[s][n].values->All() = 0;
        }
        length += m_parameters[n].statistic ? 0 : sum.square().sum();
    }
    length = std::sqrt(length);
    const bool usable = std::isfinite(length) && length > 0;
    const double kept = clip > 0 && m_steps > 0 ? std::min(length, clip * m_usualLength) : length;
    if (usable)
    {
        ++m_steps;
        m_usualLength += (kept - m_usualLength) / std::min(m_steps, 50.0);
    }
    const auto scale = float(kept / length);
    const auto step = float(rate * std::sqrt(1 - std::pow(SQUARE_DECAY, m_steps)) /
                            (1 - std::pow(MEAN_DECAY, m_steps)));
    for (std::size_t n = 0; n < m_parameters.size(); ++n)
    {
        auto gradient = shards[0][n].values->All();
        auto values = m_parameters[n].values->All();
        if (usable && m_parameters[n].statistic)
        {
            values += 0.2F * (gradient / float(shards.size()) - values);
        }
        else if (usable)
        {
            auto mean = m_mean[n].All();
            auto square = m_square[n].All();
            mean += (1 - MEAN_DECAY) * (scale * gradient - mean);
            square += (1 - SQUARE_DECAY) * ((scale * gradient).square() - square);
            values += step * mean * (square + 1e-20F).rsqrt();
        }
        gradient = 0;
    }
}

Parameters<float>
Adam::ListMoments()
{
    Parameters<float> list;
    for (std::size_t n = 0; n < m_parameters.size(); ++n)
    {
        list.push_back({"adam.mean." + m_parameters[n].name, &m_mean[n], false});
        list.push_back({"adam.square." + m_parameters[n].name, &m_square[n], false});
    }
    return list;
}

void
Adam::Store(TensorFile& file)
{
    StoreParameters(ListMoments(), file);
    file.metadata["adam_steps"] = FormatNumber(m_steps);
    file.metadata["adam_length"] = FormatNumber(m_usualLength);
}

void
Adam::Load(const TensorFile& file)
{
    LoadParameters(ListMoments(), file);
    m_steps = file.GetNumber("adam_steps", 0, 1e15);
    m_usualLength = file.GetNumber("adam_length", 0, 1e300);
}

} // namespace ns3::cran
