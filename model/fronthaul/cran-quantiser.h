// SPDX-License-Identifier: MIT

#ifndef CRAN_QUANTISER_H
#define CRAN_QUANTISER_H

#include "ns3/object.h"

namespace ns3::cran
{

/// @ingroup cran
/// Turns a stream's share of the fronthaul into its signal-to-quantisation-noise ratio.
class Quantiser : public Object
{
  public:
    static TypeId GetTypeId();

    struct Setting
    {
        double bits; ///< used, in bit/symbol
        double sqnr; ///< beta
    };

    /// @return the best setting that needs at most so many bit/symbol, a finite number
    virtual Setting Fit(double capacity) const = 0;
};

/// @ingroup cran
/// The paper's Gaussian test channel, the rate-distortion bound: beta = 2^C - 1.
class GaussianQuantiser : public Quantiser
{
  public:
    static TypeId GetTypeId();
    Setting Fit(double capacity) const override;
};

/// @ingroup cran
/// The best uniform scalar quantiser with floor(C / 2) bits on each of I and Q.
class UniformQuantiser : public Quantiser
{
  public:
    static TypeId GetTypeId();
    Setting Fit(double capacity) const override;
};

/// @ingroup cran
/// O-RAN block floating point: twelve samples share a byte that holds their exponent. It rounds
/// their mantissas.
class BfpQuantiser : public Quantiser
{
  public:
    static TypeId GetTypeId();
    Setting Fit(double capacity) const override;
};

/// @ingroup cran
/// The same, but it drops the mantissas' last bits, as srsRAN and Intel's library do.
class BfpTruncatingQuantiser : public Quantiser
{
  public:
    static TypeId GetTypeId();
    Setting Fit(double capacity) const override;
};

} // namespace ns3::cran

#endif // CRAN_QUANTISER_H
