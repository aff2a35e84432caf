#include "nav/jump_map.h"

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
            const Directions open = neighbours[index_of({x, y})];
            const Directions steps = steps_among(open);
            const Directions straight_exits = exits({x, y}) & kStraights;
            const Directions branches = beside(straight_exits, 1) | beside(straight_exits, -1);
            // No jump reads the bit of a cell that it cannot enter, and most cells are left with none.
            Directions stops = beside(steps, 4) & (~steps | jump_point_for(open) | branches);
            for (; stops != 0; stops &= stops - 1) {
                const int32_t bit = bit_of({x, y}, std::countr_zero(stops));
                stops_[bit >> 6] |= uint64_t{1} << (bit & 63);
            }
        }
    }
}

}  // namespace lair::nav
