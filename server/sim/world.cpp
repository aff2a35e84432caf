#include "sim/world.h"

#include <algorithm>
#include <cstdlib>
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
    world.past.moves.resize(world.bodies.size() * world.past.depth);
    return static_cast<Slot>(world.bodies.size() - 1);
}

// Searches rings of cells outwards.
std::optional<Vec2> nearest_free(const World& world, const Kind& kind, Vec2 at, bool needs_own_cell) {
    const map::Grid& grid = *world.grid;
    const map::Cell centre = map::cell_of(at);
    const auto is_free = [&](map::Cell cell) {
        return !grid.blocked(cell) && !(needs_own_cell && world.held.blocked(cell));
    };
    if (is_free(centre))
        return world.rules->on_grid ? map::centre_of(centre) : map::push_out(grid, at, kind.wall_radius);
    std::optional<Vec2> best;
    for (int32_t ring = 1; ring < std::max(grid.width(), grid.height()) && !best; ++ring) {
        for (int32_t dy = -ring; dy <= ring; ++dy) {
            for (int32_t dx = -ring; dx <= ring; dx += std::abs(dy) == ring ? 1 : 2 * ring) {
                const map::Cell cell = centre + map::Cell{dx, dy};
                const Vec2 point = map::centre_of(cell);
                if (is_free(cell) && (!best || distance_squared(point, at) < distance_squared(*best, at)))
                    best = point;
            }
        }
    }
    return best;
}

void hold_cell(World& world, Slot slot) {
    const map::Cell cell = map::cell_of(world.bodies[slot].position);
    world.actors[slot].stride = {cell, cell};
    world.held.set_blocked(cell, true);
}

}  // namespace

World::World(const Rules& world_rules, const map::Grid& world_grid, uint64_t world_seed, Tick start)
    : rules(&world_rules),
      grid(&world_grid),
      seed(world_seed),
      tick(start),
      index(world_grid.width(), world_grid.height()) {
    for (const Kind& kind : rules->kinds) widest = std::max(widest, kind.radius);
    for (const Weapon& weapon : rules->weapons) {
        if (weapon.max_rewind > 0) past.depth = std::max(past.depth, weapon.max_rewind + 1);
    }
    if (rules->on_grid) held = map::Grid(grid->width(), grid->height());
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
    // Seats are counted apart, so that monsters cannot keep a player out.
    const bool is_player = world.rules->kinds[kind].role == Role::kPlayer;
    if (!is_player && world.entity_count() - world.players.size() >= world.rules->max_entities) return {};
    if (world.last_serial == std::numeric_limits<uint32_t>::max()) {
        throw std::overflow_error("the room has used every entity id");
    }
    const Kind& definition = world.rules->kinds[kind];
    const bool holds_cell = world.rules->on_grid && definition.max_health > 0;
    const std::optional<Vec2> place = nearest_free(world, definition, at, holds_cell);
    if (!place) return {};
    const Slot slot = take_slot(world);
    world.bodies[slot] = {.position = *place,
                          .serial = ++world.last_serial,
                          .health = definition.max_health,
                          .kind = kind,
                          .role = definition.role};
    world.actors[slot] = {.weapons = definition.weapons};
    std::copy(definition.stats.begin(), definition.stats.end(),
              world.stats.data() + slot * world.rules->stats.size());
    world.index.insert(slot, world.bodies[slot].position);
    world.past.forget(slot);
    if (holds_cell) hold_cell(world, slot);
    if (definition.role == Role::kPlayer) world.players.push_back(slot);
    return world.id_of(slot);
}

void remove(World& world, Slot slot) {
    if (world.bodies[slot].role == Role::kPlayer) std::erase(world.players, slot);
    release_cells(world, slot);
    world.index.erase(slot, world.bodies[slot].position);
    world.bodies[slot] = {};
    world.actors[slot] = {};
    world.free_slots.push_back(slot);
}

void teleport(World& world, Slot slot, Vec2 to) {
    const bool holds_cell = world.rules->on_grid && world.bodies[slot].is_living();
    release_cells(world, slot);
    set_position(
        world, slot,
        nearest_free(world, world.kind_of(slot), to, holds_cell).value_or(world.bodies[slot].position));
    if (holds_cell) hold_cell(world, slot);
    world.past.forget(slot);
    world.bodies[slot].velocity = {};
    ++world.bodies[slot].revision;
    ++world.actors[slot].teleports;
}

void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject, int32_t amount) {
    const auto base_of = [&](EntityId id) {
        return world.exists(id) ? std::optional(world.kind_of(id.slot).base) : std::nullopt;
    };
    world.events.push_back({type, source, target, subject, world.bodies[subject.slot].position, amount,
                            base_of(source), base_of(target)});
}

void announce(World& world, EventType type, int32_t amount) { raise(world, type, {}, {}, {}, amount); }

void release_cells(World& world, Slot slot) {
    Stride& stride = world.actors[slot].stride;
    if (!world.rules->on_grid || !world.bodies[slot].is_living() || !world.held.contains(stride.from)) return;
    world.held.set_blocked(stride.from, false);
    world.held.set_blocked(stride.to, false);
    stride = {{-1, -1}, {-1, -1}};
}

void add_to_stat(World& world, Slot slot, StatAmount change) {
    int32_t& value = world.stats[slot * world.rules->stats.size() + change.stat];
    value = std::clamp(value + change.amount, -limits::kAmount, limits::kAmount);
    ++world.bodies[slot].revision;
}

}  // namespace lair::sim
