// Reads points and rectangles, and checks them against the map.
#pragma once

#include <optional>

#include "content/parsing/node.h"
#include "map/grid.h"

namespace lair::content {

// [x, y], in an open cell. Two whole numbers name a cell, and so mean its centre.
std::optional<Vec2> read_point(const Node& node, const map::Grid& grid, Report& report);

// [x, y, width, height], inside the map. Empty after an error.
map::Rect read_area(const Node& node, const map::Grid& grid, Report& report);

int64_t open_cells(const map::Grid& grid, const map::Rect& area);

}  // namespace lair::content
