// SPDX-License-Identifier: MIT

#ifndef CRAN_TYPE_LOOKUP_H
#define CRAN_TYPE_LOOKUP_H

#include "ns3/object-factory.h"

#include <string>

namespace ns3::cran
{

/**
 * Finds a registered class by its TypeId name, or by a short one: "wmmse" and "round-robin" name
 * ns3::cran::WmmseController and ns3::cran::RoundRobinScheduler.
 * @param base the class that it must derive from
 * @param suffix what short names leave out, such as "Controller"
 * @param name the name to find; an unknown one is refused with those that exist
 * @param baseName if not empty, the short name of the base class itself
 */
TypeId FindType(TypeId base,
                const std::string& suffix,
                const std::string& name,
                const std::string& baseName = "");

/// @return a new object of a TypeId that an attribute names, which must derive from Base
template <typename Base>
Ptr<Base>
CreateDerived(TypeId type)
{
    ObjectFactory factory;
    factory.SetTypeId(FindType(Base::GetTypeId(), "", type.GetName()));
    return factory.Create<Base>();
}

} // namespace ns3::cran

#endif // CRAN_TYPE_LOOKUP_H
