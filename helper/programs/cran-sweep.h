// SPDX-License-Identifier: MIT

#ifndef CRAN_SWEEP_H
#define CRAN_SWEEP_H

#include "cran-comparison-options.h"

#include "ns3/cran-results-folder.h"

namespace ns3::cran
{

/**
 * The lists of a comparison. A *series* is a controller with a combiner, and a *point* a value of
 * every other option. Both are numbered, and none is ever held, so any number of them costs
 * nothing.
 */
class Sweep
{
  public:
    struct Value
    {
        std::string text;     ///< as typed
        std::string recorded; ///< in the manifest
        std::string label;    ///< in the names of runs
    };

    /// One option or attribute.
    struct Axis
    {
        std::string option;
        std::vector<Value> values;
        bool given;
        std::string
            unlabelled{}; ///< a value that the folder began with alone, which names leave out

        /// @return whether runs.csv has a column for it in any case
        bool HasUsualColumn() const;
    };

    /// @param options as collected @param earlier the settings of the folder, if it has any
    Sweep(const ComparisonOptions& options, Manifest::Settings earlier);

    /// Where no point has a downlink, makes the series those of the combiners. Controllers that the
    /// user has named are taken as combiners, or rejected.
    /// @param combines whether a radio uplink carries packets at any point
    void KeepUplinkSeries(bool combines);

    bool IsUplinkOnly() const
    {
        return m_uplinkOnly;
    }

    std::size_t CountSeries() const;
    std::size_t CountPoints() const;

    /// @return the axes of the points
    const std::vector<Axis>& GetAxes() const
    {
        return m_axes;
    }

    /// @return an option's values as typed; one that is empty if it was not given
    std::vector<std::string> ListTexts(const std::string& option) const;

    /// @return the point's place on each axis
    std::vector<std::size_t> Locate(std::size_t point) const;

    /// @return an option's value at a point, as the manifest has it
    std::string GetRecorded(const std::string& option, std::size_t point) const;

    /// Gives each option its one value at a point.
    void Choose(std::size_t point, Options& options) const;

    const std::string& GetController(std::size_t series) const;
    const std::string& GetCombiner(std::size_t series) const;

    /// @return like --snrDb=10 --rlc=am
    std::string Describe(std::size_t point) const;

    /// @return the name of a run, without its number
    std::string GetName(std::size_t series, std::size_t point) const;

    /// @return the columns that runs.csv gains, each after a comma
    std::string GetColumns() const;
    std::string GetCells(std::size_t point) const;

    /// Enters the lists in a manifest, and lets earlier ones grow into them. It must outlive that.
    void Record(Manifest& manifest) const;

  private:
    std::vector<const Axis*> ListAll() const;
    void Grow(const Manifest::Settings& wanted, Manifest::Settings& earlier) const;

    const ComparisonOptions& m_options;
    Axis m_controllers;
    Axis m_combiners;
    std::vector<Axis> m_axes;
    bool m_uplinkOnly{false};
};

} // namespace ns3::cran

#endif // CRAN_SWEEP_H
