// Grids for tests: drawn in text, or random.
#pragma once

#include <initializer_list>
#include <string_view>

#include "core/random.h"
#include "map/grid.h"

namespace lair::map {

// '#' is a wall.
inline Grid draw_grid(std::initializer_list<std::string_view> rows) {
    Grid grid(static_cast<int32_t>(rows.begin()->size()), static_cast<int32_t>(rows.size()));
    int32_t y = 0;
    for (const std::string_view row : rows) {
        for (int32_t x = 0; x < grid.width(); ++x) grid.set_blocked({x, y}, row.at(x) == '#');
        ++y;
    }
    return grid;
}

inline Grid random_grid(Random& random, int32_t width, int32_t height, uint32_t wall_percent) {
    Grid grid(width, height);
    for (int32_t y = 0; y < height; ++y) {
        for (int32_t x = 0; x < width; ++x) grid.set_blocked({x, y}, random.below(100) < wall_percent);
    }
    return grid;
}

// The grid has an open cell.
inline Cell random_open_cell(Random& random, const Grid& grid) {
    while (true) {
        const Cell cell{random.between(0, grid.width() - 1), random.between(0, grid.height() - 1)};
        if (!grid.blocked(cell)) return cell;
    }
}

}  // namespace lair::map
