// SPDX-License-Identifier: MIT

#ifndef A2G_HEX_GRID_H
#define A2G_HEX_GRID_H

#include <complex>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// Sites on a hexagonal lattice, with neighbours to the east and west. Points are east + j north.
class HexGrid
{
  public:
    using Point = std::complex<double>;

    /// @param isdMetres between neighbours @param rings around the central site, which is site 0
    HexGrid(double isdMetres, int rings);

    int CountSites() const
    {
        return int(m_offsets.size());
    }

    Point GetSite(int site) const
    {
        return m_offsets[site];
    }

    /// @return the lattice point nearest to a point
    Point FindNearest(Point point) const;

    /// With the rings repeated over the plane, @return the copy of a site in the rings around a
    /// point
    Point FindImage(int site, Point point) const;

    /// @return the lattice points outside the rings and within a distance of the centre
    std::vector<Point> ListFarSites(double metres) const;

    /**
     * @return evenly spread points in the central site's cell: a golden-ratio lattice, moved by a
     * shift given in fractions of the cell
     */
    std::vector<Point> SampleCell(int count, Point shift = {}) const;

    /// @return the area of one site's cell
    static double CellSquareKm(double isdMetres);

  private:
    Point ToPoint(double q, double r) const;
    std::pair<long, long> ToAxial(Point point) const;
    /// @return the site of which the lattice point (q, r) is a copy
    int Fold(long q, long r) const;

    double m_isdMetres;
    int m_rings;
    std::vector<Point> m_offsets;
};

} // namespace ns3::cran

#endif // A2G_HEX_GRID_H
