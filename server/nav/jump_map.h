// A grid laid out for jump point search: for each direction, one bit a cell that says where a jump
// stops. The bits run along their direction, so a jump crosses 64 cells with one word. With a byte of
// exits, that makes two bytes a cell.
//
// A jump point is a cell, entered by a straight step, that has just passed the corner of a wall.
// Shortest paths need to bend nowhere else, apart from straightening out after a diagonal.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "map/grid.h"
#include "nav/direction.h"

namespace lair::nav {

class JumpMap {
public:
    explicit JumpMap(const map::Grid& grid);

    // For when the cells of `area` have changed. It follows their rows and columns as far as that shows.
    void patch(const map::Grid& grid, const map::Rect& area);

    friend bool operator==(const JumpMap&, const JumpMap&) = default;

    // The straight directions that lead to a jump point, and the diagonal ones that allow a step.
    Directions exits(map::Cell cell) const { return exits_[index_of(cell)]; }

    // The steps to the next stop, given that the first step is allowed. Every jump stops at the last cell
    // before a wall. A straight one also stops at a jump point, and a diagonal one where either of its
    // straight parts is an exit.
    int32_t jump(map::Cell from, Direction direction) const {
        const int32_t start = bit_of(from, direction);
        int32_t bit = start + 1;
        uint64_t word = stops_[bit >> 6] >> (bit & 63);
        while (word == 0) {
            bit = (bit | 63) + 1;
            word = stops_[bit >> 6];
        }
        return bit + std::countr_zero(word) - start;
    }

private:
    // Numbers the cells so that a step in one direction adds 1.
    struct Numbering {
        int32_t origin = 0;
        int32_t per_x = 0;
        int32_t per_y = 0;

        friend bool operator==(Numbering, Numbering) = default;
    };

    static Numbering number_along(map::Cell step, int32_t width, int32_t height);
    void find_exits(const std::vector<Directions>& neighbours, Direction in_row, Direction in_column);
    void mark_stops(const std::vector<Directions>& neighbours);
    void patch_line(const map::Grid& grid, const map::Rect& area, map::Cell last, Direction direction);
    void patch_stops(map::Cell cell, Directions open, Directions which);

    int32_t index_of(map::Cell cell) const { return cell.y * width_ + cell.x; }

    int32_t bit_of(map::Cell cell, Direction direction) const {
        const Numbering& numbering = numberings_[direction];
        const int32_t number = numbering.origin + cell.x * numbering.per_x + cell.y * numbering.per_y;
        return static_cast<int32_t>(direction) * cells_ + number + (number < 0 ? cells_ : 0);
    }

    int32_t width_;
    int32_t height_;
    int32_t cells_;
    std::array<Numbering, kDirections> numberings_;
    std::vector<Directions> exits_;
    std::vector<uint64_t> stops_;
};

}  // namespace lair::nav
