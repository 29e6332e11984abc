// SPDX-License-Identifier: MIT

#ifndef CRAN_STREAM_KEY_H
#define CRAN_STREAM_KEY_H

#include "ns3/ptr.h"

#include <cstdint>
#include <optional>

namespace ns3
{
class UniformRandomVariable;
}

namespace ns3::cran
{

/// @ingroup cran
/// Ties a KeyedRandom to ns-3: a key that depends on RngSeed, RngRun and one random stream.
class StreamKey
{
  public:
    StreamKey();
    ~StreamKey();

    /// @return 1, the number of streams taken
    int64_t Assign(int64_t stream);

    uint64_t Get()
    {
        return m_key ? *m_key : Draw();
    }

  private:
    uint64_t Draw();

    Ptr<UniformRandomVariable> m_variable;
    std::optional<uint64_t> m_key;
};

} // namespace ns3::cran

#endif // CRAN_STREAM_KEY_H
