// SPDX-License-Identifier: MIT

#ifndef CRAN_COMBINER_H
#define CRAN_COMBINER_H

#include "ns3/cran-problem.h"
#include "ns3/object.h"

namespace ns3::cran
{

class LargeScaleDecoder;

/**
 * @ingroup cran
 * Chooses the receive vectors of one cluster in an uplink slot. Its ports receive y = sum_k h_k s_k
 * + z, where z has unit variance and s_k the problem's uplinkPower, and each adds 1 / sqnr of its
 * power as quantisation noise. A subclass overrides Combine().
 */
class Combiner : public Object
{
  public:
    static TypeId GetTypeId();

    /// @return a combiner's TypeId, from that name or a short one such as "p-mmse"
    static TypeId Find(const std::string& name);

    /// @return a column v_k of any length for each UE, whose symbol is read from v_k^H y
    virtual ComplexMatrix Combine(const Problem& problem) = 0;

    /// Combines, leaves out the ports that do not serve a UE or have no fronthaul, and throws if a
    /// vector is not finite.
    ComplexMatrix CombineChecked(const Problem& problem);
};

/// @ingroup cran
/// MMSE over each UE's ports, against all other UEs.
class MmseCombiner : public Combiner
{
  public:
    static TypeId GetTypeId();
    ComplexMatrix Combine(const Problem& problem) override;
};

/// @ingroup cran
/// Partial MMSE: the same, against the UEs with which it shares a port.
class PMmseCombiner : public Combiner
{
  public:
    static TypeId GetTypeId();
    ComplexMatrix Combine(const Problem& problem) override;
};

/// @ingroup cran
/// Each AP combines its own antennas, and large-scale fading decoding weighs the APs.
class LocalCombiner : public Combiner
{
  public:
    static TypeId GetTypeId();
    ~LocalCombiner() override;
    ComplexMatrix Combine(const Problem& problem) override;

  protected:
    explicit LocalCombiner(ComplexMatrix (*combine)(const Problem&));

  private:
    ComplexMatrix (*m_combine)(const Problem&);
    std::unique_ptr<LargeScaleDecoder> m_decoder;
};

/// @ingroup cran
/// Local partial MMSE: each AP suppresses the other UEs that it serves.
class LpMmseCombiner : public LocalCombiner
{
  public:
    static TypeId GetTypeId();
    LpMmseCombiner();
};

/// @ingroup cran
/// Maximum ratio at each AP.
class MrCombiner : public LocalCombiner
{
  public:
    static TypeId GetTypeId();
    MrCombiner();
};

} // namespace ns3::cran

#endif // CRAN_COMBINER_H
