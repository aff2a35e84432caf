#include "sim/placement.h"

#include <optional>

#include "map/collision.h"
#include "map/sight.h"
#include "sim/thrusts.h"

namespace lair::sim {
namespace {

// Past either bound a body joins the heap, which then spreads by itself.
constexpr size_t kMostCellsToAvoidOverlap = 256;
constexpr int kMostOverlapsToAvoid = 8;

// 0 for an open cell, 1 for a closed door and 2 for a wall.
int solidity(const World& world, map::Cell cell) {
    return (world.grid->blocked(cell) ? 1 : 0) + (world.walls->blocked(cell) ? 1 : 0);
}

// Floods outwards from `at`, and gives the first open cell that `fits`. The flood can leave a door or a wall,
// but enters one only if it `crosses_walls`.
template <class Fits>
std::optional<Vec2> flood(World& world, Vec2 at, size_t most_cells, bool crosses_walls, Fits fits) {
    if (world.searched.width() == 0) world.searched = map::Grid(world.grid->width(), world.grid->height());
    const map::Atlas& atlas = world.config->atlas;
    const map::Rect area = atlas.has_many() ? atlas.at(at).area : world.grid->bounds();
    std::vector<map::Cell> cells{map::cell_of(at)};
    world.searched.set_blocked(cells[0], true);
    std::optional<Vec2> best;
    for (size_t next = 0; !best && next < std::min(cells.size(), most_cells);) {
        for (const size_t ring_end = cells.size(); next < ring_end; ++next) {
            const map::Cell cell = cells[next];
            const Vec2 point = map::centre_of(cell);
            const bool is_nearer = !best || distance_squared(point, at) < distance_squared(*best, at);
            if (is_nearer && !world.grid->blocked(cell) && fits(point)) best = point;
            for (const map::Cell side : {map::Cell{0, -1}, {-1, 0}, {1, 0}, {0, 1}}) {
                const map::Cell beside = cell + side;
                if (!area.contains(beside) || world.searched.blocked(beside)) continue;
                if (!crosses_walls && solidity(world, beside) > solidity(world, cell)) continue;
                world.searched.set_blocked(beside, true);
                cells.push_back(beside);
            }
        }
    }
    for (const map::Cell cell : cells) world.searched.set_blocked(cell, false);
    return best;
}

// For a body that is in the slot `self`, or else new.
struct Search {
    World& world;
    const Kind& kind;
    Slot self = 0;
    bool takes_room = false;

    bool overlaps(Vec2 at, Slot slot) const {
        const Body& other = world.bodies[slot];
        return within(at, other.position, kind.radius + world.kind_of(slot).radius - kRestingOverlap) &&
               slot != self && other.is_living() && !other.has(kNotSolid) &&
               map::line_is_clear(*world.grid, at, other.position);
    }

    // It stops at `enough`.
    int count_overlaps(Vec2 at, int enough) const {
        int count = 0;
        world.index.for_each_bucket(at, kind.radius + world.widest, [&](std::span<const Slot> slots) {
            for (auto slot = slots.begin(); slot != slots.end() && count < enough; ++slot)
                count += overlaps(at, *slot) ? 1 : 0;
        });
        return count;
    }

    // The nearest middle of a cell at which it overlaps nobody. Each body near `at` first marks the cells
    // that it takes, or in a crowd each cell would have to go through them all.
    std::optional<Vec2> find_gap(Vec2 at) const {
        constexpr int32_t kReach = 12;
        const map::Cell corner = map::cell_of(at) + map::Cell{-kReach, -kReach};
        map::Grid taken(2 * kReach + 1, 2 * kReach + 1);
        const auto local = [&](Vec2 point) { return map::cell_of(point) + map::Cell{-corner.x, -corner.y}; };
        world.for_each_within(at, Fixed::of(kReach) + kind.radius + world.widest, [&](Slot slot) {
            const Fixed apart = kind.radius + world.kind_of(slot).radius;
            const map::Cell first = local(world.bodies[slot].position - Vec2{apart, apart});
            const map::Cell last = local(world.bodies[slot].position + Vec2{apart, apart});
            for (int32_t y = std::max(0, first.y); y <= std::min(2 * kReach, last.y); ++y) {
                for (int32_t x = std::max(0, first.x); x <= std::min(2 * kReach, last.x); ++x) {
                    if (!taken.blocked({x, y}) && overlaps(map::centre_of(corner + map::Cell{x, y}), slot))
                        taken.set_blocked({x, y}, true);
                }
            }
        });
        return flood(world, at, kMostCellsToAvoidOverlap, false, [&](Vec2 point) {
            return within(at, point, Fixed::of(kReach)) ? !taken.blocked(local(point))
                                                        : count_overlaps(point, 1) == 0;
        });
    }

    std::optional<Vec2> find(Vec2 at, Overlap overlap, bool crosses_walls = false) const {
        const bool on_grid = world.config->on_grid;
        const auto is_free = [&](Vec2 point) {
            const map::Cell cell = map::cell_of(point);
            return !world.grid->blocked(cell) && !(on_grid && takes_room && world.held.blocked(cell));
        };
        if (!is_free(at)) {
            const std::optional<Vec2> nearest = flood(world, at, SIZE_MAX, crosses_walls, is_free);
            if (!nearest) return std::nullopt;
            at = *nearest;
        }
        if (on_grid) return map::centre_of(map::cell_of(at));
        at = map::push_out(*world.grid, at, kind.wall_radius);
        const bool avoids = overlap == Overlap::kAvoided && takes_room && world.config->separation;
        const int count = avoids ? count_overlaps(at, kMostOverlapsToAvoid + 1) : 0;
        return count == 0 || count > kMostOverlapsToAvoid ? at : find_gap(at).value_or(at);
    }
};

}  // namespace

EntityId spawn(World& world, KindId kind, Vec2 at) {
    const Kind& definition = world.config->kinds[kind];
    if (!world.has_room_for(definition)) return {};
    const std::optional<Vec2> place =
        Search{world, definition, 0, definition.max_health > 0 && (definition.traits & kNotSolid) == 0}.find(
            at, Overlap::kAvoided);
    const EntityId id = place ? add_entity(world, kind, *place) : EntityId{};
    if (world.is_living(id) && (world.config->separation || !world.config->zones.empty()))
        world.moving.insert(id.slot);
    return id;
}

bool has_place_for(World& world, Slot slot, Vec2 near) {
    const Body& body = world.bodies[slot];
    return Search{world, world.kind_of(slot), slot, body.is_living() && !body.has(kNotSolid)}
        .find(near, Overlap::kAllowed, true)
        .has_value();
}

void teleport(World& world, Slot slot, Vec2 to, Overlap overlap) {
    const Search search{world, world.kind_of(slot), slot,
                        world.bodies[slot].is_living() && !world.bodies[slot].has(kNotSolid)};
    const Vec2 from = world.bodies[slot].position;
    release_cells(world, slot);
    end_thrust(world, slot);
    std::optional<Vec2> place = search.find(to, overlap);
    if (!place) place = search.find(from, overlap);
    // It is walled in with no place at all, as by a door that fills a closet.
    if (!place) place = search.find(to, overlap, true);
    set_position(world, slot, place.value_or(from));
    hold_cell(world, slot);
    world.histories.erase(slot);
    world.bodies[slot].velocity = {};
    world.moving.insert(slot);
    ++world.edit(world.teleports, slot);
}

}  // namespace lair::sim
