// SPDX-License-Identifier: MIT

#ifndef CRAN_SETTINGS_H
#define CRAN_SETTINGS_H

#include "ns3/object-base.h"

#include <map>
#include <string>

namespace ns3::cran
{

// One ledger makes every attribute that a user gives take effect or be refused. A program watches
// what it was given, builds its simulation, and asks what had no effect. An attribute has one if an
// object was made with it, and no part said that it leaves it unused.

/// @return the class that declares an attribute of a type, or of one of its parents, and its index
/// there
std::pair<TypeId, std::size_t> FindDeclaration(TypeId type, const std::string& name);

/// @return whether the default of "ns3::Class::Attribute" has been set, also by the environment
bool HasNewDefault(const std::string& path);

/// @return the settings of NS_ATTRIBUTE_DEFAULT or NS_GLOBAL_VALUE, by name
std::map<std::string, std::string> ReadEnvironment(const char* variable);

/// Sets the default of an attribute that a type declares, and enters it under what the user typed.
void SetWatchedDefault(TypeId owner,
                       std::size_t index,
                       Ptr<const AttributeValue> value,
                       const std::string& label);

/// Enters "ns3::Class::Attribute", whose value the program itself passes on, under what the user
/// typed.
void Watch(const std::string& path, const std::string& label);

/// @return whether the ledger has any entry
bool IsAnyWatched();

/// Says that an object was made with the user's value of "ns3::Class::Attribute".
void NoteTaken(const std::string& path);

/// Says that the present simulation leaves attributes of a type unused, and why.
void NoteUnused(TypeId type, std::initializer_list<const char*> names, const std::string& reason);

/// As above, for all the attributes that the type declares.
void NoteUnused(TypeId type, const std::string& reason);

/**
 * Closes the ledger's page for one simulation. An effect in any simulation counts.
 * @return the refusal of an attribute that has had no effect so far; empty if there is none
 */
std::string FindIneffective();

/// @return for each entry of the ledger, its refusal so far; empty for one that has had an effect
std::map<std::string, std::string> JudgeLedger();

/// Throws what FindIneffective() finds.
void RequireEffect();

/// Sets an attribute that follows from another setting, and refuses a user's value that differs.
void Impose(ObjectBase& object,
            const std::string& name,
            const AttributeValue& value,
            const std::string& source);

} // namespace ns3::cran

#endif // CRAN_SETTINGS_H
