// SPDX-License-Identifier: MIT

#include "cran-channel-recorder.h"

#include "ns3/cran-channel-model.h"
#include "ns3/cran-error.h"
#include "ns3/cran-limits.h"
#include "ns3/cran-npy.h"
#include "ns3/cran-ticker.h"
#include "ns3/simulator.h"

#include <map>

namespace ns3::cran
{

namespace
{

/// Looks at the channel of every slot, and keeps it where it has changed.
class ChannelRecorder
{
  public:
    ChannelRecorder(Ptr<RadioNetwork> network, const std::string& path, Time origin)
        : m_network(network),
          m_file(path),
          m_origin(origin)
    {
    }

    void Start()
    {
        m_network->Start();
        m_slot = m_network->GetSlotDuration();
        m_period = m_network->GetChannelModel()->GetCoherenceTime();
        m_shape = GetChannelShape(*m_network, 0);
        m_first = Simulator::Now() - m_origin;
        Look();
        m_ticker.Start(m_slot, [this] { Look(); });
    }

    void Write()
    {
        if (m_changes.empty())
        {
            return;
        }
        m_shape[0] = CountProblems();
        WriteNpyHeader(m_file, m_shape, m_period.GetSeconds());
        const int64_t last = Floor(m_last, m_period);
        const auto count = int64_t(m_shape[0]);
        for (int64_t n = 0; n < count; ++n)
        {
            const auto after = m_changes.upper_bound(m_period * (n > last ? n - count : n));
            WriteNpyValues(m_file, (after == m_changes.begin() ? after : std::prev(after))->second);
        }
        m_file.Close();
    }

  private:
    static int64_t Floor(Time time, Time period)
    {
        return CountPeriods(time.IsStrictlyNegative() ? time - period + TimeStep(1) : time, period);
    }

    std::size_t CountProblems() const
    {
        return Floor(m_last, m_period) - Floor(m_first, m_period) + 1;
    }

    void Look()
    {
        m_last = m_slot * Floor(Simulator::Now() + m_network->GetLead() - m_origin, m_slot);
        std::vector<Complex> channel = m_network->GetChannel(false);
        const std::size_t bytes = channel.size() * sizeof channel[0];
        if (m_changes.empty() || channel != m_changes.rbegin()->second)
        {
            if (!m_changes.empty() && m_period * Floor(m_last, m_period) != m_last)
            {
                m_period = m_slot;
            }
            m_changes[m_last] = std::move(channel);
        }
        if (CountProblems() * bytes >= MAX_FILE_BYTES)
        {
            throw Error("the saved channels pass the limit of 2 GiB after ",
                        Simulator::Now().GetSeconds(),
                        " s; save those of a shorter run");
        }
    }

    Ptr<RadioNetwork> m_network;
    OutputFile m_file;
    Time m_origin;
    Time m_slot;
    Time m_period; ///< the coherence time, until the channel changes within one
    Time m_first;  ///< these times count from the origin
    Time m_last;
    std::map<Time, std::vector<Complex>> m_changes;
    std::vector<std::size_t> m_shape;
    Ticker m_ticker;
};

void
StartRecorder(std::shared_ptr<ChannelRecorder> recorder)
{
    recorder->Start();
}

void
WriteRecorded(std::shared_ptr<ChannelRecorder> recorder)
{
    recorder->Write();
}

} // namespace

void
RecordChannels(Ptr<RadioNetwork> network, const std::string& path, Time origin)
{
    const auto recorder = std::make_shared<ChannelRecorder>(network, path, origin);
    Simulator::ScheduleNow(&StartRecorder, recorder);
    Simulator::ScheduleDestroy(&WriteRecorded, recorder);
}

std::vector<std::size_t>
GetChannelShape(const RadioNetwork& network, std::size_t problems)
{
    const ChannelModel& model = *network.GetChannelModel();
    std::vector<std::size_t> shape{problems, model.CountStreams(), network.CountUes()};
    if (model.CountSubbands() > 1)
    {
        shape.insert(shape.begin() + 1, model.CountSubbands());
    }
    return shape;
}

} // namespace ns3::cran
