#include "ai/routes.h"

#include <algorithm>
#include <utility>

#include "map/sight.h"

namespace lair::ai {
namespace {

constexpr Fixed kArrived = Fixed::ratio(1, 32);

RouteId take_route(Routes& routes, EntityId owner) {
    if (routes.unused.empty()) {
        routes.unused.push_back(static_cast<RouteId>(routes.all.size()));
        routes.all.emplace_back();
    }
    const RouteId id = routes.unused.back();
    routes.unused.pop_back();
    routes.all[id].owner = owner;
    return id;
}

// Passes the waypoints that are reached, or that a crowd keeps the walker off and that it can do without.
void advance(Route& route, const map::Grid& grid, Vec2 at, Fixed radius) {
    std::vector<Vec2>& points = route.waypoints;
    while (!points.empty()) {
        const bool can_skip = points.size() > 1 && within(at, points.back(), Fixed::of(2)) &&
                              map::body_can_walk(grid, at, points[points.size() - 2], radius);
        if (!can_skip && !within(at, points.back(), kArrived)) break;
        points.pop_back();
    }
    if (!points.empty() && !map::line_is_clear(grid, at, points.back()))
        points.clear();  // pushed off its way
}

bool needs_search(const Route& route, const sim::World& world, Vec2 at) {
    if (route.failed) return world.tick - route.planned_at >= world.rules->tick_rate;
    if (route.waypoints.empty()) return true;
    // The further the goal, the further it may drift before the path is worth another search.
    const Squared drift = distance_squared(route.goal, route.wanted);
    return drift > squared(Fixed::of(1)) && drift > distance_squared(at, route.wanted) / 16;
}

void ask_for_search(Routes& routes, RouteId id) {
    if (!std::exchange(routes.all[id].queued, true)) routes.queue.push_back(id);
}

Vec2 next_cell(Routes& routes, RouteId& route, const sim::World& world, Slot walker, Vec2 goal) {
    const Vec2 at = world.bodies[walker].position;
    const map::Cell cell = world.actors[walker].stride.to;
    if (cell == map::cell_of(goal)) return at;
    if (route == 0) route = take_route(routes, world.id_of(walker));
    Route& own = routes.all[route];
    std::vector<Vec2>& points = own.waypoints;
    own.wanted = goal;
    if (!points.empty() && map::cell_of(points.back()) == cell) points.pop_back();
    if (!points.empty() && distance_squared(points.back(), map::centre_of(cell)) != squared(Fixed::of(1)))
        points.clear();
    const map::Cell next = points.empty() ? cell : map::cell_of(points.back());
    // Creatures move on, so one that is in the way is worth a new search only now and then.
    const bool is_barred = world.held.blocked(next) || world.grid->blocked(next);
    const Ticks patience = own.failed ? world.rules->tick_rate : world.rules->tick_rate / 4;
    const bool has_moved = !own.failed && (points.empty() || map::cell_of(own.goal) != map::cell_of(goal));
    if (has_moved || (is_barred && world.tick - own.planned_at >= patience)) ask_for_search(routes, route);
    return points.empty() || world.is_striding(walker) ? at : points.back();
}

}  // namespace

[[gnu::noinline]] Vec2 follow_route(Routes& routes, RouteId& route, const sim::World& world, Slot walker,
                                    Vec2 goal) {
    if (world.rules->on_grid) return next_cell(routes, route, world, walker, goal);
    const Vec2 at = world.bodies[walker].position;
    const Fixed radius = world.kind_of(walker).wall_radius;
    if (route == 0) route = take_route(routes, world.id_of(walker));
    Route& own = routes.all[route];
    own.wanted = goal;
    advance(own, *world.grid, at, radius);
    if (needs_search(own, world, at)) ask_for_search(routes, route);
    return own.waypoints.empty() ? at : own.waypoints.back();
}

void release(Routes& routes, RouteId& route) {
    if (route == 0) return;
    Route& own = routes.all[route];
    own.owner = {};
    own.failed = false;
    own.waypoints.clear();
    // One that is still in the queue is given back when its turn comes.
    if (!own.queued) routes.unused.push_back(route);
    route = 0;
}

void search_paths(Routes& routes, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
                  PathBudget budget) {
    const int64_t limit = routes.work + budget.per_tick;
    auto next = routes.queue.begin();
    for (; next != routes.queue.end() && routes.work < limit; ++next) {
        Route& route = routes.all[*next];
        route.queued = false;
        if (!world.is_living(route.owner)) {
            if (route.owner) continue;
            routes.unused.push_back(*next);
            continue;
        }
        const Slot walker = route.owner.slot;
        const nav::Result result =
            world.rules->on_grid
                ? planner.plan_cells(terrain, world.held, map::centre_of(world.actors[walker].stride.to),
                                     route.wanted, budget.per_search, route.waypoints)
                : planner.plan(terrain, world.bodies[walker].position, route.wanted,
                               world.kind_of(walker).wall_radius, budget.per_search, route.waypoints);
        route.failed = result.outcome != nav::Outcome::kFound;
        if (route.failed) route.waypoints.clear();
        std::reverse(route.waypoints.begin(), route.waypoints.end());
        route.goal = route.wanted;
        route.planned_at = world.tick;
        ++routes.searches;
        routes.work += std::max<int64_t>(result.work, 1);
    }
    routes.queue.erase(routes.queue.begin(), next);
}

}  // namespace lair::ai
