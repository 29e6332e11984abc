// SPDX-License-Identifier: MIT

#include "cran-progress.h"

#include "cran-file.h"

#include <filesystem>
#include <iostream>

namespace ns3::cran
{

Progress::Progress(std::string folder)
    : m_folder(std::move(folder))
{
}

void
Progress::Show(const std::string& text) const
{
    if (!m_folder.empty())
    {
        std::cerr << text << std::endl;
    }
}

std::optional<std::string>
Progress::Load(const std::string& step) const
{
    const std::string path = m_folder + "/" + step;
    return !m_folder.empty() && std::filesystem::exists(path) ? std::optional(ReadFile(path))
                                                              : std::nullopt;
}

void
Progress::Save(const std::string& step, std::string_view bytes) const
{
    if (!m_folder.empty())
    {
        MakeFolder(m_folder);
        WriteFile(m_folder + "/" + step, bytes, Existing::REPLACE);
    }
}

std::vector<double>
Progress::LoadNumbers(const std::string& step) const
{
    const std::string bytes = Load(step).value_or("");
    std::vector<double> numbers(bytes.size() / sizeof(double));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), numbers.size() * sizeof(double));
    return numbers;
}

void
Progress::SaveNumbers(const std::string& step, const std::vector<double>& numbers) const
{
    Save(step, {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

void
Progress::Clear() const
{
    if (!m_folder.empty())
    {
        PathGuard::RequireAllIntact();
        std::filesystem::remove_all(m_folder);
    }
}

} // namespace ns3::cran
