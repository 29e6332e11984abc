// SPDX-License-Identifier: MIT

#include "a2g-system-attributes.h"

#include "ns3/double.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(A2gSystemAttributes);

TypeId
A2gSystemAttributes::GetTypeId()
{
    static const TypeId tid = [] {
        TypeId type = TypeId("ns3::cran::A2gSystem")
                          .SetParent<Object>()
                          .SetGroupName("Cran")
                          .AddConstructor<A2gSystemAttributes>();
        for (const Field& field : ListFields())
        {
            type.AddAttribute(field.name,
                              field.help,
                              DoubleValue(A2gSystem().*field.member),
                              MakeDoubleAccessor(field.member),
                              MakeDoubleChecker<double>(field.low, field.high));
        }
        return type;
    }();
    return tid;
}

A2gSystem
GetDefaultSystem()
{
    return *CreateObject<A2gSystemAttributes>();
}

} // namespace ns3::cran
