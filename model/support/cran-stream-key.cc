// SPDX-License-Identifier: MIT

#include "cran-stream-key.h"

#include "ns3/random-variable-stream.h"

namespace ns3::cran
{

StreamKey::StreamKey()
    : m_variable(CreateObject<UniformRandomVariable>())
{
}

StreamKey::~StreamKey() = default;

int64_t
StreamKey::Assign(int64_t stream)
{
    m_variable->SetStream(stream);
    m_key.reset();
    return 1;
}

uint64_t
StreamKey::Draw()
{
    const auto high = uint64_t(m_variable->GetValue(0, 0x1p32));
    return m_key.emplace(high << 32 | uint64_t(m_variable->GetValue(0, 0x1p32)));
}

} // namespace ns3::cran
