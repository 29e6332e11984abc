// SPDX-License-Identifier: MIT

#include "a2g-hex-grid.h"

#include <algorithm>
#include <cmath>

namespace ns3::cran
{

namespace
{

constexpr double ROW_SPACING = 0.8660254037844386; // sqrt(3) / 2

long
RingOf(long q, long r)
{
    return std::max({std::abs(q), std::abs(r), std::abs(q + r)});
}

} // namespace

HexGrid::HexGrid(double isdMetres, int rings)
    : m_isdMetres(isdMetres),
      m_rings(rings),
      m_offsets(3 * rings * (rings + 1) + 1)
{
    for (int q = -rings; q <= rings; ++q)
    {
        for (int r = -rings; r <= rings; ++r)
        {
            if (RingOf(q, r) <= rings)
            {
                m_offsets[Fold(q, r)] = ToPoint(q, r);
            }
        }
    }
}

HexGrid::Point
HexGrid::ToPoint(double q, double r) const
{
    return m_isdMetres * Point(q + r / 2, r * ROW_SPACING);
}

std::pair<long, long>
HexGrid::ToAxial(Point point) const
{
    const double r = point.imag() / m_isdMetres / ROW_SPACING;
    const double q = point.real() / m_isdMetres - r / 2;
    const double qWhole = std::rint(q);
    const double rWhole = std::rint(r);
    const double qRest = q - qWhole;
    const double rRest = r - rWhole;
    if (std::abs(qRest) >= std::abs(rRest))
    {
        return {long(qWhole + std::rint(qRest + rRest / 2)), long(rWhole)};
    }
    return {long(qWhole), long(rWhole + std::rint(rRest + qRest / 2))};
}

int
HexGrid::Fold(long q, long r) const
{
    // This form takes each value once on the rings, so its level sets are the copies of a site.
    const long count = CountSites();
    return int(((q + (3 * m_rings + 2) * r) % count + count) % count);
}

HexGrid::Point
HexGrid::FindNearest(Point point) const
{
    const auto [q, r] = ToAxial(point);
    return ToPoint(double(q), double(r));
}

HexGrid::Point
HexGrid::FindImage(int site, Point point) const
{
    const auto [q, r] = ToAxial(point);
    return ToPoint(double(q), double(r)) + m_offsets[Fold(site - q, -r)];
}

std::vector<HexGrid::Point>
HexGrid::ListFarSites(double metres) const
{
    std::vector<Point> sites;
    const int reach = int(metres / m_isdMetres / ROW_SPACING) + 1;
    for (int q = -reach; q <= reach; ++q)
    {
        for (int r = -reach; r <= reach; ++r)
        {
            if (RingOf(q, r) > m_rings && std::norm(ToPoint(q, r)) <= metres * metres)
            {
                sites.push_back(ToPoint(q, r));
            }
        }
    }
    return sites;
}

std::vector<HexGrid::Point>
HexGrid::SampleCell(int count, Point shift) const
{
    std::vector<Point> points(count);
    for (int n = 0; n < count; ++n)
    {
        const double golden = n * 0.6180339887498949;
        const Point point =
            ToPoint((n + 0.5) / count + shift.real(), golden - std::floor(golden) + shift.imag());
        points[n] = point - FindNearest(point);
    }
    return points;
}

double
HexGrid::CellSquareKm(double isdMetres)
{
    return ROW_SPACING * isdMetres * isdMetres / 1e6;
}

} // namespace ns3::cran
