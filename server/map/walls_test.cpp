#include <gtest/gtest.h>

#include <algorithm>

#include "map/collision.h"
#include "map/sight.h"
#include "map/test_grids.h"

namespace lair::map {
namespace {

constexpr Fixed kRadius = Fixed::ratio(3, 8);

Fixed distance_to_walls(const Grid& grid, Vec2 point) {
    Fixed nearest = Fixed::of(1);
    for (int32_t i = 0; i < 9; ++i) {
        const Cell cell = cell_of(point) + Cell{i % 3 - 1, i / 3 - 1};
        if (!grid.blocked(cell)) continue;
        const Vec2 closest{std::clamp(point.x, Fixed::of(cell.x), Fixed::of(cell.x + 1)),
                           std::clamp(point.y, Fixed::of(cell.y), Fixed::of(cell.y + 1))};
        nearest = std::min(nearest, length(point - closest));
    }
    return nearest;
}

TEST(Walls, ABodySlidesAlongAWallAtItsRadius) {
    const Grid grid = draw_grid({"####", "...."});
    const Vec2 end = slide(grid, centre_of({0, 1}), {Fixed::of(2), Fixed::of(-2)}, kRadius);
    EXPECT_EQ(end, (Vec2{Fixed::ratio(5, 2), Fixed::of(1) + kRadius}));
}

TEST(Walls, NoStepOfAnyLengthEndsInsideAWall) {
    Random random{1};
    for (int round = 0; round < 200; ++round) {
        const Grid grid = random_grid(random, 12, 12, round % 50);
        const Fixed radius = random.between(kMinWallRadius, kMaxWallRadius);
        Vec2 at = centre_of(random_open_cell(random, grid));
        for (int step = 0; step < 300; ++step) {
            const Fixed most = Fixed::ratio(1 + step % 30, 10);
            at = slide(grid, at, {random.between(-most, most), random.between(-most, most)}, radius);
            ASSERT_GE(distance_to_walls(grid, at).raw, radius.raw - 4) << "round " << round;
        }
    }
}

TEST(Walls, NoStepOrSightLineCrossesWallsThatTouchDiagonally) {
    const Grid grid = draw_grid({".#", "#."});
    const Grid mirrored = draw_grid({"#.", ".#"});
    EXPECT_FALSE(line_is_clear(grid, centre_of({0, 0}), centre_of({1, 1})));
    EXPECT_FALSE(line_is_clear(mirrored, centre_of({0, 1}), centre_of({1, 0})));
    EXPECT_FALSE(body_can_walk(grid, centre_of({0, 0}), centre_of({1, 1}), kMinWallRadius));
    for (const Fixed radius : {kMinWallRadius, kMaxWallRadius}) {
        EXPECT_EQ(cell_of(slide(grid, centre_of({0, 0}), {Fixed::of(5), Fixed::of(5)}, radius)),
                  (Cell{0, 0}));
    }
}

TEST(Walls, ASeesBExactlyWhenBSeesA) {
    Random random{2};
    const Grid grid = random_grid(random, 70, 20, 6);
    // Quarters of a cell, so that many lines pass exactly through corners.
    const auto point = [&] {
        return Vec2{Fixed::ratio(random.below(280), 4), Fixed::ratio(random.below(80), 4)};
    };
    int clear = 0;
    for (int i = 0; i < 20000; ++i) {
        const Vec2 a = point();
        const Vec2 b = point();
        ASSERT_EQ(line_is_clear(grid, a, b), line_is_clear(grid, b, a));
        if (!line_is_clear(grid, a, b)) continue;
        ++clear;
        for (int part = 0; part <= 64; ++part) {
            ASSERT_FALSE(grid.blocked(cell_of(a + (b - a) * Fixed::ratio(part, 64))));
        }
    }
    EXPECT_GT(clear, 2000);
}

TEST(Walls, ABodyNeedsMoreRoomThanASightLine) {
    const Grid grid = draw_grid({"...", ".#.", "..."});
    const Vec2 a{Fixed::ratio(1, 2), Fixed::ratio(9, 10)};
    const Vec2 b{Fixed::ratio(5, 2), Fixed::ratio(9, 10)};
    EXPECT_TRUE(line_is_clear(grid, a, b));
    EXPECT_FALSE(body_can_walk(grid, a, b, kRadius));
    EXPECT_TRUE(body_can_walk(grid, centre_of({0, 0}), centre_of({2, 0}), kRadius));
}

TEST(Walls, ALineStopsAtTheFirstWall) {
    const Grid grid = draw_grid({"...#..#."});
    EXPECT_NEAR(last_clear_point(grid, centre_of({0, 0}), centre_of({7, 0})).x.raw, 3 * Fixed::kOne, 1024);
}

}  // namespace
}  // namespace lair::map
