#include "nav/four_way_search.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

namespace lair::nav {

Result FourWaySearch::find(const Terrain& terrain, const map::Grid& crowded, map::Cell start, map::Cell goal,
                           int64_t work_cap, std::vector<map::Cell>& path) {
    constexpr std::array<map::Cell, 4> kMoves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    constexpr int64_t kWorkPerCell = 4;
    path.clear();
    if (!terrain.connected(start, goal)) return {Outcome::kUnreachable, 1};
    const map::Grid& grid = terrain.grid();
    const auto index_of = [&](map::Cell cell) {
        return static_cast<uint32_t>(cell.y * grid.width() + cell.x);
    };
    const auto push = [&](map::Cell cell, int32_t cost, uint8_t arrival) {
        const int32_t left = std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y);
        open_.push_back({cost + left, left, index_of(cell), arrival});
        std::push_heap(open_.begin(), open_.end(), std::greater());
    };
    for (const uint32_t index : closed_) arrivals_[index] = 0;
    arrivals_.resize(static_cast<size_t>(grid.width()) * grid.height());
    closed_.clear();
    open_.clear();

    int64_t work = 0;
    for (push(start, 0, 1); arrivals_[index_of(goal)] == 0; work += kWorkPerCell) {
        if (work >= work_cap || open_.empty()) return {Outcome::kOutOfWork, work};
        std::pop_heap(open_.begin(), open_.end(), std::greater());
        const Open best = open_.back();
        open_.pop_back();
        if (arrivals_[best.index] != 0) continue;
        arrivals_[best.index] = best.arrival;
        closed_.push_back(best.index);
        const map::Cell cell{static_cast<int32_t>(best.index % grid.width()),
                             static_cast<int32_t>(best.index / grid.width())};
        for (size_t way = 0; way < kMoves.size(); ++way) {
            const map::Cell next = cell + kMoves[way];
            if (grid.blocked(next) || arrivals_[index_of(next)] != 0) continue;
            const int32_t step = 1 + (next != goal && crowded.blocked(next) ? kCrowdCost : 0);
            push(next, best.estimate - best.left + step, static_cast<uint8_t>(way + 1));
        }
    }
    // Backwards: two places on in kMoves is the opposite way.
    for (map::Cell cell = goal; cell != start; cell = cell + kMoves[(arrivals_[index_of(cell)] + 1) % 4])
        path.push_back(cell);
    std::reverse(path.begin(), path.end());
    return {Outcome::kFound, work};
}

}  // namespace lair::nav
