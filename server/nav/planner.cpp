#include "nav/planner.h"

#include "map/collision.h"
#include "map/sight.h"

namespace lair::nav {
namespace {

// What map::body_can_walk costs when the way is clear, in the units of Result::work.
int64_t line_work(Vec2 a, Vec2 b) { return 5 + (abs(a.x - b.x) + abs(a.y - b.y)).floor() / 5; }

// Drops each waypoint that the body can walk past, while work remains. Returns the work done.
int64_t smooth(const map::Grid& grid, Vec2 from, Fixed radius, int64_t work_cap,
               std::vector<Vec2>& waypoints) {
    int64_t work = 0;
    size_t kept = 0;
    for (size_t i = 0; i + 1 < waypoints.size(); ++i) {
        const int64_t price = line_work(from, waypoints[i + 1]);
        if (work + price <= work_cap) {
            work += price;
            if (map::body_can_walk(grid, from, waypoints[i + 1], radius)) continue;
        }
        from = waypoints[i];
        waypoints[kept++] = from;
    }
    waypoints[kept++] = waypoints.back();
    waypoints.resize(kept);
    return work;
}

}  // namespace

Result Planner::plan(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius, int64_t work_cap,
                     std::vector<Vec2>& waypoints) {
    const map::Grid& grid = terrain.grid();
    const map::Cell start = map::cell_of(from);
    const map::Cell goal = map::cell_of(to);
    waypoints.clear();
    if (grid.blocked(start) || grid.blocked(goal)) return {Outcome::kUnreachable, 1};

    from = map::push_out(grid, from, radius);
    to = map::push_out(grid, to, radius);
    const int64_t straight_work = line_work(from, to);
    if (map::body_can_walk(grid, from, to, radius)) {
        waypoints.push_back(to);
        return {Outcome::kFound, straight_work};
    }

    Result result = search_.find(terrain, start, goal, work_cap - straight_work, path_);
    result.work += straight_work;
    if (result.outcome != Outcome::kFound) return result;

    // Any body can walk between the centres of a path, and between a cell's centre and the rest of it.
    for (const map::Cell cell : path_) waypoints.push_back(map::centre_of(cell));
    if (waypoints.back() != to) waypoints.push_back(to);
    result.work += smooth(grid, from, radius, work_cap - result.work, waypoints);
    return result;
}

Result Planner::plan_cells(const Terrain& terrain, const map::Grid& crowded, Vec2 from, Vec2 to,
                           int64_t work_cap, std::vector<Vec2>& waypoints) {
    const Result result =
        four_way_.find(terrain, crowded, map::cell_of(from), map::cell_of(to), work_cap, path_);
    waypoints.clear();
    for (const map::Cell cell : path_) waypoints.push_back(map::centre_of(cell));
    return result;
}

}  // namespace lair::nav
