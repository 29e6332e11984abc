// SPDX-License-Identifier: MIT

#include "cran-fronthaul-link.h"

#include "ns3/boolean.h"
#include "ns3/cran-defaults.h"
#include "ns3/cran-error.h"
#include "ns3/cran-random.h"
#include "ns3/cran-settings.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::cran
{

NS_LOG_COMPONENT_DEFINE("CranFronthaul");

NS_OBJECT_ENSURE_REGISTERED(FronthaulLink);

TypeId
FronthaulLink::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::FronthaulLink")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddConstructor<FronthaulLink>()
            .AddAttribute(
                "Capacity",
                "C in bit/symbol: 0 silences the AP, and infinity removes its quantisation noise.",
                DoubleValue(DEFAULT_CAPACITY),
                MakeDoubleAccessor(&FronthaulLink::SetCapacity, &FronthaulLink::GetPlainCapacity),
                MakeDoubleChecker<double>(0, INF))
            .AddAttribute(
                "DataRate",
                "If not zero, the capacity as a rate, in place of Capacity: C is this "
                "over the bandwidth, or under NR over the resource elements in a second. Setting "
                "Capacity later clears it.",
                DataRateValue(DataRate(0)),
                MakeDataRateAccessor(&FronthaulLink::SetDataRate, &FronthaulLink::GetDataRate),
                MakeDataRateChecker())
            .AddAttribute("Latency",
                          "The one-way delay, on top of what its transport takes.",
                          TimeValue(Seconds(0)),
                          MakeTimeAccessor(&FronthaulLink::m_latency),
                          MakeTimeChecker(Seconds(0), Seconds(1)))
            .AddAttribute("Jitter",
                          "Each block takes a uniform extra time of up to this.",
                          TimeValue(Seconds(0)),
                          MakeTimeAccessor(&FronthaulLink::m_jitter),
                          MakeTimeChecker(Seconds(0), Seconds(1)))
            .AddAttribute(
                "Quantiser",
                "The TypeId of its Quantiser.",
                TypeIdValue(GaussianQuantiser::GetTypeId()),
                MakeTypeIdAccessor(&FronthaulLink::SetQuantiser, &FronthaulLink::GetQuantiser),
                MakeTypeIdChecker())
            .AddAttribute("Transport",
                          "The TypeId of its FronthaulTransport: IdealTransport, or "
                          "PacketTransport for real packets.",
                          TypeIdValue(IdealTransport::GetTypeId()),
                          Fixed(MakeTypeIdAccessor(&FronthaulLink::m_transportType)),
                          MakeTypeIdChecker())
            .AddAttribute("Up",
                          "Whether the link works; it may change during a run.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&FronthaulLink::SetUp, &FronthaulLink::IsUp),
                          MakeBooleanChecker())
            .AddTraceSource("Block",
                            "The bits, utilisation and fate of each slot's block.",
                            MakeTraceSourceAccessor(&FronthaulLink::m_blockTrace),
                            "ns3::cran::FronthaulLink::BlockCallback")
            .AddTraceSource("State",
                            "The link has failed or is restored.",
                            MakeTraceSourceAccessor(&FronthaulLink::m_stateTrace),
                            "ns3::cran::FronthaulLink::StateCallback");
    return tid;
}

void
FronthaulLink::SetQuantiser(TypeId type)
{
    m_quantiser = type;
    Fit();
}

TypeId
FronthaulLink::GetQuantiser() const
{
    return m_quantiser;
}

void
FronthaulLink::SetUp(bool up)
{
    if (m_up && !up)
    {
        m_failed = Simulator::Now();
    }
    if (std::exchange(m_up, up) != up)
    {
        m_stateTrace(up);
    }
}

bool
FronthaulLink::IsUp() const
{
    return m_up;
}

double
FronthaulLink::GetCapacity() const
{
    return m_dataRate.GetBitRate() > 0 ? double(m_dataRate.GetBitRate()) / m_symbolRate
                                       : m_capacity;
}

void
FronthaulLink::SetCapacity(double capacity)
{
    m_capacity = capacity;
    SetDataRate(DataRate(0));
}

double
FronthaulLink::GetPlainCapacity() const
{
    return m_capacity;
}

void
FronthaulLink::SetDataRate(DataRate rate)
{
    m_dataRate = rate;
    Fit();
}

DataRate
FronthaulLink::GetDataRate() const
{
    return m_dataRate;
}

void
FronthaulLink::Start(double symbolRate, uint32_t ports)
{
    m_symbolRate = symbolRate;
    m_ports = ports;
    Fit();
    if (m_dataRate.GetBitRate() > 0)
    {
        NoteUnused(GetTypeId(),
                   {"Capacity"},
                   "the links' DataRate gives their capacity; set one of the two");
    }
    if (m_setting.bits == INF)
    {
        NoteUnused(GetTypeId(), {"Quantiser"}, "nothing is quantised at an infinite capacity");
    }
}

