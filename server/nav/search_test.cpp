#include "nav/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <queue>
#include <utility>

#include "core/limits.h"
#include "map/test_grids.h"

namespace lair::nav {
namespace {

using map::Cell;
using map::Grid;

bool can_step(const Grid& grid, Cell from, Cell step) {
    return !grid.blocked(from + step) && !grid.blocked(from + Cell{step.x, 0}) &&
           !grid.blocked(from + Cell{0, step.y});
}

// The length of the shortest path to every cell, row by row. Infinite where there is none.
std::vector<double> dijkstra(const Grid& grid, Cell start) {
    std::vector<double> lengths(static_cast<size_t>(grid.width()) * grid.height(), INFINITY);
    using Entry = std::pair<double, int32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto reach = [&](Cell cell, double length) {
        const int32_t index = cell.y * grid.width() + cell.x;
        if (length >= lengths[index]) return;
        lengths[index] = length;
        queue.emplace(length, index);
    };
    reach(start, 0);
    while (!queue.empty()) {
        const auto [length, index] = queue.top();
        queue.pop();
        const Cell cell{index % grid.width(), index / grid.width()};
        for (const Cell step : kSteps) {
            if (can_step(grid, cell, step)) reach(cell + step, length + std::hypot(step.x, step.y));
        }
    }
    return lengths;
}

bool is_walkable(const Grid& grid, const std::vector<Cell>& path) {
    Cell at = path.front();
    for (const Cell next : path) {
        const auto sign = [](int32_t value) { return std::clamp(value, -1, 1); };
        const Cell step{sign(next.x - at.x), sign(next.y - at.y)};
        for (; at != next; at = at + step) {
            if (!can_step(grid, at, step)) return false;
        }
    }
    return true;
}

// Holds the search and the region labels against Dijkstra, from one start to many goals.
void expect_shortest_paths(Random& random, Grid grid, Search& search) {
    if (grid.open_count() == 0) return;
    const Cell start = map::random_open_cell(random, grid);
    const std::vector<double> lengths = dijkstra(grid, start);
    const Terrain terrain(std::move(grid));
    std::vector<Cell> path;
    for (int i = 0; i < 60; ++i) {
        const Cell goal = map::random_open_cell(random, terrain.grid());
        const double expected = lengths[goal.y * terrain.grid().width() + goal.x];
        const Outcome outcome = search.find(terrain, start, goal, kNoWorkCap, path).outcome;
        ASSERT_EQ(terrain.connected(start, goal), std::isfinite(expected));
        ASSERT_EQ(outcome, std::isfinite(expected) ? Outcome::kFound : Outcome::kUnreachable);
        if (outcome != Outcome::kFound) continue;
        ASSERT_TRUE(path.front() == start && path.back() == goal && is_walkable(terrain.grid(), path));
        const StepCounts steps = count_steps(path);
        ASSERT_NEAR(steps.straight + steps.diagonal * std::numbers::sqrt2, expected, 1e-6);
    }
}

Grid grid_of_blocks(Random& random, int32_t width, int32_t height) {
    Grid grid(width, height);
    for (int32_t blocks = random.between(0, 25); blocks > 0; --blocks) {
        const Cell low{random.between(0, width - 1), random.between(0, height - 1)};
        const Cell high = low + Cell{random.between(1, 20), random.between(1, 20)};
        for (int32_t y = low.y; y < std::min(high.y, height); ++y) {
            for (int32_t x = low.x; x < std::min(high.x, width); ++x) grid.set_blocked({x, y}, true);
        }
    }
    return grid;
}

TEST(Search, APathGoesRoundACornerWithoutCuttingIt) {
    const Terrain terrain(map::draw_grid({"....",  //
                                          "##..",  //
                                          "...."}));
    std::vector<Cell> path;
    ASSERT_EQ(Search().find(terrain, {0, 0}, {0, 2}, kNoWorkCap, path).outcome, Outcome::kFound);
    EXPECT_EQ(path, (std::vector<Cell>{{0, 0}, {2, 0}, {2, 2}, {0, 2}}));
    EXPECT_EQ(count_steps(path), (StepCounts{6, 0}));
}

TEST(Search, NoPathEndsInAWallOrOffTheMapOrPassesBetweenWallsThatTouch) {
    const Terrain terrain(map::draw_grid({".#",  //
                                          "#."}));
    for (const Cell other : {Cell{1, 1}, Cell{1, 0}, Cell{-1, 0}, Cell{0, 2}}) {
        std::vector<Cell> path{{0, 0}};
        EXPECT_EQ(Search().find(terrain, {0, 0}, other, kNoWorkCap, path).outcome, Outcome::kUnreachable);
        EXPECT_EQ(Search().find(terrain, other, {0, 0}, kNoWorkCap, path).outcome, Outcome::kUnreachable);
        EXPECT_TRUE(path.empty());
    }
}

TEST(Search, PathsAreAsShortAsDijkstrasOnSmallGrids) {
    Search search;
    for (uint32_t round = 0; round < 1500 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random{1, round};
        const int32_t width = random.between(1, 16);
        const int32_t height = random.between(1, 16);
        expect_shortest_paths(random, map::random_grid(random, width, height, round % 50), search);
    }
}

TEST(Search, PathsAreAsShortAsDijkstrasOnGridsThatEndNearTheEdgeOfAWord) {
    constexpr std::array kSides{1, 2, 63, 64, 65, 127, 128, 129};
    Search search;
    for (const int32_t width : kSides) {
        for (const int32_t height : kSides) {
            SCOPED_TRACE(testing::Message() << width << " x " << height);
            Random random{2, static_cast<uint64_t>(width), static_cast<uint64_t>(height)};
            expect_shortest_paths(random, map::random_grid(random, width, height, random.below(4)), search);
            expect_shortest_paths(random, map::random_grid(random, width, height, random.below(45)), search);
            expect_shortest_paths(random, grid_of_blocks(random, width, height), search);
        }
    }
}

TEST(Search, PathsAreAsShortAsDijkstrasAlongTheLongestSide) {
    Random random{3};
    Search search;
    expect_shortest_paths(random, map::random_grid(random, limits::kMapSide, 9, 3), search);
    expect_shortest_paths(random, map::random_grid(random, 9, limits::kMapSide, 3), search);
}

TEST(Search, ASearchStopsAtItsWorkCap) {
    Random random{4};
    const Terrain terrain(map::random_grid(random, 300, 300, 15));
    Search search;
    std::vector<Cell> path;
    int stopped_early = 0;
    for (int i = 0; i < 40; ++i) {
        const Cell start = map::random_open_cell(random, terrain.grid());
        const Cell goal = map::random_open_cell(random, terrain.grid());
        const Result whole = search.find(terrain, start, goal, kNoWorkCap, path);
        EXPECT_EQ(search.find(terrain, start, goal, whole.work, path), whole);
        if (whole.outcome != Outcome::kFound) continue;
        for (const int64_t cap : {int64_t{0}, whole.work / 4, whole.work - 1}) {
            const Result capped = search.find(terrain, start, goal, cap, path);
            EXPECT_EQ(capped.outcome, Outcome::kOutOfWork);
            EXPECT_LE(capped.work, cap + kWorkOverrun);
            EXPECT_TRUE(path.empty());
            if (capped.work < whole.work / 2) ++stopped_early;
        }
    }
    EXPECT_GT(stopped_early, 60);
}

TEST(Search, AResultDoesNotDependOnEarlierSearches) {
    Random random{5};
    const Terrain terrain(map::random_grid(random, 100, 100, 25));
    Search used;
    std::vector<Cell> path;
    std::vector<Cell> fresh_path;
    for (int i = 0; i < 200; ++i) {
        const Cell start = map::random_open_cell(random, terrain.grid());
        const Cell goal = map::random_open_cell(random, terrain.grid());
        const int64_t cap = i % 3 == 0 ? 500 : kNoWorkCap;
        ASSERT_EQ(used.find(terrain, start, goal, cap, path),
                  Search().find(terrain, start, goal, cap, fresh_path));
        ASSERT_EQ(path, fresh_path);
    }
}

}  // namespace
}  // namespace lair::nav
