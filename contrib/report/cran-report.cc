// SPDX-License-Identifier: MIT

// Writes one HTML page for some results folders.

#include "report-figures.h"
#include "report-folders.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"

#include <csignal>
#include <filesystem>
#include <iostream>
#include <set>

using namespace ns3::cran;

namespace
{

constexpr const char* USAGE =
    "usage: cran-report DIR... [--output=FILE] [--plots[=FOLDER]] [--metric=COLUMN]\n"
    "Writes a page on the results of cran-compare, cran-train, a2g-plan or a2g-fly. Comparisons "
    "are joined.\n"
    "--output is the page; by default report.html in the first DIR, or joint-report.html for "
    "several.\n"
    "--plots also saves each figure as SVG and PDF, with its data and its gnuplot script; by "
    "default in plots, or joint-plots, beside the page.\n"
    "--metric is the column of runs.csv that a comparison's finding and main plot are about.\n";

struct Request
{
    std::vector<std::string> folders;
    std::map<std::string, std::string> options;
};

/// @return whether the folder has runs that failed
bool
AddFailures(const std::string& folder, ReportPage& page)
{
    constexpr std::size_t MOST_NAMED = 5;
    if (!std::filesystem::exists(folder + "/failed.csv"))
    {
        return false;
    }
    std::vector<std::string> names = Split(Trim(ReadFile(folder + "/failed.csv")), '\n');
    ReportPage::Rows rows;
    for (const std::string& name : names)
    {
        rows.push_back({name});
    }
    page.AddTable("Failed runs in " + folder, rows);
    names.erase(names.begin());
    const std::size_t count = names.size();
    names.resize(std::min(count, MOST_NAMED));
    page.AddWarning(Concat(count,
                           " of the runs failed in ",
                           folder,
                           ": ",
                           Join(names, ", "),
                           count > MOST_NAMED ? ", and those in the table below" : "",
                           ". They are in none of these figures, so compare by the paired "
                           "differences. The same command tries them again."));
    return true;
}

/// Adds all that a folder holds but a comparison. @return whether there was any
bool
ReportOthers(const std::string& folder, ReportPage& page)
{
    namespace fs = std::filesystem;
    bool found = AddFailures(folder, page);
    if (fs::exists(folder + "/unfinished.txt"))
    {
        page.AddWarning("The campaign in " + folder +
                        " has not ended, so these are its earlier runs. Its command finishes it.");
    }
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {}))
    {
        if (path.filename() == "plan.json")
        {
            ReportPlan(folder, page);
        }
        else if (path.filename() == "flights.csv")
        {
            ReportFlights(folder, page);
        }
        else if (path.extension() == ".csv" && path.stem().extension() == ".training")
        {
            ReportTraining(path, page);
        }
        else
        {
            continue;
        }
        found = true;
    }
    return found;
}

void
Report(Request request)
{
    namespace fs = std::filesystem;
    auto& [folders, options] = request;
    std::vector<std::string> comparisons;
    std::vector<std::string> places;
    for (const std::string& folder : folders)
    {
        if (!fs::is_directory(folder))
        {
            throw Error(folder, " is not a folder; name the --output of another program");
        }
        places.push_back(fs::canonical(folder));
        if (fs::exists(folder + "/runs.csv"))
        {
            comparisons.push_back(folder);
        }
    }
    ReportPage page("Results in " + Join(folders, ", "));
    if (!comparisons.empty())
    {
        ReportComparison(comparisons,
                         options.count("metric") > 0 ? options["metric"]
                                                     : FindCampaignMetric(comparisons[0]),
                         page);
    }
    else if (options.count("metric") > 0)
    {
        throw Error("--metric would have no effect here: no folder has a runs.csv");
    }
    for (std::size_t n = 0; n < folders.size(); ++n)
    {
        page.SetFigurePrefix(folders.size() > 1 ? Concat(n + 1, "-") : "");
        if (!ReportOthers(folders[n], page) && !fs::exists(folders[n] + "/runs.csv"))
        {
            throw Error(folders[n],
                        " has no runs.csv, plan.json, flights.csv or *.training.csv; if a campaign "
                        "was cut short, repeat its command to finish it");
        }
        AddProvenance(folders[n], page);
    }
    const std::string joint = folders.size() > 1 ? "joint-" : "";
    const fs::path path = options["output"].empty() ? fs::path(folders[0]) / (joint + "report.html")
                                                    : fs::path(options["output"]);
    page.Save(path);
    std::cout << "Wrote " << path.string() << std::endl;
    if (options.count("plots") > 0)
    {
        const fs::path folder = options["plots"].empty() ? path.parent_path() / (joint + "plots")
                                                         : fs::path(options["plots"]);
        // Figures within their results' folder stay its own when that is moved.
        for (std::string& place : places)
        {
            place = fs::proximate(place, fs::absolute(folder));
        }
        SaveFigures(page.GetFigures(), folder, Join(places, " "));
        std::cout << "Saved " << page.GetFigures().size() << " figures in " << folder.string()
                  << ", as its figures.csv lists them\n";
    }
}

} // namespace

int
main(int argc, char** argv)
{
    Request request;
    for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc))
    {
        const std::size_t equals = std::min(argument.find('='), argument.size());
        const std::string name = argument.substr(0, equals);
        const std::string value = argument.substr(std::min(equals + 1, argument.size()));
        if (name == "--help" || name == "-h")
        {
            std::cout << USAGE;
            return 0;
        }
        if (name == "--plots" || ((name == "--output" || name == "--metric") && !value.empty()))
        {
            request.options[name.substr(2)] = value;
        }
        else if (name.rfind('-', 0) == 0)
        {
            std::cerr << "cran-report: cannot use " << Quote(argument) << "\n" << USAGE;
            return 2;
        }
        else
        {
            request.folders.push_back(argument);
        }
    }
    if (request.folders.empty())
    {
        std::cerr << USAGE;
        return 2;
    }
    std::signal(SIGXFSZ, SIG_IGN);
    try
    {
        Report(request);
    }
    catch (const std::exception& error)
    {
        std::cerr << "cran-report: " << error.what() << "\n";
        return 1;
    }
    return 0;
}
