// SPDX-License-Identifier: MIT

#include "cran-comparison-inputs.h"

#include "cran-sweep.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <filesystem>

namespace ns3::cran
{

namespace
{

template <typename Read>
auto
ReadOnce(const std::vector<std::string>& key, const Read& read)
{
    using Contents = const decltype(read());
    static std::map<std::vector<std::string>, std::shared_ptr<Contents>> known;
    auto& contents = known[key];
    return contents ? contents : contents = std::make_shared<Contents>(read());
}

} // namespace

std::shared_ptr<const ChannelSet>
ReadChannelsOnce(const std::string& path, const ArrayChoice& choice)
{
    return ReadOnce({path, choice.axes, choice.variable},
                    [&] { return ReadChannels(path, choice); });
}

std::shared_ptr<const Layout>
ReadLayoutOnce(const std::string& path)
{
    if (path.find_first_of("./") == std::string::npos && !std::filesystem::exists(path))
    {
        throw Error("--layout is ", Quote(path), "; use disc, square, grid or a file");
    }
    return ReadOnce({path}, [&] { return ReadLayout(path); });
}

std::shared_ptr<const GainTable>
ReadGainsOnce(const std::string& path)
{
    return ReadOnce({path}, [&] { return ReadGains(path); });
}

bool
IsShape(const std::string& layout)
{
    const std::string word = ToLower(layout);
    return word == "disc" || word == "square" || word == "grid";
}

void
ReadInputs(const Sweep& sweep, const std::string& axes)
{
    for (const Sweep::Axis& axis : sweep.GetAxes())
    {
        for (const Sweep::Value& value : axis.values)
        {
            if (axis.option == "channels")
            {
                for (const std::string& variable : sweep.ListTexts("variable"))
                {
                    ReadChannelsOnce(value.text, {axes, variable});
                }
            }
            if (axis.option == "layout" && !IsShape(value.text))
            {
                ReadLayoutOnce(value.text);
            }
            if (axis.option == "gains")
            {
                ReadGainsOnce(value.text);
            }
        }
    }
}

} // namespace ns3::cran
