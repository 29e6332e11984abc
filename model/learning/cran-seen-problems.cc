// SPDX-License-Identifier: MIT

#include "cran-seen-problems.h"

#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-tensor-file.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <set>

namespace ns3::cran
{

namespace
{

constexpr std::size_t MOST_LISTED = 8192;

/// In single precision, so that a table and an array of the same problem agree.
std::string
FingerprintProblem(const ChannelSet& channels, std::size_t problem)
{
    const auto size = std::ptrdiff_t(channels.CountValues());
    const auto first = channels.values.begin() + std::ptrdiff_t(problem) * size;
    const std::vector<std::complex<float>> values(first, first + size);
    return Fingerprint(
        {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]});
}

} // namespace

std::size_t
CountTrainedOn(std::size_t problems)
{
    return problems - std::max<std::size_t>(1, problems / 10);
}

void
RecordSeenProblems(const ChannelSet& channels, TensorFile& weights)
{
    const std::size_t count = CountTrainedOn(channels.numbers.size());
    std::vector<std::string> listed(std::min(count, MOST_LISTED));
    for (std::size_t n = 0; n < listed.size(); ++n)
    {
        listed[n] = FingerprintProblem(channels, n);
    }
    weights.metadata["seen_problems"] = Join(listed, ",");
    weights.metadata["seen_after_those"] = std::to_string(count - listed.size());
}

void
MarkSeenProblems(const std::string& weightsPath,
                 const std::string& channelsPath,
                 const ChannelSet& channels,
                 std::vector<bool>& seen)
{
    TensorFile weights = TensorFile::Parse(ReadInputFile(weightsPath));
    seen.resize(channels.numbers.size());
    if (weights.metadata.count("seen_problems") == 0)
    {
        // Without a list, the weights know their training file as a whole.
        if (weights.metadata["channels"].find(FingerprintInputFile(channelsPath)) !=
            std::string::npos)
        {
            std::fill_n(seen.begin(), CountTrainedOn(seen.size()), true);
        }
        return;
    }
    const std::vector<std::string> listed = Split(weights.GetText("seen_problems"), ',');
    const std::set<std::string> known(listed.begin(), listed.end());
    std::size_t unlistedEnd = 0;
    for (std::size_t n = 0; n < seen.size(); ++n)
    {
        const std::string fingerprint = FingerprintProblem(channels, n);
        seen[n] = seen[n] || known.count(fingerprint) > 0 || n < unlistedEnd;
        if (fingerprint == listed.back() && unlistedEnd == 0)
        {
            unlistedEnd = n + 1 + std::size_t(weights.GetNumber("seen_after_those", 0, 1e12));
        }
    }
}

} // namespace ns3::cran
