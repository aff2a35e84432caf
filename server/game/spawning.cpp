#include "game/spawning.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/walk.h"
#include "map/sight.h"
#include "sim/combat.h"
#include "sim/placement.h"

namespace lair::game {
namespace {

// Far above the streams that a monster draws from while it thinks.
enum SpawnStream : uint32_t { kPlaceStream = 1U << 31, kFacingStream };

Vec2 pick_near(const map::Grid& grid, Vec2 point, Fixed spread, Random& random) {
    constexpr int kTries = 32;
    for (int i = 0; i < kTries && spread > Fixed{}; ++i) {
        const Vec2 offset{random.between(-spread, spread), random.between(-spread, spread)};
        if (within(offset, {}, spread) && map::line_is_clear(grid, point, point + offset))
            return point + offset;
    }
    return point;
}

Vec2 pick_inside(const map::Grid& grid, const map::Rect& area, Random& random) {
    constexpr int kTries = 256;

    const uint32_t cells = area.width * area.height;
    const auto cell_at = [&](uint32_t index) {
        return map::Cell{area.x + static_cast<int32_t>(index % area.width),
                         area.y + static_cast<int32_t>(index / area.width)};
    };
    uint32_t index = random.below(cells);
    for (int i = 0; i < kTries && grid.blocked(cell_at(index)); ++i) index = random.below(cells);
    // Nearly all of it is wall: take the next open cell.
    for (uint32_t i = 0; i < cells && grid.blocked(cell_at(index)); ++i) index = (index + 1) % cells;
    const map::Cell cell = cell_at(index);
    return {Fixed::of(cell.x) + Fixed{random.between(0, Fixed::kOne - 1)},
            Fixed::of(cell.y) + Fixed{random.between(0, Fixed::kOne - 1)}};
}

EntityId spawn_at(Game& game, SpawnerId index, Vec2 point) {
    const Spawner& spawner = game.definition->spawners[index];
    const EntityId id = create(game, spawner.kind, point, spawner.facing);
    if (!id) return id;
    game.spawned_by.edit(id.slot) = index;
    if (spawner.group) ++game.group_sizes[*spawner.group];
    if (spawner.patrol != 0) game.ai.blackboards.edit(id.slot).patrol = spawner.patrol;
    return id;
}

// Arrays that grow by doubling leave their old selves behind, which in a large world is a tenth of its
// memory.
void reserve_slots(Game& game) {
    sim::World& world = game.world;
    size_t spawns = 0;
    for (const Spawner& spawner : game.definition->spawners) spawns += spawner.count;
    const size_t slots =
        1 + std::min<size_t>(spawns, world.config->max_entities) + game.definition->max_players;
    world.bodies.reserve(slots);
    game.ai.brains.reserve(slots);
}

}  // namespace

Vec2 pick_point(const sim::World& world, const SpawnArea& place, Random& random) {
    return place.point ? pick_near(*world.grid, *place.point, place.spread, random)
                       : pick_inside(place.excluded ? *place.excluded : *world.grid, place.area, random);
}

EntityId create(Game& game, sim::KindId kind, Vec2 at, std::optional<Angle> facing) {
    sim::World& world = game.world;
    const EntityId id = sim::spawn(world, kind, at);
    if (!id) return id;
    if (world.bodies[id.slot].role == sim::Role::kMonster) {
        world.bodies[id.slot].facing = facing.value_or(
            Angle::of(world.random(id.serial, kFacingStream).between(0, 3) * Angle::kQuarter));
        ai::create_brain(game.ai, world, id.slot);
    }
    if (const Ticks lifetime = world.kind_of(id.slot).lifetime)
        game.perishables.push_back({id, world.tick + lifetime});
    return id;
}

void destroy(Game& game, Slot slot) {
    if (const std::optional<SpawnerId> index = game.spawned_by[slot]) {
        const Spawner& spawner = game.definition->spawners[*index];
        if (spawner.respawn_after)
            game.respawns.push_back({game.world.tick + *spawner.respawn_after, *index});
        if (spawner.group && --game.group_sizes[*spawner.group] == 0)
            sim::announce(game.world, sim::kCleared, *spawner.group);
    }
    discard(game, slot);
}

void discard(Game& game, Slot slot) {
    if (game.world.bodies[slot].role == sim::Role::kMonster) ai::destroy_brain(game.ai, game.world, slot);
    erase_slot<GameState>(game, slot);
    sim::remove_entity(game.world, slot);
}

void summon(Game& game, EntityId summoner, EntityId target, sim::KindId kind, int32_t count, Fixed radius) {
    sim::World& world = game.world;
    const sim::Body master = world.bodies[summoner.slot];
    Random random = world.random(world.last_serial + 1, kPlaceStream);
    for (int32_t i = 0; i < count; ++i) {
        const EntityId id = create(game, kind, pick_near(*world.grid, master.position, radius, random));
        if (!id) return;
        if (world.bodies[id.slot].role != sim::Role::kMonster || master.role != sim::Role::kMonster) continue;
        ai::Blackboard& own = game.ai.blackboards.edit(id.slot);
        own.summoner = summoner;
        own.seen_at = world.tick;
        game.ai.brains[id.slot].target = target;
        ++game.ai.blackboards.edit(summoner.slot).minions;
        ai::wake(game.ai, id.slot);
    }
}

EntityId spawn_from(Game& game, SpawnerId spawner, int32_t count) {
    Random random = game.world.random(game.world.last_serial + 1, kPlaceStream);
    const SpawnArea& place = game.definition->spawners[spawner].place;
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = pick_point(game.world, place, random);
    // Monsters stay near home, so neighbours in space become neighbours in memory.
    const auto key = [&](Vec2 point) {
        return std::tuple(game.world.index.bucket_of(point), point.y, point.x);
    };
    std::sort(points.begin(), points.end(), [&](Vec2 a, Vec2 b) { return key(a) < key(b); });
    EntityId last;
    for (const Vec2 point : points) last = spawn_at(game, spawner, point);
    return last;
}

void populate(Game& game) {
    reserve_slots(game);
    game.group_sizes.resize(game.definition->groups.size());
    const std::vector<Spawner>& spawners = game.definition->spawners;
    for (uint32_t index = 0; index < spawners.size(); ++index) {
        spawn_from(game, SpawnerId{index}, spawners[index].count);
    }
}

void run_spawners(Game& game) {
    sim::World& world = game.world;
    std::erase_if(game.respawns, [&](const Respawn& respawn) {
        // With no room for it now, it stays due.
        const EntityId id = respawn.due <= world.tick ? spawn_from(game, respawn.spawner, 1) : EntityId{};
        if (!id) return false;
        // Whoever stands by gets a moment to see that it is back.
        if (world.bodies[id.slot].role == sim::Role::kMonster)
            game.ai.blackboards.edit(id.slot).dazed_until = world.tick + world.config->tick_rate * 3 / 4;
        return true;
    });
}

void clear_the_dead(Game& game) {
    sim::World& world = game.world;
    std::erase_if(world.dead, [&](EntityId id) {
        if (!world.exists(id)) return true;
        if (world.tick < world.injuries[id.slot].died_at + world.kind_of(id.slot).dead_for ||
            world.is_acting(id.slot))
            return false;
        if (world.bodies[id.slot].role == sim::Role::kPlayer) {
            if (!world.kind_of(id.slot).respawns) return true;
            sim::revive(world, id.slot, start_point(game, id.serial));
            sim::raise(world, sim::kRespawn, {}, id, id);
        } else {
            destroy(game, id.slot);
        }
        return true;
    });
}

Vec2 start_point(const Game& game, uint32_t serial) {
    const std::vector<SpawnArea>& starts = game.definition->starts;
    Random random = game.world.random(serial, kPlaceStream);
    // In turn, so that players who join together do not stand on one another.
    return pick_point(game.world, starts[serial % starts.size()], random);
}

}  // namespace lair::game
