// SPDX-License-Identifier: MIT

#include "cran-options.h"

#include "cran-attributes.h"
#include "cran-quantities.h"

#include "ns3/command-line.h"
#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <csignal>
#include <iostream>

namespace ns3::cran
{

Options::Options(std::string program, std::string usage)
    : m_program(std::move(program)),
      m_usage(std::move(usage)),
      m_command(m_program)
{
}

void
Options::Add(const std::string& name, const std::string& help, const std::string& initial)
{
    m_options.push_back({name, help, initial, false});
}

void
Options::AddFlag(const std::string& name, const std::string& help)
{
    m_options.push_back({name, help, "false", true});
}

const Options::Option*
Options::Find(const std::string& name) const
{
    const auto found = std::find_if(m_options.begin(),
                                    m_options.end(),
                                    [&name](const Option& option) { return option.name == name; });
    return found == m_options.end() ? nullptr : &*found;
}

void
Options::PrintAndExit(const std::string& argument)
{
    CommandLine commandLine(m_program + ".cc");
    commandLine.Usage(m_usage);
    for (Option& option : m_options)
    {
        commandLine.AddValue(option.name, option.help, option.initial);
    }
    commandLine.Parse({m_program, argument});
}

void
Options::AdoptEnvironment()
{
    for (const char* variable : {"NS_ATTRIBUTE_DEFAULT", "NS_GLOBAL_VALUE"})
    {
        for (const auto& [name, value] : ReadEnvironment(variable))
        {
            if (!Has(name))
            {
                m_given[name] = value;
                SetDefault(name, value, Concat(name, " in ", variable));
                m_command += " " + ShellWord(Concat("--", name, "=", value));
            }
        }
    }
}

void
Options::Parse(int argc, char** argv)
{
    Collect(argc, argv);
    ApplyAttributes();
}

void
Options::Collect(int argc, char** argv)
{
    for (int n = 1; n < argc; ++n)
    {
        const std::string argument = argv[n];
        m_command += " " + ShellWord(argument);
        const std::size_t start = argument.find_first_not_of('-');
        if (start != 1 && start != 2)
        {
            throw Error("unexpected argument ",
                        Quote(argument),
                        "; options are written --name=value, and lists have no spaces");
        }
        const std::size_t equals = std::min(argument.find('='), argument.size());
        const std::string name = argument.substr(start, equals - start);
        if (name == "version")
        {
            std::cout << m_program << " " CRAN_VERSION " on ns-" CRAN_NS3_VERSION "\n";
            std::exit(0);
        }
        if (name == "help" || name == "h" || name.rfind("Print", 0) == 0)
        {
            PrintAndExit(name == "h" ? "--help" : argument);
        }
        const Option* option = Find(name);
        if (equals + 1 >= argument.size() && option != nullptr && !option->flag)
        {
            throw Error("--", name, " needs a value, as in --", name, "=VALUE");
        }
        const std::string value = equals < argument.size() ? argument.substr(equals + 1) : "true";
        // As in ns-3, the last of a repeated option holds.
        Give(name, value);
    }
    AdoptEnvironment();
}

void
Options::Give(const std::string& name, const std::string& text)
{
    if (Find(name) == nullptr && !IsTyped(name))
    {
        m_attributes.push_back(name);
    }
    m_given[name] = text;
}

bool
Options::IsTyped(const std::string& name) const
{
    return Find(name) != nullptr ? Has(name)
                                 : std::count(m_attributes.begin(), m_attributes.end(), name) > 0;
}

void
Options::ApplyAttributes() const
{
    for (const std::string& name : m_attributes)
    {
        SetDefault(name, m_given.at(name), "--" + name);
    }
}

void
Options::SetInitial(const std::string& name, const std::string& initial)
{
    m_options.at(Find(name) - m_options.data()).initial = initial;
}

const std::string&
Options::GetInitial(const std::string& name) const
{
    return m_options.at(Find(name) - m_options.data()).initial;
}

bool
Options::Has(const std::string& name) const
{
    return m_given.count(name) > 0;
}

const std::string&
Options::Get(const std::string& name) const
{
    const Option* option = Find(name);
    if (option == nullptr)
    {
        throw Error("the program has no option --", name);
    }
    m_read.insert(name);
    return Has(name) ? m_given.at(name) : option->initial;
}

std::map<std::string, std::string>
Options::JudgeReading() const
{
    std::map<std::string, std::string> refusals;
    for (const Option& option : m_options)
    {
        if (Has(option.name))
        {
            refusals[option.name] = m_read.count(option.name) > 0
                                        ? ""
                                        : Concat("--",
                                                 option.name,
                                                 " would have no effect here. Its help reads: ",
                                                 option.help);
        }
    }
    return refusals;
}

void
Options::RequireAllRead() const
{
    for (const auto& [name, refusal] : JudgeReading())
    {
        if (!refusal.empty())
        {
            throw Error(refusal);
        }
    }
}

const std::string&
Options::Require(const std::string& name) const
{
    if (Get(name).empty())
    {
        throw Error("--", name, " is needed; --help explains it");
    }
    return Get(name);
}

std::vector<std::string>
Options::GetList(const std::string& name) const
{
    std::vector<std::string> pieces =
        Get(name).empty() ? std::vector<std::string>() : Split(Get(name), ',');
    if (std::count(pieces.begin(), pieces.end(), "") > 0)
    {
        throw Error("--", name, " is ", Quote(Get(name)), ", a list with an empty entry");
    }
    return pieces;
}

const std::string&
Options::GetChoice(const std::string& name, const std::vector<std::string>& choices) const
{
    if (std::count(choices.begin(), choices.end(), Get(name)) == 0)
    {
        throw Error("--", name, " is ", Quote(Get(name)), "; use ", Join(choices, " or "));
    }
    return Get(name);
}

bool
Options::GetFlag(const std::string& name) const
{
    return ReadFlag("--" + name, Get(name));
}

double
Options::GetNumber(const std::string& name, double low, double high) const
{
    return ReadNumber("--" + name, Get(name), low, high);
}

int
Options::GetWhole(const std::string& name, int low, int high) const
{
    return int(ReadWhole("--" + name, Get(name), low, high));
}

void
Options::Exclude(const std::string& one, const std::string& other) const
{
    if (Has(one) && Has(other))
    {
        throw Error("--", one, " and --", other, " cannot be used together; give one");
    }
}

int
RunProgram(const std::string& program, const std::function<int()>& body)
{
    // NS_FATAL_ERROR prints its cause and then terminates, which would dump core.
    std::set_terminate([] {
        std::cerr << "stopped by the ns-3 error above" << std::endl;
        std::_Exit(1);
    });
    // A file-size limit then gives a write error, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    try
    {
        const int status = body();
        if (!std::cout.flush())
        {
            throw Error("cannot write to standard output");
        }
        return status;
    }
    catch (const std::bad_alloc&)
    {
        std::cerr << program << ": out of memory; use a smaller size" << std::endl;
    }
    catch (const std::exception& error)
    {
        std::cerr << program << ": " << error.what() << std::endl;
    }
    return 1;
}

} // namespace ns3::cran
