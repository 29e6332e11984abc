// SPDX-License-Identifier: MIT

// Prints every attribute and trace source of the module as the manual's reference page.

#include "ns3/cran-attributes.h"
#include "ns3/type-id.h"

#include <iostream>
#include <map>

using namespace ns3;

int
main()
{
    const auto defaults = cran::ListDefaults();
    std::map<std::string, std::string> sections;
    for (uint16_t n = 0; n < TypeId::GetRegisteredN(); ++n)
    {
        const TypeId type = TypeId::GetRegistered(n);
        if (type.GetGroupName() != "Cran")
        {
            continue;
        }
        std::string rows;
        const auto addRow =
            [&rows](const std::string& name, const std::string& value, const std::string& help) {
                rows.append("   * - ``")
                    .append(name)
                    .append("``\n     - ")
                    .append(value)
                    .append("\n     - ")
                    .append(help)
                    .append("\n");
            };
        for (std::size_t a = 0; a < type.GetAttributeN(); ++a)
        {
            const auto value = defaults.find(type.GetAttributeFullName(a));
            const std::string shown =
                value == defaults.end()
                    ? "read only"
                    : (value->second.empty() ? "none" : "``" + value->second + "``");
            addRow(type.GetAttribute(a).name, shown, type.GetAttribute(a).help);
        }
        for (std::size_t t = 0; t < type.GetTraceSourceN(); ++t)
        {
            addRow(type.GetTraceSource(t).name, "trace source", type.GetTraceSource(t).help);
        }
        if (!rows.empty())
        {
            sections[type.GetName()] = rows;
        }
    }
    std::cout << ".. Made by cran-list-attributes.\n\nAttributes and trace "
                 "sources\n----------------------------\n\n"
                 "A class also has those of its parents. On a command line: "
                 "``--ns3::cran::Class::Attribute=value``.\n";
    for (const auto& [name, rows] : sections)
    {
        std::cout << "\n"
                  << name << "\n"
                  << std::string(name.size(), '~')
                  << "\n\n.. list-table::\n   :widths: 25 20 55\n\n"
                  << rows;
    }
}
