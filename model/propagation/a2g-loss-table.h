// SPDX-License-Identifier: MIT

#ifndef A2G_LOSS_TABLE_H
#define A2G_LOSS_TABLE_H

#include <array>
#include <map>
#include <string>
#include <vector>

namespace ns3::cran
{

/**
 * @ingroup cran
 * A loss that is given at some distances and altitudes, in place of free space. It is linear in the
 * logarithm of the range and in the altitude, and so is exact for free space and any other power
 * law. Beyond the last distance it grows as free space does.
 */
class LossTable
{
  public:
    using Row = std::array<double, 3>; ///< the distance along the ground in km, the altitude in m,
                                       ///< and the loss in dB

    /// Throws if a value is out of range, or a place has two losses.
    explicit LossTable(std::vector<Row> rows);

    /// Reads distance_km,altitude_m,loss_db.
    static LossTable Parse(const std::string& name, std::string_view text);

    /// @param rangeMetres of a link @param altitudeMetres of its aircraft
    /// @param horizonMetres how far that site could see it, which may be further than a row's
    /// altitude is seen
    double FindLossDb(double rangeMetres, double altitudeMetres, double horizonMetres = 0) const;

    double frequencyHz{0}; ///< if its file has a column frequency_mhz

    /// @return its rows, sorted
    const std::vector<Row>& GetRows() const
    {
        return m_rows;
    }

  private:
    std::vector<Row> m_rows;
    std::map<double, std::vector<std::pair<double, double>>>
        m_curves; ///< by altitude: log10(range) and the loss
};

} // namespace ns3::cran

#endif // A2G_LOSS_TABLE_H
