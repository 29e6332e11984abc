// SPDX-License-Identifier: MIT

#include "cran-quantisation.h"

#include "ns3/cran-random.h"

#include <algorithm>
#include <array>

namespace ns3::cran
{

namespace
{

/// @return the mean square error of a mid-rise quantiser on N(0, 1)
double
UniformError(int bits, double step)
{
    const auto density = [](double x) { return std::exp(-x * x / 2) / std::sqrt(2 * M_PI); };
    const auto tail = [](double x) { return std::erfc(x / M_SQRT2) / 2; };
    // The integral of (x - level)^2 times the density, from edge to infinity.
    const auto beyond = [&](double edge, double level) {
        return (1 + level * level) * tail(edge) + (edge - 2 * level) * density(edge);
    };
    const int levels = 1 << (bits - 1);
    const double lastEdge = (levels - 1) * step;
    double error = beyond(lastEdge, lastEdge + step / 2);
    // With many levels the density is flat across a cell, and the sum would lose its digits.
    if (bits > 8)
    {
        return 2 * error + step * step / 12 * (1 - 2 * tail(lastEdge));
    }
    for (int n = 0; n + 1 < levels; ++n)
    {
        error += beyond(n * step, (n + 0.5) * step) - beyond((n + 1) * step, (n + 0.5) * step);
    }
    return 2 * error;
}

} // namespace

double
UniformStep(int bits)
{
    double low = std::ldexp(2.0, -bits);
    double high = std::ldexp(16.0, -bits);
    while (high - low > 1e-4 * low)
    {
        const double third = (high - low) / 3;
        if (UniformError(bits, low + third) < UniformError(bits, high - third))
        {
            high -= third;
        }
        else
        {
            low += third;
        }
    }
    return low;
}

double
UniformSqnr(int bits)
{
    // At the best step the error is orthogonal to the output, which then has the gain 1 - error.
    return bits < 1 ? 0 : 1 / UniformError(bits, UniformStep(bits)) - 1;
}

double
BlockFloatSqnr(int mantissaBits, Mantissa mantissa)
{
    if (mantissaBits < 1)
    {
        return 0;
    }
    // The step follows each block's peak, which leaves no closed form, so fixed blocks are
    // measured.
    constexpr int BLOCKS = 1024;
    const double top = std::ldexp(1.0, mantissaBits - 1);
    KeyedRandom random{0};
    double input = 0;
    double output = 0;
    double product = 0;
    for (int block = 0; block < BLOCKS; ++block)
    {
        std::array<double, std::size_t{2} * BLOCK_SAMPLES> values{};
        double peak = 0;
        for (std::size_t n = 0; n < values.size(); n += 2)
        {
            const std::complex<double> sample = random.Gaussian();
            values[n] = sample.real();
            values[n + 1] = sample.imag();
            peak = std::max({peak, std::abs(values[n]), std::abs(values[n + 1])});
        }
        const double level = std::exp2(double(block) / BLOCKS);
        const double step = std::exp2(std::ceil(std::log2(peak * level))) / level / top;
        for (const double x : values)
        {
            const double y = step * std::clamp(mantissa == Mantissa::ROUNDED ? std::rint(x / step)
                                                                             : std::floor(x / step),
                                               -top,
                                               top - 1);
            input += x * x;
            output += y * y;
            product += x * y;
        }
    }
    return product * product / (input * output - product * product);
}

} // namespace ns3::cran
