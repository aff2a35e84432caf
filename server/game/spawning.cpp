#include "game/spawning.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "map/sight.h"
#include "sim/combat.h"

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

void spawn_at(Game& game, uint32_t index, Vec2 point) {
    const Spawner& spawner = game.definition->spawners[index];
    const EntityId id = create(game, spawner.kind, point, spawner.facing, spawner.patrol);
    if (!id) return;
    game.spawned_by[id.slot] = index;
    if (spawner.group) ++game.group_sizes[*spawner.group];
    game.world.actors[id.slot].object_id = spawner.object_id;
}

void summon(Game& game, const ai::Summons& summons) {
    sim::World& world = game.world;
    if (!world.exists(summons.summoner)) return;
    const Slot master = summons.summoner.slot;
    Random random = world.random(world.last_serial + 1, kPlaceStream);
    for (int32_t i = 0; i < summons.count; ++i) {
        const EntityId id =
            create(game, summons.kind,
                   pick_near(*world.grid, world.bodies[master].position, summons.radius, random));
        if (!id) return;
        if (world.bodies[id.slot].role != sim::Role::kMonster) continue;
        ai::Memory& own = game.minds.memories[id.slot];
        own.summoner = summons.summoner;
        own.seen_at = world.tick;
        game.minds.brains[id.slot].target = game.minds.brains[master].target;
        ++game.minds.memories[master].minions;
        ai::rouse(game.minds, id.slot);
    }
}

// Arrays that grow by doubling leave their old selves behind, which in a large world is a tenth of its
// memory.
void reserve_slots(Game& game) {
    sim::World& world = game.world;
    size_t spawns = 0;
    for (const Spawner& spawner : game.definition->spawners) spawns += spawner.count;
    const size_t slots =
        1 + std::min<size_t>(spawns, world.rules->max_entities) + game.definition->max_players;
    world.bodies.reserve(slots);
    world.actors.reserve(slots);
    game.minds.brains.reserve(slots);
    game.minds.memories.reserve(slots);
    game.spawned_by.reserve(slots);
}

}  // namespace

Vec2 pick_point(const sim::World& world, const Place& place, Random& random) {
    return place.point ? pick_near(*world.grid, *place.point, place.spread, random)
                       : pick_inside(*world.grid, place.area, random);
}

EntityId create(Game& game, sim::KindId kind, Vec2 at, std::optional<Angle> facing, uint16_t patrol) {
    sim::World& world = game.world;
    const EntityId id = sim::spawn(world, kind, at);
    if (!id) return id;
    game.spawned_by.resize(world.bodies.size(), kNoSpawner);
    if (world.bodies[id.slot].role == sim::Role::kMonster) {
        world.bodies[id.slot].facing = facing.value_or(
            Angle::of(world.random(id.serial, kFacingStream).between(0, 3) * Angle::kQuarter));
        ai::wake(game.minds, world, id.slot, game.intents, patrol);
        obey_commands(game);
    }
    if (const Ticks lifetime = world.kind_of(id.slot).lifetime)
        game.perishables.push_back({id, world.tick + lifetime});
    return id;
}

void destroy(Game& game, Slot slot) {
    game.spawned_by.resize(game.world.bodies.size(), kNoSpawner);  // projectiles take slots too
    if (const uint32_t index = std::exchange(game.spawned_by[slot], kNoSpawner); index != kNoSpawner) {
        const Spawner& spawner = game.definition->spawners[index];
        if (spawner.respawn_after) game.respawns.push_back({game.world.tick + *spawner.respawn_after, index});
        if (spawner.group && --game.group_sizes[*spawner.group] == 0)
            sim::announce(game.world, sim::kCleared, *spawner.group);
    }
    if (game.world.bodies[slot].role == sim::Role::kMonster) ai::forget(game.minds, game.world, slot);
    sim::remove(game.world, slot);
}

void obey_commands(Game& game) {
    sim::obey(game.world, game.intents.commands);
    game.intents.commands.clear();
}

void spawn_from(Game& game, uint32_t index, int32_t count) {
    Random random = game.world.random(game.world.last_serial + 1, kPlaceStream);
    const Place& place = game.definition->spawners[index].place;
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = pick_point(game.world, place, random);
    // Monsters stay near home, so neighbours in space become neighbours in memory.
    const auto key = [&](Vec2 point) {
        return std::tuple(game.world.index.bucket_of(point), point.y, point.x);
    };
    std::sort(points.begin(), points.end(), [&](Vec2 a, Vec2 b) { return key(a) < key(b); });
    for (const Vec2 point : points) spawn_at(game, index, point);
}

void populate(Game& game) {
    reserve_slots(game);
    game.group_sizes.resize(game.definition->groups.size());
    const std::vector<Spawner>& spawners = game.definition->spawners;
    for (uint32_t index = 0; index < spawners.size(); ++index) {
        spawn_from(game, index, spawners[index].count);
    }
}

void run_spawners(Game& game) {
    // What the summoned summon in turn waits for the next tick.
    for (const ai::Summons& summons : std::exchange(game.minds.summons, {})) summon(game, summons);
    std::erase_if(game.respawns, [&](const Respawn& respawn) {
        if (respawn.due > game.world.tick) return false;
        // With no room for it now, it stays due.
        const uint32_t before = game.world.last_serial;
        spawn_from(game, respawn.spawner, 1);
        return game.world.last_serial != before;
    });
}

void clear_the_fallen(Game& game) {
    sim::World& world = game.world;
    std::erase_if(world.fallen, [&](EntityId id) {
        if (!world.exists(id)) return true;
        if (world.tick < world.actors[id.slot].died_at + world.kind_of(id.slot).dead_for) return false;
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
    const std::vector<Place>& starts = game.definition->starts;
    Random random = game.world.random(serial, kPlaceStream);
    // In turn, so that players who join together do not stand on one another.
    return pick_point(game.world, starts[serial % starts.size()], random);
}

}  // namespace lair::game
