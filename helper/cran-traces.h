// SPDX-License-Identifier: MIT

#ifndef CRAN_TRACES_H
#define CRAN_TRACES_H

#include "ns3/cran-error.h"
#include "ns3/cran-radio-network.h"

namespace ns3::cran
{

/// See CranHelper::EnableTraces().
void WriteTraces(Ptr<RadioNetwork> network, const std::string& folder);

/// See CranHelper::EnablePcap().
void WritePcap(Ptr<RadioNetwork> network, const std::string& folder);

/// Connects a function object to a trace source whose arguments are given, in order.
template <typename... Arguments, typename Function>
void
Connect(Ptr<Object> source, const std::string& name, Function function)
{
    if (!source->TraceConnectWithoutContext(name,
                                            Callback<void, Arguments...>(std::move(function))))
    {
        throw Error(source->GetInstanceTypeId().GetName(), " has no trace source ", name);
    }
}

} // namespace ns3::cran

#endif // CRAN_TRACES_H
