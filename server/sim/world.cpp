#include "sim/world.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "map/collision.h"

namespace lair::sim {
namespace {

Slot take_slot(World& world) {
    if (!world.free_slots.empty()) {
        const Slot slot = world.free_slots.back();
        world.free_slots.pop_back();
        return slot;
    }
    world.bodies.emplace_back();
    world.actors.emplace_back();
    world.stats.resize(world.bodies.size() * world.rules->stats.size());
    return static_cast<Slot>(world.bodies.size() - 1);
}

}  // namespace

World::World(const Rules& world_rules, const map::Grid& world_grid, uint64_t world_seed, Tick start)
    : rules(&world_rules),
      grid(&world_grid),
      seed(world_seed),
      tick(start),
      index(world_grid.width(), world_grid.height()) {
    take_slot(*this);  // slot 0, which the empty id points at
}

// Whether one is in range is a coin toss, so the answers are gathered with no branch.
uint64_t World::which_within(std::span<const Slot> slots, Vec2 centre, Fixed range) const {
    const Body* const all = bodies.data();
    const Squared limit = squared(range);
    uint64_t far = 0;
    for (size_t i = slots.size(); i-- > 0;) {
        far =
            far * 2 + (static_cast<uint64_t>(limit - distance_squared(all[slots[i]].position, centre)) >> 63);
    }
    return slots.size() == 64 ? ~far : ~far & ((uint64_t{1} << slots.size()) - 1);
}

EntityId spawn(World& world, KindId kind, Vec2 at) {
    if (world.entity_count() >= limits::kEntities) return {};
    if (world.last_serial == std::numeric_limits<uint32_t>::max()) {
        throw std::overflow_error("the room has used every entity id");
    }
    const Kind& definition = world.rules->kinds[kind];
    const Slot slot = take_slot(world);
    world.bodies[slot] = {.position = map::push_out(*world.grid, at, definition.wall_radius),
                          .serial = ++world.last_serial,
                          .health = definition.max_health,
                          .kind = kind,
                          .role = definition.role};
    world.actors[slot] = {.weapons = definition.weapons};
    std::copy(definition.stats.begin(), definition.stats.end(),
              world.stats.data() + slot * world.rules->stats.size());
    world.index.insert(slot, world.bodies[slot].position);
    if (definition.role == Role::kPlayer) world.players.push_back(slot);
    return world.id_of(slot);
}

void remove(World& world, Slot slot) {
    if (world.bodies[slot].role == Role::kPlayer) std::erase(world.players, slot);
    world.index.erase(slot, world.bodies[slot].position);
    world.bodies[slot] = {};
    world.actors[slot] = {};
    world.free_slots.push_back(slot);
}

void teleport(World& world, Slot slot, Vec2 to) {
    set_position(world, slot, map::push_out(*world.grid, to, world.kind_of(slot).wall_radius));
    world.bodies[slot].velocity = {};
    ++world.bodies[slot].revision;
    ++world.actors[slot].teleports;
}

void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject, int32_t amount) {
    world.events.push_back({type, source, target, subject, world.bodies[subject.slot].position, amount});
}

}  // namespace lair::sim
