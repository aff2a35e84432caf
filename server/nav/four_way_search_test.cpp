#include "nav/four_way_search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "map/test_grids.h"

namespace lair::nav {
namespace {

constexpr int32_t kNoFourWayPath = 1 << 20;

// By relaxing every cell until nothing improves.
int32_t cheapest_four_way(const map::Grid& grid, const map::Grid& crowded, map::Cell start, map::Cell goal) {
    std::vector<int32_t> costs(static_cast<size_t>(grid.width()) * grid.height(), kNoFourWayPath);
    const auto cost = [&](map::Cell cell) -> int32_t& { return costs[cell.y * grid.width() + cell.x]; };
    cost(start) = 0;
    for (bool improved = true; std::exchange(improved, false);) {
        for (int32_t i = 0; i < grid.width() * grid.height(); ++i) {
            const map::Cell cell{i % grid.width(), i / grid.width()};
            const int32_t step = 1 + (cell != goal && crowded.blocked(cell) ? FourWaySearch::kCrowdCost : 0);
            for (const map::Cell move : {map::Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (grid.blocked(cell) || grid.blocked(cell + move) || cost(cell + move) + step >= cost(cell))
                    continue;
                cost(cell) = cost(cell + move) + step;
                improved = true;
            }
        }
    }
    return cost(goal);
}

TEST(FourWay, FindsTheCheapestWayRoundWallsAndCrowds) {
    Random random{1};
    FourWaySearch search;
    std::vector<map::Cell> path;
    for (uint32_t round = 0; round < 200; ++round) {
        const Terrain terrain(map::random_grid(random, 10 + static_cast<int32_t>(round % 5), 10, round % 40));
        const map::Grid& grid = terrain.grid();
        const map::Grid crowded = map::random_grid(random, grid.width(), 10, 15);
        map::Cell at = map::random_open_cell(random, grid);
        const map::Cell goal = map::random_open_cell(random, grid);
        const int32_t expected = cheapest_four_way(grid, crowded, at, goal);
        const Outcome outcome = search.find(terrain, crowded, at, goal, kNoWorkCap, path).outcome;
        ASSERT_EQ(outcome, expected == kNoFourWayPath ? Outcome::kUnreachable : Outcome::kFound);
        int32_t cost = 0;
        for (const map::Cell next : path) {
            ASSERT_EQ(std::abs(next.x - at.x) + std::abs(next.y - at.y), 1);
            ASSERT_FALSE(grid.blocked(next));
            cost += 1 + (next != goal && crowded.blocked(next) ? FourWaySearch::kCrowdCost : 0);
            at = next;
        }
        ASSERT_TRUE(outcome != Outcome::kFound || (at == goal && cost == expected));
    }
}

TEST(FourWay, StopsAtItsWorkCap) {
    const map::Grid field(200, 1);
    std::vector<map::Cell> path;
    const Result result = FourWaySearch().find(Terrain(field), field, {0, 0}, {199, 0}, 100, path);
    EXPECT_EQ(result.outcome, Outcome::kOutOfWork);
    EXPECT_EQ(result.work, 100);
}

}  // namespace
}  // namespace lair::nav
