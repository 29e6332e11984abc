// SPDX-License-Identifier: MIT

#include "cran-type-lookup.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>

namespace ns3::cran
{

TypeId
FindType(TypeId base,
         const std::string& suffix,
         const std::string& name,
         const std::string& baseName)
{
    const auto usable = [base](TypeId type) {
        return (type == base || type.IsChildOf(base)) && type.HasConstructor();
    };
    TypeId exact;
    if (TypeId::LookupByNameFailSafe(name, &exact) && usable(exact))
    {
        return exact;
    }
    std::string wanted = ToLower(name);
    wanted.erase(std::remove(wanted.begin(), wanted.end(), '-'), wanted.end());
    std::vector<std::string> known;
    for (uint16_t n = 0; n < TypeId::GetRegisteredN(); ++n)
    {
        const TypeId type = TypeId::GetRegistered(n);
        if (!usable(type))
        {
            continue;
        }
        const std::string full = type.GetName();
        std::string brief = full.substr(full.rfind(':') + 1);
        if (brief.size() > suffix.size() && brief.substr(brief.size() - suffix.size()) == suffix)
        {
            brief.resize(brief.size() - suffix.size());
        }
        brief = type == base && !baseName.empty() ? baseName : brief;
        if (ToLower(brief) == wanted)
        {
            return type;
        }
        // Words are listed with hyphens between them, but that paper's name is one word.
        for (std::size_t at = brief.size() - 1; at > 0 && brief != "DiLearn"; --at)
        {
            const auto upper = [&brief](std::size_t position) {
                return std::isupper(static_cast<unsigned char>(brief[position])) != 0;
            };
            brief.insert(at, upper(at) && !upper(at + 1) ? "-" : "");
        }
        known.push_back(ToLower(brief));
    }
    std::sort(known.begin(), known.end());
    throw Error("unknown ",
                suffix.empty() ? "type" : ToLower(suffix),
                " ",
                Quote(name),
                "; use ",
                Join(known, ", "),
                ", or the TypeId name of a registered ",
                base.GetName());
}

} // namespace ns3::cran
