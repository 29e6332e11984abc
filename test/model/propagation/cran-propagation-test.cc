// SPDX-License-Identifier: MIT

#include "support.h"

#include "ns3/a2g-geodesy.h"
#include "ns3/a2g-hex-grid.h"
#include "ns3/a2g-link-budget.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-units.h"

#include <set>

using namespace ns3::cran;

BOOST_AUTO_TEST_SUITE(cran_propagation)

BOOST_AUTO_TEST_CASE(AOneRingRayMatchesHandCalculation)
{
    // The scatterer lies 5 m east of the UE and 25 m from the AP: a path of 30 m, 200 wavelengths.
    const OneRing ring;
    const OneRing::Scatterer east{{1, 0}, {0, 1}};
    const Complex ray = ring.Ray(ring.Path({30, 0}, 0, east), east);
    BOOST_TEST(std::abs(ray - Complex(0, 0.5)) < 1e-9);
    BOOST_TEST(std::abs(ring.Ray(ring.Path({30.0375, 0}, 0, east), east) - 0.5) < 1e-3);
}

/// @return the SNR in dB of the default link, with the beam on the aircraft
double
LinkSnrDb(double eastMetres, double northMetres, double tiltDeg)
{
    const Sightline line = RadioEarth().Look(eastMetres, northMetres, 30, 12000);
    const Panel panel{0, tiltDeg};
    const PanelDirection direction = panel.Resolve(line);
    return 49 +
           ToDb(FreeSpaceGain(3.5e9) * line.spreading * direction.elementGain *
                std::pow(panel.ArrayAmplitude(direction, direction), 2) / NoiseMilliwatts(1e8, 9));
}

BOOST_AUTO_TEST_CASE(TheLinkBudgetMatchesHandCalculation)
{
    const auto tolerance = boost::test_tools::tolerance(2e-4);
    // 49 dBm + 8 dBi + 12.041 dB - 124.891 dB over 11.97 km + 85 dB.
    BOOST_TEST(LinkSnrDb(0, 0, 90) == 29.150, tolerance);
    // Straight overhead is 90 degrees off a level panel: 12 (90 / 65)^2 = 23.006 dB less.
    BOOST_TEST(LinkSnrDb(0, 0, 0) == 6.144, tolerance);
    // At 100 km the Earth's bulge leaves an elevation of 6.483 degrees and a range of 100.784 km.
    BOOST_TEST(std::asin(RadioEarth().Look(1e5, 0, 30, 12000).up) / DEGREE == 6.483, tolerance);
    BOOST_TEST(LinkSnrDb(1e5, 0, 30) == 154.041 - 143.397 - 1.571, tolerance);
    // Behind the panel the element is at its floor.
    BOOST_TEST(LinkSnrDb(-1e5, 0, 0) == 154.041 - 143.397 - 30, tolerance);
    // The horizons are 22.6 km and 451.3 km away.
    BOOST_TEST(RadioEarth().Look(0, 473.5e3, 30, 12000).spreading > 0);
    BOOST_TEST(RadioEarth().Look(0, 474.2e3, 30, 12000).spreading == 0);
}

BOOST_AUTO_TEST_CASE(TheArrayIsTheSumOfItsElements)
{
    KeyedRandom random{1};
    const Panel panel{40, 25, 3, 5};
    for (int trial = 0; trial < 20; ++trial)
    {
        const auto draw = [&] {
            return panel.Resolve(
                RadioEarth().Look(random.Uniform(-5e4, 5e4), random.Uniform(-5e4, 5e4), 30, 12000));
        };
        const PanelDirection direction = draw();
        const PanelDirection aim = draw();
        const double u = 2 * (std::asin(direction.sinU) - std::asin(aim.sinU));
        const double v = 2 * (std::asin(direction.sinV) - std::asin(aim.sinV));
        Complex sum;
        for (int row = 0; row < 3; ++row)
        {
            for (int column = 0; column < 5; ++column)
            {
                sum += std::polar(1 / std::sqrt(15), (column - 2) * u + (row - 1) * v);
            }
        }
        BOOST_TEST(std::abs(sum - panel.ArrayAmplitude(direction, aim)) < 1e-6);
    }
}

BOOST_AUTO_TEST_CASE(WrappingPutsEverySiteOnceInTheRingsAroundAPoint)
{
    KeyedRandom random{2};
    for (const int rings : {0, 1, 2, 3})
    {
        const HexGrid grid(1, rings);
        for (int trial = 0; trial < 50; ++trial)
        {
            const Complex point = 30.0 * random.InDisc();
            const Complex nearest = grid.FindNearest(point);
            std::set<std::pair<long, long>> images;
            for (int site = 0; site < grid.CountSites(); ++site)
            {
                const Complex image = grid.FindImage(site, point);
                BOOST_TEST(std::abs(image - nearest) < rings + 1e-9);
                BOOST_TEST(std::abs(image - point) >= std::abs(nearest - point) - 1e-9);
                BOOST_TEST(std::abs(grid.FindImage(site, grid.GetSite(site)) - grid.GetSite(site)) <
                           1e-9);
                images.emplace(std::lround(4 * image.real()), std::lround(4 * image.imag()));
            }
            BOOST_TEST(int(images.size()) == grid.CountSites());
        }
    }
}

BOOST_AUTO_TEST_CASE(GroundOffsetsFollowTheGeodesic)
{
    KeyedRandom random{3};
    for (int trial = 0; trial < 100; ++trial)
    {
        const GroundFrame frame(
            {random.Uniform(-89, 89), trial % 2 == 0 ? 179.9 : random.Uniform(-180, 180), 0});
        const Complex offset = 600e3 * random.InDisc();
        BOOST_TEST(std::abs(frame.OffsetTo(ToFootprint(frame.PlaceAt(offset))) - offset) < 10);
    }
    BOOST_TEST(GroundFrame({0, 0, 0}).OffsetTo(ToFootprint({0, 1, 0})).real() == 111319.5,
               boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_SUITE_END()
