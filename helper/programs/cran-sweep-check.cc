// SPDX-License-Identifier: MIT

#include "cran-sweep-check.h"

#include "cran-comparison-point.h"

#include "ns3/cran-attributes.h"
#include "ns3/cran-beamforming-controller.h"
#include "ns3/cran-error.h"
#include "ns3/cran-foreman.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-rehearsal.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <utility>

namespace ns3::cran
{

namespace
{

using Findings = Manifest::Settings;

/// Findings pass between processes as words that end with a zero byte.
std::string
PackFindings(const Findings& findings)
{
    std::string bytes;
    for (const auto& [section, entries] : findings)
    {
        for (const auto& [name, text] : entries)
        {
            bytes += Concat(section, '\0', name, '\0', text, '\0');
        }
    }
    return bytes;
}

Findings
UnpackFindings(const std::string& bytes)
{
    Findings findings;
    std::istringstream words(bytes);
    for (std::string section, name; std::getline(std::getline(words, section, '\0'), name, '\0');)
    {
        std::getline(words, findings[section][name], '\0');
    }
    return findings;
}

constexpr std::size_t FEW_POINTS = 64;

/// Why a point is checked, beyond reading its options.
struct CheckReasons
{
    bool otherParts{false}; ///< it may be made of other parts than the points before it
    bool corner{false};     ///< if any point is past a limit on sizes, so is one of these
};

bool
StartsAsNumber(const Sweep::Value& value)
{
    std::error_code ignored;
    return value.text.find_first_of("-.0123456789") == 0 &&
           value.text.find('/') == std::string::npos &&
           !std::filesystem::is_regular_file(value.text, ignored);
}

/// @return the places of an axis's greatest and least number, and of all its other values
std::vector<std::size_t>
ListExtremes(const Sweep::Axis& axis)
{
    std::vector<std::size_t> places;
    std::multimap<double, std::size_t> numbers;
    for (std::size_t n = 0; n < axis.values.size(); ++n)
    {
        if (const auto number = ParseNumber(axis.values[n].text); number && !std::isnan(*number))
        {
            numbers.emplace(*number, n);
        }
        else
        {
            places.push_back(n);
        }
    }
    if (numbers.size() > 1)
    {
        places.insert(places.begin(), numbers.begin()->second);
    }
    if (!numbers.empty())
    {
        places.insert(places.begin(), numbers.rbegin()->second);
    }
    return places;
}

/// @return every combination of the axes' extremes; if those are many, each extreme beside the
/// other axes' greatest
std::vector<std::size_t>
ListCorners(const Sweep& sweep)
{
    std::vector<std::size_t> all{0};
    std::vector<std::size_t> few{0};
    for (const Sweep::Axis& axis : sweep.GetAxes())
    {
        const std::size_t size = axis.values.size();
        const std::vector<std::size_t> places = ListExtremes(axis);
        for (const std::size_t outer : std::exchange(all, {}))
        {
            for (const std::size_t place : places)
            {
                all.push_back(outer * size + place);
            }
        }
        const std::size_t greatest = few[0];
        for (std::size_t& outer : few)
        {
            outer = outer * size + places[0];
        }
        for (std::size_t n = 1; n < std::min(places.size(), FEW_POINTS); ++n)
        {
            few.push_back(greatest * size + places[n]);
        }
    }
    return all.size() <= FEW_POINTS ? all : few;
}

std::map<std::size_t, CheckReasons>
ChoosePoints(const Sweep& sweep)
{
    constexpr std::size_t FEW_NUMBERS = 16;
    const std::size_t count = sweep.CountPoints();
    std::map<std::size_t, CheckReasons> points{{0, {true}}};
    std::size_t stride = count;
    for (const Sweep::Axis& axis : sweep.GetAxes())
    {
        const std::size_t size = axis.values.size();
        stride /= size;
        for (std::size_t n = 1; n < size; ++n)
        {
            const bool number = StartsAsNumber(axis.values[n]);
            if (!number || n < FEW_NUMBERS || n + 1 == size)
            {
                points[n * stride].otherParts =
                    !number || (n + 1 == size && !axis.HasUsualColumn());
            }
        }
    }
    for (std::size_t point = count <= FEW_POINTS ? 0 : count - 1; point < count; ++point)
    {
        points[point];
    }
    for (const std::size_t point : ListCorners(sweep))
    {
        points[point].corner = true;
    }
    return points;
}

/// Gives the runs the versions of the files that a check has seen. Those that the module reads are
/// pinned; others, which an attribute only names, must stay on the disk.
void
SnapshotInputs(Findings& findings)
{
    for (const auto& [path, fingerprint] : findings["pinned"])
    {
        PinInputFile(path);
    }
    for (const char* section : {"pinned", "files"})
    {
        for (const auto& [path, fingerprint] : findings[section])
        {
            if (FingerprintInputFile(path) != fingerprint)
            {
                throw Error("the input file ",
                            path,
                            " changed while this command was starting; run it again");
            }
        }
    }
}

class SweepChecker
{
  public:
    SweepChecker(ComparisonOptions& options, const Sweep& sweep)
        : m_options(options),
          m_sweep(sweep),
          m_timeoutSeconds(ReadRunTimeout(options.Get("runTimeout")))
    {
    }

