// SPDX-License-Identifier: MIT

#include "report-page.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-text.h"

#include <filesystem>
#include <utility>

namespace ns3::cran
{

namespace
{

constexpr std::string_view GENERATOR = R"(<meta name="generator" content="cran-report">)";
constexpr std::string_view STYLE = R"(<style>
body { font: 15px/1.45 sans-serif; color: #111; background: #fff; max-width: 1300px; margin: 1em auto; padding: 0 0.8em }
p, h1, summary, figcaption { max-width: 60em; overflow-wrap: anywhere }
h1 { font-size: 1em; color: #555 }
h2 { font-size: 1.2em; margin-top: 1.6em; border-bottom: 1px solid #bbb }
.finding { font-size: 1.35em; line-height: 1.3; margin: 0.5em 0 }
.warning { border-left: 4px solid #D55E00; padding-left: 0.7em }
.main { max-width: 600px }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 1em; align-items: end }
.wide { overflow-x: auto }
figure { margin: 0 }
figcaption { font-size: 0.85em; color: #555 }
svg { width: 100%; height: auto }
summary { cursor: pointer; padding: 0.4em 0 }
table { border-collapse: collapse; margin: 0.5em 0; font-size: 0.9em; font-variant-numeric: tabular-nums }
th, td { padding: 0.25em 0.6em; text-align: right; border-bottom: 1px solid #ddd }
td { white-space: nowrap }
th:first-child, td:first-child { text-align: left }
</style>)";
constexpr std::string_view FIGURE_MARK = "<!--figure ";

std::string
MakeParagraph(const std::string& text, const std::string& kind = "")
{
    return Concat("<p",
                  kind.empty() ? "" : Concat(" class=\"", kind, "\""),
                  ">",
                  EscapeMarkup(text),
                  "</p>\n");
}

} // namespace

ReportPage::ReportPage(std::string title)
    : m_title(std::move(title))
{
}

void
ReportPage::SetFigurePrefix(std::string prefix)
{
    m_prefix = std::move(prefix);
}

void
ReportPage::AddFinding(const std::string& text)
{
    m_findings += MakeParagraph(text, "finding");
}

void
ReportPage::AddWarning(const std::string& text)
{
    m_warnings += MakeParagraph(text, "warning");
}

std::string
ReportPage::PlaceFigure(const std::string& name, const Plot& plot)
{
    m_figures.push_back({ToFileName(m_prefix + name), plot});
    return Concat("<figure><figcaption>",
                  EscapeMarkup(plot.title),
                  "</figcaption>",
                  FIGURE_MARK,
                  m_figures.size() - 1,
                  "--></figure>\n");
}

void
ReportPage::AddMainPlot(const std::string& name, const Plot& plot)
{
    if (m_main.empty() && plot.HasPoints())
    {
        m_main = Concat("<div class=\"main\">", PlaceFigure(name, plot), "</div>\n");
        return;
    }
    AddPlot(name, plot);
}

void
ReportPage::AddMarkup(const std::string& markup)
{
    m_body += (std::exchange(m_inGrid, false) ? "</div>\n" : "") + markup;
}

void
ReportPage::AddHeading(const std::string& text)
{
    AddMarkup("<h2>" + EscapeMarkup(text) + "</h2>\n");
}

void
ReportPage::AddParagraph(const std::string& text)
{
    AddMarkup(MakeParagraph(text));
}

void
ReportPage::AddPlot(const std::string& name, const Plot& plot)
{
    if (plot.HasPoints())
    {
        m_body += std::exchange(m_inGrid, true) ? "" : "<div class=\"grid\">\n";
        m_body += PlaceFigure(name, plot);
    }
}

void
ReportPage::BeginFold(const std::string& summary)
{
    AddMarkup("<details><summary>" + EscapeMarkup(summary) + "</summary>\n");
}

void
ReportPage::EndFold()
{
    AddMarkup("</details>\n");
}

void
ReportPage::AddTable(const std::string& summary,
                     const Rows& rows,
                     const std::vector<std::string>& notes)
{
    constexpr std::size_t MOST_ROWS = 2000;
    m_tables += "<details><summary>" + EscapeMarkup(summary) + "</summary>\n";
    for (const std::string& note : notes)
    {
        m_tables += MakeParagraph(note);
    }
    m_tables += "<div class=\"wide\"><table>\n";
    for (std::size_t r = 0; r < std::min(rows.size(), MOST_ROWS + 1); ++r)
    {
        const char* tag = r == 0 ? "th" : "td";
        m_tables += "<tr>";
        for (const std::string& cell : rows[r])
        {
            m_tables += Concat("<", tag, ">", EscapeMarkup(cell), "</", tag, ">");
        }
        m_tables += "</tr>\n";
    }
    m_tables += "</table></div>\n";
    if (rows.size() > MOST_ROWS + 1)
    {
        m_tables += MakeParagraph(
            Concat("These are the first ", MOST_ROWS, " of ", rows.size() - 1, " rows."));
    }
    m_tables += "</details>\n";
}

void
ReportPage::Save(const std::string& path) const
{
    std::vector<Plot> plots;
    for (const Figure& figure : m_figures)
    {
        plots.emplace_back(figure.plot).title.clear();
    }
    const std::vector<std::string> svgs = RenderPlots(plots);
    const std::string title = EscapeMarkup(m_title);
    const std::string frame =
        Concat("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">",
               GENERATOR,
               R"(<meta name="viewport" content="width=device-width"><title>)",
               title,
               "</title>",
               STYLE,
               "</head><body>\n<h1>",
               title,
               "</h1>\n",
               m_findings,
               m_warnings,
               m_main,
               m_body,
               m_inGrid ? "</div>\n" : "",
               m_tables.empty() ? "" : "<h2>Tables</h2>\n",
               m_tables,
               "</body></html>\n");
    std::string page;
    std::size_t done = 0;
    for (std::size_t at = frame.find(FIGURE_MARK); at != std::string::npos;
         at = frame.find(FIGURE_MARK, done))
    {
        page.append(frame, done, at - done)
            .append(svgs.at(std::stoul(frame.substr(at + FIGURE_MARK.size(), 12))));
        done = frame.find('>', at) + 1;
    }
    const bool ours = std::filesystem::is_regular_file(path) &&
                      ReadFile(path).find(GENERATOR) != std::string::npos;
    WriteFile(path, page.append(frame, done), ours ? Existing::REPLACE : Existing::REFUSE);
}

} // namespace ns3::cran
