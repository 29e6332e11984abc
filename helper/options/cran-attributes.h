// SPDX-License-Identifier: MIT

#ifndef CRAN_ATTRIBUTES_H
#define CRAN_ATTRIBUTES_H

#include "ns3/cran-settings.h"
#include "ns3/object-factory.h"

#include <map>
#include <string>

namespace ns3::cran
{

/**
 * Sets the default of "ns3::Class::Attribute", or a global value such as RngRun, from text. ns-3's
 * own readers abort on bad text, take "6,5" as 6 and cannot read "inf"; this one throws.
 * @param path of the attribute
 * @param text its value
 * @param name what the user typed, under which it must take effect; empty for a program's own
 * choice
 */
void SetDefault(const std::string& path, const std::string& text, const std::string& name);

/// @return the attributes' names and values of a text like wmmse[Restarts=4|Tolerance=1e-6]
std::vector<std::pair<std::string, std::string>> ListBracketed(const std::string& text);

/**
 * @param text a type's name, optionally followed by attributes as in
 * wmmse[Restarts=4|Tolerance=1e-6]
 * @param find turns the name into a TypeId
 */
ObjectFactory ReadFactory(const std::string& text,
                          const std::function<TypeId(const std::string&)>& find);

/// @return the fingerprint of each file that an attribute has named, by its path
const std::map<std::string, std::string>& ListNamedFiles();

/// @return the default of "ns3::Class::Attribute", which is a number, or a time in seconds
double GetDefaultNumber(const std::string& path);

/// @return the default of "ns3::Class::Attribute" as text
std::string GetDefaultText(const std::string& path);

/// @return the default of every attribute of this module, and of any other that has been changed
std::map<std::string, std::string> ListDefaults();

} // namespace ns3::cran

#endif // CRAN_ATTRIBUTES_H
