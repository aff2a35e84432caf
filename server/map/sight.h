// Straight lines across a grid.
#pragma once

#include <algorithm>

#include "core/fixed.h"
#include "map/grid.h"

namespace lair::map {

// Whether the line touches no wall. It is symmetric, and a line through the very corner of a wall is
// blocked, so none passes between two walls that touch diagonally.
bool line_is_clear(const Grid& grid, Vec2 a, Vec2 b);

// A quick test that most lines pass: that their bounding box, widened by `margin`, holds no wall.
inline bool is_plainly_open(const Grid& grid, Vec2 a, Vec2 b, Fixed margin) {
    const Vec2 low{{std::min(a.x.raw, b.x.raw) - margin.raw}, {std::min(a.y.raw, b.y.raw) - margin.raw}};
    const Vec2 high{{std::max(a.x.raw, b.x.raw) + margin.raw}, {std::max(a.y.raw, b.y.raw) + margin.raw}};
    if ((low.x.raw | low.y.raw) < 0 || high.x.floor() >= grid.width() || high.y.floor() >= grid.height())
        return false;
    if (grid.blocked_count() == 0) return true;
    // A taller box costs more than following the line.
    constexpr int32_t kMostRows = 16;
    return high.y.floor() - low.y.floor() <= kMostRows &&
           grid.box_is_open(low.x.floor(), low.y.floor(), high.x.floor(), high.y.floor());
}

// Whether the lines `margin` to each side of this one touch no wall. `margin` is under half a cell.
bool flanks_are_clear(const Grid& grid, Vec2 a, Vec2 b, Fixed margin);

// Whether a round body can walk the line. It may brush a corner by an eighth of its radius, which
// `slide` absorbs; without that slack a body that rests against a wall could walk nowhere.
inline bool body_can_walk(const Grid& grid, Vec2 a, Vec2 b, Fixed radius) {
    const Fixed margin = radius - radius / 8;
    return is_plainly_open(grid, a, b, margin) || flanks_are_clear(grid, a, b, margin);
}

// The last point on the way from `a` to `b` that `a` can see, to within 1/64 cell.
Vec2 last_clear_point(const Grid& grid, Vec2 a, Vec2 b);

}  // namespace lair::map
