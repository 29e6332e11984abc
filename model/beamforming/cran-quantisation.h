// SPDX-License-Identifier: MIT

#ifndef CRAN_QUANTISATION_H
#define CRAN_QUANTISATION_H

namespace ns3::cran
{

// Signal-to-quantisation-noise ratios, the beta of (6c), for Gaussian samples. The output is taken
// as rescaled so that its error is uncorrelated with the input, as equation (3) has it.

constexpr int MAX_UNIFORM_BITS = 24;
constexpr int MAX_MANTISSA_BITS = 16;
constexpr int BLOCK_SAMPLES = 12; ///< complex samples that share an exponent: one resource block

/// @return the best step, in standard deviations, of a uniform quantiser of 2^bits levels
double UniformStep(int bits);

/// @return beta for that quantiser on I and on Q
double UniformSqnr(int bits);

enum class Mantissa
{
    ROUNDED,
    TRUNCATED ///< shifted right, and so rounded down
};

/// @return beta for O-RAN block floating point, averaged over input levels within a factor of two
double BlockFloatSqnr(int mantissaBits, Mantissa mantissa = Mantissa::ROUNDED);

} // namespace ns3::cran

#endif // CRAN_QUANTISATION_H
