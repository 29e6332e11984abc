// SPDX-License-Identifier: MIT

#include "cran-array.h"

#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

std::string
ArrayHead::Describe() const
{
    std::string text = name.empty() ? "(" : Quote(name) + " (";
    for (std::size_t n = 0; n < shape.size(); ++n)
    {
        text += Concat(n > 0 ? ", " : "", shape[n]);
    }
    return text + (type == EntryType::COMPLEX ? ")" : Concat(") ", otherwise));
}

std::size_t
ArrayHead::GetEntryCount() const
{
    return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

std::size_t
ChooseVariable(const ArrayRequest& request, const std::vector<ArrayHead>& heads)
{
    constexpr std::size_t MAX_LISTED = 20;
    const bool real = request.type == EntryType::REAL;
    std::vector<std::size_t> fitting;
    std::vector<std::string> listed;
    bool mayHoldParts = false;
    for (std::size_t n = 0; n < heads.size(); ++n)
    {
        const ArrayHead& head = heads[n];
        if (n <= MAX_LISTED)
        {
            listed.push_back(n < MAX_LISTED ? head.Describe()
                                            : Concat("and ", heads.size() - n, " more"));
        }
        const bool named = head.name == request.variable;
        const bool hasPair = std::count(head.shape.begin(), head.shape.end(), 2) > 0;
        mayHoldParts = mayHoldParts || (head.type == EntryType::REAL && hasPair);
        if (head.type == request.type &&
            (named || (request.variable.empty() && (!real || hasPair))))
        {
            fitting.push_back(n);
        }
    }
    if (fitting.size() != 1)
    {
        throw Error(request.name,
                    fitting.empty() ? " has no " : " has several ",
                    real ? "real" : "complex",
                    fitting.empty() ? " array" : " arrays",
                    request.variable.empty() ? "" : " named " + Quote(request.variable),
                    real ? " for the axis re_im" : "",
                    fitting.empty() ? "" : ", so name one with --variable",
                    "; it holds ",
                    listed.empty() ? "nothing that can be read" : Join(listed, ", "),
                    fitting.empty() && !real ? ". Save the channels as complex128 or complex64"
                                             : "",
                    fitting.empty() && !real && mayHoldParts
                        ? ", or name the axis of real and imaginary parts re_im in --axes"
                        : "");
    }
    const std::size_t maxCount = MAX_FILE_BYTES / sizeof(float) / (real ? 1 : 2);
    double count = 1;
    for (const std::size_t extent : heads[fitting[0]].shape)
    {
        count *= double(extent);
    }
    if (count < 1 || count > double(maxCount))
    {
        throw Error(request.name,
                    ": ",
                    heads[fitting[0]].Describe(),
                    " must have from 1 to the limit of ",
                    maxCount,
                    " entries");
    }
    return fitting[0];
}

} // namespace ns3::cran
