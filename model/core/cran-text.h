// SPDX-License-Identifier: MIT

#ifndef CRAN_TEXT_H
#define CRAN_TEXT_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::cran
{

/// @return the text without surrounding white space
std::string_view Trim(std::string_view text);

/// @return the text with ASCII letters in lower case
std::string ToLower(std::string_view text);

/// @return the text in lower case, which must be one of the words; a refusal starts with the name
std::string ChooseWord(std::string_view name,
                       std::string_view text,
                       const std::vector<std::string>& words);

/// @return the trimmed pieces between separators
std::vector<std::string> Split(std::string_view text, char separator);

/// As Split(), but what stands in square or curly brackets stays in one piece.
std::vector<std::string> SplitOutsideBrackets(std::string_view text, char separator);

/// @return the text with an underscore for each byte that is no letter, digit or hyphen
std::string ToFileName(std::string text);

/// @return the pieces with the separator between them
std::string Join(const std::vector<std::string>& pieces, std::string_view separator);

/// @return the number that the whole text spells, "inf" and "nan" included, or nothing
std::optional<double> ParseNumber(std::string_view text);

/// @return the shortest text that reads back as the same number
std::string FormatNumber(double value);

/// @return the number rounded to so many decimals
std::string FormatFixed(double value, int decimals);

/// @return the text in quotes, cut short and without control characters, for a message
std::string Quote(std::string_view text);

/// @return the text as one word of a POSIX shell command
std::string ShellWord(std::string_view text);

/// @return 16 hexadecimal digits (FNV-1a) that tell different or damaged contents apart
std::string Fingerprint(std::string_view bytes);

} // namespace ns3::cran

#endif // CRAN_TEXT_H
