#include "map/collision.h"

#include "map/sight.h"

namespace lair::map {

Vec2 push_out(const Grid& grid, Vec2 point, Fixed radius) {
    const Cell cell = cell_of(point);
    // The body is under half a cell wide, so it can only touch the walls round its nearest corner.
    const Cell corner_cell = cell_of(point + Vec2{Fixed::ratio(1, 2), Fixed::ratio(1, 2)});
    const Vec2 corner{Fixed::of(corner_cell.x), Fixed::of(corner_cell.y)};
    const int32_t side_x = corner_cell.x > cell.x ? 1 : -1;
    const int32_t side_y = corner_cell.y > cell.y ? 1 : -1;
    const bool wall_x = grid.blocked({cell.x + side_x, cell.y});
    const bool wall_y = grid.blocked({cell.x, cell.y + side_y});
    if (wall_x && abs(point.x - corner.x) < radius) point.x = corner.x - radius * side_x;
    if (wall_y && abs(point.y - corner.y) < radius) point.y = corner.y - radius * side_y;
    if (wall_x || wall_y || !grid.blocked({cell.x + side_x, cell.y + side_y})) return point;
    if (distance_squared(point, corner) >= squared(radius)) return point;
    return corner + with_length(point == corner ? centre_of(cell) - corner : point - corner, radius);
}

Vec2 slide_among_walls(const Grid& grid, Vec2 from, Vec2 step, Fixed radius) {
    if (is_plainly_open(grid, from, from + step, radius)) return from + step;
    // No part is as long as the radius, so the centre never enters a wall.
    for (int32_t parts = 1 + (abs(step.x) + abs(step.y)).raw / (radius - radius / 8).raw; parts > 0;
         --parts) {
        const Vec2 part = parts == 1 ? step : step / parts;
        step = step - part;
        from = push_out(grid, from + part, radius);
    }
    return from;
}

}  // namespace lair::map
