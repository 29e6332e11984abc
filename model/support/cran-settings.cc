// SPDX-License-Identifier: MIT

#include "cran-settings.h"

#include "ns3/address.h"
#include "ns3/boolean.h"
#include "ns3/cran-error.h"
#include "ns3/cran-text.h"
#include "ns3/data-rate.h"
#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/nstime.h"
#include "ns3/pointer.h"
#include "ns3/queue-size.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cstdlib>

namespace ns3::cran
{

namespace
{

struct LedgerEntry
{
    std::string path;
    std::string label;
    bool taken;
    std::string witness; ///< another attribute, whose use shows that this one was taken
    bool effective{false};
    bool unused{false}; ///< in the present simulation
    std::string reason{"nothing in this run is made with it, or another setting replaces it"};

    std::string GetRefusal() const
    {
        return effective
                   ? ""
                   : Concat(label,
                            label.find(path) == std::string::npos ? Concat(" (", path, ")") : "",
                            " would have no effect here: ",
                            reason);
    }
};

std::vector<LedgerEntry> g_ledger;

void
Enter(LedgerEntry entry)
{
    const auto same = [&entry](const LedgerEntry& other) {
        return other.path == entry.path && other.label == entry.label;
    };
    g_ledger.erase(std::remove_if(g_ledger.begin(), g_ledger.end(), same), g_ledger.end());
    g_ledger.push_back(std::move(entry));
}

void
MarkUnused(const std::string& path, const std::string& reason)
{
    for (LedgerEntry& entry : g_ledger)
    {
        if (entry.path == path)
        {
            entry.unused = true;
            entry.reason = reason;
        }
    }
}

/// A default that tells when it is used: ns-3 copies it for each object that is made with it.
struct Telltale
{
    std::string path;
    bool original; ///< whether it only stands in for the default that ns-3 came with
};

template <typename Value>
struct TelltaleValue : Value, Telltale
{
    TelltaleValue(const Value& value, Telltale telltale)
        : Value(value),
          Telltale(std::move(telltale))
    {
    }

