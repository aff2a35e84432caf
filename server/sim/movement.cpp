#include "sim/movement.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/prefetch.h"
#include "map/collision.h"
#include "sim/grid_movement.h"

namespace lair::sim {
namespace {

// Creatures are soft: overlaps shrink at this speed, which is below any running speed, so that a crowd
// can slow a creature but never trap it.
constexpr int32_t kPushCellsPerSecond = 2;
// An overlap that is left alone, so that a crowd comes to rest.
constexpr Fixed kRestingOverlap = Fixed::ratio(1, 32);
// In a heap, the first few neighbours say enough about the way out.
constexpr int kMostNeighbours = 6;

void turn(Body& body, Angle towards, Fixed rate) {
    // Without a least step, the last of a turn would take for ever.
    constexpr int32_t kLeastStep = Angle::kTurn / 256;
    if (rate == Fixed::of(1)) {
        body.facing = towards;
        return;
    }
    const int32_t left = towards - body.facing;
    const int32_t most = std::max(kLeastStep, (Fixed{std::abs(left)} * rate).raw);
    body.facing = body.facing + std::clamp(left, -most, most);
}

// Calls visit(item, Body&) for each item, which has a `slot`, and fetches the bodies of those that come
// later.
template <class Item, class Visit>
[[gnu::always_inline]] inline void for_each_body(World& world, std::span<const Item> items, Visit visit) {
    constexpr size_t kAhead = 24;
    Body* const bodies = world.bodies.data();
    for (size_t index = 0; index < items.size(); ++index) {
        if (index + kAhead < items.size()) prefetch(&bodies[items[index + kAhead].slot].velocity);
        visit(items[index], bodies[items[index].slot]);
    }
}

void add_push(Pushes& pushes, Slot slot, Vec2 push) {
    if (pushes.by_slot[slot] == Vec2{}) pushes.pushed.push_back(slot);
    pushes.by_slot[slot] = pushes.by_slot[slot] + push;
}

void find_overlaps(const World& world, Slot slot, Fixed widest, Pushes& pushes) {
    const Body& body = world.bodies[slot];
    const Fixed radius = world.kind_of(slot).radius;
    int found = 0;
    pushes.neighbours.for_each_near(world, body.position, radius + widest, [&](Slot near) {
        if (near == slot || found == kMostNeighbours) return;
        const Body& other = world.bodies[near];
        const Fixed apart = radius + world.kind_of(near).radius;
        if (!other.is_living() || !within(body.position, other.position, apart - kRestingOverlap)) return;
        ++found;
        const Vec2 away = body.position - other.position;
        // A little off centre, so that two who meet head on slip past each other.
        const Angle way = away == Vec2{} ? Angle::of(static_cast<int32_t>(scramble(body.serial)))
                                         : angle_of(away) + Angle::kTurn / 32;
        const Vec2 push = unit(way) * ((apart - length(away)) / 2);
        add_push(pushes, slot, push);
        add_push(pushes, near, -push);
    });
}

// Only a creature that moved in this tick or the last can be in a new overlap.
void keep_apart(World& world, Pushes& pushes) {
    const Fixed widest = world.widest;
    pushes.by_slot.resize(world.bodies.size());
    pushes.neighbours.forget(world);
    for (const EntityId id : pushes.restless) {
        if (world.is_living(id) && world.bodies[id.slot].velocity == Vec2{}) {
            find_overlaps(world, id.slot, widest, pushes);
        }
    }
    for (const EntityId id : world.moving) find_overlaps(world, id.slot, widest, pushes);

    const Fixed most = Fixed::ratio(kPushCellsPerSecond, world.rules->tick_rate);
    for (const Slot slot : pushes.pushed) {
        const Vec2 push = std::exchange(pushes.by_slot[slot], {});
        if (!world.bodies[slot].can_move()) continue;
        const Vec2 step = within(push, {}, most) ? push : unit(angle_of(push)) * most;
        travel(world, slot,
               map::slide(*world.grid, world.bodies[slot].position, step, world.kind_of(slot).wall_radius));
    }
    pushes.pushed.clear();
}

}  // namespace

void move(World& world, std::span<const Move> moves, Pushes& scratch) {
    std::swap(scratch.restless, world.moving);
    // A slot that has changed hands since is at rest, or in the list again.
    for_each_body<EntityId>(world, scratch.restless, [](EntityId, Body& body) { body.velocity = {}; });
    if (world.rules->on_grid) {
        move_on_grid(world, moves);
        scratch.restless.clear();
        return;
    }
    const Kind* const kinds = world.rules->kinds.data();
    const map::Grid& grid = *world.grid;
    for_each_body(world, moves, [&](const Move& wish, Body& body) {
        if (!body.is_living()) return;
        const Kind& kind = kinds[body.kind];
        turn(body, wish.face, kind.turn_rate);
        if (wish.step != Vec2{} && body.can_move())
            travel(world, wish.slot, body, map::slide(grid, body.position, wish.step, kind.wall_radius));
    });
    if (world.rules->separation) keep_apart(world, scratch);
    scratch.restless.clear();
}

}  // namespace lair::sim
