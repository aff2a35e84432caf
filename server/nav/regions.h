// Which open cells a path joins. Labels belong to runs of open cells in a row, so their size follows the
// outline of the walls and not the area of the map. A run ends at the side of a door, and the runs in doors
// are joined to the others afresh when a door moves.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "map/grid.h"

namespace lair::nav {

class Regions {
public:
    // The doors are open in `grid`.
    Regions(const map::Grid& grid, std::span<const map::Rect> doors);

    // For when doors have moved.
    void join_through_doors(const map::Grid& grid);

    // Two open cells have the same label exactly when a path joins them.
    uint32_t label(map::Cell open_cell) const;

private:
    struct Run {
        uint32_t number = 0;
        map::Cell start;
        bool is_in_door = false;
    };

    void note_contact(const Run& a, const Run& b);
    uint32_t root(uint32_t run);
    void join(uint32_t a, uint32_t b);

    std::vector<uint32_t> first_run_;  // of each row, and one past the last
    std::vector<uint16_t> run_ends_;   // the x after each run
    // Of each run, the first run that it joins with no door between. Of that one, the first that it joins.
    std::vector<uint32_t> labels_;
    std::vector<std::array<Run, 2>> contacts_;  // of a run in a door with another; each by such a first run
};

}  // namespace lair::nav
