// SPDX-License-Identifier: MIT

#ifndef CRAN_STARTED_H
#define CRAN_STARTED_H

#include "ns3/attribute.h"

#include <functional>

namespace ns3::cran
{

/// @ingroup cran
/// A part of a network, some of whose attributes cannot change once the network runs.
class Startable
{
  public:
    virtual ~Startable() = default;

    /// From now on, setting an attribute that is Fixed() throws.
    void MarkStarted()
    {
        m_started = true;
    }

    bool HasStarted() const
    {
        return m_started;
    }

  private:
    bool m_started{false};
};

/// @return an accessor that refuses a new value once its object, a Startable, has started
Ptr<const AttributeAccessor> Fixed(Ptr<const AttributeAccessor> accessor);

/// @return an accessor that calls a function with its object before it sets a value
Ptr<const AttributeAccessor> BeforeSetting(
    Ptr<const AttributeAccessor> accessor,
    std::function<void(ObjectBase&, const std::string& name)> call);

} // namespace ns3::cran

#endif // CRAN_STARTED_H
