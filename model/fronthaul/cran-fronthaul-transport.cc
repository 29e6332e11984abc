// SPDX-License-Identifier: MIT

#include "cran-fronthaul-transport.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(IdealTransport);

TypeId
FronthaulTransport::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::FronthaulTransport").SetParent<Object>().SetGroupName("Cran");
    return tid;
}

void
FronthaulTransport::Start(const Ends& ends)
{
    m_ends = ends;
}

Time
FronthaulTransport::GetAllowance(Time /*slot*/) const
{
    return {};
}

void
FronthaulTransport::DoDispose()
{
    m_ends = {};
    Object::DoDispose();
}

TypeId
IdealTransport::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::IdealTransport")
                                  .SetParent<FronthaulTransport>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<IdealTransport>();
    return tid;
}

void
IdealTransport::Send(uint64_t block, double /*bits*/, Time departure)
{
    m_ends.arrived(block, departure);
}

} // namespace ns3::cran
