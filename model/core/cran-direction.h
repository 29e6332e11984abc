// SPDX-License-Identifier: MIT

#ifndef CRAN_DIRECTION_H
#define CRAN_DIRECTION_H

#include <array>

namespace ns3::cran
{

enum class Direction
{
    DOWNLINK,
    UPLINK
};

constexpr std::array<Direction, 2> DIRECTIONS{Direction::DOWNLINK, Direction::UPLINK};

/// @return the direction as traces and options spell it
constexpr const char*
ToString(Direction direction)
{
    return direction == Direction::UPLINK ? "uplink" : "downlink";
}

/// @ingroup cran
/// One value for each direction.
template <typename T>
struct ByDirection
{
    T downlink;
    T uplink;

    T& operator[](Direction direction)
    {
        return direction == Direction::UPLINK ? uplink : downlink;
    }

    const T& operator[](Direction direction) const
    {
        return direction == Direction::UPLINK ? uplink : downlink;
    }
};

} // namespace ns3::cran

#endif // CRAN_DIRECTION_H
