// SPDX-License-Identifier: MIT

#include "a2g-raster.h"

#include "ns3/a2g-track-file.h"
#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

#ifdef CRAN_GDAL_LIBRARY
#include <cpl_string.h>
#include <dlfcn.h>
#include <gdal.h>
#include <ogr_srs_api.h>
#endif

namespace ns3::cran
{

std::string
Raster::GetProjection() const
{
    return Concat(m_middleLongitude, m_system);
}

#ifdef CRAN_GDAL_LIBRARY

namespace
{

/// Linked in, GDAL's hundred libraries would slow the start of every program and every fork.
void*
FindInGdal(const char* name)
{
    static void* const library = dlopen(CRAN_GDAL_LIBRARY, RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr)
    {
        throw Error("terrain needs GDAL's ",
                    CRAN_GDAL_LIBRARY,
                    ", which cannot be loaded; install it");
    }
    return function;
}

#define CRAN_GDAL(name) reinterpret_cast<decltype(&(name))>(FindInGdal(#name))

using GdalHandle = std::shared_ptr<void>;

GdalHandle
OpenInGdal(const std::string& path)
{
    return {CRAN_GDAL(GDALOpen)(path.c_str(), GA_ReadOnly), [](void* file) {
                if (file != nullptr)
                {
                    CRAN_GDAL(GDALClose)(file);
                }
            }};
}

GdalHandle
MakeSystem(const std::string& text)
{
    GdalHandle system(CRAN_GDAL(OSRNewSpatialReference)(nullptr),
                      CRAN_GDAL(OSRDestroySpatialReference));
    CRAN_GDAL(OSRSetFromUserInput)(system.get(), text.c_str());
    CRAN_GDAL(OSRSetAxisMappingStrategy)(system.get(), OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

bool
IsRasterName(const std::string& name)
{
    static const std::set<std::string> ENDINGS{".hgt",
                                               ".zip",
                                               ".gz",
                                               ".tif",
                                               ".tiff",
                                               ".vrt",
                                               ".dt0",
                                               ".dt1",
                                               ".dt2",
                                               ".asc",
                                               ".img",
                                               ".bil",
                                               ".dem"};
    const std::filesystem::path path(name);
    return ENDINGS.count(ToLower(path.extension().string())) > 0 &&
           path.filename().string()[0] != '.';
}

/// @return what GDAL calls the rasters of a file, which may be an archive
std::vector<std::string>
ListMembers(const std::string& file)
{
    const std::string ending = ToLower(std::filesystem::path(file).extension().string());
    if (ending != ".zip")
    {
        return {ending == ".gz" ? "/vsigzip/" + file : file};
    }
    const std::string archive = "/vsizip/{" + file + "}";
    const std::unique_ptr<char*, void (*)(char**)> names(
        CRAN_GDAL(VSIReadDirRecursive)(archive.c_str()),
        CRAN_GDAL(CSLDestroy));
    std::vector<std::string> members;
    for (char** name = names.get(); name != nullptr && *name != nullptr; ++name)
    {
        if (IsRasterName(*name))
        {
            members.push_back(Concat(archive, "/", *name));
        }
    }
    if (members.empty())
    {
        throw Error(file, " is damaged, or holds no raster");
    }
    return members;
}

} // namespace

Raster::Raster(std::string path, std::string shownName)
    : name(std::move(shownName)),
      m_path(std::move(path))
{
    const GdalHandle file = OpenInGdal(m_path);
    if (!file)
    {
        throw Error("cannot read the terrain ",
                    name,
                    ": ",
                    CRAN_GDAL(CPLGetLastErrorMsg)(),
                    " An SRTM tile must keep its name, like N42E001.hgt, and its size");
    }
    if (const int bands = CRAN_GDAL(GDALGetRasterCount)(file.get()); bands < 1 || bands > 2)
    {
        throw Error(name,
                    " has ",
                    bands,
                    " bands, as a picture does; the terrain must be one band of heights");
    }
    GDALRasterBandH band = CRAN_GDAL(GDALGetRasterBand)(file.get(), 1);
    m_bytes = CRAN_GDAL(GDALGetRasterDataType)(band) == GDT_Byte &&
              CRAN_GDAL(GDALGetRasterScale)(band, nullptr) == 1;
    std::array<double, 6> forward{};
    m_system = CRAN_GDAL(GDALGetProjectionRef)(file.get());
    if (m_system.empty() || CRAN_GDAL(GDALGetGeoTransform)(file.get(), forward.data()) != CE_None ||
        CRAN_GDAL(GDALInvGeoTransform)(forward.data(), m_inverse.data()) == 0)
    {
        throw Error(name,
                    " does not say where on Earth it lies; give it a coordinate system, as "
                    "gdal_translate -a_srs does");
    }
    columns = CRAN_GDAL(GDALGetRasterXSize)(file.get());
    rows = CRAN_GDAL(GDALGetRasterYSize)(file.get());
    m_pixelMetres = std::hypot(forward[2], forward[5]);
    if (CRAN_GDAL(OSRIsGeographic)(MakeSystem(m_system).get()) != 0)
    {
        m_pixelMetres *= 111e3;
        m_middleLongitude = 30 * std::rint((forward[0] + forward[1] * columns / 2) / 30);
    }
}

/// Downloads hold other layers on the grid of their heights, such as errors and slopes.
void
Raster::RequireAgreement(const Raster& twin) const
{
    constexpr double MOST_METRES = 50;
    Window own{0, std::min(rows, twin.rows) / 2, std::min(columns, twin.columns), 1};
    Window other = own;
    Read(own);
    twin.Read(other);
    double excess = 0;
    for (std::size_t n = 0; n < own.metres.size(); ++n)
    {
        const double difference = std::abs(own.metres[n] - other.metres[n]);
        excess += std::isnan(difference) ? 0 : difference - MOST_METRES;
    }
    if (excess > 0)
    {
        throw Error(name,
                    " and ",
                    twin.name,
                    " cover the same ground with other values; keep only the heights in the "
                    "terrain's folder");
    }
}

std::vector<Raster>
Raster::List(const std::string& path)
{
    namespace fs = std::filesystem;
    if (!fs::exists(path))
    {
        throw Error("there is no terrain at ", path, "; name a raster or a folder of tiles");
    }
    CRAN_GDAL(CPLSetErrorHandler)(CRAN_GDAL(CPLQuietErrorHandler));
    CRAN_GDAL(GDALAllRegister)();
    CRAN_GDAL(GDALSetCacheMax64)(64 << 20);
    std::set<std::string> files{path};
    if (fs::is_directory(path))
    {
        files.clear();
        for (const auto& entry :
             fs::recursive_directory_iterator(path,
                                              fs::directory_options::follow_directory_symlink))
        {
            if (!entry.is_directory() && IsRasterName(entry.path()))
            {
                files.insert(entry.path());
            }
        }
    }
    std::vector<Raster> rasters;
    std::map<std::array<double, 6>, std::size_t> grids;
    for (const std::string& file : files)
    {
        for (const std::string& member : ListMembers(fs::absolute(file)))
        {
            if (Raster raster(member, file); !raster.m_bytes)
            {
                const auto [twin, added] = grids.emplace(raster.m_inverse, rasters.size());
                if (!added)
                {
                    raster.RequireAgreement(rasters[twin->second]);
                }
                rasters.push_back(std::move(raster));
            }
        }
    }
    if (rasters.empty())
    {
        throw Error(path,
                    " has no heights; tiles end in .hgt, .zip, .tif or the like, and one of single "
                    "bytes is a mask or a picture");
    }
    std::stable_sort(rasters.begin(), rasters.end(), [](const Raster& a, const Raster& b) {
        return std::lround(std::log2(a.m_pixelMetres) * 4) <
               std::lround(std::log2(b.m_pixelMetres) * 4);
    });
    return rasters;
}

void
Raster::Read(Window& window) const
{
    const GdalHandle file = OpenInGdal(m_path);
    GDALRasterBandH band = file ? CRAN_GDAL(GDALGetRasterBand)(file.get(), 1) : nullptr;
    window.metres.resize(std::size_t(window.columns) * window.rows);
    if (band == nullptr || CRAN_GDAL(GDALRasterIO)(band,
                                                   GF_Read,
                                                   window.left,
                                                   window.top,
                                                   window.columns,
                                                   window.rows,
                                                   window.metres.data(),
                                                   window.columns,
                                                   window.rows,
                                                   GDT_Float32,
                                                   0,
                                                   0) != CE_None)
    {
        throw Error("the terrain ", name, " is damaged: ", CRAN_GDAL(CPLGetLastErrorMsg)());
    }
    int declared = 0;
    const double noData = CRAN_GDAL(GDALGetRasterNoDataValue)(band, &declared);
    const std::string unit = ToLower(CRAN_GDAL(GDALGetRasterUnitType)(band));
    const double metres =
        unit == "ft" || unit.find("foot") != std::string::npos || unit == "feet" ? FOOT_METRES : 1;
    const auto scale = float(metres * CRAN_GDAL(GDALGetRasterScale)(band, nullptr));
    const auto offset = float(metres * CRAN_GDAL(GDALGetRasterOffset)(band, nullptr));
    const float nothing = declared != 0 && std::abs(noData) < 1e30 ? float(noData) : NAN;
    for (float& value : window.metres)
    {
        // No land is so low or so high, so such a value is a void that the file does not declare.
        const float height = value * scale + offset;
        value = value != nothing && height > -500 && height < 8900 ? height : NAN;
    }
}

std::vector<Raster::Point>
Raster::Project(const std::vector<GeoPoint>& places, std::size_t together) const
{
    const GdalHandle transform(
        CRAN_GDAL(OCTNewCoordinateTransformation)(MakeSystem("WGS84").get(),
                                                  MakeSystem(m_system).get()),
        CRAN_GDAL(OCTDestroyCoordinateTransformation));
    if (!transform)
    {
        throw Error("cannot use the coordinate system of ",
                    name,
                    ": ",
                    CRAN_GDAL(CPLGetLastErrorMsg)());
    }
    std::vector<double> x(places.size());
    std::vector<double> y(places.size());
    std::vector<int> placed(places.size());
    for (std::size_t n = 0; n < places.size(); ++n)
    {
        x[n] = std::remainder(places[n].longitudeDeg, 360);
        y[n] = places[n].latitudeDeg;
    }
    CRAN_GDAL(OCTTransformEx)
    (transform.get(), int(places.size()), x.data(), y.data(), nullptr, placed.data());
    std::vector<Point> points(places.size());
    for (std::size_t n = 0; n < places.size(); ++n)
    {
        if (!std::isnan(m_middleLongitude))
        {
            const double near = n % together == 0 ? m_middleLongitude : x[n - 1];
            x[n] = near + std::remainder(x[n] - near, 360);
        }
        points[n] = placed[n] != 0 ? Point(x[n], y[n]) : Point(NAN, NAN);
    }
    return points;
}

#undef CRAN_GDAL

#else

std::vector<Raster>
Raster::List(const std::string& path)
{
    throw Error("this build cannot read ", path, "; install libgdal-dev and build again");
}

void
Raster::Read(Window& /*window*/) const
{
    List(name);
}

std::vector<Raster::Point>
Raster::Project(const std::vector<GeoPoint>& /*places*/, std::size_t /*together*/) const
{
    List(name);
    return {};
}

#endif

} // namespace ns3::cran
