// A grid together with what searches need to know about it. Rooms share one until a door moves.
#pragma once

#include <span>
#include <utility>

#include "map/grid.h"
#include "nav/jump_map.h"
#include "nav/regions.h"

namespace lair::nav {

class Terrain {
public:
    // Neither side of the grid is longer than limits::kMapSide. Only open cells in `doors` can be edited.
    explicit Terrain(map::Grid grid, std::span<const map::Rect> doors = {})
        : grid_(std::move(grid)), jumps_(grid_), regions_(grid_, doors) {}

    // Calls change(map::Grid&), which may open or close whole doors, among those in `areas`. The terrain then
    // answers as a new one of that grid would.
    template <class Change>
    void edit(std::span<const map::Rect> areas, Change change) {
        change(grid_);
        for (const map::Rect& area : areas) jumps_.patch(grid_, area);
        regions_.join_through_doors(grid_);
    }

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
