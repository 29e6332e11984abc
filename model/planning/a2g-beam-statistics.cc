// SPDX-License-Identifier: MIT

#include "a2g-beam-statistics.h"

namespace ns3::cran
{

namespace
{

/// @return the weights of 1, cos x, sin x, cos 2x, ... in a line array's gain to a power
Eigen::VectorXf
FourierWeights(int elements, int power)
{
    const auto plain = [elements](int lag) {
        return std::max(0.0F, float(elements - std::abs(lag)) / float(elements));
    };
    Eigen::VectorXf weights(2 * power * (elements - 1) + 1);
    for (int n = 0; n < weights.size(); ++n)
    {
        const int lag = (n + 1) / 2;
        float weight = power == 1 ? plain(lag) : 0;
        for (int other = 1 - elements; power == 2 && other < elements; ++other)
        {
            weight += plain(other) * plain(lag - other);
        }
        weights[n] = lag == 0 ? weight : 2 * weight;
    }
    return weights;
}

void
ExpandAngle(const Lanes<float>& angle, int elements, std::vector<Lanes<float>>& terms)
{
    terms.resize(4 * elements - 3);
    terms[0].setOnes();
    if (elements == 1)
    {
        return;
    }
    terms[1] = angle.cos();
    terms[2] = angle.sin();
    for (std::size_t n = 3; n < terms.size(); n += 2)
    {
        terms[n] = terms[n - 2] * terms[1] - terms[n - 1] * terms[2];
        terms[n + 1] = terms[n - 2] * terms[2] + terms[n - 1] * terms[1];
    }
}

} // namespace

BeamStatistics::BeamStatistics(int rows, int columns, int cells)
    : m_rows(rows),
      m_columns(columns),
      m_sums(cells, Eigen::MatrixXf::Zero(4 * columns - 3, 4 * rows - 3))
{
}

[[gnu::flatten]] void
BeamStatistics::Expand(const Block& u, const Block& v, Harmonics& harmonics) const
{
    ExpandAngle(u, m_columns, harmonics.u);
    ExpandAngle(v, m_rows, harmonics.v);
}

void
BeamStatistics::AddAim(int cell, const Harmonics& harmonics, int lane, float weight)
{
    Eigen::MatrixXf& sums = m_sums[cell];
    for (Eigen::Index b = 0; b < sums.cols(); ++b)
    {
        for (Eigen::Index a = 0; a < sums.rows(); ++a)
        {
            sums(a, b) += weight * harmonics.v[b][lane] * harmonics.u[a][lane];
        }
    }
}

void
BeamStatistics::Finish()
{
    for (const int power : {1, 2})
    {
        const Eigen::VectorXf across = FourierWeights(m_columns, power);
        const Eigen::VectorXf down = FourierWeights(m_rows, power);
        for (const Eigen::MatrixXf& sums : m_sums)
        {
            m_coefficients[power - 1].emplace_back(
                across.asDiagonal() * sums.topLeftCorner(across.size(), down.size()) *
                down.asDiagonal() / std::max(sums(0, 0), 1e-20F));
        }
    }
}

[[gnu::flatten]] BeamStatistics::Block
BeamStatistics::GetMoment(int power, int cell, const Harmonics& harmonics) const
{
    const Eigen::MatrixXf& coefficients = m_coefficients[power - 1][cell];
    Block moment = Block::Zero();
    for (Eigen::Index b = 0; b < coefficients.cols(); ++b)
    {
        Block cosines = Block::Constant(coefficients(0, b));
        Block sines = Block::Zero();
        for (Eigen::Index a = 1; a < coefficients.rows(); a += 2)
        {
            cosines += coefficients(a, b) * harmonics.u[a];
            sines += coefficients(a + 1, b) * harmonics.u[a + 1];
        }
        moment += (cosines + sines) * harmonics.v[b];
    }
    return moment.max(0.0F);
}

} // namespace ns3::cran
