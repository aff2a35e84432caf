// A grid together with what searches need to know about it. It is immutable, so rooms share one.
#pragma once

#include <utility>

#include "map/grid.h"
#include "nav/jump_map.h"
#include "nav/regions.h"

namespace lair::nav {

class Terrain {
public:
    // Neither side of the grid is longer than limits::kMapSide.
    explicit Terrain(map::Grid grid) : grid_(std::move(grid)), jumps_(grid_), regions_(grid_) {}

    const map::Grid& grid() const { return grid_; }
    const JumpMap& jumps() const { return jumps_; }

    uint32_t region_of(map::Cell open_cell) const { return regions_.label(open_cell); }

    // Whether both cells are open and some path joins them.
    bool connected(map::Cell a, map::Cell b) const {
        return !grid_.blocked(a) && !grid_.blocked(b) && regions_.label(a) == regions_.label(b);
    }

private:
    map::Grid grid_;
    JumpMap jumps_;
    Regions regions_;
};

}  // namespace lair::nav
