// SPDX-License-Identifier: MIT

#ifndef A2G_SYSTEM_ATTRIBUTES_H
#define A2G_SYSTEM_ATTRIBUTES_H

#include "ns3/a2g-system.h"
#include "ns3/object.h"

namespace ns3::cran
{

/// @ingroup cran
/// Gives each A2gSystem parameter an attribute, as ns3::cran::A2gSystem::TxPowerDbm and so on.
class A2gSystemAttributes : public Object, public A2gSystem
{
  public:
    static TypeId GetTypeId();
};

/// @return the system that those attributes' defaults describe
A2gSystem GetDefaultSystem();

} // namespace ns3::cran

#endif // A2G_SYSTEM_ATTRIBUTES_H
