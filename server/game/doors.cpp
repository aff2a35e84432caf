#include "game/doors.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "game/spawning.h"
#include "map/collision.h"
#include "sim/placement.h"

namespace lair::game {
namespace {

void make_way(Game& game, const map::Footprint& area) {
    sim::World& world = game.world;
    const map::Rect& bounds = area.bounds;
    const map::Rect near{bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2};
    std::vector<Slot> slots;
    world.for_each_within(map::centre_of({bounds.x, bounds.y}), Fixed::of(near.width + near.height),
                          [&](Slot slot) {
                              if (near.contains(map::cell_of(world.bodies[slot].position)))
                                  slots.push_back(slot);
                          });
    for (const Slot slot : slots) {
        const sim::Body& body = world.bodies[slot];
        const bool is_in_door = world.grid->blocked(map::cell_of(body.position));
        if (body.role == sim::Role::kProjectile) {
            if (is_in_door) destroy(game, slot);
        } else if (is_in_door || (world.is_stepping(slot) && (area.contains(world.grid_steps[slot].to) ||
                                                              area.contains(world.grid_steps[slot].from)))) {
            sim::teleport(world, slot, body.position);
        } else if (!world.config->on_grid || !body.is_living()) {
            sim::set_position(world, slot,
                              map::push_out(*world.grid, body.position, world.kind_of(slot).wall_radius));
        }
    }
}

bool overlap(const map::Rect& a, const map::Rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

std::vector<map::Rect> moving_parts(std::span<const Door> doors, const std::vector<uint8_t>& was,
                                    const std::vector<uint8_t>& open) {
    std::vector<map::Rect> parts;
    for (size_t door = 0; door < doors.size(); ++door) {
        if (was[door] != open[door]) std::ranges::copy(doors[door].area.rects(), std::back_inserter(parts));
    }
    return parts;
}

// Makes the terrain, in which the doors are as `was` says, show them as `open` says.
void patch_terrain(nav::Terrain& terrain, const Definition& definition, const std::vector<uint8_t>& was,
                   const std::vector<uint8_t>& open) {
    const std::vector<Door>& doors = definition.doors;
    const std::vector<map::Rect> moved = moving_parts(doors, was, open);
    map::Rect bounds;
    for (const map::Rect& part : moved) bounds = map::enclosing(bounds, part);
    terrain.edit(moved, [&](map::Grid& grid) {
        for (size_t door = 0; door < doors.size(); ++door) {
            if (was[door] == open[door]) continue;
            doors[door].area.for_each_cell(
                [&](map::Cell cell) { grid.set_blocked(cell, definition.walls.blocked(cell)); });
        }
        // Doors may overlap.
        for (size_t door = 0; door < doors.size(); ++door) {
            if (open[door] == 0 && overlap(bounds, doors[door].area.bounds))
                doors[door].area.for_each_cell([&](map::Cell cell) { grid.set_blocked(cell, true); });
        }
    });
}

}  // namespace

std::vector<uint8_t> starting_doors(std::span<const Door> doors) {
    std::vector<uint8_t> open;
    for (const Door& door : doors) open.push_back(door.starts_open ? 1 : 0);
    return open;
}

std::shared_ptr<const nav::Terrain> make_terrain(const Definition& definition, const Definition* earlier) {
    const auto is_same = [](const Door& one, const Door& other) {
        return one.starts_open == other.starts_open &&
               std::ranges::equal(one.area.rects(), other.area.rects());
    };
    if (earlier != nullptr && earlier->walls == definition.walls &&
        std::ranges::equal(earlier->doors, definition.doors, is_same))
        return earlier->terrain;
    std::vector<map::Rect> parts;
    for (const Door& door : definition.doors) std::ranges::copy(door.area.rects(), std::back_inserter(parts));
    const auto terrain = std::make_shared<nav::Terrain>(definition.walls, parts);
    patch_terrain(*terrain, definition, std::vector<uint8_t>(definition.doors.size(), 1),
                  starting_doors(definition.doors));
    return terrain;
}

void take_over_terrain(Game& game, const Game& old) {
    game.own_terrain = old.own_terrain;
    game.open_doors = old.open_doors;
    game.world.grid = &game.terrain().grid();
}

void place_doors(Game& game, const std::vector<uint8_t>& open) {
    if (open == game.open_doors) return;
    const std::vector<map::Rect> parts = moving_parts(game.definition->doors, game.open_doors, open);
    ai::revise_routes(game.ai, game.world, parts);
    if (!game.own_terrain) game.own_terrain = std::make_shared<nav::Terrain>(game.terrain());
    game.world.grid = &game.terrain().grid();
    patch_terrain(*game.own_terrain, *game.definition, game.open_doors, open);
    for (const map::Rect& part : parts)
        game.door_work +=
            int64_t{part.width} * part.height + game.world.grid->width() + game.world.grid->height();
    game.open_doors = open;
}

void set_doors(Game& game, std::span<const uint16_t> doors, bool open) {
    const std::vector<uint8_t> before = game.open_doors;
    std::vector<uint8_t> after = before;
    std::vector<uint16_t> moved;
    for (const uint16_t door : doors) {
        if (std::exchange(after[door], open ? 1 : 0) != (open ? 1 : 0)) moved.push_back(door);
    }
    place_doors(game, after);
    // Everybody must still have somewhere to stand.
    if (!open && game.world.grid->open_count() <= game.world.held.blocked_count())
        return place_doors(game, before);
    for (const uint16_t door : moved) {
        if (!open) make_way(game, game.definition->doors[door].area);
        sim::announce(game.world, open ? sim::kDoorOpen : sim::kDoorClose, door);
    }
}

void set_doors_named(Game& game, int32_t first, bool open) {
    const std::vector<Door>& all = game.definition->doors;
    std::vector<uint16_t> doors;
    for (auto door = static_cast<size_t>(first); door < all.size(); ++door) {
        if (all[door].name == all[first].name) doors.push_back(static_cast<uint16_t>(door));
    }
    set_doors(game, doors, open);
}

}  // namespace lair::game
