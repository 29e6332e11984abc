// SPDX-License-Identifier: MIT

#include "cran-shorthand.h"

#include "cran-attributes.h"

#include "ns3/cran-error.h"

namespace ns3::cran
{

std::string
AttributePath(const std::string& attribute)
{
    return "ns3::cran::" + attribute;
}

void
Shorthand::AddTo(Options& options) const
{
    options.Add(option, Concat(help, " (", attribute, ")"));
}

void
Shorthand::Apply(const Options& options) const
{
    const std::string path = AttributePath(attribute);
    options.Exclude(option, path);
    if (!options.Get(option).empty() && !options.Has(path))
    {
        SetDefault(path, options.Get(option), options.Has(option) ? Concat("--", option) : "");
    }
}

} // namespace ns3::cran
