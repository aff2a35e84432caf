#include "nav/planner.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "map/collision.h"
#include "map/test_grids.h"

namespace lair::nav {
namespace {

using map::centre_of;

constexpr Fixed kBodyRadius = Fixed::ratio(3, 8);

Vec2 random_open_point(Random& random, const map::Grid& grid) {
    const map::Cell cell = map::random_open_cell(random, grid);
    // A third of the coordinates lie on the very edge of their cell.
    const auto part = [&] { return std::clamp(random.between(-16384, 81920), 0, Fixed::kOne - 1); };
    return {Fixed::of(cell.x) + Fixed{part()}, Fixed::of(cell.y) + Fixed{part()}};
}

// Whether a body that steps straight at each waypoint reaches them all, in about the time of their length.
bool arrives(const map::Grid& grid, Vec2 at, Fixed radius, Fixed speed, const std::vector<Vec2>& waypoints) {
    for (const Vec2 waypoint : waypoints) {
        int32_t ticks_left = 3 + length(waypoint - at).raw / speed.raw * 5 / 4;
        while (!within(at, waypoint, Fixed::ratio(1, 1024))) {
            if (ticks_left-- == 0) return false;
            const Vec2 rest = waypoint - at;
            at = map::slide(grid, at, within(at, waypoint, speed) ? rest : with_length(rest, speed), radius);
        }
    }
    return true;
}

TEST(Planner, AClearLineIsOneLegWhateverTheCap) {
    const Terrain terrain(map::draw_grid({".....",  //
                                          ".....",  //
                                          "#...."}));
    std::vector<Vec2> waypoints;
    const Result result =
        Planner().plan(terrain, centre_of({0, 0}), centre_of({4, 1}), kBodyRadius, 0, waypoints);
    EXPECT_EQ(result.outcome, Outcome::kFound);
    EXPECT_EQ(waypoints, std::vector{centre_of({4, 1})});
}

TEST(Planner, ARouteLeavesTheEightDirectionsWhereNoWallIsInTheWay) {
    const Terrain terrain(map::draw_grid({".........",  //
                                          "....#....",  //
                                          "....#....",  //
                                          "....#...."}));
    std::vector<Vec2> waypoints;
    Planner().plan(terrain, centre_of({0, 2}), centre_of({8, 2}), kBodyRadius, kNoWorkCap, waypoints);
    EXPECT_EQ(waypoints, (std::vector{centre_of({2, 0}), centre_of({5, 0}), centre_of({8, 2})}));
}

TEST(Planner, ARouteEndsWhereTheBodyFits) {
    const Terrain terrain(map::draw_grid({"...#"}));
    std::vector<Vec2> waypoints;
    const Vec2 by_the_wall{Fixed::ratio(299, 100), Fixed::ratio(1, 2)};
    Planner().plan(terrain, centre_of({0, 0}), by_the_wall, kBodyRadius, kNoWorkCap, waypoints);
    EXPECT_EQ(waypoints, (std::vector{Vec2{Fixed::of(3) - kBodyRadius, Fixed::ratio(1, 2)}}));
}

TEST(Planner, AWallOrAnotherRegionIsUnreachableWithNoWorkToSearch) {
    const Terrain terrain(map::draw_grid({"..#..",  //
                                          "...#."}));
    for (const map::Cell goal : {map::Cell{4, 0}, map::Cell{2, 0}, map::Cell{9, 9}}) {
        std::vector<Vec2> waypoints{Vec2{}};
        const Result result =
            Planner().plan(terrain, centre_of({0, 0}), centre_of(goal), kBodyRadius, 0, waypoints);
        EXPECT_EQ(result.outcome, Outcome::kUnreachable);
        EXPECT_TRUE(waypoints.empty());
    }
}

TEST(Planner, ABodyThatStepsAtEachWaypointArrives) {
    Planner planner;
    std::vector<Vec2> waypoints;
    int detours = 0;
    for (uint32_t round = 0; round < 400; ++round) {
        Random random{6, round};
        const Terrain terrain(map::random_grid(random, 30, 30, 2 + round % 36));
        const map::Grid& grid = terrain.grid();
        for (int i = 0; i < 20; ++i) {
            const Fixed radius =
                i % 2 == 0 ? map::kMaxWallRadius : random.between(map::kMinWallRadius, map::kMaxWallRadius);
            const Fixed speed = random.between(Fixed::ratio(1, 20), Fixed::of(i % 5 == 0 ? 6 : 1) / 2);
            const Vec2 from = random_open_point(random, grid);
            const Vec2 to = random_open_point(random, grid);
            const Result result = planner.plan(terrain, from, to, radius, kNoWorkCap, waypoints);
            ASSERT_EQ(result.outcome == Outcome::kFound,
                      terrain.connected(map::cell_of(from), map::cell_of(to)));
            if (result.outcome != Outcome::kFound) continue;
            ASSERT_EQ(waypoints.back(), map::push_out(grid, to, radius));
            ASSERT_TRUE(arrives(grid, map::push_out(grid, from, radius), radius, speed, waypoints))
                << "round " << round << ", route " << i;
            if (waypoints.size() > 1) ++detours;
        }
    }
    EXPECT_GT(detours, 4000);
}

TEST(Planner, UnderACapARouteIsRougherOrGivenUp) {
    Random random{7};
    const Terrain terrain(map::random_grid(random, 60, 60, 15));
    Planner planner;
    std::vector<Vec2> smoothed;
    std::vector<Vec2> waypoints;
    int rougher = 0;
    int given_up = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec2 from = centre_of(map::random_open_cell(random, terrain.grid()));
        const Vec2 to = centre_of(map::random_open_cell(random, terrain.grid()));
        const int64_t whole = planner.plan(terrain, from, to, kBodyRadius, kNoWorkCap, smoothed).work;
        const int64_t cap = whole * random.between(70, 99) / 100;
        const Result result = planner.plan(terrain, from, to, kBodyRadius, cap, waypoints);
        EXPECT_LE(result.work, cap + kWorkOverrun);
        EXPECT_EQ(waypoints.empty(), result.outcome != Outcome::kFound);
        EXPECT_TRUE(arrives(terrain.grid(), from, kBodyRadius, Fixed::ratio(1, 4), waypoints));
        if (waypoints.size() > smoothed.size()) ++rougher;
        if (result.outcome == Outcome::kOutOfWork) ++given_up;
    }
    EXPECT_GT(rougher, 20);
    EXPECT_GT(given_up, 20);
}

}  // namespace
}  // namespace lair::nav
