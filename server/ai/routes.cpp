#include "ai/routes.h"

#include <algorithm>
#include <utility>

#include "ai/ai_system.h"
#include "map/sight.h"

namespace lair::ai {
namespace {

constexpr Fixed kArrived = Fixed::ratio(1, 32);

// Passes the waypoints that are reached, or that a crowd keeps the walker off and that it can do without.
void advance(Route& route, const sim::World& world, Slot walker) {
    const map::Grid& grid = *world.grid;
    const Vec2 at = world.bodies[walker].position;
    const Fixed radius = world.kind_of(walker).wall_radius;
    std::vector<Vec2>& points = route.waypoints;
    while (!points.empty()) {
        const bool can_skip = points.size() > 1 && within(at, points.back(), Fixed::of(2)) &&
                              map::body_can_walk(grid, at, points[points.size() - 2], radius);
        if (!can_skip && !within(at, points.back(), kArrived)) break;
        points.pop_back();
    }
    if (!points.empty() && is_time_to_look(world, walker, points.back()) &&
        !map::line_is_clear(grid, at, points.back()))
        points.clear();  // pushed off its way
}

// The further the goal, the further it may drift before the path is worth another search.
bool has_drifted(const Route& route, Vec2 at) {
    const Squared drift = distance_squared(route.goal, route.wanted);
    return drift > squared(Fixed::of(1)) && drift > distance_squared(at, route.wanted) / 16;
}

bool is_time_to_retry(const Route& route, const sim::World& world) {
    return world.tick - route.planned_at >= world.config->tick_rate;
}

bool needs_search(const Route& route, const sim::World& world, Vec2 at) {
    if (route.failed) return is_time_to_retry(route, world);
    if (route.waypoints.empty() || route.is_stale) return true;
    if (route.is_partial && within(at, route.waypoints.front(), Fixed::of(2))) return true;
    return has_drifted(route, at);
}

// On a grid. Says whether the route needs a search.
bool advance_by_cell(Route& route, const sim::World& world, map::Cell cell) {
    if (route.failed) return is_time_to_retry(route, world);
    std::vector<Vec2>& points = route.waypoints;
    if (!points.empty()) {
        // It walks in a straight line from one look at its route to the next.
        const Vec2 way = map::centre_of(cell) - points.back();
        const auto passed = static_cast<size_t>((abs(way.x) + abs(way.y)).floor()) + 1;
        if (passed <= points.size() && points[points.size() - passed] == map::centre_of(cell))
            points.resize(points.size() - passed);
    }
    if (!points.empty() && distance_squared(points.back(), map::centre_of(cell)) != squared(Fixed::of(1)))
        points.clear();
    const map::Cell next = points.empty() ? cell : map::cell_of(points.back());
    // Creatures move on, so one that is in the way is worth a new search only now and then.
    const bool is_barred = world.held.blocked(next) || world.grid->blocked(next);
    const bool has_moved = route.is_partial ? points.size() <= 1 || has_drifted(route, map::centre_of(cell))
                                            : map::cell_of(route.goal) != map::cell_of(route.wanted);
    return points.empty() || route.is_stale || has_moved ||
           (is_barred && world.tick - route.planned_at >= world.config->tick_rate / 4);
}

// Says whether it is still on it.
bool follows_detour(Route& route, const sim::World& world, Vec2 at) {
    if (route.queued) return true;
    if (!route.waypoints.empty() && within(at, route.waypoints.back(), Fixed::ratio(1, 2)))
        route.waypoints.pop_back();
    if (!needs_search(route, world, at)) return true;
    route = {.wanted = route.wanted};
    return false;
}

// Only those nearby count, as it will ask again if it meets more.
nav::Result plan_detour(AiSystem& ai, const sim::World& world, Slot walker, const nav::Terrain& terrain,
                        nav::Planner& planner, int64_t work_cap) {
    constexpr Fixed kNearby = Fixed::of(16);
    if (ai.obstacles.width() == 0) ai.obstacles = map::Grid(world.grid->width(), world.grid->height());
    const Vec2 at = world.bodies[walker].position;
    std::vector<map::Cell> cells;
    world.for_each_within(at, kNearby, [&](Slot other) {
        const sim::Body& body = world.bodies[other];
        if (other == walker || !body.is_living() || !body.has(sim::kFixed) || body.has(sim::kNotSolid))
            return;
        const Fixed apart = world.kind_of(other).radius + world.kind_of(walker).radius;
        const int32_t most = apart.floor() + 1;
        for (int32_t y = -most; y <= most; ++y) {
            for (int32_t x = -most; x <= most; ++x) {
                const map::Cell cell = map::cell_of(body.position) + map::Cell{x, y};
                if (ai.obstacles.contains(cell) && within(map::centre_of(cell), body.position, apart))
                    cells.push_back(cell);
            }
        }
    });
    for (const map::Cell cell : cells) ai.obstacles.set_blocked(cell, true);
    Route& route = ai.routes.edit(walker);
    const nav::Result result =
        planner.plan_cells(terrain, ai.obstacles, at, route.wanted, work_cap, route.waypoints);
    for (const map::Cell cell : cells) ai.obstacles.set_blocked(cell, false);
    return result;
}

// The last of the next waypoints that lie in one line from `at`.
Vec2 end_of_run(const std::vector<Vec2>& points, Vec2 at) {
    auto last = points.rbegin();
    while (last + 1 != points.rend() && last[1] - last[0] == points.back() - at) ++last;
    return *last;
}

}  // namespace

void Route::take_answer(Tick now, bool is_found) {
    if (!is_found) waypoints.clear();
    std::ranges::reverse(waypoints);
    goal = wanted;
    planned_at = now;
    failed = !is_found;
    queued = is_partial = is_stale = false;
}

[[gnu::noinline]] Vec2 follow_route(AiSystem& ai, const sim::World& world, Slot walker, Vec2 goal) {
    const bool on_grid = world.config->on_grid;
    const Vec2 at = world.bodies[walker].position;
    if (on_grid && world.grid_steps[walker].to == map::cell_of(goal)) return at;
    Route& route = ai.routes.edit(walker);
    route.wanted = goal;
    if (route.is_detour && follows_detour(route, world, at))
        return route.waypoints.empty() ? at : route.waypoints.back();
    if (!on_grid) advance(route, world, walker);
    const bool is_due =
        on_grid ? advance_by_cell(route, world, world.grid_steps[walker].to) : needs_search(route, world, at);
    if (is_due && !std::exchange(route.queued, true)) ai.asking.push_back(walker);
    if (route.waypoints.empty() || world.is_stepping(walker)) return at;
    return on_grid ? end_of_run(route.waypoints, at) : route.waypoints.back();
}

[[gnu::noinline]] void ask_for_detour(AiSystem& ai, const sim::World& world, Slot walker, Vec2 goal) {
    const Route& known = ai.routes[walker];
    if (known.queued || (known.is_detour && world.tick - known.planned_at < world.config->tick_rate)) return;
    const Vec2 at = world.bodies[walker].position;
    const Fixed reach = world.kind_of(walker).radius + Fixed::ratio(1, 16);
    bool is_against_one = false;
    world.for_each_within(at, reach + world.widest, [&](Slot other) {
        const sim::Body& body = world.bodies[other];
        const Fixed apart = reach + world.kind_of(other).radius;
        is_against_one =
            is_against_one || (other != walker && body.is_living() && body.has(sim::kFixed) &&
                               within(at, body.position, apart) && !within(goal, body.position, apart));
    });
    if (!is_against_one) return;
    ai.routes.edit(walker) = {.wanted = goal, .queued = true, .is_detour = true};
    ai.asking.push_back(walker);
}

void search_paths(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
                  PathBudget budget) {
    const int64_t limit = ai.search_work + budget.per_tick;
    // Each of the three steps leaves some of the budget to the next.
    shared_goals::grow(ai, world, terrain, limit - budget.per_tick / 2);
    shared_goals::serve(ai, world, terrain, planner, limit - budget.per_tick / 8);
    auto next = ai.route_queue.begin();
    for (; next != ai.route_queue.end() && ai.search_work < limit; ++next) {
        const Slot walker = next->slot;
        if (!world.is_living(*next) || !ai.routes[walker].queued) continue;
        Route& route = ai.routes.edit(walker);
        const nav::Result result =
            route.is_detour ? plan_detour(ai, world, walker, terrain, planner, budget.per_search)
            : world.config->on_grid
                ? planner.plan_cells(terrain, world.held, map::centre_of(world.grid_steps[walker].to),
                                     route.wanted, budget.per_search, route.waypoints)
                : planner.plan(terrain, world.bodies[walker].position, route.wanted,
                               world.kind_of(walker).wall_radius, budget.per_search, route.waypoints);
        route.take_answer(world.tick, result.outcome == nav::Outcome::kFound);
        ++ai.searches;
        ai.search_work += std::max<int64_t>(result.work, 1);
    }
    ai.route_queue.erase(ai.route_queue.begin(), next);
}

void revise_routes(AiSystem& ai, const sim::World& world, std::span<const map::Rect> areas) {
    const map::Atlas& atlas = world.config->atlas;
    std::vector<bool> has_changed(atlas.maps().size());
    for (const map::Rect& area : areas) {
        shared_goals::drop_near(ai, world, area);
        has_changed[atlas.index_at(map::centre_of({area.x, area.y}))] = true;
    }
    ai.routes.for_each([&](Slot slot) {
        if (has_changed[world.map_of(slot)]) ai.routes.edit(slot).is_stale = true;
    });
}

size_t count_waiting(const AiSystem& ai, const sim::World& world) {
    return std::ranges::count_if(ai.route_queue, [&](EntityId walker) {
        return world.is_living(walker) && ai.routes[walker.slot].queued;
    });
}

}  // namespace lair::ai