void
FronthaulLink::Fit()
{
    if (m_symbolRate > 0)
    {
        const double capacity = GetCapacity();
        m_setting = capacity == INF
                        ? Quantiser::Setting{INF, INF}
                        : CreateDerived<Quantiser>(m_quantiser)->Fit(capacity / m_ports);
    }
}

std::string
FronthaulLink::DescribeShortage() const
{
    const double capacity = GetCapacity();
    if (capacity == 0 || m_setting.sqnr > 0)
    {
        return {};
    }
    const Ptr<Quantiser> quantiser = CreateDerived<Quantiser>(m_quantiser);
    int enough = 1;
    while (enough < 64 && quantiser->Fit(enough).sqnr == 0)
    {
        ++enough;
    }
    return Concat(
        "a fronthaul capacity of ",
        capacity,
        " bit/symbol is ",
        capacity / m_ports,
        " for each antenna, from which ",
        m_quantiser.GetName(),
        " gets no whole bit for I and Q, so the AP is silent; give each antenna at least ",
        enough,
        ", which is a Capacity of ",
        enough * m_ports,
        " (cran-compare has --capacityPerAntenna), or use the gaussian quantiser");
}

void
FronthaulLink::Join(Direction direction, Ptr<Node> from, Ptr<Node> to)
{
    Lane& lane = m_lanes[direction];
    const auto arrived = [&lane](uint64_t block, Time time) {
        if (UnderWay* own = lane.Find(block))
        {
            const bool late = own->latencySteps > double((own->deadline - time).GetTimeStep());
            own->block.outcome = late ? FronthaulBlock::LATE : FronthaulBlock::DELIVERED;
        }
    };
    const auto lost = [&lane](uint64_t block) {
        if (UnderWay* own = lane.Find(block))
        {
            own->block.outcome = FronthaulBlock::LOST;
        }
    };
    lane.transport = CreateDerived<FronthaulTransport>(m_transportType);
    lane.transport->Start({from, to, arrived, lost});
    MarkStarted();
}

Time
FronthaulLink::GetNeededAdvance(Time slot) const
{
    return m_latency + m_jitter + m_lanes.downlink.transport->GetAllowance(slot);
}

FronthaulLink::UnderWay*
FronthaulLink::Lane::Find(uint64_t block)
{
    return block >= settled && block - settled < underWay.size() ? &underWay[block - settled]
                                                                 : nullptr;
}

void
FronthaulLink::Send(Direction direction, const Timing& timing, double symbols)
{
    Lane& lane = m_lanes[direction];
    const Time now = Simulator::Now();
    auto latency = double(m_latency.GetTimeStep());
    if (!m_jitter.IsZero())
    {
        latency += KeyedRandom{m_key.Get(), uint64_t(now.GetTimeStep())}.Uniform(
            0,
            double(m_jitter.GetTimeStep()));
    }
    const double bits = m_setting.bits * m_ports;
    const bool finite = std::isfinite(bits);
    // It is late until its transport says otherwise.
    lane.underWay.push_back({{timing.radiation,
                              finite ? bits * symbols : 0,
                              finite ? bits / GetCapacity() : 0,
                              FronthaulBlock::LATE,
                              direction},
                             now,
                             timing.deadline,
                             latency});
    lane.transport->Send(lane.settled + lane.underWay.size() - 1, bits * symbols, timing.departure);
}

bool
FronthaulLink::Collect(Direction direction)
{
    Lane& lane = m_lanes[direction];
    UnderWay oldest = lane.underWay.front();
    lane.underWay.pop_front();
    ++lane.settled;
    FronthaulBlock& block = oldest.block;
    if (m_failed >= oldest.decision && m_failed < Simulator::Now())
    {
        block.outcome = FronthaulBlock::LOST;
    }
    if (block.outcome != FronthaulBlock::DELIVERED)
    {
        NS_LOG_INFO("the block for "
                    << block.radiation.As(Time::MS)
                    << (block.outcome == FronthaulBlock::LATE ? " is late" : " is lost"));
    }
    m_late += block.outcome == FronthaulBlock::LATE ? 1 : 0;
    m_blockTrace(block);
    return block.outcome == FronthaulBlock::DELIVERED;
}

void
FronthaulLink::DoDispose()
{
    for (const Direction direction : DIRECTIONS)
    {
        if (m_lanes[direction].transport)
        {
            m_lanes[direction].transport->Dispose();
        }
    }
    Object::DoDispose();
}

int64_t
FronthaulLink::AssignStreams(int64_t stream)
{
    return m_key.Assign(stream);
}

void
RequireAnyBit(const std::vector<Ptr<FronthaulLink>>& links)
{
    std::string shortage;
    for (const auto& link : links)
    {
        if (link->GetBitsPerPort() > 0)
        {
            return;
        }
        shortage = shortage.empty() ? link->DescribeShortage() : shortage;
    }
    if (!shortage.empty())
    {
        throw Error(shortage);
    }
}

} // namespace ns3::cran
