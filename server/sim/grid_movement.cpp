#include "sim/grid_movement.h"

#include <algorithm>
#include <array>

namespace lair::sim {
namespace {

void begin_stride(World& world, const Move& wish) {
    Stride& stride = world.actors[wish.slot].stride;
    const map::Cell next = stride.from + step_towards(angle_of(wish.step));
    if (world.grid->blocked(next) || world.held.blocked(next)) return;
    world.held.set_blocked(next, true);
    stride.to = next;
    // A step cannot be broken off, so a drifting stick must not start one that takes minutes.
    const bool is_player = world.bodies[wish.slot].role == Role::kPlayer;
    stride.speed = is_player ? world.kind_of(wish.slot).speed : length(wish.step);
    world.striding.push_back(world.id_of(wish.slot));
}

// Says whether the stride is over.
bool continue_stride(World& world, EntityId id) {
    if (!world.is_living(id)) return true;
    Stride& stride = world.actors[id.slot].stride;
    const Vec2 left = map::centre_of(stride.to) - world.bodies[id.slot].position;
    // A speed that divides a cell evenly must not need one more tick for what rounding left over.
    const Fixed most = stride.speed + Fixed::ratio(1, 256);
    const bool arrives = within(left, {}, most);
    const Vec2 step{std::clamp(left.x, -stride.speed, stride.speed),
                    std::clamp(left.y, -stride.speed, stride.speed)};
    travel(world, id.slot, world.bodies[id.slot].position + (arrives ? left : step));
    if (!arrives) return false;
    world.held.set_blocked(stride.from, false);
    stride.from = stride.to;
    return true;
}

}  // namespace

map::Cell step_towards(Angle facing) {
    constexpr std::array<map::Cell, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return kSteps.at(nearest_axis(facing).raw / Angle::kQuarter);
}

void move_on_grid(World& world, std::span<const Move> moves) {
    // A teleport ends a stride.
    std::erase_if(world.striding,
                  [&](EntityId id) { return !world.is_living(id) || !world.is_striding(id.slot); });
    for (const Move& wish : moves) {
        Body& body = world.bodies[wish.slot];
        if (!body.is_living()) continue;
        body.facing = nearest_axis(wish.face);
        if (wish.step != Vec2{} && body.can_move() && !world.is_striding(wish.slot))
            begin_stride(world, wish);
    }
    std::erase_if(world.striding, [&](EntityId id) { return continue_stride(world, id); });
}

}  // namespace lair::sim
