#include "map/sight.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace lair::map {
namespace {

// Lines that span at most this many rows first try their bounding box, which is a few word tests.
constexpr int32_t kBoxRows = 16;

bool box_is_open(const Grid& grid, Vec2 a, Vec2 b, Fixed margin) {
    const Cell low = cell_of({std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin});
    const Cell high = cell_of({std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin});
    if (grid.blocked_count() == 0) return grid.contains(low) && grid.contains(high);
    if (high.y - low.y > kBoxRows) return false;
    for (int32_t y = low.y; y <= high.y; ++y) {
        if (!grid.run_is_open(y, low.x, high.x)) return false;
    }
    return true;
}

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
    return box_is_open(grid, a, b, {}) || walk_cells(grid, a, b);
}

bool body_can_walk(const Grid& grid, Vec2 a, Vec2 b, Fixed radius) {
    const Fixed margin = radius - radius / 8;
    if (box_is_open(grid, a, b, margin)) return true;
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
