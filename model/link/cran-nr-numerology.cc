// SPDX-License-Identifier: MIT

#include "cran-nr-numerology.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::cran
{

uint32_t
CountResourceBlocks(double bandwidthHz, Time slot)
{
    struct Carrier
    {
        double spacingKhz;
        double megahertz;
        double blocks;
    };

    // Table 5.3.2-1 of TS 38.101-1, and above 100 MHz or 60 kHz that of TS 38.101-2.
    static constexpr Carrier CARRIERS[] = {
        {15, 5, 25},   {15, 10, 52},   {15, 15, 79},    {15, 20, 106},  {15, 25, 133},
        {15, 30, 160}, {15, 35, 188},  {15, 40, 216},   {15, 45, 242},  {15, 50, 270},
        {30, 5, 11},   {30, 10, 24},   {30, 15, 38},    {30, 20, 51},   {30, 25, 65},
        {30, 30, 78},  {30, 35, 92},   {30, 40, 106},   {30, 45, 119},  {30, 50, 133},
        {30, 60, 162}, {30, 70, 189},  {30, 80, 217},   {30, 90, 245},  {30, 100, 273},
        {60, 10, 11},  {60, 15, 18},   {60, 20, 24},    {60, 25, 31},   {60, 30, 38},
        {60, 35, 44},  {60, 40, 51},   {60, 45, 58},    {60, 50, 65},   {60, 60, 79},
        {60, 70, 93},  {60, 80, 107},  {60, 90, 121},   {60, 100, 135}, {60, 200, 264},
        {120, 50, 32}, {120, 100, 66}, {120, 200, 132}, {120, 400, 264}};
    const double spacingKhz = 0.015 / slot.GetSeconds();
    const double width = bandwidthHz / 1e6 / spacingKhz;
    const auto distance = [&](const Carrier& carrier) {
        return std::abs(std::log(width * carrier.spacingKhz / carrier.megahertz)) +
               1e-3 * std::abs(std::log(spacingKhz / carrier.spacingKhz));
    };
    const Carrier& like = *std::min_element(
        std::begin(CARRIERS),
        std::end(CARRIERS),
        [&](const Carrier& a, const Carrier& b) { return distance(a) < distance(b); });
    return uint32_t(like.blocks * width * like.spacingKhz / like.megahertz + 1e-6);
}

uint64_t
FindTransportBlockBits(double elements, int modulationOrder, double codeRate)
{
    // Table 5.1.3.2-1.
    static constexpr std::array<uint16_t, 93> SMALL{
        24,   32,   40,   48,   56,   64,   72,   80,   88,   96,   104,  112,  120,  128,
        136,  144,  152,  160,  168,  176,  184,  192,  208,  224,  240,  256,  272,  288,
        304,  320,  336,  352,  368,  384,  408,  432,  456,  480,  504,  528,  552,  576,
        608,  640,  672,  704,  736,  768,  808,  848,  888,  928,  984,  1032, 1064, 1128,
        1160, 1192, 1224, 1256, 1288, 1320, 1352, 1416, 1480, 1544, 1608, 1672, 1736, 1800,
        1864, 1928, 2024, 2088, 2152, 2216, 2280, 2408, 2472, 2536, 2600, 2664, 2728, 2792,
        2856, 2976, 3104, 3240, 3368, 3496, 3624, 3752, 3824};
    const double information = elements * codeRate * modulationOrder;
    if (information <= SMALL.back())
    {
        const double step = std::ldexp(1, std::max(3, std::ilogb(std::max(information, 1.0)) - 6));
        return *std::lower_bound(SMALL.begin(), SMALL.end(), step * std::floor(information / step));
    }
    const double step = std::ldexp(1, std::ilogb(information - 24) - 5);
    const double rounded = std::max(3840.0, step * std::round((information - 24) / step));
    const double several = std::ceil((rounded + 24) / (codeRate <= 0.25 ? 3816 : 8424));
    const double unit = 8 * (codeRate <= 0.25 || rounded > 8424 ? several : 1);
    return uint64_t(unit * std::ceil((rounded + 24) / unit)) - 24;
}

uint64_t
CountCodeBlocks(uint64_t bits, double codeRate)
{
    const bool secondGraph = bits <= 292 || (bits <= 3824 && codeRate <= 0.67) || codeRate <= 0.25;
    const uint64_t largest = secondGraph ? 3840 : 8448;
    const uint64_t checked = bits + (bits > 3824 ? 24 : 16);
    return checked <= largest ? 1 : (checked + largest - 25) / (largest - 24);
}

} // namespace ns3::cran
