// SPDX-License-Identifier: MIT

#ifndef CRAN_SHORTHAND_H
#define CRAN_SHORTHAND_H

#include "cran-options.h"

namespace ns3::cran
{

/// @return the full path of one of the module's attributes, from "Class::Attribute"
std::string AttributePath(const std::string& attribute);

/// An option that is a short name for an attribute.
struct Shorthand
{
    const char* option;
    const char* attribute; ///< as "Class::Attribute"
    const char* help;

    void AddTo(Options& options) const;

    /// Makes the option's text, if it has any, the attribute's default, unless the user gave that.
    void Apply(const Options& options) const;
};

} // namespace ns3::cran

#endif // CRAN_SHORTHAND_H
