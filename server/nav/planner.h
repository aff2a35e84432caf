// Routes that a round body can follow.
#pragma once

#include <cstdint>
#include <vector>

#include "core/fixed.h"
#include "map/grid.h"
#include "nav/four_way_search.h"
#include "nav/search.h"
#include "nav/terrain.h"

namespace lair::nav {

// Holds scratch memory only: a result never depends on earlier calls.
class Planner {
public:
    // Replaces `waypoints` with straight legs from `from` (left out) to `to` (the last one), or with nothing
    // if no route is found. Where the body does not fit at `to`, the route ends at map::push_out of it.
    // The straight line is tried whatever the cap. A route that is found with too little work left to
    // smooth it keeps its corners.
    Result plan(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius, int64_t work_cap,
                std::vector<Vec2>& waypoints);

    // The same for a world that moves cell by cell: the centre of each cell on the way, round `crowded` ones
    // if it can.
    Result plan_cells(const Terrain& terrain, const map::Grid& crowded, Vec2 from, Vec2 to, int64_t work_cap,
                      std::vector<Vec2>& waypoints);

private:
    Search search_;
    FourWaySearch four_way_;
    std::vector<map::Cell> path_;
};

}  // namespace lair::nav
