// SPDX-License-Identifier: MIT

#ifndef CRAN_UNROLLED_INPUTS_H
#define CRAN_UNROLLED_INPUTS_H

#include "ns3/cran-plane.h"

#include <array>

namespace ns3::cran
{

// What the unrolled iteration's weights were trained on, whether lanes are nodes or problems.

enum UeFeature
{
    UE_POWER,
    UE_LAMBDA,
    UE_SIGNAL,
    UE_NOISE,
    UE_QUANTISATION,
    UE_PRICE,
    UE_LEAKAGE,
    UE_COST,
    UE_GAIN,
    UE_WEIGHT,
    UE_DISTORTION,
    UE_FREEDOM ///< 1 less its greatest coupling with a UE that outranks it, which tells twins apart
};

enum StreamFeature
{
    STREAM_MU,
    STREAM_ASKED,
    STREAM_LOAD,
    STREAM_PULL,
    STREAM_GAIN,
    STREAM_DISTORTION,
    STREAM_RATIO
};

constexpr int UE_FEATURES = UE_FREEDOM + 1;
constexpr int STREAM_FEATURES = STREAM_RATIO + 1;
constexpr int UE_INPUTS = 3 * UE_FEATURES + STREAM_FEATURES;
constexpr int STREAM_INPUTS = 2 * STREAM_FEATURES + UE_FEATURES;

constexpr double FEATURE_SCALE = 0.4;  ///< of the logarithms
constexpr double RIVAL_FLOOR = 0.2;    ///< added to the sum of a UE's rivals' weights
constexpr double POOLING_FLOOR = 1e-7; ///< added to the sum of a node's beam powers
constexpr int LOWEST_LOGARITHM = -12;
constexpr int HIGHEST_LOGARITHM = 6;

/// @return by what UEs are ranked: their weighted rate alone, and among equals their number
template <typename T>
Lanes<T>
RankUes(const Lanes<T>& weight, const Lanes<T>& gain, const Lanes<T>& number)
{
    return weight * (1 + gain).log() * (1 - T(1e-5) * number);
}

/// @return 1 where the first rank is the higher, else 0
template <typename T>
Lanes<T>
Outranks(const Lanes<T>& rank, const Lanes<T>& other)
{
    return ((rank - other) * T(1e30)).max(T(0)).min(T(1));
}

/// Turns the UEs' quantities into what the logarithm is taken of. Factors centre it near one, and
/// floors keep it positive.
template <typename T>
void
ConditionUes(std::array<Lanes<T>, UE_FEATURES>& ue)
{
    ue[UE_SIGNAL] = T(0.2) * ue[UE_SIGNAL] + T(1e-4);
    ue[UE_QUANTISATION] += 1;
    ue[UE_PRICE] = 5 * ue[UE_PRICE] + T(1e-4);
    ue[UE_LEAKAGE] = 10 * ue[UE_LEAKAGE] + T(1e-2);
    ue[UE_COST] += T(1e-4);
    ue[UE_GAIN] = T(0.1) * ue[UE_GAIN] + T(1e-4);
    ue[UE_WEIGHT] = ue[UE_WEIGHT].square() + T(1e-4);
    ue[UE_DISTORTION] = 50 * ue[UE_DISTORTION].min(T(10)) + T(5e-3);
    ue[UE_FREEDOM] = ue[UE_FREEDOM].max(T(0)) + T(1e-4);
}

/// The same for the streams.
template <typename T>
void
ConditionStreams(std::array<Lanes<T>, STREAM_FEATURES>& stream)
{
    stream[STREAM_ASKED] = (stream[STREAM_ASKED] + T(0.02)).square();
    stream[STREAM_LOAD] = (stream[STREAM_LOAD] + T(0.3)).square().square();
    stream[STREAM_PULL] += T(1e-4);
    stream[STREAM_GAIN] = T(0.1) * stream[STREAM_GAIN] + T(1e-4);
    stream[STREAM_DISTORTION] = 50 * stream[STREAM_DISTORTION].min(T(10)) + T(5e-3);
    stream[STREAM_RATIO] = stream[STREAM_RATIO].square();
}

} // namespace ns3::cran

#endif // CRAN_UNROLLED_INPUTS_H
