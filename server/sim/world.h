// Every entity of a room, in arrays indexed by slot. The structs are plain aggregates: the state hash
// visits their fields by itself, so a new field cannot be forgotten.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "core/angle.h"
#include "core/entity_id.h"
#include "core/random.h"
#include "core/tick.h"
#include "map/grid.h"
#include "sim/past.h"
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
    bool in_duel = false;

    bool is_creature() const { return role == Role::kPlayer || role == Role::kMonster; }
    bool is_living() const { return health > 0; }
    bool can_move() const { return is_living() && !rooted && !in_duel; }
};

// The use of a weapon.
struct Action {
    Tick start;
    EntityId target;  // who a melee weapon is meant for, if anyone
    WeaponId weapon = kNoWeapon;
    Ticks duration = 0;  // less than the weapon's if it was cut short
    int32_t rewind = 0;  // in kRewindSteps: how old the picture was that its user aimed by
};

// By button. They count from one tick, which takes half the memory of a tick for each.
struct Cooldowns {
    Tick since;
    std::array<Ticks, limits::kAbilities> left{};

    // No tick, or one that has passed, if it is ready.
    Tick ready_at(size_t button) const { return left.at(button) == 0 ? Tick{} : since + left.at(button); }

    void start(size_t button, Tick now, Ticks time) {
        for (Ticks& ticks : left) ticks = static_cast<Ticks>(std::max<int64_t>(0, since + ticks - now));
        since = now;
        left.at(button) = time;
    }
};

// In a grid world, the cells that a living creature holds. They are the same while it stands.
struct Stride {
    map::Cell from;
    map::Cell to;
    Fixed speed;
};

// What only fights and snapshots read.
struct Actor {
    Action action;
    Loadout weapons = kUnarmed;
    Cooldowns cooldowns;
    EntityId attacker;  // the last to hurt it
    Tick hit_at;
    Tick died_at;
    Stride stride;
    uint32_t teleports = 0;
    uint32_t object_id = 0;
};

struct Event {
    EventType type = 0;
    EntityId source;
    EntityId target;
    EntityId subject;  // who sees this one sees the event; with none, everybody does
    Vec2 position;
    int32_t amount = 0;
    // Base kinds, which outlast the entities.
    std::optional<KindId> source_kind;
    std::optional<KindId> target_kind;
};

struct Flight {
    EntityId id;
    EntityId owner;
    Fixed left;  // cells
    WeaponId weapon = 0;
    Role side = Role::kNone;
};

struct Duel {
    EntityId monster;
    EntityId player;
    WeaponId weapon = 0;   // the monster's
    Ticks turn_time = 0;   // the player's, at most
    Ticks reply_time = 0;  // the monster's
    Tick deadline;
    bool players_turn = true;
};

struct Noise {
    Vec2 position;
    Fixed radius;
};

struct World {
    // Both outlive the world.
    World(const Rules& world_rules, const map::Grid& world_grid, uint64_t world_seed, Tick start);

    const Rules* rules;
    const map::Grid* grid;
    uint64_t seed;
    Tick tick;
    Fixed widest;  // the largest radius of any kind

    std::vector<Body> bodies;
    std::vector<Actor> actors;
    std::vector<int32_t> stats;  // rules->stats.size() for each slot
    std::vector<Slot> free_slots;
    uint32_t last_serial = 0;

    std::vector<Slot> players;
    std::vector<EntityId> moving;    // those with a velocity
    std::vector<EntityId> acting;    // those with an action under way
    std::vector<EntityId> fallen;    // the dead, until they respawn or go
    std::vector<EntityId> striding;  // those between two cells
    std::vector<Flight> flights;
    std::vector<Duel> duels;
    Past past;

    std::vector<Event> events;  // of this tick
    std::vector<Noise> noises;  // of this tick
    SpatialIndex index;
    map::Grid held;  // in a grid world, the cells of living creatures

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

    bool is_striding(Slot slot) const { return actors[slot].stride.from != actors[slot].stride.to; }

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

// At the nearest place to `at` that is free. Gives no id if there is none, or the room is at its limit of
// entities.
EntityId spawn(World& world, KindId kind, Vec2 at);
void remove(World& world, Slot slot);

inline void set_position(World& world, Slot slot, Vec2 to) {
    world.index.move(slot, world.bodies[slot].position, to);
    world.bodies[slot].position = to;
}

// Moves an entity as a part of this tick's motion.
[[gnu::always_inline]] inline void travel(World& world, Slot slot, Body& body, Vec2 to) {
    const Vec2 from = body.position;
    const Vec2 way = to - from;
    if ((way.x.raw | way.y.raw) == 0) return;
    const bool was_still = body.velocity == Vec2{};
    body.velocity = body.velocity + way;
    body.position = to;
    world.past.note(slot, world.tick, from);
    world.index.move(slot, from, to);
    if (was_still) world.moving.push_back({slot, body.serial});
}

inline void travel(World& world, Slot slot, Vec2 to) { travel(world, slot, world.bodies[slot], to); }

// To the nearest place to `to` that is free.
void teleport(World& world, Slot slot, Vec2 to);

// Frees the cells of a living creature in a grid world.
void release_cells(World& world, Slot slot);

// Stays within the limit on amounts.
void add_to_stat(World& world, Slot slot, StatAmount change);

// An event that every client is told of.
void announce(World& world, EventType type, int32_t amount = 0);

// An event at the position of `subject`.
void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject,
           int32_t amount = 0);

}  // namespace lair::sim
