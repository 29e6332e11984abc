// SPDX-License-Identifier: MIT

#include "cran-sweep.h"

#include "ns3/cran-combiner.h"
#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-quantities.h"
#include "ns3/cran-run-columns.h"
#include "ns3/cran-table-writer.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <filesystem>

namespace ns3::cran
{

namespace
{

bool
IsAmong(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// These say how many runs there are and what is made of them, and so may change in a folder.
bool
IsOfCampaign(const std::string& option)
{
    return IsAmong(option, {"runs", "precision", "maxRuns", "metric", "plots"});
}

bool
IsSweepable(const std::string& option)
{
    return !IsOfCampaign(option) && !IsAmong(option,
                                             {"output",
                                              "jobs",
                                              "runTimeout",
                                              "traces",
                                              "pcap",
                                              "saveChannels",
                                              "RngRun",
                                              "weights",
                                              "linkCapacities",
                                              "failures",
                                              "axes",
                                              "ns3::cran::FileChannelModel::Axes"});
}

/// @return what tells a value from others, however it is spelled
std::string
Identify(const std::string& option, const std::string& text)
{
    if (option == "rate" || option == "trunkRate")
    {
        return FormatNumber(ReadRate("--" + option, text, 0, 1e15) / 1e6);
    }
    if (option == "speed")
    {
        return Concat(ReadSpeed("--speed", text, 1000));
    }
    return ParseNumber(text) ? FormatNumber(*ParseNumber(text)) : text;
}

std::string
ToLabel(const std::string& text)
{
    const std::string label = ToFileName(text.substr(0, 60));
    return label == text || ParseNumber(text) ? text : label + Fingerprint(text).substr(0, 6);
}

Sweep::Axis
ReadAxis(const std::string& option, const std::string& list, bool given)
{
    namespace fs = std::filesystem;
    std::error_code ignored;
    const std::vector<std::string> texts =
        fs::exists(list, ignored) ? std::vector{list} : SplitOutsideBrackets(list, ',');
    Sweep::Axis axis{option, {}, given};
    std::set<std::string> seen;
    for (const std::string& text : texts)
    {
        if (text.empty() && texts.size() > 1)
        {
            throw Error("--", option, " is ", Quote(list), ", a list with an empty entry");
        }
        const bool file =
            IsAmong(option, {"channels", "gains", "layout"}) && fs::is_regular_file(text, ignored);
        const std::string recorded = file ? DescribeContents(text) : text;
        const std::string identity = Identify(option, recorded);
        if (!seen.insert(identity).second)
        {
            throw Error("--",
                        option,
                        " lists ",
                        file ? "the contents of " : "",
                        Quote(text),
                        " twice");
        }
        axis.values.push_back(
            {text,
             recorded,
             file ? ToLabel(fs::path(text).stem()) + Fingerprint(recorded).substr(0, 6)
                  : ToLabel(identity)});
    }
    return axis;
}

/// @return whether a list has every value of another
bool
Includes(const std::string& option, const std::string& list, const std::string& part)
{
    std::set<std::string> all;
    for (const std::string& text : SplitOutsideBrackets(list, ','))
    {
        all.insert(Identify(option, text));
    }
    const std::vector<std::string> texts = SplitOutsideBrackets(part, ',');
    return std::all_of(texts.begin(), texts.end(), [&](const std::string& text) {
        return all.count(Identify(option, text)) > 0;
    });
}

/// @return the list that earlier work had for an option, given or by default
std::optional<std::string>
FindEarlier(const ComparisonOptions& options,
            const std::string& option,
            Manifest::Settings& earlier)
{
    if (const auto found = earlier["options"].find(option); found != earlier["options"].end())
    {
        return found->second;
    }
    if (option == "RngSeed" && earlier["seeds"].count(option) > 0)
    {
        return earlier["seeds"][option];
    }
    // Giving one of these its default changes nothing, as long as one profile decides that.
    if (IsAmong(option, {"controllers", "combiner", "aps", "ues", "snrDb", "capacity", "speed"}) &&
        earlier.count("versions") > 0 &&
        (!options.Has("profile") ||
         options.GetGiven().at("profile").find(',') == std::string::npos))
    {
        return options.GetInitial(option);
    }
    return std::nullopt;
}

bool
IsCombinerName(const std::string& text)
{
    try
    {
        Combiner::Find(text);
        return true;
    }
    catch (const Error&)
    {
        return false;
    }
}

/// Lets a command state the warm-up that earlier runs had by default.
void
GrowWarmUp(const Manifest::Settings& requested, Manifest::Settings& earlier)
{
    const auto& options = requested.at("options");
    if (requested.count("shared") == 0)
    {
        // The warm-up is swept, and its list is compared as any other.
        earlier.erase("shared");
    }
    else if (options.count("warmUp") > 0 && earlier["shared"] == requested.at("shared"))
    {
        earlier["options"]["warmUp"] = options.at("warmUp");
    }
}

std::string
LabelValue(const Sweep::Axis& axis, std::size_t place)
{
    const Sweep::Value& value = axis.values[place];
    if (axis.values.size() == 1 || Identify(axis.option, value.recorded) == axis.unlabelled)
    {
        return "";
    }
    // An attribute goes by its class and its name.
    const std::size_t last = axis.option.rfind("::");
    const std::size_t split = last == std::string::npos ? last : axis.option.rfind("::", last - 1);
    return Concat("-",
                  split == std::string::npos ? axis.option
                                             : ToFileName(axis.option.substr(split + 2)),
                  value.label);
}

} // namespace

bool
Sweep::Axis::HasUsualColumn() const
{
    return FindUsualSetting(option) != nullptr;
}

Sweep::Sweep(const ComparisonOptions& options, Manifest::Settings earlier)
    : m_options(options)
{
    const auto read = [&](const std::string& option) {
        const bool given = options.Has(option);
        Axis axis = ReadAxis(option,
                             given ? options.GetGiven().at(option) : options.GetInitial(option),
                             given);
        const auto list = FindEarlier(options, option, earlier);
        if (earlier["unlabelled"].count(option) > 0)
        {
            axis.unlabelled = earlier["unlabelled"][option];
        }
        else if (list && axis.values.size() > 1 && option != "controllers" &&
                 SplitOutsideBrackets(*list, ',').size() == 1)
        {
            axis.unlabelled = Identify(option, *list);
        }
        return axis;
    };
    m_controllers = read("controllers");
    m_combiners = read("combiner");
    auto count = double(CountSeries());
    for (const auto& [option, text] : options.GetGiven())
    {
        if (options.IsTyped(option) && IsSweepable(option) &&
            !IsAmong(option, {"controllers", "combiner"}))
        {
            count *= double(m_axes.emplace_back(read(option)).values.size());
        }
    }
    if (count > MAX_RUNS)
    {
        throw Error("the lists make more than the limit of ",
                    MAX_RUNS,
                    " runs; split the campaign");
    }
    std::stable_sort(m_axes.begin(), m_axes.end(), [](const Axis& a, const Axis& b) {
        return RankSetting(GetSettingColumn(a.option)) < RankSetting(GetSettingColumn(b.option));
    });
}

void
Sweep::KeepUplinkSeries(bool combines)
{
    m_uplinkOnly = true;
    if (!m_controllers.given)
    {
        m_controllers.values.resize(1);
        return;
    }
    const std::string combiner = m_combiners.values[0].text;
    for (const Value& value : m_controllers.values)
    {
        const bool contradicted =
            m_combiners.given && (m_combiners.values.size() > 1 || value.text != combiner);
        if (!combines || contradicted || !IsCombinerName(value.text))
        {
            throw Error(
                "--controllers=",
                value.text,
                " would have no effect here: there is no downlink traffic; leave it out, and "
                "name what receives a radio uplink in --combiner");
        }
    }
}

std::size_t
Sweep::CountSeries() const
{
    return m_controllers.values.size() * m_combiners.values.size();
}

std::size_t
Sweep::CountPoints() const
{
    std::size_t count = 1;
    for (const Axis& axis : m_axes)
    {
        count *= axis.values.size();
    }
    return count;
}

std::vector<std::string>
Sweep::ListTexts(const std::string& option) const
{
    std::vector<std::string> texts;
    for (const Axis* axis : ListAll())
    {
        for (std::size_t n = 0; axis->option == option && n < axis->values.size(); ++n)
        {
            texts.push_back(axis->values[n].text);
        }
    }
    return texts.empty() ? std::vector<std::string>{""} : texts;
}

std::vector<std::size_t>
Sweep::Locate(std::size_t point) const
{
    std::vector<std::size_t> places(m_axes.size());
    for (std::size_t n = m_axes.size(); n-- > 0; point /= m_axes[n].values.size())
    {
        places[n] = point % m_axes[n].values.size();
    }
    return places;
}

std::string
Sweep::GetRecorded(const std::string& option, std::size_t point) const
{
    const auto axis = std::find_if(m_axes.begin(), m_axes.end(), [&option](const Axis& any) {
        return any.option == option;
    });
    return axis->values[Locate(point).at(axis - m_axes.begin())].recorded;
}

void
Sweep::Choose(std::size_t point, Options& options) const
{
    const std::vector<std::size_t> places = Locate(point);
    for (std::size_t n = 0; n < m_axes.size(); ++n)
    {
        options.Give(m_axes[n].option, m_axes[n].values[places[n]].text);
    }
}

const std::string&
Sweep::GetController(std::size_t series) const
{
    return m_controllers.values[series / m_combiners.values.size()].text;
}

const std::string&
Sweep::GetCombiner(std::size_t series) const
{
    return m_uplinkOnly && m_controllers.given
               ? GetController(series)
               : m_combiners.values[series % m_combiners.values.size()].text;
}

std::string
Sweep::Describe(std::size_t point) const
{
    const std::vector<std::size_t> places = Locate(point);
    std::vector<std::string> words;
    for (std::size_t n = 0; n < m_axes.size(); ++n)
    {
        if (m_axes[n].values.size() > 1)
        {
            words.push_back(Concat("--", m_axes[n].option, "=", m_axes[n].values[places[n]].text));
        }
    }
    return Join(words, " ");
}

std::string
Sweep::GetName(std::size_t series, std::size_t point) const
{
    constexpr std::size_t LONGEST = 200; // a file's name may have 255 bytes
    std::string name = m_controllers.values[series / m_combiners.values.size()].label +
                       LabelValue(m_combiners, series % m_combiners.values.size());
    if (m_uplinkOnly)
    {
        name = ToLabel(GetCombiner(series));
    }
    const std::vector<std::size_t> places = Locate(point);
    for (std::size_t n = 0; n < m_axes.size(); ++n)
    {
        name += LabelValue(m_axes[n], places[n]);
    }
    return name.size() > LONGEST ? name.substr(0, LONGEST) + Fingerprint(name) : name;
}

std::string
Sweep::GetColumns() const
{
    std::string columns;
    for (const Axis& axis : m_axes)
    {
        columns += axis.values.size() > 1 && !axis.HasUsualColumn() ? "," + axis.option : "";
    }
    return columns;
}

std::string
Sweep::GetCells(std::size_t point) const
{
    const std::vector<std::size_t> places = Locate(point);
    std::string cells;
    for (std::size_t n = 0; n < m_axes.size(); ++n)
    {
        if (m_axes[n].values.size() > 1 && !m_axes[n].HasUsualColumn())
        {
            AppendCell(cells += ',', m_axes[n].values[places[n]].text);
        }
    }
    return cells;
}

std::vector<const Sweep::Axis*>
Sweep::ListAll() const
{
    std::vector<const Axis*> axes{&m_controllers, &m_combiners};
    for (const Axis& axis : m_axes)
    {
        axes.push_back(&axis);
    }
    return axes;
}

void
Sweep::Record(Manifest& manifest) const
{
    auto& settings = manifest.settings;
    settings["series"]["what the rows compare"] = m_uplinkOnly ? "combiners" : "controllers";
    auto& swept = settings["swept"];
    auto& unlabelled = settings["unlabelled"];
    for (const Axis* axis : ListAll())
    {
        std::vector<std::string> recorded;
        for (const Value& value : axis->values)
        {
            recorded.push_back(value.recorded);
        }
        if (axis->given)
        {
            settings[axis->option == "RngSeed" ? "seeds" : "options"][axis->option] =
                Join(recorded, ",");
        }
        if (recorded.size() > 1 && axis != &m_controllers && axis != &m_combiners)
        {
            swept[GetSettingColumn(axis->option)] = axis->option;
        }
        if (!axis->unlabelled.empty())
        {
            unlabelled[axis->option] = axis->unlabelled;
        }
    }
    manifest.grow = [this, settings](Manifest::Settings& earlier) { Grow(settings, earlier); };
}

void
Sweep::Grow(const Manifest::Settings& wanted, Manifest::Settings& earlier) const
{
    Manifest::Settings stored = earlier;
    for (const auto& [option, text] : stored["options"])
    {
        if (IsOfCampaign(option))
        {
            earlier["options"].erase(option);
        }
    }
    for (const char* section : {"options", "seeds"})
    {
        for (const auto& [option, text] : wanted.at(section))
        {
            const auto list = FindEarlier(m_options, option, stored);
            if (IsOfCampaign(option) ||
                (list && IsSweepable(option) && Includes(option, text, *list)))
            {
                earlier[section][option] = text;
            }
        }
    }
    GrowWarmUp(wanted, earlier);
    for (const char* section : {"weights", "files", "problems"})
    {
        auto& own = earlier[section];
        for (const auto& [name, text] : wanted.at(section))
        {
            if (own.count(name) == 0 || Includes("", text, own[name]))
            {
                own[name] = text;
            }
        }
    }
    // These follow from the rest.
    for (const char* section : {"attributes", "swept", "unlabelled"})
    {
        earlier[section] = wanted.at(section);
    }
}

} // namespace ns3::cran
