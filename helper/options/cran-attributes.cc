// SPDX-License-Identifier: MIT

#include "cran-attributes.h"

#include "cran-quantities.h"

#include "ns3/boolean.h"
#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/global-value.h"
#include "ns3/integer.h"
#include "ns3/pointer.h"
#include "ns3/queue-size.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <filesystem>

namespace ns3::cran
{

namespace
{

/// @return the two ends of a checker's range, as it prints them after its type
std::vector<std::string>
PrintedRange(const AttributeChecker& checker)
{
    const std::string text = checker.GetUnderlyingTypeInformation();
    return Split(text.substr(text.rfind(' ') + 1), ':');
}

TypeId
FindAnyType(const std::string& name)
{
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name, &type))
    {
        throw Error("there is no class ", Quote(name), "; --PrintTypeIds lists them");
    }
    return type;
}

std::pair<TypeId, std::size_t>
FindPath(const std::string& path)
{
    const std::size_t split = path.rfind("::");
    return FindDeclaration(FindAnyType(path.substr(0, split)), path.substr(split + 2));
}

std::map<std::string, std::string> g_namedFiles;

Ptr<AttributeValue>
ReadUnchecked(const std::string& name,
              const TypeId::AttributeInformation& attribute,
              const std::string& text)
{
    const AttributeChecker& checker = *attribute.checker;
    const std::string kind = checker.GetValueTypeName();
    const std::vector<std::string> range = PrintedRange(checker);
    const auto bound = [&range](std::size_t end, double widest) {
        const double value = range.size() == 2 ? ParseNumber(range[end]).value_or(widest) : widest;
        return end == 0 ? std::max(value, widest) : std::min(value, widest);
    };
    if (kind == "ns3::DoubleValue")
    {
        const bool hertz = attribute.name == "Bandwidth" || attribute.name == "Frequency" ||
                           attribute.name.find("Hz") != std::string::npos;
        return Create<DoubleValue>(
            (hertz ? ReadFrequency : ReadNumber)(name, text, bound(0, -INF), bound(1, INF)));
    }
    if (kind == "ns3::UintegerValue")
    {
        return Create<UintegerValue>(
            ReadWhole(name, text, int64_t(bound(0, 0)), int64_t(bound(1, 9e15))));
    }
    if (kind == "ns3::IntegerValue")
    {
        return Create<IntegerValue>(
            ReadWhole(name, text, int64_t(bound(0, -9e15)), int64_t(bound(1, 9e15))));
    }
    if (kind == "ns3::BooleanValue")
    {
        return Create<BooleanValue>(ReadFlag(name, text));
    }
    if (kind == "ns3::DataRateValue")
    {
        return Create<DataRateValue>(DataRate(std::llround(ReadRate(name, text, 0, 1e15))));
    }
    if (kind == "ns3::TypeIdValue")
    {
        return Create<TypeIdValue>(FindAnyType(text));
    }
    if (kind == "ns3::TimeValue")
    {
        const auto seconds = [&range](std::size_t end) {
            // An end prints as "+1e+06ns". An open one overflows, and may print with either sign.
            const std::string& printed = range.at(end);
            const double value =
                ParseNumber(printed.substr(0, printed.find("ns"))).value_or(INF) / 1e9;
            return std::abs(value) < 1e9 ? value : (end == 0 ? -1e9 : 1e9);
        };
        return Create<TimeValue>(ReadTime(name, text, seconds(0), seconds(1)));
    }
    if (kind == "ns3::QueueSizeValue")
    {
        const std::size_t split = std::min(text.find_first_not_of(".0123456789"), text.size());
        static const std::map<std::string, double> UNITS{{"p", 1},
                                                         {"B", 1},
                                                         {"kB", 1e3},
                                                         {"KB", 1e3},
                                                         {"MB", 1e6},
                                                         {"KiB", 0x1p10},
                                                         {"MiB", 0x1p20}};
        const auto unit = UNITS.find(text.substr(split));
        const double size =
            unit == UNITS.end() ? 0 : ParseNumber(text.substr(0, split)).value_or(0) * unit->second;
        if (unit == UNITS.end() || !(size >= 1 && size <= UINT32_MAX))
        {
            throw Error(name,
                        " is ",
                        Quote(text),
                        "; write a positive size like 1000p or 2MB, up to 4000MB");
        }
        return Create<QueueSizeValue>(
            QueueSize(unit->first == "p" ? PACKETS : BYTES, uint32_t(size)));
    }
    if (kind == "ns3::PointerValue")
    {
        return Create<PointerValue>(ReadFactory(text, FindAnyType).Create());
    }
    if (std::error_code ignored;
        kind == "ns3::StringValue" && std::filesystem::is_regular_file(text, ignored))
    {
        g_namedFiles[text] = FingerprintInputFile(text);
    }
    return checker.CreateValidValue(StringValue(text));
}

std::string
Describe(const AttributeValue& value, Ptr<const AttributeChecker> checker)
{
    if (const auto* number = dynamic_cast<const DoubleValue*>(&value))
    {
        return FormatNumber(number->Get());
    }
    if (const auto* time = dynamic_cast<const TimeValue*>(&value))
    {
        return FormatNumber(double(time->Get().GetNanoSeconds()) / 1e9) + "s";
    }
    // An object would print its address, which differs from one process to the next.
    if (const auto* pointer = dynamic_cast<const PointerValue*>(&value))
    {
        return pointer->GetObject() ? pointer->GetObject()->GetInstanceTypeId().GetName() : "";
    }
    return value.SerializeToString(checker);
}