    void Check(std::size_t point, CheckReasons reasons)
    {
        std::optional<std::string> answer;
        try
        {
            // It waits for a child of its own, which has one timeout.
            answer = AskChild(
                [&] {
                    Findings findings;
                    const auto inputs = ListInputsReadBy([&] { findings = Try(point, reasons); });
                    findings["pinned"] = inputs;
                    return PackFindings(findings);
                },
                Watchdog(DescribeCheck(point), 2 * m_timeoutSeconds + 1));
        }
        catch (const Error& error)
        {
            throw Error(point > 0 ? Concat("at ", m_sweep.Describe(point), ": ") : "",
                        error.what());
        }
        if (!answer)
        {
            throw Error(DescribeCheck(point), " crashed or passed --runTimeout");
        }
        Findings findings = UnpackFindings(*answer);
        SnapshotInputs(findings);
        for (const auto& [setting, refusal] : findings["refusals"])
        {
            // An effect at any point counts.
            if (refusal.empty() || m_refusals.count(setting) == 0)
            {
                m_refusals[setting] = refusal;
            }
        }
        for (const auto& [note, nothing] : findings["notes"])
        {
            m_notes.insert(note);
        }
        m_warmUpSeconds.insert(ParseNumber(findings["warm_up"].begin()->first).value_or(0));
        m_combines = m_combines || findings.count("combines") > 0;
        m_downlink = m_downlink || findings.count("downlink") > 0;
        for (const char* section : {"attributes", "weights", "files", "problems"})
        {
            auto& lists = m_used[section];
            for (const auto& [name, text] : findings[section])
            {
                lists[name].insert(text);
            }
        }
    }

    /// @return the warm-ups that the points would have on their own
    const std::set<double>& GetWarmUpSeconds() const
    {
        return m_warmUpSeconds;
    }

    void Finish(Sweep& sweep, Manifest& manifest) const
    {
        for (const auto& [setting, refusal] : m_refusals)
        {
            if (!refusal.empty())
            {
                throw Error(refusal);
            }
        }
        if (!m_downlink)
        {
            sweep.KeepUplinkSeries(m_combines);
        }
        for (const std::string& note : m_notes)
        {
            std::cerr << note << "\n";
        }
        for (const auto& [section, lists] : m_used)
        {
            auto& entries = manifest.settings[section];
            for (const auto& [name, texts] : lists)
            {
                entries[name] = Join({texts.begin(), texts.end()}, ",");
            }
        }
    }

  private:
    std::string DescribeCheck(std::size_t point) const
    {
        const std::string settings = m_sweep.Describe(point);
        return Concat("the check of --controllers=",
                      Join(m_sweep.ListTexts("controllers"), ","),
                      settings.empty() ? "" : " ",
                      settings);
    }

    bool HasHadEffect(const std::string& setting) const
    {
        return m_refusals.count(setting) > 0 && m_refusals.at(setting).empty();
    }

    /// @return whether a setting of this point has had no effect yet
    bool IsAnyInDoubt() const
    {
        const auto ledger = JudgeLedger();
        return std::any_of(ledger.begin(), ledger.end(), [this](const auto& entry) {
            return !entry.second.empty() && !HasHadEffect(entry.first);
        });
    }

    /// Starts the runs of a point until every setting has had an effect.
    Findings RehearseRuns(const std::vector<ComparisonRun>& runs) const
    {
        for (std::size_t n = 0; n < runs.size() && (n == 0 || IsAnyInDoubt()); ++n)
        {
            std::optional<ScratchFolder> scratch;
            Scenario scenario = runs[n].scenario;
            scenario.pcapFolder = m_options.GetFlag("pcap") ? scratch.emplace().GetPath() : "";
            scenario.warmUp = Time();
            scenario.traffic.stop = GetRehearsalTime();
            RunScenario(scenario);
            FindIneffective();
        }
        return {{"refusals", JudgeLedger()}};
    }

