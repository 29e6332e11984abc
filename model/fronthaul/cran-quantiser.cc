// SPDX-License-Identifier: MIT

#include "cran-quantiser.h"

#include "ns3/cran-problem.h"
#include "ns3/cran-quantisation.h"

#include <algorithm>
#include <array>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(GaussianQuantiser);
NS_OBJECT_ENSURE_REGISTERED(UniformQuantiser);
NS_OBJECT_ENSURE_REGISTERED(BfpQuantiser);
NS_OBJECT_ENSURE_REGISTERED(BfpTruncatingQuantiser);

namespace
{

/// @return the whole bits for each of I and Q; a DataRate may leave the capacity a hair short
int
BitsPerRail(double capacity, int most)
{
    return int(std::clamp(capacity / 2 + 1e-6, 0.0, double(most)));
}

template <Mantissa MANTISSA>
Quantiser::Setting
FitBlockFloat(double capacity)
{
    constexpr double EXPONENT_BITS = 8.0 / BLOCK_SAMPLES;
    static std::array<double, MAX_MANTISSA_BITS + 1> known{};
    const int bits = BitsPerRail(capacity - EXPONENT_BITS, MAX_MANTISSA_BITS);
    if (known.at(bits) == 0)
    {
        known.at(bits) = BlockFloatSqnr(bits, MANTISSA);
    }
    return {bits > 0 ? 2 * bits + EXPONENT_BITS : 0, known.at(bits)};
}

} // namespace

TypeId
Quantiser::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::Quantiser").SetParent<Object>().SetGroupName("Cran");
    return tid;
}

TypeId
GaussianQuantiser::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::GaussianQuantiser")
                                  .SetParent<Quantiser>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<GaussianQuantiser>();
    return tid;
}

Quantiser::Setting
GaussianQuantiser::Fit(double capacity) const
{
    return {capacity, GaussianSqnr(capacity)};
}

TypeId
UniformQuantiser::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::UniformQuantiser")
                                  .SetParent<Quantiser>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<UniformQuantiser>();
    return tid;
}

Quantiser::Setting
UniformQuantiser::Fit(double capacity) const
{
    const int bits = BitsPerRail(capacity, MAX_UNIFORM_BITS);
    return {2.0 * bits, UniformSqnr(bits)};
}

TypeId
BfpQuantiser::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::BfpQuantiser")
                                  .SetParent<Quantiser>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<BfpQuantiser>();
    return tid;
}

Quantiser::Setting
BfpQuantiser::Fit(double capacity) const
{
    return FitBlockFloat<Mantissa::ROUNDED>(capacity);
}

TypeId
BfpTruncatingQuantiser::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::BfpTruncatingQuantiser")
                                  .SetParent<Quantiser>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<BfpTruncatingQuantiser>();
    return tid;
}

Quantiser::Setting
BfpTruncatingQuantiser::Fit(double capacity) const
{
    return FitBlockFloat<Mantissa::TRUNCATED>(capacity);
}

} // namespace ns3::cran
