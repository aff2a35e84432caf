// The eight ways out of a cell, and sets of them as the bits of a byte.
#pragma once

#include <array>
#include <cstdint>

#include "map/grid.h"

namespace lair::nav {

// Eighths of a turn, clockwise from east, so the odd ones are diagonal.
using Direction = uint32_t;
inline constexpr Direction kEast = 0;
inline constexpr Direction kSouth = 2;
inline constexpr Direction kWest = 4;
inline constexpr Direction kNorth = 6;
inline constexpr Direction kDirections = 8;

inline constexpr std::array<map::Cell, kDirections> kSteps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Direction turned(Direction direction, int32_t eighths) {
    return (direction + eighths) % kDirections;
}

constexpr map::Cell moved(map::Cell cell, Direction direction, int32_t steps) {
    return {cell.x + kSteps[direction].x * steps, cell.y + kSteps[direction].y * steps};
}

using Directions = uint8_t;
inline constexpr Directions kStraights = 0b0101'0101;
inline constexpr Directions kDiagonals = 0b1010'1010;

constexpr Directions only(Direction direction) { return static_cast<Directions>(1U << direction); }
constexpr bool has(Directions set, Direction direction) { return (set & only(direction)) != 0; }

}  // namespace lair::nav
