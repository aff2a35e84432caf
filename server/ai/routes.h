// The paths that monsters follow, and the queue in which they wait for a search.
#pragma once

#include <vector>

#include "core/entity_id.h"
#include "core/fixed.h"
#include "core/tick.h"
#include "map/sight.h"
#include "nav/planner.h"
#include "sim/world.h"

namespace lair::ai {

// In the planner's units of work.
struct PathBudget {
    int64_t per_tick = 0;    // no search starts once a tick has spent this
    int64_t per_search = 0;  // a search that needs more fails
};

struct Route {
    EntityId owner;
    Vec2 wanted;  // where the owner wants to go now
    Vec2 goal;    // where the last search went
    Tick planned_at;
    std::vector<Vec2> waypoints;  // the next is last
    bool queued = false;
    bool failed = false;
};

// 0 stands for no route.
using RouteId = uint32_t;

struct Routes {
    std::vector<Route> all{1};
    std::vector<RouteId> unused;
    std::vector<RouteId> queue;  // first come, first served

    // Totals, for metrics and tests.
    int64_t searches = 0;
    int64_t work = 0;
};

void release(Routes& routes, RouteId& route);

// `next_waypoint` for a walker that cannot go straight to its goal.
Vec2 follow_route(Routes& routes, RouteId& route, const sim::World& world, Slot walker, Vec2 goal);

// Gives the point to walk straight at in order to reach `goal`, or the walker's own position while
// there is none. Takes a route and asks for a search when the straight line is blocked.
inline Vec2 next_waypoint(Routes& routes, RouteId& route, const sim::World& world, Slot walker, Vec2 goal) {
    if (world.rules->on_grid || !map::body_can_walk(*world.grid, world.bodies[walker].position, goal,
                                                    world.kind_of(walker).wall_radius)) {
        return follow_route(routes, route, world, walker, goal);
    }
    if (route != 0) release(routes, route);
    return goal;
}

// Runs the searches that are next in the queue, as far as the budget goes.
void search_paths(Routes& routes, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
                  PathBudget budget);

}  // namespace lair::ai
