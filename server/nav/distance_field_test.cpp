#include "nav/distance_field.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "map/collision.h"
#include "map/sight.h"
#include "map/test_grids.h"
#include "nav/planner.h"

namespace lair::nav {
namespace {

DistanceField whole_field(const map::Grid& grid, map::Cell goal, bool takes_diagonals) {
    DistanceField field(grid, goal, takes_diagonals);
    while (!field.is_complete()) field.grow(grid);
    return field;
}

TEST(DistanceField, AgreesWithASearchFromEachCell) {
    Random random{1};
    Search search;
    FourWaySearch four_way;
    std::vector<map::Cell> path;
    for (uint32_t round = 0; round < 20; ++round) {
        const Terrain terrain(map::random_grid(random, 70, 40, round * 2));
        const map::Cell goal = map::random_open_cell(random, terrain.grid());
        const DistanceField free = whole_field(terrain.grid(), goal, true);
        const DistanceField straight = whole_field(terrain.grid(), goal, false);
        for (int turn = 0; turn < 30; ++turn) {
            const map::Cell start = map::random_open_cell(random, terrain.grid());
            if (search.find(terrain, start, goal, kNoWorkCap, path).outcome != Outcome::kFound) {
                ASSERT_EQ(free.distance(start), DistanceField::kFar);
                continue;
            }
            const StepCounts steps = count_steps(path);
            const int32_t length = steps.straight * 5 + steps.diagonal * 7;
            ASSERT_LE(free.distance(start), length);
            ASSERT_GE(free.distance(start), length * 98 / 100) << "7/5 is only near the root of 2";
            four_way.find(terrain, map::Grid(70, 40), start, goal, kNoWorkCap, path);
            ASSERT_EQ(straight.distance(start), 5 * std::ssize(path));
        }
    }
}

TEST(DistanceField, HoldsMemoryForWhatItHasReachedAlone) {
    const map::Grid grid(4096, 4096);
    DistanceField field(grid, {2000, 2000}, true);
    while (field.distance({2020, 2000}) == DistanceField::kFar) field.grow(grid);
    EXPECT_EQ(field.radius(), 101);
    EXPECT_EQ(field.distance({2021, 2000}), DistanceField::kFar);
    EXPECT_LT(field.bytes(), 200'000U);
}

TEST(DistanceField, GivesLegsThatTheWidestBodyCanWalkToTheGoal) {
    Random random{2};
    std::vector<Vec2> leg;
    for (uint32_t round = 0; round < 200; ++round) {
        const map::Grid grid = map::random_grid(random, 40, 40, round % 30);
        const DistanceField field = whole_field(grid, map::random_open_cell(random, grid), true);
        Vec2 at = map::centre_of(map::random_open_cell(random, grid)) + Vec2{Fixed::ratio(1, 3), {}};
        at = map::push_out(grid, at, map::kMaxWallRadius);
        for (int32_t left = field.distance(map::cell_of(at)); left != 0 && left != DistanceField::kFar;) {
            Planner::descend(field, grid, at, map::kMaxWallRadius, 7, leg);
            for (const Vec2 next : leg) {
                ASSERT_TRUE(map::body_can_walk(grid, std::exchange(at, next), next, map::kMaxWallRadius));
            }
            const int32_t before = std::exchange(left, field.distance(map::cell_of(at)));
            ASSERT_LE(left, std::max(0, before - 7 * DistanceField::kStraight));
        }
    }
}

TEST(DistanceField, OnAGridTakesTheWayDownThatIsFree) {
    const map::Grid grid(3, 3);
    const map::Grid crowded = map::draw_grid({".#.", "..#", "..."});
    std::vector<Vec2> leg;
    Planner::descend_cells(whole_field(grid, {2, 2}, false), grid, crowded, map::centre_of({0, 0}), 9, leg);
    EXPECT_EQ(leg, (std::vector{map::centre_of({0, 1}), map::centre_of({1, 1}), map::centre_of({1, 2}),
                                map::centre_of({2, 2})}));
}

TEST(DistanceField, OnAGridLeadsRoundThoseWhoStandInTheOnlyWayDown) {
    const map::Grid grid(5, 3);
    const map::Grid crowded = map::draw_grid({".#...", ".#...", "....."});
    std::vector<Vec2> leg;
    Planner::descend_cells(whole_field(grid, {4, 0}, false), grid, crowded, map::centre_of({0, 0}), 9, leg);
    EXPECT_EQ(leg.size(), 8U);
    EXPECT_EQ(leg.back(), map::centre_of({4, 0}));
    for (const Vec2 point : leg) EXPECT_FALSE(crowded.blocked(map::cell_of(point)));
}

TEST(PlanCells, FindsAWayThatIsTooLongToSearchCellByCell) {
    map::Grid grid(400, 400);
    for (int32_t y = 0; y < 399; ++y) grid.set_blocked({200, y}, true);
    const Terrain terrain(grid);
    std::vector<Vec2> points;
    Vec2 at = map::centre_of({190, 0});
    const Vec2 goal = map::centre_of({300, 0});
    map::Grid crowded(400, 400);
    for (int32_t x = 185; x < 196; ++x) crowded.set_blocked({x, 3}, true);
    ASSERT_EQ(Planner().plan_cells(terrain, crowded, at, goal, 100'000, points).outcome, Outcome::kFound);
    for (const Vec2 next : points) {
        ASSERT_EQ(distance_squared(std::exchange(at, next), next), squared(Fixed::of(1)));
        ASSERT_FALSE(grid.blocked(map::cell_of(at)) || crowded.blocked(map::cell_of(at)));
    }
    EXPECT_EQ(at, goal);
    EXPECT_EQ(points.size(), 110U + 2 * 399);
}

}  // namespace
}  // namespace lair::nav
