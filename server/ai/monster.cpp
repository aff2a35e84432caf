#include "ai/monster.h"

namespace lair::ai {

Vec2 Monster::shifted(Vec2 point, Vec2 offset) const {
    if (world.rules->on_grid || !map::line_is_clear(*world.grid, point, point + offset)) return point;
    return map::push_out(*world.grid, point + offset, world.kind_of(slot).wall_radius);
}

// Most of a busy tick's actions end here, so it is compiled as one piece.
[[gnu::flatten]] void Monster::go_to(Vec2 goal, Fixed speed) {
    note_progress();
    walk_straight(next_waypoint(minds.routes, brain.route, world, slot, goal), speed);
}

}  // namespace lair::ai
