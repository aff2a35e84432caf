// Every entity of a room: the saved state, what follows from it, and the ways to change it.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "core/random.h"
#include "sim/spatial_index.h"
#include "sim/world_state.h"

namespace lair::sim {

// An effect that is about to happen.
struct Application {
    Effect effect;
    EntityId source;              // who gets the credit, if anybody
    EntityId subject;             // whom it acts on
    EntityId target;              // the subject's own, if it has one
    std::optional<Vec2> from;     // where the weapon came from, if it is a weapon's on one that it hit
    uint32_t draw = 0;            // as Context's
    WeaponId weapon = kNoWeapon;  // the one that goes with `from`
};

struct Trigger {
    StatusId status{};
    Application application;
};

// Whose a blow is. It outlasts the one who dealt it.
struct Side {
    TeamId team = kNoTeam;
    EntityId id;
};

struct Noise {
    Side side;
    Vec2 position;
    Fixed radius;
};

// An overlap of two creatures that is left alone, so that a crowd comes to rest.
inline constexpr Fixed kRestingOverlap = Fixed::ratio(1, 32);

enum class Relation : uint8_t { kFoe, kNeutral, kAlly };

struct World : WorldState {
    // All three outlive the world.
    World(const Config& world_config, const map::Grid& world_walls, const map::Grid& world_grid);

    const Config* config;
    const map::Grid* walls;         // without doors
    const map::Grid* grid;          // with the closed ones
    Fixed widest;                   // the largest radius of any kind
    bool has_fixed_bodies = false;  // that others can walk into
    bool counts_players = false;    // some formula does
    Ticks history_depth = 0;        // 0 in a world where nothing is rewound

    std::vector<Event> events;       // of the last tick
    std::vector<Noise> noises;       // of this tick
    std::vector<Trigger> triggered;  // to be applied before the tick goes on
    TeamSet monster_teams = 0;       // every team that has a monster, and maybe more
    bool has_had_pets = false;
    SpatialIndex index;
    map::Grid held;      // in a grid world, the cells of living creatures
    map::Grid searched;  // scratch memory for sim/placement.cpp

    bool exists(EntityId id) const { return id && bodies[id.slot].serial == id.serial; }
    bool is_living(EntityId id) const { return exists(id) && bodies[id.slot].is_living(); }
    EntityId id_of(Slot slot) const { return {slot, bodies[slot].serial}; }
    const Kind& kind_of(Slot slot) const { return config->kinds[bodies[slot].kind]; }
    size_t entity_count() const { return bodies.size() - 1 - free_slots.size(); }

    // Seats are counted apart, so that monsters cannot keep a player out.
    bool has_room_for(const Kind& kind) const {
        return kind.role == Role::kPlayer || entity_count() - players.size() < config->max_entities;
    }
    bool is_acting(Slot slot) const { return tick < actions[slot].start + actions[slot].duration; }
    bool is_stepping(Slot slot) const { return stepping.contains(slot); }
    map::MapIndex map_of(Slot slot) const { return config->atlas.index_at(bodies[slot].position); }
    bool on_same_map(Slot one, Slot other) const {
        return config->atlas.on_same_map(bodies[one].position, bodies[other].position);
    }

    int32_t max_health(Slot slot) const {
        return bodies[slot].has(kModified) ? attributes[slot].max_health : kind_of(slot).max_health;
    }
    // As Kind::speed.
    Fixed speed(Slot slot) const {
        return bodies[slot].has(kModified) ? attributes[slot].speed : kind_of(slot).speed;
    }
    int32_t score_of(TeamId team) const;
    int32_t count_players(TeamId team) const;
    int32_t stacks(Slot slot, StatusId id) const;
    // At its defaults for an item that it has none of.
    Holding holding(Slot slot, KindId item) const;
    // Calls visit(const Modifiers&, int32_t stacks) for each of its statuses and its equipped items.
    template <class Visit>
    void for_each_modifier(Slot slot, Visit visit) const {
        for (const ActiveStatus& active : statuses[slot])
            visit(config->statuses[active.status].modifiers, active.stacks);
        for (const Holding& own : inventories[slot]) {
            if (own.is_equipped) visit(config->kinds[own.kind].item->modifiers, 1);
        }
    }
    // Its owner, while that is in the room and on its side, or else itself.
    EntityId credit_for(EntityId id) const {
        const EntityId owner = exists(id) ? owners[id.slot] : EntityId{};
        const bool is_loyal = exists(owner) && (config->teams[bodies[id.slot].team].allies &
                                                team_bit(bodies[owner.slot].team)) != 0;
        return is_loyal ? owner : id;
    }

