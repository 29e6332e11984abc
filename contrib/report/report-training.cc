// SPDX-License-Identifier: MIT

#include "report-page.h"
#include "report-statistics.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <filesystem>

namespace ns3::cran
{

void
ReportTraining(const std::string& logPath, ReportPage& page)
{
    const auto log =
        ReadColumns(logPath,
                    {"seconds", "samples", "percent_of_wmmse", "mixed_percent_of_wmmse", "best"});
    if (log[0].empty())
    {
        throw Error(logPath, " has no validations");
    }
    const std::string name = std::filesystem::path(logPath).stem().stem();
    Plot plot{"Validation of " + name,
              "Training time (s)",
              "Weighted sum rate (% of WMMSE)",
              {{"plain problems", Plot::LINE, {}}, {"mixed problems", Plot::LINE, {}}}};
    std::size_t best = 0;
    for (std::size_t row = 0; row < log[0].size(); ++row)
    {
        plot.series[0].points.push_back({log[0][row], log[2][row], 0});
        plot.series[1].points.push_back({log[0][row], log[3][row], 0});
        best = log[4][row] > 0 ? row : best;
    }
    plot.series.push_back({"weights kept", Plot::POINTS, {{log[0][best], log[2][best], 0}}});
    page.AddFinding(Concat(name,
                           " reaches ",
                           FormatFixed(log[2][best], 1),
                           "% of WMMSE's rate on plain problems, after ",
                           FormatFixed(log[0][best], 0),
                           " s of training."));
    page.AddTable(
        "Training of " + name,
        {{"", "Time (s)", "Samples", "Plain problems (% of WMMSE)", "Mixed problems (% of WMMSE)"},
         {"Weights kept",
          FormatFixed(log[0][best], 1),
          FormatNumber(log[1][best]),
          FormatFixed(log[2][best], 2),
          FormatFixed(log[3][best], 2)},
         {"Last",
          FormatFixed(log[0].back(), 1),
          FormatNumber(log[1].back()),
          FormatFixed(log[2].back(), 2),
          FormatFixed(log[3].back(), 2)}});
    page.AddMainPlot("training-" + name, plot);
}

} // namespace ns3::cran
