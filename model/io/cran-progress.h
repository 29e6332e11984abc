// SPDX-License-Identifier: MIT

#ifndef CRAN_PROGRESS_H
#define CRAN_PROGRESS_H

#include <optional>
#include <string>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// Lets a long job say how far it is and keep its finished steps. By default it does neither.
class Progress
{
  public:
    Progress() = default;
    /// Prints on standard error, and keeps the steps in a folder of their own.
    explicit Progress(std::string folder);

    void Show(const std::string& text) const;

    /// @return what an earlier process kept of a step
    std::optional<std::string> Load(const std::string& step) const;
    void Save(const std::string& step, std::string_view bytes) const;

    /// As above, for numbers; none if nothing was kept.
    std::vector<double> LoadNumbers(const std::string& step) const;
    void SaveNumbers(const std::string& step, const std::vector<double>& numbers) const;

    /// Removes all that was kept.
    void Clear() const;

  private:
    std::string m_folder;
};

} // namespace ns3::cran

#endif // CRAN_PROGRESS_H
