#include "ai/shared_goals.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ai/ai_system.h"
#include "map/collision.h"

namespace lair::ai::shared_goals {
namespace {

using nav::DistanceField;

constexpr size_t kCrowd = 32;           // who wait for ways to one square of the map
constexpr int kSquareBits = 3;          // 8 cells a side
constexpr size_t kMostLookedAt = 2048;  // of the queue, in a tick
constexpr size_t kMostBytes = size_t{32} << 20;
constexpr int32_t kKeptSeconds = 30;
constexpr int32_t kLegCells = 24;
// Goals move. A field serves a walker whose distance from the field's goal is at least this many times that
// between the two goals.
constexpr int64_t kLeastDetourRatio = 4;
// On a grid the last cells are searched for, as only that leads round the others who are there.
constexpr int32_t kOwnSearchDistance = 8 * DistanceField::kStraight;

struct Trip {
    uint32_t square = 0;
    map::Cell from;
    map::Cell to;
};

std::optional<Trip> trip_of(const AiSystem& ai, const sim::World& world, EntityId walker) {
    const Route& route = ai.routes[walker.slot];
    const map::Cell to = map::cell_of(route.wanted);
    if (!route.queued || route.is_detour || !world.is_living(walker) || world.grid->blocked(to))
        return std::nullopt;
    return Trip{static_cast<uint32_t>(to.y >> kSquareBits << 16 | to.x >> kSquareBits),
                world.config->on_grid ? world.grid_steps[walker.slot].to
                                      : map::cell_of(world.bodies[walker.slot].position),
                to};
}

std::span<const EntityId> head_of_queue(const AiSystem& ai) {
    return std::span(ai.route_queue).first(std::min(ai.route_queue.size(), kMostLookedAt));
}

// Of the fields that will do for a trip, the one whose goal is nearest to the trip's. With `may_grow`, also
// one that has yet to reach the walker.
std::optional<size_t> find_field(const AiSystem& ai, const Trip& trip, bool may_grow) {
    std::optional<size_t> best;
    int64_t least_error = DistanceField::kFar;
    for (size_t index = 0; index < ai.fields.size(); ++index) {
        const DistanceField& field = ai.fields[index];
        const int64_t error = field.goal() == trip.to ? 0 : field.distance(trip.to);
        if (error >= least_error) continue;
        const int32_t way = field.distance(trip.from);
        if ((way == DistanceField::kFar && !may_grow) ||
            error * kLeastDetourRatio > std::min(way, field.radius()))
            continue;
        best = index;
        least_error = error;
    }
    return best;
}

template <class Predicate>
void drop_if(AiSystem& ai, Predicate is_unwanted) {
    for (size_t index = ai.shared_goals.size(); index-- > 0;) {
        if (!is_unwanted(ai.shared_goals[index])) continue;
        ai.shared_goals.erase(ai.shared_goals.begin() + static_cast<ptrdiff_t>(index));
        if (index < ai.fields.size()) ai.fields.erase(ai.fields.begin() + static_cast<ptrdiff_t>(index));
    }
}

size_t bytes_of(const AiSystem& ai) {
    size_t bytes = 0;
    for (const DistanceField& field : ai.fields) bytes += field.bytes();
    return bytes;
}

// For a state that has just been put in.
void rebuild_fields(AiSystem& ai, const sim::World& world) {
    while (ai.fields.size() < ai.shared_goals.size()) {
        const SharedGoal& goal = ai.shared_goals[ai.fields.size()];
        DistanceField& field = ai.fields.emplace_back(*world.grid, goal.cell, !world.config->on_grid);
        // Only a damaged checkpoint comes near the bound.
        const size_t others = bytes_of(ai) - field.bytes();
        while (field.radius() < goal.radius && !field.is_complete() &&
               others + field.bytes() < 2 * kMostBytes)
            field.grow(*world.grid);
    }
}

// Those that were used longest ago go, and none that was used in the last tick.
void make_room(AiSystem& ai, const sim::World& world) {
    while (ai.fields.size() >= kMostSharedGoals || bytes_of(ai) >= kMostBytes) {
        const SharedGoal oldest = std::ranges::min(ai.shared_goals, {}, &SharedGoal::used_at);
        if (oldest.used_at + 1 >= world.tick) return;
        drop_if(ai, [&](const SharedGoal& goal) { return goal.cell == oldest.cell; });
    }
}

void grow_for(AiSystem& ai, const sim::World& world, std::span<const Trip> crowd, int64_t limit) {
    make_room(ai, world);
    bool may_add = ai.fields.size() < kMostSharedGoals && bytes_of(ai) < kMostBytes;
    for (const Trip& trip : crowd) {
        if (ai.search_work >= limit) return;
        std::optional<size_t> index = find_field(ai, trip, true);
        if (!index && std::exchange(may_add, false)) {
            index = ai.fields.size();
            ai.fields.emplace_back(*world.grid, trip.to, !world.config->on_grid);
            ai.shared_goals.push_back({trip.to});
            ++ai.searches;
        }
        if (!index) continue;
        DistanceField& field = ai.fields[*index];
        const size_t others = bytes_of(ai) - field.bytes();
        while (field.distance(trip.from) == DistanceField::kFar && !field.is_complete() &&
               ai.search_work < limit && others + field.bytes() < kMostBytes)
            ai.search_work += field.grow(*world.grid);
        ai.shared_goals[*index] = {field.goal(), field.radius(), world.tick};
    }
}

// On a grid: whether it has neither moved for a second, nor tries to.
bool stands_still(const AiSystem& ai, const sim::World& world, Slot slot) {
    const sim::Body& body = world.bodies[slot];
    return body.is_living() && !world.is_stepping(slot) &&
           world.tick - world.grid_steps[slot].arrived_at >= world.config->tick_rate &&
           (body.role != sim::Role::kMonster || ai.brains[slot].trying_for == 0);
}

// A field knows nothing of creatures that stand still. So a walker that is held up beside one searches for a
// way round, during one second in four. In a mere jam a search would find none.
bool seeks_way_round(const AiSystem& ai, const sim::World& world, Slot walker) {
    if (ai.brains[walker].trying_for / world.config->tick_rate % 4 != 1) return false;
    bool is_beside_one = false;
    world.for_each_within(world.bodies[walker].position, Fixed::ratio(3, 2), [&](Slot other) {
        is_beside_one = is_beside_one || stands_still(ai, world, other);
    });
    return is_beside_one;
}

void plan_leg(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
              Slot walker, const Trip& trip, const DistanceField& field) {
    const map::Grid& grid = *world.grid;
    const int32_t error = field.distance(trip.to);
    // It stops before it is nearer to the field's goal than its own goal is.
    const int32_t steps =
        error == 0 ? kLegCells
                   : std::min(kLegCells, (field.distance(trip.from) - error) / DistanceField::kDiagonal);
    const Fixed radius = world.kind_of(walker).wall_radius;
    Route& route = ai.routes.edit(walker);
    std::vector<Vec2>& points = route.waypoints;
    const Vec2 cell = map::centre_of(trip.from);
    if (!world.config->on_grid) {
        ai.search_work +=
            nav::Planner::descend(field, grid, world.bodies[walker].position, radius, steps, points);
    } else if (seeks_way_round(ai, world, walker)) {
        ai.search_work += planner.descend_round(field, terrain, world.held, cell, steps, points);
    } else {
        ai.search_work += nav::Planner::descend_cells(field, grid, world.held, cell, steps, points);
    }
    const bool arrives = map::cell_of(points.back()) == trip.to;
    if (arrives && !world.config->on_grid) points.push_back(map::push_out(grid, route.wanted, radius));
    route.take_answer(world.tick, true);
    route.is_partial = !arrives;
}

}  // namespace

void grow(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, int64_t limit) {
    const Ticks kept = kKeptSeconds * world.config->tick_rate;
    drop_if(ai, [&](const SharedGoal& goal) { return world.tick - goal.used_at > kept; });
    rebuild_fields(ai, world);
    if (ai.route_queue.size() < kCrowd) return;

    std::vector<Trip> trips;
    for (const EntityId walker : head_of_queue(ai)) {
        const std::optional<Trip> trip = trip_of(ai, world, walker);
        if (trip && !find_field(ai, *trip, false) && terrain.connected(trip->from, trip->to))
            trips.push_back(*trip);
    }
    std::ranges::stable_sort(trips, {}, &Trip::square);
    // The head of a long queue is a sample of it.
    const size_t enough = std::max(kCrowd / 4, kCrowd * head_of_queue(ai).size() / ai.route_queue.size());
    for (auto first = trips.begin(); first != trips.end() && ai.search_work < limit;) {
        const auto end = std::ranges::upper_bound(first, trips.end(), first->square, {}, &Trip::square);
        if (static_cast<size_t>(end - first) >= enough) grow_for(ai, world, {first, end}, limit);
        first = end;
    }
}

void serve(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
           int64_t limit) {
    if (ai.fields.empty()) return;
    for (const EntityId walker : head_of_queue(ai)) {
        if (ai.search_work >= limit) break;
        const std::optional<Trip> trip = trip_of(ai, world, walker);
        const std::optional<size_t> index = trip ? find_field(ai, *trip, false) : std::nullopt;
        if (!trip || !index) continue;
        const DistanceField& field = ai.fields[*index];
        if (world.config->on_grid && field.distance(trip->from) <= kOwnSearchDistance) continue;
        plan_leg(ai, world, terrain, planner, walker.slot, *trip, field);
        ai.shared_goals[*index].used_at = world.tick;
    }
    const auto head = ai.route_queue.begin() + std::ssize(head_of_queue(ai));
    ai.route_queue.erase(
        std::remove_if(ai.route_queue.begin(), head, [&](EntityId id) { return !ai.routes[id.slot].queued; }),
        head);
}

void drop_near(AiSystem& ai, const sim::World& world, const map::Rect& area) {
    rebuild_fields(ai, world);
    drop_if(ai, [&](const SharedGoal& goal) {
        const DistanceField& field = ai.fields[&goal - ai.shared_goals.data()];
        // A field has looked at the neighbours of what it has reached.
        for (int32_t y = area.y - 1; y <= area.y + area.height; ++y) {
            for (int32_t x = area.x - 1; x <= area.x + area.width; ++x) {
                if (world.grid->contains({x, y}) && field.distance({x, y}) != DistanceField::kFar)
                    return true;
            }
        }
        return area.contains(goal.cell);
    });
}

}  // namespace lair::ai::shared_goals
