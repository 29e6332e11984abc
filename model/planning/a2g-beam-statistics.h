// SPDX-License-Identifier: MIT

#ifndef A2G_BEAM_STATISTICS_H
#define A2G_BEAM_STATISTICS_H

#include "ns3/cran-plane.h"

namespace ns3::cran
{

/**
 * The mean and the mean square of a sector's array gain in any direction, over the aircraft at
 * which it aims. Both are trigonometric polynomials of the phase steps (u, v), so a few Fourier
 * sums over the aircraft replace a sum for every link.
 */
class BeamStatistics
{
  public:
    using Block = Lanes<float>;

    /// The cosines and sines of the multiples of u and of v, for one block of directions.
    struct Harmonics
    {
        std::vector<Block> u;
        std::vector<Block> v;
    };

    BeamStatistics(int rows, int columns, int cells);

    void Expand(const Block& u, const Block& v, Harmonics& harmonics) const;

    /// Adds one lane as an aircraft of a cell, with its share of the cell's time.
    void AddAim(int cell, const Harmonics& harmonics, int lane, float weight);

    /// Must follow the last AddAim().
    void Finish();

    /// @param power 1 for the mean of the gain, 2 for the mean of its square
    /// @param cell whose beams
    /// @param harmonics of the directions
    Block GetMoment(int power, int cell, const Harmonics& harmonics) const;

  private:
    int m_rows;
    int m_columns;
    std::vector<Eigen::MatrixXf> m_sums;
    std::vector<Eigen::MatrixXf> m_coefficients[2];
};

} // namespace ns3::cran

#endif // A2G_BEAM_STATISTICS_H
