// SPDX-License-Identifier: MIT

#include "cran-run-columns.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>

namespace ns3::cran
{

std::string
Metric::GetLabel() const
{
    return Concat(char(std::toupper(name[0])), name + 1, *unit != 0 ? Concat(" (", unit, ")") : "");
}

const std::vector<Metric>&
ListMetrics()
{
    static const std::vector<Metric> METRICS{
        {"goodput_mbps", "goodput", "Mbit/s", 2, true},
        {"ue_p5_mbps", "5th-percentile goodput", "Mbit/s", 2, true},
        {"starved_share", "share of starved UEs", "", 3, false},
        {"delay_p50_ms", "median delay", "ms", 2, false},
        {"delay_p99_ms", "99th-percentile delay", "ms", 2, false},
        {"missing_fraction", "share of missing packets", "", 4, false},
        {"file_mean_ms", "mean transfer time", "ms", 1, false},
        {"file_p95_ms", "95th-percentile transfer", "ms", 1, false},
        {"sum_rate", "sum rate", "bit/s/Hz", 3, true},
        {"ue_p5_rate", "5th-percentile rate", "bit/s/Hz", 3, true},
        {"jain", "Jain's index", "", 3, true},
        {"bler", "block error rate", "", 4, false},
        {"dropped_fraction", "share of dropped packets", "", 4, false},
        {"radiated_w", "radiated power", "W", 4, false},
        {"late_fraction", "share of late blocks", "", 4, false, false},
        {"fronthaul_mbps", "fronthaul traffic", "Mbit/s", 1, false, false},
        {"power_w", "power drawn", "W", 2, false, false},
        {"efficiency_mbit_per_j", "energy efficiency", "Mbit/J", 2, true, false}};
    return METRICS;
}

const Metric&
FindMetric(const std::string& column)
{
    std::vector<std::string> known;
    for (const Metric& metric : ListMetrics())
    {
        if (column == metric.column ||
            (metric.byDirection && column == Concat("uplink_", metric.column)))
        {
            return metric;
        }
        known.emplace_back(metric.column);
    }
    throw Error("--metric is ", Quote(column), "; use one of ", Join(known, ", "));
}

const std::vector<UsualSetting>&
ListUsualSettings()
{
    static const std::vector<UsualSetting> SETTINGS{
        {"aps", "aps", "APs"},
        {"ues", "ues", "UEs"},
        {"snrDb", "snr_db", "SNR (dB)"},
        {"txPowerDbm", "tx_power_dbm", "AP power (dBm)"},
        {"capacity", "capacity", "Fronthaul capacity (bit/symbol)"},
        {"rate", "rate_mbps", "Offered to each UE (Mbit/s)"},
        {"speed", "speed_mps", "UE speed (m/s)"},
        {"trunkRate", "trunkRate", "Trunk rate (bit/s)"},
        {"crossLoad", "crossLoad", "Cross traffic (share of the trunk)"},
        {"direction", "direction", "Direction"}};
    return SETTINGS;
}

const UsualSetting*
FindUsualSetting(const std::string& option)
{
    const auto& all = ListUsualSettings();
    const auto found = std::find_if(all.begin(), all.end(), [&option](const UsualSetting& setting) {
        return option == setting.option;
    });
    return found == all.end() ? nullptr : &*found;
}

std::string
GetSettingColumn(const std::string& option)
{
    const UsualSetting* usual = FindUsualSetting(option);
    return usual != nullptr ? usual->column : option;
}

std::size_t
RankSetting(const std::string& column)
{
    const auto& all = ListUsualSettings();
    return std::find_if(
               all.begin(),
               all.end(),
               [&column](const UsualSetting& setting) { return column == setting.column; }) -
           all.begin();
}

} // namespace ns3::cran
