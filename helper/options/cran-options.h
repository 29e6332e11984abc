// SPDX-License-Identifier: MIT

#ifndef CRAN_OPTIONS_H
#define CRAN_OPTIONS_H

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace ns3::cran
{

/**
 * @ingroup cran
 * A program's options, as text that the readers of cran-quantities.h check. ns-3's CommandLine
 * prints the help and the --Print... lists; attributes and globals are set through SetDefault().
 */
class Options
{
  public:
    Options(std::string program, std::string usage);

    void Add(const std::string& name, const std::string& help, const std::string& initial = "");
    /// Changes what an option is unless the user gives it.
    void SetInitial(const std::string& name, const std::string& initial);

    const std::string& GetInitial(const std::string& name) const;

    /// Adds an option that may stand without a value.
    void AddFlag(const std::string& name, const std::string& help);

    /// Reads the command line, and takes the settings of NS_ATTRIBUTE_DEFAULT and NS_GLOBAL_VALUE
    /// as given.
    void Parse(int argc, char** argv);

    /// The first half of Parse(), which sets no attribute of the command line yet.
    void Collect(int argc, char** argv);
    /// The second half.
    void ApplyAttributes() const;

    /// Sets an option, or before ApplyAttributes() an attribute, as if the user had typed it.
    void Give(const std::string& name, const std::string& text);

    /// @return whether the user gave this option or attribute on the command line
    bool IsTyped(const std::string& name) const;
    /// @return whether the user gave this option or attribute
    bool Has(const std::string& name) const;
    /// @return an option's text, given or initial
    const std::string& Get(const std::string& name) const;
    /// @return the text of an option that must be given
    const std::string& Require(const std::string& name) const;
    /// @return the pieces of a list, none of them empty; no pieces if the option has no text
    std::vector<std::string> GetList(const std::string& name) const;

    /// @return an option's text, which must be one of the choices
    const std::string& GetChoice(const std::string& name,
                                 const std::vector<std::string>& choices) const;
    bool GetFlag(const std::string& name) const;
    double GetNumber(const std::string& name, double low, double high) const;
    int GetWhole(const std::string& name, int low, int high) const;

    /// @return for each option that was given, its refusal if the program never asked for its
    /// text, or else nothing
    std::map<std::string, std::string> JudgeReading() const;

    /// Throws the first of those refusals.
    void RequireAllRead() const;

    /// Throws if both options were given.
    void Exclude(const std::string& one, const std::string& other) const;

    /// @return every option and attribute that the user gave
    const std::map<std::string, std::string>& GetGiven() const
    {
        return m_given;
    }

    /// @return the command line, quoted for a shell
    const std::string& GetCommand() const
    {
        return m_command;
    }

  private:
    struct Option
    {
        std::string name;
        std::string help;
        std::string initial;
        bool flag;
    };

    const Option* Find(const std::string& name) const;
    void AdoptEnvironment();
    void PrintAndExit(const std::string& argument);

    std::string m_program;
    std::string m_usage;
    std::vector<Option> m_options;
    std::map<std::string, std::string> m_given;
    std::vector<std::string> m_attributes; ///< those among them that were typed
    mutable std::set<std::string> m_read;
    std::string m_command;
};

/**
 * Runs a program's body. A refusal, ns-3's fatal errors included, goes to standard error.
 * @return the body's exit status, or 1
 */
int RunProgram(const std::string& program, const std::function<int()>& body);

} // namespace ns3::cran

#endif // CRAN_OPTIONS_H
