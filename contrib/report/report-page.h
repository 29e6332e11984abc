// SPDX-License-Identifier: MIT

#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "ns3/cran-plot.h"

namespace ns3::cran
{

/// A plot under the name of its files.
struct Figure
{
    std::string name;
    Plot plot;
};

/**
 * One self-contained HTML page: the findings and the main plot, then sections of plots, and last
 * what is folded away. All that is added to it is text, never markup.
 */
class ReportPage
{
  public:
    using Rows = std::vector<std::vector<std::string>>;

    explicit ReportPage(std::string title);

    /// Puts a text before the names of the figures that follow.
    void SetFigurePrefix(std::string prefix);

    void AddFinding(const std::string& text);
    /// Adds what the reader must know to judge the findings.
    void AddWarning(const std::string& text);
    /// Shows the first plot that is ever given here below those, and any other where it comes.
    void AddMainPlot(const std::string& name, const Plot& plot);

    void AddHeading(const std::string& text);
    void AddParagraph(const std::string& text);
    /// Plots that follow each other share a grid. One without points is left out.
    void AddPlot(const std::string& name, const Plot& plot);

    /// Folds away all that follows, until EndFold().
    void BeginFold(const std::string& summary);
    void EndFold();

    /// Adds a folded table below the plots. The first row is the header. A long table is cut, and
    /// says so.
    void AddTable(const std::string& summary,
                  const Rows& rows,
                  const std::vector<std::string>& notes = {});

    const std::vector<Figure>& GetFigures() const
    {
        return m_figures;
    }

    /// Replaces an earlier report, but no other file.
    void Save(const std::string& path) const;

  private:
    /// @return the place of a new figure, whose drawing is put in as the page is saved
    std::string PlaceFigure(const std::string& name, const Plot& plot);
    void AddMarkup(const std::string& markup);

    std::string m_title;
    std::string m_prefix;
    std::string m_findings;
    std::string m_warnings;
    std::string m_main;
    std::string m_body;
    std::string m_tables;
    bool m_inGrid{false};
    std::vector<Figure> m_figures;
};

// Each adds the sections for one kind of results.
/// @param folders of comparisons, which are joined @param metric to lead with; empty to choose one
/// @param page the page
void ReportComparison(const std::vector<std::string>& folders,
                      const std::string& metric,
                      ReportPage& page);
void ReportTraining(const std::string& logPath, ReportPage& page);
void ReportPlan(const std::string& folder, ReportPage& page);
void ReportFlights(const std::string& folder, ReportPage& page);

} // namespace ns3::cran

#endif // REPORT_PAGE_H