    Findings Try(std::size_t index, CheckReasons reasons)
    {
        m_sweep.Choose(index, m_options);
        const ComparisonPoint point(m_options, m_sweep.ListTexts("controllers"));
        point.Check();
        std::vector<ComparisonRun> runs;
        for (std::size_t series = 0; series < m_sweep.CountSeries(); ++series)
        {
            runs.push_back(
                point.MakeRun(m_sweep.GetController(series), m_sweep.GetCombiner(series)));
        }
        const Scenario& scenario = runs[0].scenario;
        Findings findings;
        // Only the traffic shows whether a slot would have too many UEs.
        const bool crowded = scenario.ues > MAX_PROBLEM_UES;
        const Watchdog watchdog("the dry run in " + DescribeCheck(index), m_timeoutSeconds);
        if (IsAnyInDoubt() || (reasons.corner && crowded) ||
            (reasons.otherParts &&
             (IsAnyWatched() || scenario.ethernet || scenario.gains || crowded)))
        {
            // If it crashes or hangs, so will the runs, each of which is then reported.
            findings = UnpackFindings(
                AskChild([&] { return PackFindings(RehearseRuns(runs)); }, watchdog).value_or(""));
        }
        else if (reasons.corner)
        {
            AskChild(
                [&] {
                    TryStart(scenario);
                    return "";
                },
                watchdog);
        }
        for (const auto& [option, refusal] : m_options.JudgeReading())
        {
            // Its column would claim a value that the run never had.
            if (!refusal.empty() && m_sweep.ListTexts(option).size() > 1)
            {
                throw Error(refusal);
            }
            findings["refusals"][" " + option] = refusal;
        }
        for (const ComparisonRun& run : runs)
        {
            if (const std::string weights =
                    run.scenario.controller.Create<BeamformingController>()->GetFingerprint();
                !weights.empty())
            {
                findings["weights"][run.controller] = weights;
            }
        }
        if (const std::vector<bool>& marks = point.GetLeftOut(); scenario.channels)
        {
            findings["problems"]["left out of " + m_sweep.GetRecorded("channels", index)] =
                Fingerprint(std::string(marks.begin(), marks.end()));
        }
        if (scenario.use.packets.downlink)
        {
            findings["downlink"][""];
        }
        if (scenario.use.Combines())
        {
            findings["combines"][""];
        }
        for (const std::string& note : m_options.GetNotes())
        {
            findings["notes"][note];
        }
        findings["warm_up"][FormatNumber(scenario.warmUp.GetSeconds())];
        findings["attributes"] = ListDefaults();
        findings["files"] = ListNamedFiles();
        return findings;
    }

    ComparisonOptions& m_options;
    const Sweep& m_sweep;
    double m_timeoutSeconds;
    std::map<std::string, std::string> m_refusals; ///< empty for a setting that has had an effect
    std::set<std::string> m_notes;
    std::map<std::string, std::map<std::string, std::set<std::string>>> m_used;
    std::set<double> m_warmUpSeconds;
    bool m_downlink{false};
    bool m_combines{false};
};

} // namespace

void
CheckSweep(ComparisonOptions& options, Sweep& sweep, Manifest& manifest)
{
    // What the program itself has set, before any option.
    manifest.settings["versions"]["defaults"] = Fingerprint(PackFindings({{"", ListDefaults()}}));
    SweepChecker checker(options, sweep);
    const auto checkPoints = [&] {
        for (const auto& [point, reasons] : ChoosePoints(sweep))
        {
            checker.Check(point, reasons);
        }
    };
    checkPoints();
    if (sweep.ListTexts("warmUp").size() == 1)
    {
        // Queues and averages grow during a warm-up, so points with different ones do not compare.
        const std::string warmUp = FormatNumber(*checker.GetWarmUpSeconds().rbegin()) + "s";
        options.SetInitial("warmUp", warmUp);
        manifest.settings["shared"]["warmUp"] = warmUp;
        if (checker.GetWarmUpSeconds().size() > 1 && options.GetFlag("saveChannels"))
        {
            checkPoints();
        }
    }
    checker.Finish(sweep, manifest);
}

} // namespace ns3::cran
