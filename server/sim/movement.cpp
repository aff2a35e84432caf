#include "sim/movement.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "map/collision.h"
#include "map/sight.h"
#include "sim/grid_movement.h"
#include "sim/thrusts.h"

namespace lair::sim {
namespace {

// Creatures are soft: overlaps shrink at this speed or, for one that walks against them, at most at this
// share of its own. So a crowd can slow a creature but never trap it.
constexpr int32_t kPushCellsPerSecond = 2;
constexpr Fixed kPushShareOfPace = Fixed::ratio(2, 3);
// In a heap, the first few neighbours say enough about the way out.
constexpr int kMostNeighbours = 6;

void turn(Body& body, Angle towards, const Kind& kind) {
    if (kind.turn_rate == Fixed::of(1)) {
        body.facing = towards;
        return;
    }
    const int32_t left = towards - body.facing;
    const int32_t most = std::max(least_turn(kind), (Fixed{std::abs(left)} * kind.turn_rate).raw);
    body.facing = body.facing + std::clamp(left, -most, most);
}

// Of two monsters that are both on the move the older goes first, or they would jam in front of a gap.
bool has_right_of_way(const Body& first, const Body& second) {
    return first.serial < second.serial && first.role == Role::kMonster && second.role == Role::kMonster &&
           first.velocity != Vec2{} && second.velocity != Vec2{};
}

void add_push(Pushes& pushes, Slot slot, Vec2 push) {
    if (pushes.by_slot[slot] == Vec2{}) pushes.pushed.push_back(slot);
    pushes.by_slot[slot] = pushes.by_slot[slot] + push;
}

// Says whether the two are soft, and overlap.
bool push_apart(const World& world, Slot slot, Slot near, Pushes& pushes) {
    const Body& body = world.bodies[slot];
    const Body& other = world.bodies[near];
    const Fixed apart = world.kind_of(slot).radius + world.kind_of(near).radius;
    if (near == slot || !within(body.position, other.position, apart - kRestingOverlap)) return false;
    // Wide bodies reach into walls, and must not push through them, nor back round a corner.
    const Fixed width = std::min(world.kind_of(slot).wall_radius, world.kind_of(near).wall_radius);
    if (apart > Fixed::of(1) && !map::body_can_walk(*world.grid, body.position, other.position, width))
        return false;
    if (body.has(kFixed) || other.has(kFixed)) {
        if (!other.has(kFixed)) pushes.blocked.emplace_back(near, slot);
        if (!body.has(kFixed)) pushes.blocked.emplace_back(slot, near);
        return false;
    }

    const Vec2 away = body.position - other.position;
    // A little off centre, so that two who meet head on slip past each other.
    const Angle way = away == Vec2{} ? Angle::of(static_cast<int32_t>(scramble(body.serial)))
                                     : angle_of(away) + Angle::kTurn / 32;
    const Vec2 push = unit(way) * ((apart - length(away)) / 2);
    if (!has_right_of_way(body, other)) add_push(pushes, slot, push);
    if (!has_right_of_way(other, body)) add_push(pushes, near, -push);
    return true;
}

void find_overlaps(const World& world, Slot slot, Fixed widest, Pushes& pushes) {
    const Body& body = world.bodies[slot];
    int found = 0;
    pushes.neighbours.for_each_near(world, body.position, world.kind_of(slot).radius + widest,
                                    static_cast<uint32_t>(scramble(body.serial)), [&](Slot near) {
                                        found += push_apart(world, slot, near, pushes) ? 1 : 0;
                                        return found < kMostNeighbours;
                                    });
}

// A fixed body is not soft. What runs into it is put back outside, a little to one side.
void put_outside(World& world, Slot slot, Slot fixed) {
    const Body& body = world.bodies[slot];
    const Vec2 away = body.position - world.bodies[fixed].position;
    const Fixed depth = world.kind_of(slot).radius + world.kind_of(fixed).radius - length(away);
    if (depth <= Fixed{} || body.in_duel) return;
    const Vec2 step = unit(angle_of(away) + Angle::kTurn / 16) * depth;
    travel(world, slot, map::slide(*world.grid, body.position, step, world.kind_of(slot).wall_radius));
}

// Only a creature that moved in this tick or the last can be in a new overlap.
void keep_apart(World& world, Pushes& pushes) {
    const Fixed widest = world.widest;
    pushes.by_slot.resize(world.bodies.size());
    pushes.neighbours.forget(world);
    world.moving.for_each([&](Slot slot) { pushes.restless.insert(slot); });
    pushes.restless.for_each([&](Slot slot) {
        if (world.bodies[slot].is_living() && !world.bodies[slot].has(kNotSolid))
            find_overlaps(world, slot, widest, pushes);
    });

    const Fixed fastest = Fixed::ratio(kPushCellsPerSecond, world.config->tick_rate);
    for (const Slot slot : pushes.pushed) {
        const Vec2 push = std::exchange(pushes.by_slot[slot], {});
        if (!world.bodies[slot].can_move()) continue;
        const Vec2 own = world.bodies[slot].velocity;
        const Fixed most = dot(own, push) < 0 ? std::min(fastest, length(own) * kPushShareOfPace) : fastest;
        const Vec2 step = within(push, {}, most) ? push : unit(angle_of(push)) * most;
        travel(world, slot,
               map::slide(*world.grid, world.bodies[slot].position, step, world.kind_of(slot).wall_radius));
    }
    pushes.pushed.clear();
    for (const auto& [slot, fixed] : pushes.blocked) put_outside(world, slot, fixed);
    pushes.blocked.clear();
}

}  // namespace

void move(World& world, std::span<Move> moves, Pushes& scratch) {
    Body* const bodies = world.bodies.data();
    std::swap(scratch.restless, world.moving);
    world.moving.clear();
    scratch.restless.for_each([&](Slot slot) { bodies[slot].velocity = {}; });
    if (world.config->on_grid) {
        move_on_grid(world, moves);
        move_unwilling(world);
        return continue_steps(world);
    }
    const Kind* const kinds = world.config->kinds.data();
    const map::Grid& grid = *world.grid;
    for (const Move& wish : moves) {
        Body& body = bodies[wish.slot];
        if (!body.has_control()) continue;
        const Kind& kind = kinds[body.kind];
        turn(body, wish.face, kind);
        if (wish.step != Vec2{} && body.can_move())
            travel(world, wish.slot, body, map::slide(grid, body.position, wish.step, kind.wall_radius));
    }
    move_unwilling(world);
    if (world.config->separation) keep_apart(world, scratch);
}

}  // namespace lair::sim
