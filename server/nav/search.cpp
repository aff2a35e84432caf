#include "nav/search.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace lair::nav {
namespace {

using map::Cell;

// In proportion to measured time.
constexpr int64_t kStartWork = 10;
constexpr int64_t kExpandWork = 6;
constexpr int64_t kQueueWork = 3;
constexpr int64_t jump_work(int32_t steps) { return 1 + steps / 256; }

// Of the shortest paths, the search follows those that take their diagonal steps first. Such a path goes
// on as it came, or bends round the corner that it has just passed.
Directions onward(Direction heading, Directions exits) {
    Directions wanted = only(heading);
    for (const int32_t side : {-1, 1}) {
        const Directions round_corner = only(turned(heading, side)) | only(turned(heading, 2 * side));
        wanted |= has(exits, turned(heading, 3 * side)) ? Directions{0} : round_corner;
    }
    return wanted & exits;
}

// One search. Only jump points and the goal become nodes: a diagonal is walked to its end at once, and
// what branches off it is credited to the node that it left.
class Query {
public:
    Query(const Terrain& terrain, Frontier& frontier, Cell goal, int64_t work_cap)
        : grid_(terrain.grid()), jumps_(terrain.jumps()), frontier_(frontier), goal_(goal), cap_(work_cap) {}

    Result run(Cell start, std::vector<Cell>& path) {
        frontier_.restart(start, goal_);
        for (std::optional<NodeId> id = 0; id; id = frontier_.take()) {
            if (frontier_[*id].cell == goal_) {
                trace_back(*id, path);
                return {Outcome::kFound, work_};
            }
            expand(*id);
            if (work_ > cap_) return {Outcome::kOutOfWork, work_};
        }
        return {Outcome::kUnreachable, work_};
    }

private:
    void expand(NodeId id) {
        const Node node = frontier_[id];
        parent_ = id;
        work_ += kExpandWork;
        if (node.cell.x == goal_.x || node.cell.y == goal_.y) try_goal(node.cell, node.cost);
        const Directions exits = jumps_.exits(node.cell);
        const Directions wanted = id == 0 ? exits : onward(node.heading, exits);
        go_straight(node.cell, node.cost, wanted & kStraights);
        for (Directions rest = wanted & kDiagonals; rest != 0; rest &= rest - 1) {
            go_diagonally(node.cell, node.cost, std::countr_zero(rest));
        }
    }

    void go_straight(Cell from, Cost cost, Directions exits) {
        for (; exits != 0; exits &= exits - 1) {
            const Direction direction = std::countr_zero(exits);
            const int32_t steps = jump(from, direction);
            offer(moved(from, direction, steps), cost + steps * kStraightCost, direction);
        }
    }

    void go_diagonally(Cell at, Cost cost, Direction direction) {
        const Directions branches = only(turned(direction, -1)) | only(turned(direction, 1));
        // The steps to the goal's row or column, which no stop marks.
        int32_t to_goal_line =
            std::min((goal_.x - at.x) * kSteps[direction].x, (goal_.y - at.y) * kSteps[direction].y);
        while (work_ <= cap_) {
            const int32_t steps = jump(at, direction);
            if (to_goal_line > 0 && to_goal_line <= steps) {
                try_goal(moved(at, direction, to_goal_line), cost + to_goal_line * kDiagonalCost);
            }
            to_goal_line -= steps;
            at = moved(at, direction, steps);
            cost += steps * kDiagonalCost;
            const Directions exits = jumps_.exits(at);
            go_straight(at, cost, exits & branches);
            if (!has(exits, direction)) return;
        }
    }

    // `from` is in the goal's row or column. A jump point on the way will try again when it is expanded.
    void try_goal(Cell from, Cost cost) {
        const int32_t steps = std::abs(goal_.x - from.x) + std::abs(goal_.y - from.y);
        const Direction in_row = goal_.x > from.x ? kEast : kWest;
        const Direction in_column = goal_.y > from.y ? kSouth : kNorth;
        const Direction direction = goal_.y == from.y ? in_row : in_column;
        if (steps > 0 && (grid_.blocked(from + kSteps[direction]) || jump(from, direction) < steps)) return;
        offer(goal_, cost + steps * kStraightCost, direction);
    }

    int32_t jump(Cell from, Direction direction) {
        const int32_t steps = jumps_.jump(from, direction);
        work_ += jump_work(steps);
        return steps;
    }

    void offer(Cell cell, Cost cost, Direction heading) {
        if (frontier_.offer({cell, cost, parent_, heading})) work_ += kQueueWork;
    }

    void trace_back(NodeId id, std::vector<Cell>& path) const {
        for (; id != 0; id = frontier_[id].parent) {
            const Node& node = frontier_[id];
            const Cell from = frontier_[node.parent].cell;
            const int32_t straight =
                std::abs(std::abs(node.cell.x - from.x) - std::abs(node.cell.y - from.y));
            const Cell bend = moved(node.cell, node.heading, -straight);
            path.push_back(node.cell);
            if (bend != node.cell && bend != from) path.push_back(bend);
        }
        path.push_back(frontier_[0].cell);
        std::reverse(path.begin(), path.end());
    }

    const map::Grid& grid_;
    const JumpMap& jumps_;
    Frontier& frontier_;
    Cell goal_;
    int64_t cap_;
    int64_t work_ = kStartWork;
    NodeId parent_ = 0;  // the node being expanded
};

}  // namespace

Result Search::find(const Terrain& terrain, Cell start, Cell goal, int64_t work_cap,
                    std::vector<Cell>& path) {
    path.clear();
    if (!terrain.connected(start, goal)) return {Outcome::kUnreachable, kStartWork};
    return Query(terrain, frontier_, goal, work_cap).run(start, path);
}

StepCounts count_steps(std::span<const Cell> path) {
    StepCounts counts;
    for (size_t i = 1; i < path.size(); ++i) {
        const int32_t dx = std::abs(path[i].x - path[i - 1].x);
        const int32_t dy = std::abs(path[i].y - path[i - 1].y);
        counts.straight += std::abs(dx - dy);
        counts.diagonal += std::min(dx, dy);
    }
    return counts;
}

}  // namespace lair::nav