Ptr<AttributeValue>
ReadAttribute(const std::string& name,
              const TypeId::AttributeInformation& attribute,
              const std::string& text)
{
    const AttributeChecker& checker = *attribute.checker;
    Ptr<AttributeValue> value = ReadUnchecked(name, attribute, text);
    if (!value || !checker.Check(*value))
    {
        throw Error(name,
                    " is ",
                    Quote(text),
                    ", which is not a valid ",
                    checker.GetUnderlyingTypeInformation());
    }
    return value;
}

} // namespace

void
SetDefault(const std::string& path, const std::string& text, const std::string& name)
{
    for (auto global = GlobalValue::Begin(); global != GlobalValue::End(); ++global)
    {
        if ((*global)->GetName() == path)
        {
            if (path == "RngSeed")
            {
                ReadWhole(name, text, 1, 4294944442); // the generator aborts outside this
            }
            TypeId::AttributeInformation information{};
            information.checker = (*global)->GetChecker();
            (*global)->SetValue(*ReadAttribute(name, information, text));
            return;
        }
    }
    if (path.find("::") == std::string::npos)
    {
        throw Error("unknown option ", Quote(name), "; --help lists the options");
    }
    auto [owner, index] = FindPath(path);
    if (owner.GetAttributeFullName(index) != path)
    {
        throw Error(path,
                    " is inherited; set --",
                    owner.GetAttributeFullName(index),
                    ", which holds for all its subclasses");
    }
    const auto value = ReadAttribute(name.empty() ? path : name, owner.GetAttribute(index), text);
    const std::map<std::string, std::string> environment = ReadEnvironment("NS_ATTRIBUTE_DEFAULT");
    if (const auto own = environment.find(path); own != environment.end())
    {
        // ns-3 reads that text itself, and lets it outrank every default.
        const auto checker = owner.GetAttribute(index).checker;
        const auto read = checker->CreateValidValue(StringValue(own->second));
        if (!read || Describe(*read, checker) != Describe(*value, checker))
        {
            throw Error("NS_ATTRIBUTE_DEFAULT gives ",
                        path,
                        " the value ",
                        read ? Describe(*read, checker) : "of nothing valid",
                        " as ns-3 reads it, which would replace ",
                        Quote(text),
                        "; set it on the command line alone");
        }
    }
    if (name.empty())
    {
        owner.SetAttributeInitialValue(index, value);
        return;
    }
    SetWatchedDefault(owner, index, value, name);
}

const std::map<std::string, std::string>&
ListNamedFiles()
{
    return g_namedFiles;
}

std::vector<std::pair<std::string, std::string>>
ListBracketed(const std::string& text)
{
    const std::size_t open = text.find('[');
    if (open == std::string::npos)
    {
        return {};
    }
    if (text.back() != ']')
    {
        throw Error(Quote(text), " lacks its closing bracket");
    }
    std::vector<std::pair<std::string, std::string>> settings;
    for (const std::string& setting :
         SplitOutsideBrackets(text.substr(open + 1, text.size() - open - 2), '|'))
    {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
        {
            throw Error(Quote(text), " must list attributes like [Name=value|Name=value]");
        }
        settings.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
    }
    return settings;
}

ObjectFactory
ReadFactory(const std::string& text, const std::function<TypeId(const std::string&)>& find)
{
    const TypeId type = find(text.substr(0, text.find('[')));
    if (!type.HasConstructor())
    {
        throw Error(type.GetName(), " is abstract; name one of its subclasses");
    }
    ObjectFactory factory;
    factory.SetTypeId(type);
    for (const auto& [name, value] : ListBracketed(text))
    {
        const auto [owner, index] = FindDeclaration(type, name);
        factory.Set(name, *ReadAttribute(name, owner.GetAttribute(index), value));
        Watch(owner.GetAttributeFullName(index), text);
    }
    return factory;
}

double
GetDefaultNumber(const std::string& path)
{
    const std::string text = GetDefaultText(path);
    return ParseNumber(text) ? *ParseNumber(text)
                             : double(ReadTime(path, text, -INF, INF).GetTimeStep()) /
                                   double(Seconds(1).GetTimeStep());
}

std::map<std::string, std::string>
ListDefaults()
{
    std::map<std::string, std::string> defaults;
    for (uint16_t n = 0; n < TypeId::GetRegisteredN(); ++n)
    {
        const TypeId type = TypeId::GetRegistered(n);
        for (std::size_t a = 0; a < type.GetAttributeN(); ++a)
        {
            const TypeId::AttributeInformation information = type.GetAttribute(a);
            if ((information.flags & TypeId::ATTR_CONSTRUCT) != 0 &&
                (type.GetGroupName() == "Cran" || HasNewDefault(type.GetAttributeFullName(a))) &&
                information.checker->GetValueTypeName() != "ns3::ObjectPtrContainerValue")
            {
                defaults[type.GetAttributeFullName(a)] =
                    Describe(*information.initialValue, information.checker);
            }
        }
    }
    return defaults;
}

std::string
GetDefaultText(const std::string& path)
{
    const auto [owner, index] = FindPath(path);
    const TypeId::AttributeInformation attribute = owner.GetAttribute(index);
    return Describe(*attribute.initialValue, attribute.checker);
}

} // namespace ns3::cran
