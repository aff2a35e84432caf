#include "nav/planner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "map/collision.h"
#include "map/sight.h"

namespace lair::nav {
namespace {

constexpr int64_t kStepWork = 2;  // down a distance field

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

// Floods the free cells round `from` for one that is further down the field, and gives the way there, if the
// first few dozen have one. Returns the work done.
int64_t step_aside(const DistanceField& field, const map::Grid& grid, const map::Grid& crowded,
                   map::Cell from, std::vector<Vec2>& waypoints) {
    struct Visit {
        map::Cell cell;
        size_t parent = 0;
    };
    std::array<Visit, 64> visits{{{from}}};
    size_t count = 1;
    for (size_t next = 0; next < count; ++next) {
        for (const Direction way : {kEast, kSouth, kWest, kNorth}) {
            const map::Cell cell = moved(visits[next].cell, way, 1);
            if (grid.blocked(cell) || crowded.blocked(cell)) continue;
            if (field.distance(cell) < field.distance(from)) {
                waypoints.push_back(map::centre_of(cell));
                for (size_t back = next; back != 0; back = visits[back].parent)
                    waypoints.push_back(map::centre_of(visits[back].cell));
                std::ranges::reverse(waypoints);
                return static_cast<int64_t>(count) * kStepWork;
            }
            if (count < visits.size() &&
                std::ranges::count(std::span(visits).first(count), cell, &Visit::cell) == 0)
                visits[count++] = {cell, next};
        }
    }
    return static_cast<int64_t>(count) * kStepWork;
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
    const map::Cell start = map::cell_of(from);
    const map::Cell goal = map::cell_of(to);
    Result result = four_way_.find(terrain, crowded, start, goal, work_cap / 4, path_);
    waypoints.clear();
    for (const map::Cell cell : path_) waypoints.push_back(map::centre_of(cell));
    if (result.outcome != Outcome::kOutOfWork) return result;

    // A long way is found by jumps, as if there were no crowd. They cut no corner, so a diagonal can be
    // walked as stairs.
    int64_t spent = result.work;
    result = search_.find(terrain, start, goal, work_cap - spent, path_);
    spent += result.work;
    if (result.outcome != Outcome::kFound) return {result.outcome, spent};
    map::Cell at = start;
    for (const map::Cell corner : path_) {
        while (at != corner) {
            const map::Cell step{std::clamp(corner.x - at.x, -1, 1), std::clamp(corner.y - at.y, -1, 1)};
            if (step.x != 0 && step.y != 0) waypoints.push_back(map::centre_of({at.x + step.x, at.y}));
            at = at + step;
            waypoints.push_back(map::centre_of(at));
        }
    }
    if (waypoints.empty()) return {Outcome::kFound, spent};

    // Its first cells are searched again, with the crowd.
    constexpr size_t kNearCells = 32;
    const auto rest = waypoints.begin() + static_cast<ptrdiff_t>(std::min(kNearCells, waypoints.size()));
    result = four_way_.find(terrain, crowded, start, map::cell_of(rest[-1]), work_cap - spent, path_);
    if (result.outcome == Outcome::kFound) {
        std::vector<Vec2> near(path_.size());
        std::ranges::transform(path_, near.begin(), map::centre_of);
        waypoints.insert(waypoints.erase(waypoints.begin(), rest), near.begin(), near.end());
    }
    return {Outcome::kFound, spent + result.work};
}

int64_t Planner::descend(const DistanceField& field, const map::Grid& grid, Vec2 from, Fixed radius,
                         int32_t most_steps, std::vector<Vec2>& waypoints) {
    map::Cell at = map::cell_of(from);
    waypoints.assign(1, map::centre_of(at));
    int64_t work = 1;
    for (Direction last = kDirections; most_steps-- > 0 && at != field.goal(); work += kStepWork) {
        const Directions ways = field.ways_down(grid, at);
        if (last != kDirections && has(ways, last)) {
            waypoints.pop_back();
        } else {
            // Diagonals first, as the other search takes them.
            last = std::countr_zero(
                static_cast<Directions>((ways & kDiagonals) != 0 ? ways & kDiagonals : ways));
        }
        at = moved(at, last, 1);
        waypoints.push_back(map::centre_of(at));
    }
    return work + smooth(grid, map::push_out(grid, from, radius), radius, kNoWorkCap, waypoints);
}

int64_t Planner::descend_cells(const DistanceField& field, const map::Grid& grid, const map::Grid& crowded,
                               Vec2 from, int32_t most_steps, std::vector<Vec2>& waypoints) {
    waypoints.clear();
    map::Cell at = map::cell_of(from);
    if (at == field.goal()) return 1;
    const int64_t work = step_aside(field, grid, crowded, at, waypoints);
    if (waypoints.empty()) {
        most_steps = std::min(most_steps, 2);  // it is hemmed in, and will ask again before it moves
    } else {
        at = map::cell_of(waypoints.back());
        --most_steps;
    }
    while (most_steps-- > 0 && at != field.goal()) {
        const Directions ways = field.ways_down(grid, at);
        Direction way = std::countr_zero(ways);
        for (Directions rest = ways; rest != 0 && crowded.blocked(moved(at, way, 1)); rest &= rest - 1)
            way = std::countr_zero(rest);
        at = moved(at, way, 1);
        waypoints.push_back(map::centre_of(at));
    }
    return work + std::ssize(waypoints) * kStepWork;
}

int64_t Planner::descend_round(const DistanceField& field, const Terrain& terrain, const map::Grid& crowded,
                               Vec2 from, int32_t most_steps, std::vector<Vec2>& waypoints) {
    constexpr int64_t kWorkCap = 8000;
    const int64_t work = descend_cells(field, terrain.grid(), terrain.grid(), from, most_steps, waypoints);
    const Result result =
        four_way_.find(terrain, crowded, map::cell_of(from), map::cell_of(waypoints.back()), kWorkCap, path_);
    if (result.outcome == Outcome::kFound) {
        waypoints.resize(path_.size());
        std::ranges::transform(path_, waypoints.begin(), map::centre_of);
    }
    return work + result.work;
}

}  // namespace lair::nav
