#include "game/spawning.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/combat.h"

namespace lair::game {
namespace {

// Far above the streams that a monster draws from while it thinks.
enum SpawnStream : uint32_t { kPlaceStream = 1U << 31, kFacingStream };

Vec2 pick_point(const map::Grid& grid, const Place& place, Random& random) {
    if (place.point) return *place.point;
    constexpr int kTries = 256;
    const map::Rect& area = place.area;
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
    const EntityId id = create(game, spawner.kind, point, spawner.facing);
    if (!id) return;
    game.spawned_by[id.slot] = index;
    game.world.actors[id.slot].object_id = spawner.object_id;
}

void spawn_from(Game& game, uint32_t index, int32_t count) {
    Random random = game.world.random(game.world.last_serial + 1, kPlaceStream);
    const Place& place = game.definition->spawners[index].place;
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = pick_point(*game.world.grid, place, random);
    // Monsters stay near home, so neighbours in space become neighbours in memory.
    const auto key = [&](Vec2 point) {
        return std::tuple(game.world.index.bucket_of(point), point.y, point.x);
    };
    std::sort(points.begin(), points.end(), [&](Vec2 a, Vec2 b) { return key(a) < key(b); });
    for (const Vec2 point : points) spawn_at(game, index, point);
}

}  // namespace

EntityId create(Game& game, sim::KindId kind, Vec2 at, std::optional<Angle> facing) {
    sim::World& world = game.world;
    const EntityId id = sim::spawn(world, kind, at);
    if (!id) return id;
    game.spawned_by.resize(world.bodies.size(), kNoSpawner);
    if (world.bodies[id.slot].role == sim::Role::kMonster) {
        world.bodies[id.slot].facing = facing.value_or(
            Angle::of(world.random(id.serial, kFacingStream).between(0, 3) * Angle::kQuarter));
        ai::wake(game.minds, world, id.slot, game.intents);
        obey_commands(game);
    }
    return id;
}

void destroy(Game& game, Slot slot) {
    if (const uint32_t index = std::exchange(game.spawned_by[slot], kNoSpawner); index != kNoSpawner) {
        if (const std::optional<Ticks> delay = game.definition->spawners[index].respawn_after) {
            game.respawns.push_back({game.world.tick + *delay, index});
        }
    }
    if (game.world.bodies[slot].role == sim::Role::kMonster) ai::forget(game.minds, slot);
    sim::remove(game.world, slot);
}

void obey_commands(Game& game) {
    sim::obey(game.world, game.intents.commands);
    game.intents.commands.clear();
}

void populate(Game& game) {
    const std::vector<Spawner>& spawners = game.definition->spawners;
    for (uint32_t index = 0; index < spawners.size(); ++index) {
        spawn_from(game, index, spawners[index].count);
    }
}

void run_spawners(Game& game) {
    std::erase_if(game.respawns, [&](const Respawn& respawn) {
        if (respawn.due > game.world.tick) return false;
        spawn_from(game, respawn.spawner, 1);
        return true;
    });
}

void clear_the_fallen(Game& game) {
    sim::World& world = game.world;
    std::erase_if(world.fallen, [&](EntityId id) {
        if (!world.exists(id)) return true;
        if (world.tick < world.actors[id.slot].died_at + world.kind_of(id.slot).dead_for) return false;
        if (world.bodies[id.slot].role == sim::Role::kPlayer) {
            sim::revive(world, id.slot, start_point(game, id.serial));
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
    return pick_point(*game.world.grid, starts[serial % starts.size()], random);
}

}  // namespace lair::game
