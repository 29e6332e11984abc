// SPDX-License-Identifier: MIT

#ifndef CRAN_COMPARISON_OPTIONS_H
#define CRAN_COMPARISON_OPTIONS_H

#include "ns3/cran-shorthand.h"

namespace ns3::cran
{

/// The options of cran-compare. An option outranks the profile, and so does an attribute.
class ComparisonOptions : public Options
{
  public:
    explicit ComparisonOptions(const std::string& program);

    /// Gives the options that the user left out their profile's values.
    void TakeProfile();

    /// Sets the attribute defaults that the options and the profile stand for. Each option must
    /// have one value by now, but for the controllers and combiners.
    void SetDefaults();

    bool HasProfile(const std::string& profile) const;

    /// @return the name of the channel model that the options give or imply
    std::string GetChannel() const;

    /// @return whether the user gave an option, or the attribute that it stands for
    bool HasEither(const std::string& option, const std::string& attribute) const;

    /// @return the text of an option, or of the attribute that it stands for
    std::string GetEither(const std::string& option, const std::string& attribute) const;

    /// Keeps a sentence for the user, which is printed once however many points have it.
    void Note(const std::string& sentence) const
    {
        m_notes.push_back(sentence);
    }

    const std::vector<std::string>& GetNotes() const
    {
        return m_notes;
    }

  private:
    void TakeCellFreeValues();
    void ExpandBrackets();

    mutable std::vector<std::string> m_notes;
};

} // namespace ns3::cran

#endif // CRAN_COMPARISON_OPTIONS_H
