// Routes that a round body can follow.
#pragma once

#include <cstdint>
#include <vector>

#include "core/fixed.h"
#include "map/grid.h"
#include "nav/distance_field.h"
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
    // if it can. On a long way, only those near the start count.
    Result plan_cells(const Terrain& terrain, const map::Grid& crowded, Vec2 from, Vec2 to, int64_t work_cap,
                      std::vector<Vec2>& waypoints);

    // The same as those two, with no search, from a cell that the field has reached. The route ends after
    // `most_steps` cells if it has not come to the field's goal by then. Each gives the work done.
    static int64_t descend(const DistanceField& field, const map::Grid& grid, Vec2 from, Fixed radius,
                           int32_t most_steps, std::vector<Vec2>& waypoints);
    static int64_t descend_cells(const DistanceField& field, const map::Grid& grid, const map::Grid& crowded,
                                 Vec2 from, int32_t most_steps, std::vector<Vec2>& waypoints);
    // As descend_cells, with a short search for a way round the crowd. `from` is not in the field's goal.
    int64_t descend_round(const DistanceField& field, const Terrain& terrain, const map::Grid& crowded,
                          Vec2 from, int32_t most_steps, std::vector<Vec2>& waypoints);

private:
    Search search_;
    FourWaySearch four_way_;
    std::vector<map::Cell> path_;
};

}  // namespace lair::nav
