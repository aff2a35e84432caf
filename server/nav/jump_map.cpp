#include "nav/jump_map.h"

#include <algorithm>
#include <bit>

namespace lair::nav {
namespace {

// Direction d is in the result when d, turned by `eighths`, is in `set`.
constexpr Directions beside(Directions set, int eighths) { return std::rotr(set, eighths); }

// A diagonal step needs both cells beside it open.
constexpr Directions steps_among(Directions open) {
    return open & (kStraights | (beside(open, 1) & beside(open, -1)));
}

// The directions of travel for which a cell with these open neighbours is a jump point.
constexpr Directions jump_point_for(Directions open) {
    return kStraights & ((beside(open, 2) & ~beside(open, 3)) | (beside(open, -2) & ~beside(open, -3)));
}

// The open neighbours of the middle of 3 x 3 cells, given as nine bits, column by column. A wall has none.
constexpr auto kNeighboursInWindow = [] {
    std::array<Directions, 512> table{};
    for (uint32_t window = 0; window < table.size(); ++window) {
        const auto open = [&](map::Cell at) { return ((window >> (4 + at.x * 3 + at.y)) & 1) != 0; };
        for (Direction direction = 0; direction < kDirections; ++direction) {
            if (open({0, 0}) && open(kSteps[direction])) table[window] |= only(direction);
        }
    }
    return table;
}();

// No jump reads the bit of a cell that it cannot enter, and most cells are left with none.
constexpr Directions stops_at(Directions open, Directions exits) {
    const Directions steps = steps_among(open);
    const Directions branches = beside(exits & kStraights, 1) | beside(exits & kStraights, -1);
    return beside(steps, 4) & (~steps | jump_point_for(open) | branches);
}

// Of a cell and the two beside it, the open ones, as the first bits of three columns of a window.
uint32_t open_in_row(const map::Grid& grid, map::Cell cell) {
    const int32_t left = cell.x - 1;
    uint64_t open = 0;
    if (left >= 0 && left % 64 < 62 && grid.contains({cell.x + 1, cell.y})) {
        open = ~grid.row(cell.y)[left / 64] >> left % 64;
    } else {
        for (int32_t x = 0; x < 3; ++x) open |= grid.blocked({left + x, cell.y}) ? 0 : 1U << x;
    }
    return static_cast<uint32_t>((open & 1) | (open & 2) << 2 | (open & 4) << 4);
}

Directions open_neighbours(const map::Grid& grid, map::Cell cell) {
    return kNeighboursInWindow[open_in_row(grid, {cell.x, cell.y - 1}) | open_in_row(grid, cell) << 1 |
                               open_in_row(grid, {cell.x, cell.y + 1}) << 2];
}

std::vector<Directions> open_neighbours(const map::Grid& grid) {
    const int32_t width = grid.width();
    std::vector<Directions> neighbours(static_cast<size_t>(width) * grid.height());
    // Three cells of each column, and a last column of wall.
    std::vector<uint8_t> columns(width + 1);
    for (int32_t y = -1; y < grid.height(); ++y) {
        for (int32_t x = 0; x < width; ++x) {
            columns[x] = static_cast<uint8_t>(columns[x] >> 1 | (grid.blocked({x, y + 1}) ? 0 : 4));
        }
        if (y < 0) continue;
        uint32_t window = columns[0] << 6;
        for (int32_t x = 0; x < width; ++x) {
            window = window >> 3 | columns[x + 1] << 6;
            neighbours[y * width + x] = kNeighboursInWindow[window];
        }
    }
    return neighbours;
}

}  // namespace

JumpMap::JumpMap(const map::Grid& grid)
    : width_(grid.width()),
      height_(grid.height()),
      cells_(width_ * height_),
      exits_(cells_),
      stops_((cells_ * kDirections + 63) / 64) {
    for (Direction direction = 0; direction < kDirections; ++direction) {
        numberings_[direction] = number_along(kSteps[direction], width_, height_);
    }
    const std::vector<Directions> neighbours = open_neighbours(grid);
    find_exits(neighbours, kWest, kNorth);
    find_exits(neighbours, kEast, kSouth);
    mark_stops(neighbours);
}

JumpMap::Numbering JumpMap::number_along(map::Cell step, int32_t width, int32_t height) {
    Numbering numbering;
    if (step.y == 0) {
        numbering = {0, 1, width};
    } else if (step.x == 0) {
        numbering = {0, height, 1};
    } else if (height <= width) {
        // Each diagonal takes as many numbers as the short side has cells. Those that begin off the map
        // are negative, and `bit_of` wraps them into the room left by those that end off it.
        numbering = {0, height, 1 - height};
    } else {
        numbering = {0, 1 - width, width};
    }
    if (step.x < 0) {
        numbering.origin += (width - 1) * numbering.per_x;
        numbering.per_x = -numbering.per_x;
    }
    if (step.y < 0) {
        numbering.origin += (height - 1) * numbering.per_y;
        numbering.per_y = -numbering.per_y;
    }
    return numbering;
}

// Sweeps against the two directions, so that the cells ahead of each cell are done before it.
void JumpMap::find_exits(const std::vector<Directions>& neighbours, Direction in_row, Direction in_column) {
    const int32_t stride = in_row == kWest ? 1 : -1;
    int32_t index = in_row == kWest ? 0 : cells_ - 1;
    // Whether the cell ahead is a jump point or leads to one.
    Directions row_leads = 0;
    std::vector<Directions> column_leads(width_);
    for (int32_t row = 0; row < height_; ++row) {
        for (Directions& column_lead : column_leads) {
            const Directions open = neighbours[index];
            const Directions found = open & (row_leads | column_lead);
            const Directions leads = found | jump_point_for(open);
            row_leads = leads & only(in_row);
            column_lead = leads & only(in_column);
            const Directions diagonals = steps_among(open) & kDiagonals;
            exits_[index] |= found | diagonals;
            index += stride;
        }
    }
}

void JumpMap::mark_stops(const std::vector<Directions>& neighbours) {
    for (int32_t y = 0; y < height_; ++y) {
        for (int32_t x = 0; x < width_; ++x) {
            Directions stops = stops_at(neighbours[index_of({x, y})], exits({x, y}));
            for (; stops != 0; stops &= stops - 1) {
                const int32_t bit = bit_of({x, y}, std::countr_zero(stops));
                stops_[bit >> 6] |= uint64_t{1} << (bit & 63);
            }
        }
    }
}

void JumpMap::patch(const map::Grid& grid, const map::Rect& area) {
    // The cells whose neighbours have changed.
    const int32_t left = std::max(0, area.x - 1);
    const int32_t top = std::max(0, area.y - 1);
    const int32_t right = std::min(width_ - 1, area.x + area.width);
    const int32_t bottom = std::min(height_ - 1, area.y + area.height);
    const map::Rect near{left, top, right - left + 1, bottom - top + 1};
    for (int32_t y = top; y <= bottom; ++y) {
        patch_line(grid, near, {right, y}, kEast);
        patch_line(grid, near, {left, y}, kWest);
    }
    for (int32_t x = left; x <= right; ++x) {
        patch_line(grid, near, {x, bottom}, kSouth);
        patch_line(grid, near, {x, top}, kNorth);
    }
    for (int32_t y = top; y <= bottom; ++y) {
        for (int32_t x = left; x <= right; ++x) {
            const Directions open = open_neighbours(grid, {x, y});
            Directions& own = exits_[index_of({x, y})];
            own = (own & kStraights) | (steps_among(open) & kDiagonals);
            patch_stops({x, y}, open, kStraights | kDiagonals);
        }
    }
}

// Goes against the direction from the area's `last` cell, and past the area until an exit stays as it was.
void JumpMap::patch_line(const map::Grid& grid, const map::Rect& area, map::Cell last, Direction direction) {
    const Directions way = only(direction);
    const map::Cell ahead = moved(last, direction, 1);
    Directions leads = grid.blocked(ahead) ? 0 : exits(ahead) | jump_point_for(open_neighbours(grid, ahead));
    for (map::Cell cell = last; grid.contains(cell); cell = moved(cell, direction, -1)) {
        const Directions open = open_neighbours(grid, cell);
        const Directions found = open & leads & way;
        Directions& own = exits_[index_of(cell)];
        if ((own & way) != found) {
            own ^= way;
            patch_stops(cell, open, beside(way, 1) | beside(way, -1));
        } else if (!area.contains(cell)) {
            return;
        }
        leads = found | jump_point_for(open);
    }
}

void JumpMap::patch_stops(map::Cell cell, Directions open, Directions which) {
    const Directions stops = stops_at(open, exits(cell));
    for (; which != 0; which &= which - 1) {
        const Direction direction = std::countr_zero(which);
        const int32_t bit = bit_of(cell, direction);
        uint64_t& word = stops_[bit >> 6];
        word = (word & ~(uint64_t{1} << (bit & 63))) | uint64_t{has(stops, direction)} << (bit & 63);
    }
}

}  // namespace lair::nav
