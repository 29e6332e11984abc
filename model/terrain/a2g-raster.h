// SPDX-License-Identifier: MIT

#ifndef A2G_RASTER_H
#define A2G_RASTER_H

#include "ns3/a2g-geodesy.h"

#include <cmath>
#include <string>
#include <vector>

namespace ns3::cran
{

/// A file of heights in any format and projection that GDAL reads. GDAL is loaded when the first is
/// opened.
class Raster
{
  public:
    using Point = std::complex<double>; ///< x + j y

    /// @return the rasters of a file, a zip archive or a folder, the finest first
    static std::vector<Raster> List(const std::string& path);

    /// A block of pixels. Voids are NaN.
    struct Window
    {
        int left;
        int top;
        int columns;
        int rows;
        std::vector<float> metres{};
    };

    void Read(Window& window) const;

    /// @return places in its coordinate system, in which each so many in a row stay together
    std::vector<Point> Project(const std::vector<GeoPoint>& places, std::size_t together) const;

    /// @return the column and row of a projected place; the first pixel's centre is zero
    Point ToPixel(Point projected) const
    {
        return {
            m_inverse[0] + m_inverse[1] * projected.real() + m_inverse[2] * projected.imag() - 0.5,
            m_inverse[3] + m_inverse[4] * projected.real() + m_inverse[5] * projected.imag() - 0.5};
    }

    /// @return what rasters with the same Project() have in common
    std::string GetProjection() const;

    std::string name; ///< for messages
    int columns{0};
    int rows{0};

  private:
    Raster(std::string path, std::string shownName);

    void RequireAgreement(const Raster& twin) const;

    std::string m_path;
    bool m_bytes{false};  ///< whether a pixel is one byte, as in a mask or a shaded picture
    std::string m_system; ///< as WKT
    std::array<double, 6> m_inverse{};
    double m_pixelMetres{0};
    double m_middleLongitude{NAN}; ///< of a raster in degrees, to the nearest 30
};

} // namespace ns3::cran

#endif // A2G_RASTER_H
