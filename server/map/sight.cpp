#include "map/sight.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace lair::map {
namespace {

bool walk_cells(const Grid& grid, Vec2 a, Vec2 b) {
    // Always walking from the same end makes the answer symmetric.
    if (std::pair(b.x, b.y) < std::pair(a.x, a.y)) std::swap(a, b);
    Cell at = cell_of(a);
    const Cell goal = cell_of(b);
    const int32_t down = b.y < a.y ? -1 : 1;
    const int64_t dx = (b.x - a.x).raw;
    const int64_t dy = abs(b.y - a.y).raw;
    // Below zero, the line reaches the next column before the next row.
    int64_t lead =
        (Fixed::of(at.x + 1) - a.x).raw * dy - abs(Fixed::of(at.y + (down > 0 ? 1 : 0)) - a.y).raw * dx;
    while (!grid.blocked(at)) {
        if (at == goal) return true;
        if (lead == 0 && at.x != goal.x && at.y != goal.y && grid.blocked({at.x + 1, at.y})) return false;
        if (at.y == goal.y || (at.x != goal.x && lead < 0)) {
            ++at.x;
            lead += dy * Fixed::kOne;
        } else {
            at.y += down;
            lead -= dx * Fixed::kOne;
        }
    }
    return false;
}

}  // namespace

bool line_is_clear(const Grid& grid, Vec2 a, Vec2 b) {
    return is_plainly_open(grid, a, b, {}) || walk_cells(grid, a, b);
}

bool flanks_are_clear(const Grid& grid, Vec2 a, Vec2 b, Fixed margin) {
    // A body is narrower than a cell, so no wall fits between its two flanks.
    const Vec2 side = with_length({a.y - b.y, b.x - a.x}, margin);
    return walk_cells(grid, a + side, b + side) && walk_cells(grid, a - side, b - side);
}

Vec2 last_clear_point(const Grid& grid, Vec2 a, Vec2 b) {
    if (line_is_clear(grid, a, b)) return b;
    Vec2 clear = a;
    while (!within(clear, b, Fixed::ratio(1, 64))) {
        const Vec2 middle = clear + (b - clear) / 2;
        (line_is_clear(grid, a, middle) ? clear : b) = middle;
    }
    return clear;
}

}  // namespace lair::map