    Ptr<AttributeValue> Copy() const override
    {
        NoteTaken(path);
        return Value::Copy();
    }
};

/// @return whether the value is of one of these classes, and so has become the default
template <typename... Values>
bool
TryTelltale(TypeId owner, std::size_t index, const AttributeValue& value, bool original)
{
    const auto attempt = [&](const auto* typed) {
        using Value = std::decay_t<decltype(*typed)>;
        return typed != nullptr && owner.GetAttribute(index).checker->Check(value) &&
               owner.SetAttributeInitialValue(
                   index,
                   Create<TelltaleValue<Value>>(
                       *typed,
                       Telltale{owner.GetAttributeFullName(index), original}));
    };
    return (attempt(dynamic_cast<const Values*>(&value)) || ...);
}

bool
SetTelltale(TypeId owner, std::size_t index, const AttributeValue& value, bool original)
{
    return TryTelltale<AddressValue,
                       BooleanValue,
                       DataRateValue,
                       DoubleValue,
                       IntegerValue,
                       PointerValue,
                       QueueSizeValue,
                       StringValue,
                       TimeValue,
                       TypeIdValue,
                       UintegerValue>(owner, index, value, original);
}

} // namespace

std::pair<TypeId, std::size_t>
FindDeclaration(TypeId type, const std::string& name)
{
    for (TypeId owner = type; owner.HasParent(); owner = owner.GetParent())
    {
        for (std::size_t n = 0; n < owner.GetAttributeN(); ++n)
        {
            if (owner.GetAttribute(n).name == name &&
                (owner.GetAttribute(n).flags & TypeId::ATTR_CONSTRUCT) != 0)
            {
                return {owner, n};
            }
        }
    }
    throw Error(type.GetName(),
                " has no attribute ",
                Quote(name),
                " that can be set; --PrintAttributes=",
                type.GetName(),
                " lists them");
}

std::map<std::string, std::string>
ReadEnvironment(const char* variable)
{
    std::map<std::string, std::string> settings;
    const char* text = std::getenv(variable);
    for (const std::string& setting : Split(text == nullptr ? "" : text, ';'))
    {
        const std::size_t equals = std::min(setting.find('='), setting.size());
        if (!setting.empty())
        {
            settings.emplace(setting.substr(0, equals),
                             setting.substr(std::min(equals + 1, setting.size())));
        }
    }
    return settings;
}

bool
HasNewDefault(const std::string& path)
{
    const std::size_t split = path.rfind("::");
    const auto [owner, index] =
        FindDeclaration(TypeId::LookupByName(path.substr(0, split)), path.substr(split + 2));
    const TypeId::AttributeInformation information = owner.GetAttribute(index);
    const auto* telltale = dynamic_cast<const Telltale*>(PeekPointer(information.initialValue));
    return (telltale != nullptr ? !telltale->original
                                : information.initialValue != information.originalInitialValue) ||
           ReadEnvironment("NS_ATTRIBUTE_DEFAULT").count(owner.GetAttributeFullName(index)) > 0;
}

void
SetWatchedDefault(TypeId owner,
                  std::size_t index,
                  Ptr<const AttributeValue> value,
                  const std::string& label)
{
    LedgerEntry entry{owner.GetAttributeFullName(index), label, false, ""};
    const std::map<std::string, std::string> environment = ReadEnvironment("NS_ATTRIBUTE_DEFAULT");
    if (environment.count(entry.path) > 0 || !SetTelltale(owner, index, *value, false))
    {
        // An enumeration or a value from the environment cannot tell, so another attribute of its
        // class tells for it.
        owner.SetAttributeInitialValue(index, value);
        for (std::size_t n = 0; n < owner.GetAttributeN() && entry.witness.empty(); ++n)
        {
            const TypeId::AttributeInformation other = owner.GetAttribute(n);
            const std::string path = owner.GetAttributeFullName(n);
            const bool tells = (other.flags & TypeId::ATTR_CONSTRUCT) != 0 &&
                               environment.count(path) == 0 &&
                               SetTelltale(owner, n, *other.initialValue, !HasNewDefault(path));
            entry.witness = tells ? path : "";
        }
        entry.taken = entry.witness.empty();
    }
    Enter(entry);
}

void
Watch(const std::string& path, const std::string& label)
{
    Enter({path, label, true, ""});
}

bool
IsAnyWatched()
{
    return !g_ledger.empty();
}

void
NoteTaken(const std::string& path)
{
    for (LedgerEntry& entry : g_ledger)
    {
        entry.taken = entry.taken || entry.path == path || entry.witness == path;
    }
}

void
NoteUnused(TypeId type, std::initializer_list<const char*> names, const std::string& reason)
{
    for (const char* name : names)
    {
        const auto [owner, index] = FindDeclaration(type, name);
        MarkUnused(owner.GetAttributeFullName(index), reason);
    }
}

void
NoteUnused(TypeId type, const std::string& reason)
{
    for (std::size_t n = 0; n < type.GetAttributeN(); ++n)
    {
        MarkUnused(type.GetAttributeFullName(n), reason);
    }
}

std::string
FindIneffective()
{
    std::string refusal;
    for (LedgerEntry& entry : g_ledger)
    {
        entry.effective = entry.effective || (entry.taken && !entry.unused);
        entry.unused = false;
        refusal = refusal.empty() ? entry.GetRefusal() : refusal;
    }
    return refusal;
}

std::map<std::string, std::string>
JudgeLedger()
{
    std::map<std::string, std::string> refusals;
    for (const LedgerEntry& entry : g_ledger)
    {
        refusals[Concat(entry.label, " ", entry.path)] = entry.GetRefusal();
    }
    return refusals;
}

void
RequireEffect()
{
    if (const std::string refusal = FindIneffective(); !refusal.empty())
    {
        throw Error(refusal);
    }
}

void
Impose(ObjectBase& object,
       const std::string& name,
       const AttributeValue& value,
       const std::string& source)
{
    const auto [owner, index] = FindDeclaration(object.GetInstanceTypeId(), name);
    const TypeId::AttributeInformation information = owner.GetAttribute(index);
    const auto spell = [&information](const AttributeValue& any) {
        return any.SerializeToString(information.checker);
    };
    const Ptr<AttributeValue> own = information.checker->Create();
    object.GetAttribute(name, *own);
    // A class may fill in a pointer by itself.
    const bool chosen = HasNewDefault(owner.GetAttributeFullName(index)) ||
                        (information.checker->GetValueTypeName() != "ns3::PointerValue" &&
                         spell(*own) != spell(*information.originalInitialValue));
    if (chosen && spell(*own) != spell(value))
    {
        throw Error(owner.GetAttributeFullName(index),
                    " would have no effect here: it follows from ",
                    source);
    }
    object.SetAttribute(name, value);
}

} // namespace ns3::cran
