#include "nav/terrain.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "map/test_grids.h"

namespace lair::nav {
namespace {

void expect_same_regions(const Terrain& patched, const Terrain& fresh) {
    std::map<uint32_t, uint32_t> to_fresh;
    std::map<uint32_t, uint32_t> to_patched;
    for (int32_t index = 0; index < fresh.grid().width() * fresh.grid().height(); ++index) {
        const map::Cell cell{index % fresh.grid().width(), index / fresh.grid().width()};
        if (fresh.grid().blocked(cell)) continue;
        const uint32_t own = patched.region_of(cell);
        const uint32_t right = fresh.region_of(cell);
        ASSERT_EQ(to_fresh.try_emplace(own, right).first->second, right);
        ASSERT_EQ(to_patched.try_emplace(right, own).first->second, own);
    }
}

// Doors overlap one another and walls, and lie on edges and on the joints of a row's words.
TEST(Terrain, IsAfterAnyMovesOfDoorsAsANewOneWouldBe) {
    Random random{1};
    for (uint32_t round = 0; round < 120; ++round) {
        const int32_t width = random.between(1, round % 4 == 0 ? 140 : 20);
        const map::Grid walls = map::random_grid(random, width, random.between(1, 20), round % 5 * 10);
        std::vector<map::Rect> doors(random.between(1, 8));
        for (map::Rect& door : doors) {
            const map::Cell at{random.between(0, width - 1), random.between(0, walls.height() - 1)};
            door = {at.x, at.y, random.between(1, std::min(3, width - at.x)),
                    random.between(1, walls.height() - at.y)};
        }
        Terrain terrain(walls, doors);
        std::vector<bool> is_closed(doors.size());
        for (int turn = 0; turn < 6; ++turn) {
            std::vector<map::Rect> moved;
            map::Grid grid = walls;
            for (size_t door = 0; door < doors.size(); ++door) {
                if (random.below(3) == 0) {
                    is_closed[door] = !is_closed[door];
                    moved.push_back(doors[door]);
                }
                const auto [x, y, columns, rows] = doors[door];
                for (int32_t cell = 0; is_closed[door] && cell < columns * rows; ++cell)
                    grid.set_blocked({x + cell % columns, y + cell / columns}, true);
            }
            terrain.edit(moved, [&](map::Grid& own) { own = grid; });
            const Terrain fresh(grid);
            ASSERT_TRUE(terrain.jumps() == fresh.jumps()) << round;
            ASSERT_NO_FATAL_FAILURE(expect_same_regions(terrain, fresh)) << round;
        }
    }
}

}  // namespace
}  // namespace lair::nav
