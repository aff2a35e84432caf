#include "replication/interest.h"

#include "map/sight.h"
#include "replication/units.h"

namespace lair::replication {

bool can_see(const game::Game& game, Vec2 eye, Vec2 point) {
    const game::ViewSettings& view = game.definition->view;
    const int64_t dx = to_wire(point.x) - to_wire(eye.x);
    const int64_t dy = to_wire(point.y) - to_wire(eye.y);
    const int64_t radius = to_wire(view.radius);
    return dx * dx + dy * dy <= radius * radius &&
           (!view.fog || map::line_is_clear(*game.world.grid, eye, point));
}

Fixed debugger_reach(const sim::World& world) {
    constexpr size_t kMostEntities = 20'000;
    constexpr int32_t kCrowdedReach = 100;
    return Fixed::of(world.entity_count() > kMostEntities ? kCrowdedReach : limits::kMapSide);
}

}  // namespace lair::replication
