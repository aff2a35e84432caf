#include "nav/distance_field.h"

#include <bit>

namespace lair::nav {
namespace {

constexpr int64_t kWorkPerCell = 2;

constexpr int32_t length_of(Direction direction) {
    return has(kDiagonals, direction) ? DistanceField::kDiagonal : DistanceField::kStraight;
}

}  // namespace

DistanceField::DistanceField(const map::Grid& grid, map::Cell goal, bool takes_diagonals)
    : goal_(goal),
      takes_diagonals_(takes_diagonals),
      columns_((grid.width() >> kTileBits) + 1),
      tiles_(columns_ * ((grid.height() >> kTileBits) + 1)) {
    if (!grid.blocked(goal)) offer(goal, 0);
}

Directions DistanceField::steps_from(const map::Grid& grid, map::Cell cell) const {
    Directions steps = 0;
    for (const Direction way : {kEast, kSouth, kWest, kNorth}) {
        if (!grid.blocked(moved(cell, way, 1))) steps |= only(way);
    }
    if (!takes_diagonals_) return steps;
    for (Directions rest = std::rotl(steps, 1) & std::rotr(steps, 1); rest != 0; rest &= rest - 1) {
        const Direction way = std::countr_zero(rest);
        if (!grid.blocked(moved(cell, way, 1))) steps |= only(way);
    }
    return steps;
}

void DistanceField::offer(map::Cell cell, int32_t distance) {
    std::unique_ptr<Tile>& tile = tiles_[tile_of(cell)];
    if (!tile) [[unlikely]] {
        tile = std::make_unique<Tile>();
        tile->fill(kFar);
        ++tile_count_;
    }
    int32_t& best = (*tile)[place_of(cell)];
    if (distance >= best) return;
    best = distance;
    rings_[distance % rings_.size()].push_back(cell);
    ++waiting_;
}

int64_t DistanceField::grow(const map::Grid& grid) {
    std::vector<map::Cell>& ring = rings_[radius_ % rings_.size()];
    for (const map::Cell cell : ring) {
        if (best_so_far(cell) != radius_) continue;
        for (Directions rest = steps_from(grid, cell); rest != 0; rest &= rest - 1) {
            const Direction way = std::countr_zero(rest);
            offer(moved(cell, way, 1), radius_ + length_of(way));
        }
    }
    const int64_t work = 1 + std::ssize(ring) * kWorkPerCell;
    waiting_ -= ring.size();
    ring.clear();
    ++radius_;
    return work;
}

Directions DistanceField::ways_down(const map::Grid& grid, map::Cell cell) const {
    const int32_t own = best_so_far(cell);
    Directions ways = 0;
    for (Directions rest = steps_from(grid, cell); rest != 0; rest &= rest - 1) {
        const Direction way = std::countr_zero(rest);
        if (best_so_far(moved(cell, way, 1)) == own - length_of(way)) ways |= only(way);
    }
    return ways;
}

}  // namespace lair::nav
