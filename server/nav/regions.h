// Which open cells a path joins. Labels belong to runs of open cells in a row, so their size follows the
// outline of the walls and not the area of the map.
#pragma once

#include <cstdint>
#include <vector>

#include "map/grid.h"

namespace lair::nav {

class Regions {
public:
    explicit Regions(const map::Grid& grid);

    // Two open cells have the same label exactly when a path joins them.
    uint32_t label(map::Cell open_cell) const;

private:
    uint32_t root(uint32_t run);
    void join(uint32_t a, uint32_t b);

    std::vector<uint32_t> first_run_;  // of each row, and one past the last
    std::vector<uint16_t> run_ends_;   // the x after each run
    std::vector<uint32_t> labels_;     // of each run; while they are built, an earlier run of its region
};

}  // namespace lair::nav
