// SPDX-License-Identifier: MIT

#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "report-page.h"

namespace ns3::cran
{

/**
 * Saves each figure as SVG and PDF, beside its data and its gnuplot script, and lists them in
 * figures.csv. Those that an earlier report on the same results saved are replaced. One whose files
 * were edited or are another's stays, and is refused once the rest are saved.
 */
void SaveFigures(const std::vector<Figure>& figures,
                 const std::string& folder,
                 const std::string& results);

} // namespace ns3::cran

#endif // REPORT_FIGURES_H
