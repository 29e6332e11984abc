// SPDX-License-Identifier: MIT

#ifndef CRAN_CODING_H
#define CRAN_CODING_H

#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The stage that takes a slot's transport blocks from the bearers, and gives them back their fate.
class Coding
{
  public:
    /// @param parts the network's @param key from which block errors are drawn
    Coding(const RadioParts& parts, StreamKey& key);

    /// Sizes a block for each UE from its predicted SINR.
    void Encode(Slot& slot);

    /// Decodes each block or not, from its true SINR.
    void Decode(Slot& slot);

  private:
    /// Leaves out of each UE's block the sub-bands in which its controller has not served it.
    void Allocate(Slot& slot);

    const RadioParts& m_parts;
    StreamKey& m_key;
    RealVector m_powers;
    RealVector m_predicted;
    RealVector m_sinrs;
};

} // namespace ns3::cran

#endif // CRAN_CODING_H
