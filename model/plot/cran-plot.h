// SPDX-License-Identifier: MIT

#ifndef CRAN_PLOT_H
#define CRAN_PLOT_H

#include <array>
#include <string>
#include <vector>

namespace ns3::cran
{

/// @ingroup cran
/// A chart that gnuplot draws, as wide as a journal's column. Series differ in dashes and symbols
/// as well as in colour.
struct Plot
{
    enum Style
    {
        LINE,
        MARKED_LINE,
        INTERVALS,        ///< points with a bar of plus and minus z
        JOINED_INTERVALS, ///< the same, with a line through them
        POINTS,
        DOTS,
        SHADED, ///< points whose colour shows z
        RELIEF, ///< a full grid of grey cells, from z = 0 for black to 255 for white
    };

    struct Series
    {
        std::string label;
        Style style;
        std::vector<std::array<double, 3>>
            points;   ///< x, y, z; those with a NaN x or y are left out
        int look{-1}; ///< which colour, dashes and symbol; by default its position
    };

    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<Series> series{};
    std::string zLabel{};
    std::vector<std::string> categories{}; ///< names for x = 0, 1, ...
    bool logX{false};
    bool logY{false};
    bool fromZero{false}; ///< whether the y axis starts at zero
    double aspect{0};     ///< if not 0, the length of a unit of y over that of a unit of x

    /// @return whether any series has a point to draw
    bool HasPoints() const;

    /// Makes an axis logarithmic where its values span a wide range.
    void ChooseScales(bool ofX, bool ofY);

    /// Runs gnuplot. @return an svg element
    std::string Render() const;
};

/// As Plot::Render(), for many plots at once.
std::vector<std::string> RenderPlots(const std::vector<Plot>& plots);

/// @return a look for each of some series. A built-in controller has the same in every plot.
std::vector<int> ChooseLooks(const std::vector<std::string>& names);

/// @return the text as it must stand in HTML or XML
std::string EscapeMarkup(const std::string& text);

} // namespace ns3::cran

#endif // CRAN_PLOT_H
