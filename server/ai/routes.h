// The paths that monsters follow, and the queue in which they wait for a search.
#pragma once

#include <span>
#include <vector>

#include "nav/planner.h"
#include "sim/world.h"

namespace lair::ai {

struct AiSystem;

// In the planner's units of work.
struct PathBudget {
    int64_t per_tick = 0;    // no search starts once a tick has spent this
    int64_t per_search = 0;  // a search that needs more fails
};

struct Route {
    Vec2 wanted;  // where the monster wants to go now
    Vec2 goal;    // where the last search went
    Tick planned_at;
    std::vector<Vec2> waypoints;  // the next is last
    bool queued = false;
    bool failed = false;
    bool is_detour = false;   // in free movement, cell by cell round the fixed bodies that stopped it
    bool is_partial = false;  // the waypoints end on the way
    bool is_stale = false;    // a door has moved since

    // Once a search has put its waypoints there, first to last.
    void take_answer(Tick now, bool is_found);
};
LAIR_FIELDS(Route, wanted, goal, planned_at, waypoints, queued, failed, is_detour, is_partial, is_stale)

// Whether a walker that is on a route looks along the line to a point in this tick. A long line is slow to
// follow, and what lies on it is in no hurry.
inline bool is_time_to_look(const sim::World& world, Slot walker, Vec2 point) {
    const sim::Body& body = world.bodies[walker];
    return (world.tick.count + body.serial) % 4 == 0 || within(body.position, point, Fixed::of(12));
}

// For a walker that cannot go straight to its goal. Gives the point to walk straight at, or the walker's own
// position while there is none, and asks for a search when it needs one.
Vec2 follow_route(AiSystem& ai, const sim::World& world, Slot walker, Vec2 goal);

// Asks for a way round the fixed bodies that hold a walker up.
void ask_for_detour(AiSystem& ai, const sim::World& world, Slot walker, Vec2 goal);

// Runs the searches that are next in the queue, as far as the budget goes.
void search_paths(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
                  PathBudget budget);

// The monsters that have asked for a path, and have yet to get it.
size_t count_waiting(const AiSystem& ai, const sim::World& world);

// Before the cells of `areas` change: a path on their maps may be barred, or no longer the shortest.
// Monsters keep to their old ones while they wait for new ones.
void revise_routes(AiSystem& ai, const sim::World& world, std::span<const map::Rect> areas);

}  // namespace lair::ai
