// SPDX-License-Identifier: MIT

#include "cran-plot.h"

#include "cran-gnuplot.h"
#include "cran-plot-script.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::cran
{

namespace
{

/// @return a stand-in about as wide as the text, which gnuplot needs for its layout
std::string
StandIn(std::size_t index, const std::string& text)
{
    std::string word = Concat("@T", index, "@");
    word.resize(std::clamp<std::size_t>(text.size(), word.size(), 80), 'x');
    return word;
}

/// @return the svg with its texts in place of their stand-ins
std::string
RestoreTexts(std::string_view drawn, const std::vector<std::string>& texts)
{
    std::string svg;
    std::size_t done = 0;
    for (std::size_t at = drawn.find("@T"); at != std::string::npos; at = drawn.find("@T", done))
    {
        const std::size_t index = std::stoul(std::string(drawn.substr(at + 2, 12)));
        svg.append(drawn, done, at - done).append(EscapeMarkup(texts.at(index)));
        done = at + StandIn(index, texts[index]).size();
    }
    return svg.append(drawn, done);
}

} // namespace

std::string
EscapeMarkup(const std::string& text)
{
    std::string escaped;
    for (const char c : text)
    {
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos)
        {
            escaped += Concat("&#", int(c), ";");
        }
        else
        {
            escaped += c >= 0 && c < ' ' && c != '\n' ? ' ' : c;
        }
    }
    return escaped;
}

bool
Plot::HasPoints() const
{
    return std::any_of(series.begin(), series.end(), [this](const Series& one) {
        return std::any_of(one.points.begin(), one.points.end(), [this](const auto& point) {
            return IsDrawable(*this, point);
        });
    });
}

void
Plot::ChooseScales(bool ofX, bool ofY)
{
    constexpr double WIDE = 30;
    std::array<std::set<double>, 2> values;
    for (const Series& one : series)
    {
        for (const auto& point : one.points)
        {
            if (IsDrawable(*this, point))
            {
                values[0].insert(point[0]);
                values[1].insert(point[1]);
            }
        }
    }
    // Values that are spread evenly are best left so.
    const auto isWide = [](const std::set<double>& all) {
        return all.size() > 2 && *all.begin() > 0 && *all.rbegin() >= WIDE * *all.begin() &&
               *std::next(all.begin(), std::ptrdiff_t(all.size() - 1) / 2) < *all.rbegin() / 3;
    };
    logX = logX || (ofX && categories.empty() && isWide(values[0]));
    logY = logY || (ofY && isWide(values[1]));
}

std::string
Plot::Render() const
{
    return RenderPlots({*this}).at(0);
}

std::vector<std::string>
RenderPlots(const std::vector<Plot>& plots)
{
    // The script holds only numbered stand-ins, so that no text ever becomes markup.
    std::vector<std::vector<std::string>> texts;
    std::string script;
    for (const Plot& plot : plots)
    {
        if (!plot.HasPoints())
        {
            throw Error("the plot ", Quote(plot.title), " has no points");
        }
        const auto spell = [&own = texts.emplace_back()](const std::string& text) {
            own.push_back(text);
            return text.empty() ? "" : StandIn(own.size() - 1, text);
        };
        script += Concat("reset\n",
                         SetSvgTerminal(plot),
                         "$data << END\n",
                         TabulatePlot(plot, false),
                         "END\n",
                         DescribePlot(plot, "$data", spell));
    }
    const std::string drawn = plots.empty() ? "" : RunGnuplot(script);
    std::vector<std::string> svgs;
    for (std::size_t start = drawn.find("<svg"); start != std::string::npos;)
    {
        const std::size_t end = drawn.find("</svg>", start) + 6;
        svgs.push_back(RestoreTexts(std::string_view(drawn).substr(start, end - start),
                                    texts.at(svgs.size())) +
                       "\n");
        start = end > start ? drawn.find("<svg", end) : std::string::npos;
    }
    if (svgs.size() != plots.size())
    {
        throw Error("gnuplot drew ", svgs.size(), " of ", plots.size(), " plots");
    }
    return svgs;
}

std::vector<int>
ChooseLooks(const std::vector<std::string>& names)
{
    const std::vector<std::string> builtIn =
        Split("wmmse,unrolled,rzf,mrt,learned,dilearn,multivariate,unrolled-multivariate,p-mmse,lp-"
              "mmse,mr,mmse,max-min",
              ',');
    std::vector<int> looks(names.size(), -1);
    std::set<int> taken;
    for (std::size_t n = 0; n < names.size(); ++n)
    {
        // In the uplink a name goes on with its combiner.
        const auto found =
            std::find(builtIn.begin(), builtIn.end(), names[n].substr(0, names[n].find(" + ")));
        if (const auto look = int(found - builtIn.begin());
            found != builtIn.end() && taken.insert(look).second)
        {
            looks[n] = look;
        }
    }
    int next = 0;
    for (int& look : looks)
    {
        for (; look < 0; ++next)
        {
            look = taken.insert(next).second ? next : look;
        }
    }
    return looks;
}

} // namespace ns3::cran
