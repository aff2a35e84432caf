// Every entity of a room, in arrays indexed by slot. The structs are plain aggregates: the state hash
// visits their fields by itself, so a new field cannot be forgotten.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/angle.h"
#include "core/entity_id.h"
#include "core/random.h"
#include "core/tick.h"
#include "map/grid.h"
#include "sim/rules.h"
#include "sim/spatial_index.h"

namespace lair::sim {

// What nearly every phase of a tick reads.
struct Body {
    Vec2 position;
    Vec2 velocity;        // the move of this tick
    uint32_t serial = 0;  // 0 in a free slot
    int32_t health = 0;
    KindId kind = 0;
    StateId state = kActive;
    Angle facing;
    uint16_t revision = 0;  // rises when something that clients see changes outside this struct
    Role role = Role::kNone;
    bool rooted = false;
    bool invulnerable = false;

    bool is_creature() const { return role == Role::kPlayer || role == Role::kMonster; }
    bool is_living() const { return health > 0; }
};

// The use of a weapon.
struct Action {
    Tick start;
    EntityId target;  // who a melee weapon is meant for, if anyone
    WeaponId weapon = kNoWeapon;
    Ticks duration = 0;  // less than the weapon's if it was cut short
};

// What only fights and snapshots read.
struct Actor {
    Action action;
    Loadout weapons = kUnarmed;
    std::array<Tick, limits::kAbilities> ready{};
    EntityId attacker;  // the last to hurt it
    Tick hit_at;
    Tick died_at;
    uint32_t teleports = 0;
    uint32_t object_id = 0;
};

struct Event {
    EventType type = 0;
    EntityId source;
    EntityId target;
    EntityId subject;  // who sees this one sees the event
    Vec2 position;
    int32_t amount = 0;
};

struct World {
    // Both outlive the world.
    World(const Rules& world_rules, const map::Grid& world_grid, uint64_t world_seed, Tick start);

    const Rules* rules;
    const map::Grid* grid;
    uint64_t seed;
    Tick tick;

    std::vector<Body> bodies;
    std::vector<Actor> actors;
    std::vector<int32_t> stats;  // rules->stats.size() for each slot
    std::vector<Slot> free_slots;
    uint32_t last_serial = 0;

    std::vector<Slot> players;
    std::vector<EntityId> moving;  // those with a velocity
    std::vector<EntityId> acting;  // those with an action under way
    std::vector<EntityId> fallen;  // the dead, until they respawn or go
    std::vector<Event> events;     // of this tick
    SpatialIndex index;

    bool exists(EntityId id) const { return id && bodies[id.slot].serial == id.serial; }
    bool is_living(EntityId id) const { return exists(id) && bodies[id.slot].is_living(); }
    EntityId id_of(Slot slot) const { return {slot, bodies[slot].serial}; }
    const Kind& kind_of(Slot slot) const { return rules->kinds[bodies[slot].kind]; }
    size_t entity_count() const { return bodies.size() - 1 - free_slots.size(); }

    std::span<const int32_t> stats_of(Slot slot) const {
        return std::span(stats).subspan(slot * rules->stats.size(), rules->stats.size());
    }

    bool is_acting(Slot slot) const {
        return tick < actors[slot].action.start + actors[slot].action.duration;
    }

    // `purpose` keeps apart the streams that one entity draws from in one tick.
    Random random(uint32_t serial, uint32_t purpose) const {
        return {seed, static_cast<uint64_t>(tick.count), uint64_t{serial} << 32 | purpose};
    }

    // Calls visit(Slot) for each entity whose centre is within `range`.
    template <class Visit>
    void for_each_within(Vec2 centre, Fixed range, Visit visit) const {
        index.for_each_bucket(centre, range, [&](std::span<const Slot> slots) {
            for (size_t first = 0; first < slots.size(); first += 64) {
                const auto some = slots.subspan(first, std::min<size_t>(64, slots.size() - first));
                for (uint64_t near = which_within(some, centre, range); near != 0; near &= near - 1) {
                    visit(some[std::countr_zero(near)]);
                }
            }
        });
    }

    // Bit i is set if slots[i] is within `range`. At most 64 slots.
    uint64_t which_within(std::span<const Slot> slots, Vec2 centre, Fixed range) const;
};

// `at` is in an open cell. Gives no id when the room is at its limit of entities.
EntityId spawn(World& world, KindId kind, Vec2 at);
void remove(World& world, Slot slot);

// Moves an entity that is on its way somewhere.
inline void set_position(World& world, Slot slot, Vec2 to) {
    world.index.move(slot, world.bodies[slot].position, to);
    world.bodies[slot].position = to;
}

// `to` is in an open cell.
void teleport(World& world, Slot slot, Vec2 to);

// An event at the position of `subject`.
void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject,
           int32_t amount = 0);

}  // namespace lair::sim
