// Straight lines across a grid.
#pragma once

#include "core/fixed.h"
#include "map/grid.h"

namespace lair::map {

// Whether the line touches no wall. It is symmetric, and a line through the very corner of a wall is
// blocked, so none passes between two walls that touch diagonally.
bool line_is_clear(const Grid& grid, Vec2 a, Vec2 b);

// Whether a round body can walk the line. It may brush a corner by an eighth of its radius, which
// `slide` absorbs; without that slack a body that rests against a wall could walk nowhere.
bool body_can_walk(const Grid& grid, Vec2 a, Vec2 b, Fixed radius);

// The last point on the way from `a` to `b` that `a` can see, to within 1/64 cell.
Vec2 last_clear_point(const Grid& grid, Vec2 a, Vec2 b);

}  // namespace lair::map