    // What it owns, which is what is spent and saved.
    int32_t stat(Slot slot, StatId id) const;
    // With what its statuses and equipment add, which is what formulas and clients see.
    int32_t modified_stat(Slot slot, StatId id) const;
    // As Config::stats.
    std::vector<int32_t> stats_of(Slot slot) const;
    std::vector<int32_t> modified_stats_of(Slot slot) const;
    // That of its equipment, or else one that was granted, or else its kind's.
    WeaponId weapon_on(Slot slot, size_t button) const;
    // No tick, or one that has passed, if the button's weapon is ready.
    Tick ready_at(Slot slot, size_t button) const;

    // The one place that decides who fights whom. An entity is its own ally.
    Relation relation(Side one, Slot other) const {
        const Team& team = config->teams[one.team];
        const TeamSet theirs = team_bit(bodies[other].team);
        if ((team.foes & theirs) != 0) return one.id == id_of(other) ? Relation::kAlly : Relation::kFoe;
        if ((team.allies & theirs) == 0) return Relation::kNeutral;
        return config->friendly_fire && are_rivals(one.id, id_of(other)) ? Relation::kFoe : Relation::kAlly;
    }
    Relation relation(Slot one, Slot other) const { return relation(side_of(one), other); }
    Side side_of(Slot slot) const { return {bodies[slot].team, id_of(slot)}; }
    // Whether they are two players, or belong to two.
    bool are_rivals(EntityId one, EntityId other) const;
    bool is_hidden_from(Slot viewer, Slot other) const {
        return bodies[other].has(kHidden) && relation(viewer, other) != Relation::kAlly;
    }

    template <class Row>
    Row& edit(Component<Row>& table, Slot slot) {
        ++bodies[slot].revision.value;
        return table.edit(slot);
    }

    // `purpose` keeps apart the streams that one entity draws from in one tick.
    Random random(uint32_t serial, uint32_t purpose) const {
        return {seed, static_cast<uint64_t>(tick.count), uint64_t{serial} << 32 | purpose};
    }

    // Calls visit(Slot) for each entity on that map whose centre is within `range`.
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

// Exactly at `at`: see sim/placement.h for a place that is free. Gives no id at the room's limit of entities.
EntityId add_entity(World& world, KindId kind, Vec2 at);
void remove_entity(World& world, Slot slot);

// Rebuilds what follows from a state that has just been put in.
void rebuild(World& world);

inline void set_position(World& world, Slot slot, Vec2 to) {
    world.index.move(slot, world.bodies[slot].position, to);
    world.bodies[slot].position = to;
}

// Moves an entity as a part of this tick's motion.
[[gnu::always_inline]] inline void travel(World& world, Slot slot, Body& body, Vec2 to) {
    const Vec2 from = body.position;
    const Vec2 way = to - from;
    if ((way.x.raw | way.y.raw) == 0) return;
    body.velocity = body.velocity + way;
    body.position = to;
    if (world.history_depth != 0) world.histories.edit(slot).note(world.history_depth, world.tick, from);
    world.index.move(slot, from, to);
    world.moving.insert(slot);
}

inline void travel(World& world, Slot slot, Vec2 to) { travel(world, slot, world.bodies[slot], to); }

// Marks a cell as held by this body or as free, if the body is solid.
inline void set_held(World& world, Slot slot, map::Cell cell, bool is_held) {
    if (!world.bodies[slot].has(kNotSolid)) world.held.set_blocked(cell, is_held);
}

// For a living creature in a grid world; they do nothing for any other entity.
void hold_cell(World& world, Slot slot);
void release_cells(World& world, Slot slot);

// These stay within the limit on amounts.
void add_to_score(World& world, TeamId team, int64_t points);
void set_stat(World& world, Slot slot, StatAmount value);
void add_to_stat(World& world, Slot slot, StatAmount change);

void set_ready_at(World& world, Slot slot, size_t button, Tick when);
// For a player.
void grant(World& world, Slot slot, ButtonId button, WeaponId weapon);

// An event that every client is told of.
void announce(World& world, EventType type, int32_t amount = 0);

// An event at the position of `subject`.
void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject,
           int32_t amount = 0, WeaponId weapon = kNoWeapon);

}  // namespace lair::sim
