// The length of the shortest way to one goal from every cell near it, which any number of walkers can follow
// downhill. It grows outwards a ring at a time, and its memory follows the area that it has reached.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "map/grid.h"
#include "nav/direction.h"

namespace lair::nav {

// What it holds depends on the grid, the goal and the radius alone.
class DistanceField {
public:
    // Distances are in these units. 7/5 is within 1% of the square root of 2.
    static constexpr int32_t kStraight = 5;
    static constexpr int32_t kDiagonal = 7;
    static constexpr int32_t kFar = std::numeric_limits<int32_t>::max();

    // `goal` is inside the grid. No step cuts a corner.
    DistanceField(const map::Grid& grid, map::Cell goal, bool takes_diagonals);

    map::Cell goal() const { return goal_; }
    // It has reached the cells that are less than this far from the goal.
    int32_t radius() const { return radius_; }
    bool is_complete() const { return waiting_ == 0; }
    size_t bytes() const { return tile_count_ * sizeof(Tile) + tiles_.size() * sizeof(tiles_[0]); }

    // kFar for a cell that it has not reached. The cell is inside the grid.
    int32_t distance(map::Cell cell) const {
        const int32_t best = best_so_far(cell);
        return best < radius_ ? best : kFar;
    }

    // Adds 1 to the radius, and gives the work done, as Result::work.
    int64_t grow(const map::Grid& grid);

    // The first steps of the shortest ways from a cell that it has reached. Only the goal has none.
    Directions ways_down(const map::Grid& grid, map::Cell cell) const;

private:
    static constexpr int kTileBits = 5;
    static constexpr int32_t kTileMask = (1 << kTileBits) - 1;
    using Tile = std::array<int32_t, size_t{1} << 2 * kTileBits>;

    size_t tile_of(map::Cell cell) const { return (cell.y >> kTileBits) * columns_ + (cell.x >> kTileBits); }
    static size_t place_of(map::Cell cell) {
        return (cell.y & kTileMask) << kTileBits | (cell.x & kTileMask);
    }
    int32_t best_so_far(map::Cell cell) const {
        const Tile* tile = tiles_[tile_of(cell)].get();
        return tile == nullptr ? kFar : (*tile)[place_of(cell)];
    }
    Directions steps_from(const map::Grid& grid, map::Cell cell) const;
    void offer(map::Cell cell, int32_t distance);

    map::Cell goal_;
    bool takes_diagonals_;
    int32_t radius_ = 0;
    size_t columns_;
    std::vector<std::unique_ptr<Tile>> tiles_;
    size_t tile_count_ = 0;
    // Dial's algorithm: the cells that were offered each distance, modulo the longest step plus 1.
    std::array<std::vector<map::Cell>, kDiagonal + 1> rings_;
    size_t waiting_ = 0;  // in those
};

}  // namespace lair::nav
