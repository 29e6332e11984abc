// SPDX-License-Identifier: MIT

#ifndef CRAN_PLOT_SCRIPT_H
#define CRAN_PLOT_SCRIPT_H

#include "cran-plot.h"

#include <functional>

namespace ns3::cran
{

/// The width of a plot: 3.5 inches, in the pixels of CSS.
constexpr int PLOT_WIDTH = 336;

bool IsDrawable(const Plot& plot, const std::array<double, 3>& point);

/// @return its height in those pixels, which grows with its key
int ChooseHeight(const Plot& plot);

/// @return the command that makes gnuplot draw it as SVG
std::string SetSvgTerminal(const Plot& plot);

/// @return its points as rows of curve,x,y,z, and if asked the curve's label, below a header
std::string TabulatePlot(const Plot& plot, bool labels);

/**
 * @param plot the plot
 * @param data what gnuplot calls that table
 * @param spell turns a text into what may stand between gnuplot's single quotes
 * @return the commands that draw it on the present terminal
 */
std::string DescribePlot(const Plot& plot,
                         const std::string& data,
                         const std::function<std::string(const std::string&)>& spell);

/// @return a script that draws NAME.svg and NAME.pdf from NAME.csv; its title is a comment
std::string MakeFigureScript(const Plot& plot, const std::string& name);

} // namespace ns3::cran

#endif // CRAN_PLOT_SCRIPT_H
