// A* over four neighbours, for worlds that move cell by cell.
#pragma once

#include <cstdint>
#include <vector>

#include "map/grid.h"
#include "nav/search.h"
#include "nav/terrain.h"

namespace lair::nav {

// Holds scratch memory only: a result never depends on earlier calls.
class FourWaySearch {
public:
    // What a step into a crowded cell costs beyond a plain one. Creatures move on, so they are worth a
    // detour but are no wall.
    static constexpr int32_t kCrowdCost = 12;

    // Replaces `path` with the cheapest cells from `start` (left out) to `goal`, or with nothing.
    Result find(const Terrain& terrain, const map::Grid& crowded, map::Cell start, map::Cell goal,
                int64_t work_cap, std::vector<map::Cell>& path);

private:
    struct Open {
        int32_t estimate;
        int32_t left;
        uint32_t index;
        uint8_t arrival;
        friend auto operator<=>(const Open&, const Open&) = default;
    };

    std::vector<Open> open_;
    std::vector<uint8_t> arrivals_;  // by cell: 0, or 1 + the direction by which it was reached
    std::vector<uint32_t> closed_;
};

}  // namespace lair::nav
