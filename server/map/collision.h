// Round bodies against walls. Clients repeat `slide` to draw their own player early, so it is part of
// the protocol: see "The movement step" in docs/clients/protocol.md.
#pragma once

#include <algorithm>

#include "core/fixed.h"
#include "map/grid.h"

namespace lair::map {

// Against walls no body is wider than this, so every body fits through a gap of one cell.
inline constexpr Fixed kMaxWallRadius = Fixed::ratio(7, 16);
inline constexpr Fixed kMinWallRadius = Fixed::ratio(1, 16);

// The nearest place to `point`, in its own open cell, at which a body is clear of the walls.
Vec2 push_out(const Grid& grid, Vec2 point, Fixed radius);

// `slide`, in a grid that has walls.
Vec2 slide_among_walls(const Grid& grid, Vec2 from, Vec2 step, Fixed radius);

// Where a body that is clear of the walls ends up after trying to move by `step`.
inline Vec2 slide(const Grid& grid, Vec2 from, Vec2 step, Fixed radius) {
    if (grid.blocked_count() != 0) return slide_among_walls(grid, from, step, radius);
    const auto inside = [&](Fixed at, int32_t side) {
        return Fixed{std::min(std::max(at.raw, radius.raw), (Fixed::of(side) - radius).raw)};
    };
    return {inside(from.x + step.x, grid.width()), inside(from.y + step.y, grid.height())};
}

}  // namespace lair::map
